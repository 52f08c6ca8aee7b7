package checks

import (
	"slices"

	"permlens/analysis/examples"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

var denyBypass = &Check{
	ID: "deny-bypass", Summary: "Another spelling gets past a deny or ask rule",
	suspects: func(rule *permission.Rule) bool {
		if isAllow(rule) {
			return false
		}
		_, hasSubcommand := examples.Subcommand(rule)
		return hasSubcommand || rule.Is("Edit") || isExactAsk(rule) || isPipeDeny(rule) || examples.SpellingOf(rule) != ""
	},
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if entry.Is("Edit") {
			return p.bypass(entry, p.try(examples.ToolCall("Write", p.policy.Machine)), func() []string { return []string{"Write", "NotebookEdit"} })
		}
		if finding := p.undercut(entry); finding != nil {
			return finding
		}
		spelling, subcommand := groupsOf(entry)
		if p.bypassed[spelling] {
			return nil
		}
		if spelling.spelling != "" {
			if gap, open := p.worstGap(detoursOf(entry.Rule).respelt); open {
				return p.groupBypass(entry, gap, spelling)
			}
		}
		if p.bypassed[subcommand] {
			return nil
		}
		if gap, open := p.worstGap(detoursOf(entry.Rule).optioned); open {
			return p.groupBypass(entry, gap, subcommand)
		}
		return nil
	},
}

// detours are the other ways to write a rule's commands.
type detours struct{ respelt, optioned []schema.Detour }

func detoursOf(rule *permission.Rule) detours {
	return memoOf(rule).detours.get(func() detours { return detours{examples.Respell(rule), examples.WithGlobalOption(rule)} })
}

func spellingOf(rule *permission.Rule) string {
	if rule.Family != permission.Commands {
		return ""
	}
	return memoOf(rule).spelling.get(func() string { return examples.SpellingOf(rule) })
}

// bypassGroup is the rules of one list that the same change of spelling gets past. They share a finding.
type bypassGroup struct {
	list                 permission.List
	spelling, subcommand string
}

func groupsOf(entry *permission.Entry) (bySpelling, bySubcommand bypassGroup) {
	subcommand, _ := examples.Subcommand(entry.Rule)
	return bypassGroup{list: entry.List, spelling: spellingOf(entry.Rule)}, bypassGroup{list: entry.List, subcommand: subcommand}
}

func (p *pass) groupBypass(entry *permission.Entry, gap trial, group bypassGroup) *Finding {
	if p.bypassed == nil {
		p.bypassed = map[bypassGroup]bool{}
	}
	p.bypassed[group] = p.Config.Accepting(entry.Text, p.check.ID) == nil
	return p.bypass(entry, gap, func() []string {
		var rules []string
		for _, member := range p.membersOf(group) {
			rules = append(rules, p.closers(member)...)
		}
		seen := map[string]bool{}
		return slices.DeleteFunc(rules, func(rule string) bool {
			repeated := seen[rule]
			seen[rule] = true
			return repeated
		})
	})
}

func (p *pass) membersOf(group bypassGroup) []*permission.Entry {
	if p.bypassGroups == nil {
		p.bypassGroups = map[bypassGroup][]*permission.Entry{}
		for _, list := range []permission.List{permission.DenyList, permission.AskList} {
			entries := p.entries(list)
			for i := range entries {
				if entry := &entries[i]; entry.Family == permission.Commands && p.Config.Accepting(entry.Text, "deny-bypass") == nil {
					spelling, subcommand := groupsOf(entry)
					p.bypassGroups[spelling] = append(p.bypassGroups[spelling], entry)
					p.bypassGroups[subcommand] = append(p.bypassGroups[subcommand], entry)
				}
			}
		}
	}
	return p.bypassGroups[group]
}

// worstGap returns a spelling that no deny or ask rule stops: if there is one, one that an allow rule runs.
func (p *pass) worstGap(detours []schema.Detour) (gap trial, open bool) {
	for _, detour := range detours {
		switch tried := p.try(permission.Bash(detour.Command)); {
		case tried.Stopped():
		case tried.Decision == permission.Allow:
			return tried, true
		case !open:
			gap, open = tried, true
		}
	}
	return gap, open
}

// closers returns the rules that stop the open spellings, also behind an option before the subcommand.
func (p *pass) closers(entry *permission.Entry) []string {
	var rules []*permission.Rule
	closeGaps := func(detours []schema.Detour) {
		for _, detour := range detours {
			closed := slices.ContainsFunc(rules, func(rule *permission.Rule) bool { return rule.Matches(detour.Command) })
			if verdict := p.decide(permission.Bash(detour.Command)); !closed && !verdict.Stopped() {
				rules = append(rules, p.parse(permission.Write(entry.Name, detour.Pattern), entry.List))
			}
		}
	}
	closeGaps(detoursOf(entry.Rule).respelt)
	for _, rule := range append([]*permission.Rule{entry.Rule}, rules...) {
		closeGaps(examples.WithGlobalOption(rule))
	}
	texts := make([]string, len(rules))
	for i, rule := range rules {
		texts[i] = rule.Text
	}
	return texts
}

func (p *pass) bypass(entry *permission.Entry, gap trial, closers func() []string) *Finding {
	call, verdict := gap.call, gap.Verdict
	if verdict.Stopped() {
		return nil
	}
	finding := &Finding{Severity: Info, Witness: p.witness(call)}
	outcome := "only asks"
	switch {
	case verdict.Decision == permission.Allow && verdict.By != nil:
		finding.Severity, finding.Related = Warning, relatedTo(verdict.By, "This rule allows it")
		outcome = "runs unasked through " + prose.Code(verdict.By.Text) + p.where(verdict.By)
	case verdict.Decision == permission.Allow:
		outcome = "runs unasked"
	case entry.List == permission.AskList:
		outcome = "asks only while no rule or mode allows it"
	}
	finding.Message = p.show(call) + " gets past this rule, and " + outcome + ". Add rules for the other spellings."
	if entry.Is("Edit") {
		finding.Message = "A bare `Edit` leaves the Write tool open: " + p.show(call) + " " + outcome + ". Add `Write` and `NotebookEdit`."
	}
	finding.fixes = func() []Fix {
		rules := closers()
		return []Fix{change("Add "+prose.Codes(rules, "and", 2), !p.wouldUndercut(entry.List, rules), jsondoc.Patch{Add: permission.Additions(entry.List, rules...)})}
	}
	return finding
}
