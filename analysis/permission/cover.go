package permission

import (
	"slices"
	"strings"

	"permlens/analysis/glob"
)

// Covers reports whether a matches every call that b does. If not, it returns a call that only b matches.
func Covers(a, b *Rule) (bool, Call) {
	switch {
	case b.Family == Inert:
		return false, Call{}
	case a.Family == ToolNames && b.Family != ToolNames:
		for _, tool := range b.tools() {
			if !a.Glob.Match(tool) {
				call := b.CallFor(b.sample)
				call.Tool = tool
				return false, call
			}
		}
		return true, Call{}
	case a.Family != b.Family || a.Negated:
		return false, b.CallFor(b.sample)
	}
	covers, missed := new(glob.Meter).Covers(a.Glob, b.Glob, b.Family.separator())
	if covers {
		return true, Call{}
	}
	return false, b.CallFor(missed)
}

// Overlap returns a call that both rules match.
func Overlap(a, b *Rule) (Call, bool) {
	if b.Family == ToolNames {
		a, b = b, a
	}
	if a.Family == ToolNames && b.Family != ToolNames && b.Family != Inert {
		call := b.CallFor(b.sample)
		if i := slices.IndexFunc(b.tools(), a.Glob.Match); i >= 0 {
			call.Tool = b.tools()[i]
			return call, true
		}
	}
	if a.Family != b.Family || a.Family == Inert {
		return Call{}, false
	}
	text, ok := new(glob.Meter).Overlap(a.Glob, b.Glob, b.Family.separator())
	return b.CallFor(text), ok
}

// tools lists the tools that a rule with a specifier governs.
func (r *Rule) tools() []string {
	if r.Family == Edits {
		return []string{"Edit", "Write"}
	}
	return []string{r.ToolName()}
}

// overrides is Covers, widened to the ways in which a deny or ask rule reaches further than its pattern,
// such as to the aliases of b.
func overrides(a, b *Rule, aliases []string, meter *glob.Meter) bool {
	if a == b || a.Family == Inert || b.Family == Inert || a.Negated || b.Negated || a.List > b.List {
		return false
	}
	earlier := a.List < b.List
	switch {
	case a.Family == ToolNames && b.Family != ToolNames:
		if b.Family == Edits && earlier && a.List == DenyList && a.Glob.Match("Read") {
			return true
		}
		covers, _ := Covers(a, b)
		return covers
	case a.Family == Domains && a.Glob == glob.Any && b.Is("WebFetch"):
		return earlier
	case a.Family == Commands && a.List == DenyList && b.List == AskList && b.HasExactText() && !a.MatchesExactly(b.Prefix()):
		return false // exact rules come first
	case a.Family != b.Family && (a.Family != Reads || b.Family != Edits || !earlier || a.List != DenyList):
		return false
	}
	if strings.Contains(b.sample, a.clue) {
		if covers, _ := meter.Covers(a.Glob, b.Glob, b.Family.separator()); covers {
			return true
		}
	}
	return earlier && a.Family == Commands && slices.ContainsFunc(aliases, func(alias string) bool {
		covers, _ := meter.Covers(a.Glob, glob.Literal(alias)+b.Glob[len(b.Prefix()):], ' ')
		return covers
	})
}

// Coverers returns the entries, of the same list or an earlier one, that decide every call
// that this one matches. They are in the order of evaluation, and include its duplicates.
func (p *Policy) Coverers(entry *Entry) []*Entry {
	var coverers []*Entry
	var meter glob.Meter
	add := func(rule *Rule) {
		for other := p.first(rule); other != nil; other = other.twin {
			if other != entry && !other.Off && !other.exceptsPartOf(entry.Rule, &meter) {
				coverers = append(coverers, other)
			}
		}
	}
	if entry.Family != Inert && !entry.Negated {
		add(entry.Rule)
	}
	for _, rule := range p.catalog.coverers(entry.Rule) {
		add(rule)
	}
	if len(coverers) > 1 {
		meter += glob.Meter(8 * len(coverers))
		slices.SortFunc(coverers, byOrder)
	}
	p.catalog.spend(meter)
	return coverers
}

// Overrides reports whether an earlier list would keep a rule that is not in the policy from ever being used.
func (p *Policy) Overrides(rule *Rule) bool {
	return slices.ContainsFunc(p.catalog.coverers(rule), func(other *Rule) bool { return other.List < rule.List && p.first(other) != nil })
}

// searchTexts appends the texts of which every rule that overrides this one matches at least one, its aliases aside.
func (r *Rule) searchTexts(texts []string) []string {
	texts = append(texts, r.sample)
	if r.Family != ToolNames {
		texts = append(texts, r.ToolName())
	}
	if r.Family == Edits {
		texts = append(texts, "Read")
	}
	return texts
}

// Frees reports whether a ! rule takes anything out of the rules before it.
func (p *Policy) Frees(exception *Entry) bool {
	earlier := p.EntriesOf(exception.Source, exception.List)
	var meter glob.Meter
	defer func() { p.catalog.spend(meter) }()
	for i := range earlier {
		if entry := &earlier[i]; entry.Order < exception.Order && entry.Family == exception.Family && len(entry.Exceptions) > 0 {
			itself := glob.Glob(strings.TrimSuffix(string(entry.Glob), string(glob.Below)))
			if path, ok := meter.Overlap(itself, exception.Glob, '/'); ok && !entry.matchesFolded(path) {
				return true
			}
		}
	}
	return false
}

func (e *Entry) exceptsPartOf(rule *Rule, meter *glob.Meter) bool {
	return slices.ContainsFunc(e.Exceptions, func(exception *Rule) bool {
		_, overlap := meter.Overlap(exception.Glob+glob.Below, rule.Glob, '/')
		return overlap
	})
}
