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
		if hasSubcommand || rule.Is("Edit") {
			return true
		}
		_, hasSpellings := examples.Respell(rule)
		return hasSpellings
	},
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if entry.Is("Edit") {
			return p.bypass(entry, examples.ToolCall("Write", p.policy.Machine), func() []string { return []string{"Write", "NotebookEdit"} })
		}
		detours, _ := examples.Respell(entry.Rule)
		if call, open := p.worstGap(detours); open {
			return p.bypass(entry, call, func() []string { return p.closers(entry, detours) })
		}
		return p.globalOptionBypass(entry)
	},
}

// bypassGroup is the rules of one list for one subcommand. The same option gets past them all, so they share a finding.
type bypassGroup struct {
	list       permission.List
	subcommand string
}

func (p *pass) globalOptionBypass(entry *permission.Entry) *Finding {
	subcommand, ok := examples.Subcommand(entry.Rule)
	group := bypassGroup{entry.List, subcommand}
	if !ok || p.bypassed[group] {
		return nil
	}
	call, open := p.worstGap(examples.WithGlobalOption(entry.Rule))
	if !open {
		return nil
	}
	if p.bypassed == nil {
		p.bypassed = map[bypassGroup]bool{}
	}
	p.bypassed[group] = true
	return p.bypass(entry, call, func() []string {
		var rules []string
		for _, other := range p.entries(entry.List) {
			if its, _ := examples.Subcommand(other.Rule); its == subcommand {
				rules = append(rules, p.closers(&other, nil)...)
			}
		}
		return rules
	})
}

// worstGap returns a spelling that no deny or ask rule stops: if there is one, one that an allow rule runs.
func (p *pass) worstGap(detours []schema.Detour) (gap permission.Call, open bool) {
	for _, detour := range detours {
		call := permission.Bash(detour.Command)
		switch verdict := p.decide(call); {
		case verdict.Stopped():
		case verdict.Decision == permission.Allow:
			return call, true
		case !open:
			gap, open = call, true
		}
	}
	return gap, open
}

// closers returns the rules that stop the open spellings, also behind an option before the subcommand.
func (p *pass) closers(entry *permission.Entry, detours []schema.Detour) []string {
	var rules []*permission.Rule
	closeGaps := func(detours []schema.Detour) {
		for _, detour := range detours {
			closed := slices.ContainsFunc(rules, func(rule *permission.Rule) bool { return rule.Matches(detour.Command) })
			if verdict := p.decide(permission.Bash(detour.Command)); !closed && !verdict.Stopped() {
				rules = append(rules, p.parse(permission.Write(entry.Name, detour.Pattern), entry.List))
			}
		}
	}
	closeGaps(detours)
	for _, rule := range append([]*permission.Rule{entry.Rule}, rules...) {
		if _, ok := examples.Subcommand(rule); ok {
			closeGaps(examples.WithGlobalOption(rule))
		}
	}
	texts := make([]string, len(rules))
	for i, rule := range rules {
		texts[i] = rule.Text
	}
	return texts
}

func (p *pass) bypass(entry *permission.Entry, call permission.Call, closers func() []string) *Finding {
	verdict := p.decide(call)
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
		return []Fix{change("Add "+prose.Codes(rules, "and", 2), true, jsondoc.Patch{Add: addRules(entry.List, rules...)})}
	}
	return finding
}
