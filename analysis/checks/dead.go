package checks

import (
	"cmp"
	"math/bits"
	"slices"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
)

// flaw is why a rule does nothing.
type flaw struct {
	from, to int      // the characters at fault; both zero for the whole rule
	why      string   // a phrase
	meant    []string // the rules that its author meant
	advice   string   // what to do, if there are none
	lead     string   // replaces "blocks nothing", where the rule does match something else
	guess    bool     // meant is only one reading, so --fix leaves it
	junk     bool     // nothing was meant, so it can go
	mild     bool     // it may be fine: a hint at most
	example  string   // a command that shows it, if meant does not
}

// inSpecifier narrows the flaw to the first place where the specifier, as written, has some text.
func (f *flaw) inSpecifier(rule *permission.Rule, at, length int) *flaw {
	if len(rule.Text) == len(rule.Name)+len(rule.Specifier)+2 && at >= 0 {
		f.from, f.to = rule.SpecifierAt()+at, rule.SpecifierAt()+at+length
	} else {
		f.from, f.to = rule.SpecifierAt(), len(rule.Text)-1
	}
	return f
}

func (f *flaw) inName(rule *permission.Rule) *flaw {
	f.to = len(rule.Name)
	return f
}

// withSpecifiers returns the rule with each of the specifiers in place of its own.
func withSpecifiers(rule *permission.Rule, specifiers ...string) []string {
	rules := make([]string, len(specifiers))
	for i, specifier := range specifiers {
		rules[i] = permission.Write(rule.Name, specifier)
	}
	return rules
}

func (p *pass) flawOf(rule *permission.Rule) (*Check, *flaw) {
	for mask := suspicions(rule); mask != 0; mask &= mask - 1 {
		if check := All[bits.TrailingZeros64(mask)]; check.dead != nil {
			if f := check.dead(p, rule); f != nil {
				return check, f
			}
		}
	}
	return nil, nil
}

// WhyDead says why a rule would do nothing in a file, or returns "".
func WhyDead(input Input, rule *permission.Rule) string {
	if _, f := newPass(input).flawOf(rule); f != nil && !f.mild {
		return f.why
	}
	return ""
}

// Recommendable reports whether a rule, if added to a file, would work and be no surprise.
func Recommendable(input Input, rule *permission.Rule) bool {
	p := newPass(input)
	if _, f := p.flawOf(rule); f != nil || rule.Family == permission.Inert || p.policy.Overrides(rule) {
		return false
	}
	for mask := suspicions(rule); mask != 0; mask &= mask - 1 {
		if All[bits.TrailingZeros64(mask)].discourages {
			return false
		}
	}
	return true
}

// maxMeant bounds what one rule is rewritten to.
const maxMeant = 32

// mend follows a rewrite through the flaws that it still has, so that one fix is enough.
func (p *pass) mend(f *flaw, list permission.List) (meant []string, guess bool) {
	guess = f.guess
	for queue, steps := f.meant, 0; len(queue) > 0; queue, steps = queue[1:], steps+1 {
		switch _, next := p.flawOf(p.parse(queue[0], list)); {
		case steps > 4*maxMeant || next != nil && !next.mild && len(next.meant) == 0:
			return nil, true
		case next != nil && !next.mild:
			queue, guess = append(slices.Clip(queue), next.meant...), guess || next.guess
		case !slices.Contains(meant, queue[0]):
			meant = append(meant, queue[0])
		}
	}
	return meant, guess
}

// What a dead rule means, by list.
var (
	deadLeads      = [...]string{"This deny rule blocks nothing", "This ask rule never prompts", "This rule allows nothing"}
	deadSeverities = [...]Severity{Error, Error, Warning}
)

// mendedFlaw is a flaw with its rewrite followed to the end.
type mendedFlaw struct {
	*flaw
	check       *Check
	mended      []string
	mendedGuess bool
	quoted      string // mended, for a message
}

// mendedFlawOf returns what the running check finds dead in a rule, or nil.
func (p *pass) mendedFlawOf(rule *permission.Rule) *mendedFlaw {
	if m, ok := rule.Memo.(*memo); ok && m.flaw != nil && m.flaw.check == p.check {
		return m.flaw
	}
	found := p.check.dead(p, rule)
	if found == nil {
		return nil
	}
	f := &mendedFlaw{flaw: found, check: p.check}
	f.mended, f.mendedGuess = p.mend(found, rule.List)
	f.quoted = prose.Codes(f.mended, "and", 3)
	memoOf(rule).flaw = f
	return f
}

// flawWitness is the flaw's own example, or else a call that the mended rule would match.
func (p *pass) flawWitness(f *mendedFlaw, list permission.List) *Witness {
	switch {
	case f.example != "":
		return p.witness(permission.Bash(f.example))
	case len(f.mended) > 0 && !p.SkipWitnesses:
		return p.exampleWitness(p.parse(f.mended[0], list))
	}
	return nil
}

func (p *pass) deadFinding(entry *permission.Entry) *Finding {
	f := p.mendedFlawOf(entry.Rule)
	if f == nil {
		return nil
	}
	finding := &Finding{Severity: deadSeverities[entry.List]}
	if f.to > 0 {
		finding.Span = p.within(entry.Node, f.from, f.to)
	}
	if f.mild {
		finding.Severity, finding.Message = Hint, prose.Sentence(f.why)+" "+f.advice
		return finding
	}
	meant, guess := f.mended, f.mendedGuess
	missing := slices.DeleteFunc(slices.Clone(meant), func(rule string) bool { return p.policy.Has(entry.Source, entry.List, rule) })
	superseded := len(meant) > 0 && len(missing) == 0
	// A rule that matches something else may go only if that stays stopped.
	harmless := f.lead == "" || isAllow(entry.Rule) && !entry.Negated
	advice := cmp.Or(f.advice, "Remove it.")
	switch {
	case superseded && !harmless:
		finding.Severity, advice = Hint, f.quoted+" does the job; remove this one."
	case superseded:
		finding.Severity, advice = Warning, f.quoted+" is already here; remove this one."
	case len(meant) > 0:
		advice = "Write " + f.quoted + "."
	}
	lead := deadLeads[entry.List]
	if f.lead != "" {
		lead = "This " + entry.List.String() + " rule " + f.lead
	}
	finding.Message = lead + ": " + f.why + ". " + advice

	finding.Witness = p.flawWitness(f, entry.List)
	finding.fixes = func() []Fix {
		if len(missing) == 0 {
			return []Fix{removal(entry.Node, "the rule", harmless && (superseded || f.junk))}
		}
		tightens := !isAllow(entry.Rule) && !guess && !p.wouldUndercut(entry.List, missing) &&
			!slices.ContainsFunc(missing, func(rule string) bool { return p.parse(rule, entry.List).Negated })
		all := []Fix{change("Write "+prose.Codes(missing, "and", 2), tightens && harmless, p.doc.ReplaceWithStrings(entry.Node, missing...))}
		if tightens && !harmless {
			all = append(all, change("Add "+prose.Codes(missing, "and", 2)+" beside it", true,
				jsondoc.Patch{Edits: []jsondoc.Edit{p.doc.After(entry.Node, missing...)}}))
		}
		return append(all, removal(entry.Node, "the rule", false))
	}
	return finding
}
