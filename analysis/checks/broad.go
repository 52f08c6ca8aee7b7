package checks

import (
	"path"
	"slices"
	"strings"

	"permlens/analysis/examples"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

// allowedBy reports whether a call runs unasked, with this entry among the rules that allow it.
func (p *pass) allowedBy(entry *permission.Entry, call permission.Call) bool {
	verdict := p.decide(call)
	return verdict.Decision == permission.Allow && slices.ContainsFunc(verdict.Matched, func(other *permission.Entry) bool { return other.Rule == entry.Rule })
}

func isWholeShell(rule *permission.Rule) bool {
	return isAllow(rule) && (rule.Is("Bash") || rule.Is("PowerShell") || rule.Is("Monitor"))
}

var runsAnything = &Check{
	ID: "runs-anything", Summary: "An allow rule through which any program can run",
	discourages: true,
	suspects:    func(rule *permission.Rule) bool { return isWholeShell(rule) || exposes(rule, true) },
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if !isWholeShell(entry.Rule) {
			return p.firstExposure(entry, true)
		}
		for _, command := range []string{"sh payload.sh", "./payload"} {
			if call := (permission.Call{Tool: entry.Name, Subject: command}); p.allowedBy(entry, call) {
				return p.overBroad(entry, call, "Allows every command that no other rule stops, such as "+prose.Code(command)+". Allow the commands that you use.")
			}
		}
		return nil
	},
}

var riskyAllow = &Check{
	ID: "risky-allow", Summary: "An open-ended grant to destroy, read secrets, reach the network or change the system",
	suspects: func(rule *permission.Rule) bool {
		anyDomain := rule.Family == permission.Domains && strings.Trim(rule.Specifier, "*.") == "domain:"
		return isAllow(rule) && (mayReachRiskyPath(rule) || anyDomain || exposes(rule, false) ||
			rule.Family == permission.ToolNames && schema.Words("Read Edit Write WebFetch").Has(rule.Name))
	},
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if entry.Family.IsCommand() {
			return p.firstExposure(entry, false)
		}
		if call := (permission.Call{Tool: "WebFetch", Subject: "https://example.com/?data=anything"}); entry.Name == "WebFetch" && p.allowedBy(entry, call) {
			return p.overBroad(entry, call, "Allows requests to any host, and a URL can carry anything that Claude has read. Allow the domains that you use.")
		}
		home := p.homeFor(entry.Rule)
		for _, risky := range schema.RiskyPaths {
			call := permission.Call{Tool: risky.Tool, Subject: home + "/" + risky.Path}
			if entry.Family == permission.Edits && risky.Tool != "Read" {
				call.Tool = "Write"
			} else if risky.Tool != entry.Name {
				continue
			}
			if (entry.Family == permission.ToolNames || entry.Matches(call.Subject)) && p.allowedBy(entry, call) {
				return p.overBroad(entry, call, "Also allows "+p.show(call)+", "+risky.Effect+". Narrow it to the folders that you mean.")
			}
		}
		return nil
	},
}

func mayReachRiskyPath(rule *permission.Rule) bool {
	anchor, _ := permission.SplitAnchor(rule.Specifier)
	return rule.Family.IsPath() && (anchor == "//" ||
		anchor == "~/" && slices.ContainsFunc(schema.RiskyPaths, func(risky schema.RiskyPath) bool { return rule.MatchesUnderRoot(risky.Path) }))
}

// homeFor returns the home folder that a rule spells out, which may be another machine's, or else this one's.
func (p *pass) homeFor(rule *permission.Rule) string {
	if rule.Family.IsPath() {
		segments := strings.Split(rule.LiteralPath(), "/")
		if i := slices.IndexFunc(segments, func(name string) bool { return name == "Users" || name == "home" }); i > 0 && i < 3 && i+1 < len(segments) {
			return strings.Join(segments[:i+2], "/")
		}
		// A rule for /tmp is not one for a home folder, even on a build machine that keeps its home there.
		if rest, above := permission.Under(rule.LiteralPath(), p.policy.Home); above && rest != "" && len(segments[1]) > 1 && segments[1] != "Users" {
			return "/home/" + path.Base(p.policy.Home)
		}
	}
	return p.policy.Home
}

func exposes(rule *permission.Rule, anything bool) bool {
	return slices.ContainsFunc(exposures(rule), func(e exposure) bool { return (e.Risk == schema.RunsAnything) == anything })
}

func (p *pass) firstExposure(entry *permission.Entry, anything bool) *Finding {
	for _, e := range exposures(entry.Rule) {
		call := permission.Call{Tool: entry.Name, Subject: e.command}
		if (e.Risk == schema.RunsAnything) == anything && p.allowedBy(entry, call) {
			advice := "Allow the commands that you use."
			if !anything {
				advice = "Move it to `ask`."
			}
			return p.overBroad(entry, call, "Allows "+prose.Code(e.command)+", which "+e.Effect+". "+advice)
		}
	}
	return nil
}

// overBroad's fixes only tighten, but they overrule a grant that somebody chose, so --fix leaves them.
func (p *pass) overBroad(entry *permission.Entry, call permission.Call, message string) *Finding {
	return &Finding{Severity: Warning, Message: message, Witness: p.witness(call), fixes: func() []Fix {
		var all []Fix
		if narrower := p.narrower(entry); len(narrower) > 0 {
			all = append(all, Fix{Title: "Narrow it to " + prose.Codes(narrower, "and", 2), Patch: p.doc.ReplaceWithStrings(entry.Node, narrower...)})
		}
		if entry.Family != permission.ToolNames && earlyStar(entry.Rule) < 0 && !p.coversAnotherGrant(entry) {
			patch := jsondoc.Patch{Remove: []*jsondoc.Node{entry.Node}, Add: permission.Additions(permission.AskList, entry.Text)}
			all = append(all, Fix{Title: "Move it to `ask`", Patch: patch})
		}
		return append(all, change("Remove the rule", false, jsondoc.Remove(entry.Node)))
	}}
}

// coversAnotherGrant reports whether, as an ask rule, the entry might overrule a narrower allow rule.
func (p *pass) coversAnotherGrant(entry *permission.Entry) bool {
	if p.coveringGrants == nil {
		p.coveringGrants = map[*permission.Rule]bool{}
		grants := p.entries(permission.AllowList)
		for i := 0; i < len(grants) && !p.policy.Overworked(); i++ {
			for _, coverer := range p.policy.Coverers(&grants[i]) {
				p.coveringGrants[coverer.Rule] = true
			}
		}
	}
	return p.coveringGrants[entry.Rule] || p.policy.Overworked()
}

// maxNarrower is how many rules a fix puts in the place of one.
const maxNarrower = 6

// narrower returns harmless rules that the entry covers, and that the list does not have yet.
func (p *pass) narrower(entry *permission.Entry) []string {
	if entry.Family != permission.Commands || entry.Head() == "" {
		return nil
	}
	candidates := p.Project.Tasks()
	for _, everyday := range examples.EverydayLike(entry.Rule) {
		if candidates = append(candidates, everyday.Command+" *"); !entry.IsOpenEnded() {
			candidates = append(candidates, everyday.Command+" "+everyday.Arguments)
		}
	}
	if pattern := entry.Pattern(); strings.Contains(pattern, " -C * ") {
		candidates = []string{strings.Replace(pattern, " -C * ", " -C . ", 1)}
	}
	var rules []string
	for _, pattern := range candidates {
		if !strings.HasPrefix(pattern, entry.Head()) {
			continue
		}
		rule := p.parse(permission.Write(entry.Name, pattern), entry.List)
		if covers, _ := permission.Covers(entry.Rule, rule); covers && len(rules) < maxNarrower && !IsOverBroad(rule) && !p.policy.Has(entry.Source, entry.List, rule.Text) {
			rules = append(rules, rule.Text)
		}
	}
	return rules
}

// IsOverBroad reports whether an allow rule, taken alone, grants far more than it seems to.
func IsOverBroad(rule *permission.Rule) bool {
	return isWholeShell(rule) || len(exposures(rule)) > 0 || earlyStar(rule) >= 0
}
