package checks

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"permlens/analysis/config"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/workspace"
)

// Input is one file to check.
type Input struct {
	Project *workspace.Project
	File    *workspace.File // nil to check the configuration
	Config  *config.Config
	// Limit stops the checks on rules after that many findings. Zero sets none.
	Limit int
	// SkipWitnesses saves deciding them, for those who will not show them.
	SkipWitnesses bool
	// Only, if set, selects the checks to run.
	Only []*Check
	// Reported says whether another file gets findings of its own, so that this one need not mention them.
	Reported func(path string) bool
}

// pass is one run of the checks over a file.
type pass struct {
	Input
	doc      *jsondoc.Document
	policy   *permission.Policy // with this file in force, even if it is not
	check    *Check             // the one that is running
	findings []Finding
	silenced map[*config.Acceptance]bool

	// latest is kept as a finding's witness is mostly the call that was just decided.
	latest trial

	// Worked out when first needed.
	bypassed       map[bypassGroup]bool
	bypassGroups   map[bypassGroup][]*permission.Entry
	pipedCommands  once[[]*permission.Rule]
	coveringGrants map[*permission.Rule]bool
}

func newPass(input Input) *pass {
	if input.Reported == nil {
		input.Reported = func(string) bool { return true }
	}
	if input.File == nil {
		return &pass{Input: input, doc: input.Config.Doc, policy: input.Project.Policy}
	}
	return &pass{Input: input, doc: input.File.Doc, policy: input.Project.Draft(input.File)}
}

// Run returns a file's findings, in the order of the text.
func Run(input Input) []Finding {
	p := newPass(input)
	p.run()
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	return p.findings
}

// OnEntry returns the findings on one rule, as Run would, always with their witnesses.
func OnEntry(input Input, entry *permission.Entry) []Finding {
	input.SkipWitnesses = false
	p := newPass(input)
	p.checkEntry(entry, p.enabled())
	return p.findings
}

func (p *pass) run() {
	enabled := p.enabled()
	p.policy.Rest()
	for i, check := range All {
		if p.check = check; check.file != nil && enabled&(1<<i) != 0 && (p.File != nil || check.onConfig) {
			check.file(p)
		}
	}
	if p.File == nil {
		return
	}
	for entry := range p.policy.Prepared(&p.File.Source, func(rule *permission.Rule) { suspicions(rule) }) {
		if p.stopsAt(entry) {
			return
		}
		p.checkEntry(entry, enabled)
	}
}

func (p *pass) entries(list permission.List) []permission.Entry {
	if p.File == nil {
		return nil
	}
	return p.policy.EntriesOf(&p.File.Source, list)
}

// enabled has a bit for each check to run, by its place in All.
func (p *pass) enabled() (mask uint64) {
	for i, check := range All {
		if (p.Only == nil || slices.Contains(p.Only, check)) && (p.Config.Severity(check.ID) != "off" || check.mandatory) {
			mask |= 1 << i
		}
	}
	return mask
}

// suspicions has a bit for each check that may have something to say about a rule.
func suspicions(rule *permission.Rule) uint64 {
	const known = 1 << 63
	if rule.Suspicions == 0 {
		mask := uint64(known)
		for i, check := range All {
			if check.suspects != nil && check.suspects(rule) {
				mask |= 1 << i
			}
		}
		rule.Suspicions = mask
	}
	return rule.Suspicions &^ known
}

func (p *pass) checkEntry(entry *permission.Entry, enabled uint64) {
	for mask := suspicions(entry.Rule) & enabled; mask != 0; mask &= mask - 1 {
		place := bits.TrailingZeros64(mask)
		p.check = All[place]
		var finding *Finding
		if p.check.dead != nil {
			if finding = p.deadFinding(entry); finding == nil && p.check.rule == nil {
				entry.Suspicions &^= 1 << place // like a flaw, the lack of one holds for as long as a memo
			}
		}
		if finding == nil && p.check.rule != nil {
			finding = p.check.rule(p, entry)
		}
		if finding == nil || p.check != credential && p.isGarbled(entry.Node) {
			continue
		}
		p.reportOnEntry(entry, finding)
		if !p.check.stacks || entry.List == permission.AllowList {
			return
		}
	}
}

func (p *pass) reportOnEntry(entry *permission.Entry, finding *Finding) {
	if acceptance := p.Config.Accepting(entry.Text, p.check.ID); acceptance != nil {
		if p.silenced != nil {
			p.silenced[acceptance] = true
		}
		return
	}
	if finding.Entry = entry; finding.Span == (jsondoc.Span{}) {
		finding.Span = p.within(entry.Node, 0, len(entry.Text))
	}
	if suspicions(entry.Rule)&(1<<slices.Index(All, credential)) != 0 {
		for _, span := range secretsIn(entry.Rule) {
			finding.Message, finding.Witness = strings.ReplaceAll(finding.Message, entry.Text[span.Start:span.End], "****"), nil
		}
	}
	p.report(*finding)
}

func (p *pass) report(finding Finding) {
	finding.Check = p.check
	if severity, ok := ParseSeverity(p.Config.Severity(p.check.ID)); ok && !p.check.mandatory {
		finding.Severity = severity
	}
	if all := finding.fixes; all != nil && len(p.doc.Faults) > 0 && p.check.ID != "invalid-json" {
		finding.fixes = func() []Fix { return inBrokenText(all()) }
	}
	p.findings = append(p.findings, finding)
}

// isGarbled reports whether a string has a syntax fault, so that its value is a guess.
func (p *pass) isGarbled(node *jsondoc.Node) bool {
	return slices.ContainsFunc(p.doc.Faults, func(fault jsondoc.Fault) bool { return node.Start <= fault.Start && fault.Start < node.End-1 })
}

// within is the place of a part of a string, or of the whole string if that part is empty.
func (p *pass) within(node *jsondoc.Node, from, to int) jsondoc.Span {
	if from >= to {
		return node.Span
	}
	return p.doc.Within(node, from, to)
}

func (p *pass) show(call permission.Call) string { return prose.Code(p.policy.Show(call)) }

// where says which file another rule is in, unless it is this one.
func (p *pass) where(other *permission.Entry) string {
	if p.File != nil && other.Source == &p.File.Source {
		return ""
	}
	return " in " + other.Place()
}

func relatedTo(entry *permission.Entry, message string) []Related {
	return []Related{{entry.Node.Content(), entry.Source.Path, entry.Source.Doc, message}}
}

func (p *pass) parse(text string, list permission.List) *permission.Rule {
	return permission.ParseRule(text, list, p.anchors())
}

func (p *pass) anchors() permission.Anchors { return p.policy.Anchors(p.File.Scope) }

func isAllow(rule *permission.Rule) bool { return rule.List == permission.AllowList }

func isCommandGrant(rule *permission.Rule) bool { return isAllow(rule) && rule.Family.IsCommand() }
