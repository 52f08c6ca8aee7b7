package permission

import (
	"iter"
	"slices"
	"strings"
	"sync/atomic"

	"permlens/analysis/glob"
	"permlens/analysis/shell"
)

// Catalog remembers, across edits, what follows from rules alone: how each parses, and which
// covers which. It only grows; its owner replaces it once it is mostly stale.
type Catalog struct {
	home, start string
	byText      map[shelf]map[string]*Rule
	rules       []*Rule
	spare       []Rule
	index       *glob.Index
	indexed     atomic.Int64 // how many rules are in it
	effort      atomic.Int64 // since the last Rest
	keywords    keywords
	scripts     map[string]*shell.Script
	matched     map[string]matches
}

// shelf holds the rules in which the same text means the same.
type shelf struct {
	list   List
	source string
}

// NewCatalog makes a catalog for sessions that start in one folder.
func NewCatalog(home, start string) *Catalog {
	return &Catalog{home: home, start: start, byText: map[shelf]map[string]*Rule{}, index: glob.NewIndex(0),
		scripts: map[string]*shell.Script{}, matched: map[string]matches{}}
}

// Size is the number of rules ever seen.
func (c *Catalog) Size() int { return len(c.rules) }

func (c *Catalog) shelf(place shelf, expected int) map[string]*Rule {
	rules := c.byText[place]
	if rules == nil {
		rules = make(map[string]*Rule, expected)
		c.byText[place] = rules
		c.rules, c.spare = slices.Grow(c.rules, expected), make([]Rule, expected)
	}
	return rules
}

// reserve enters a rule that parseFrom has yet to parse. Until then, its Root is that of its file.
func (c *Catalog) reserve(place shelf, text string) *Rule {
	if len(c.spare) == 0 {
		c.spare = make([]Rule, 8)
	}
	rule := &c.spare[0]
	c.spare = c.spare[1:]
	rule.Text, rule.List, rule.Root, rule.id = text, place.list, place.source, int32(len(c.rules))
	c.rules = append(c.rules, rule)
	return rule
}

func (c *Catalog) parseFrom(id int) {
	rules := c.rules[id:]
	parse := func(i int) {
		rule := rules[i]
		rule.parse(rule.Text, rule.List, Anchors{Home: c.home, Source: rule.Root, Start: c.start})
	}
	for i := range workAhead(len(rules), newRulesPerCore, parse) {
		c.keywords.add(rules[i])
	}
	if len(rules) <= fewRules { // more wait for the first search, so that other cores have work meanwhile
		c.indexNewRules()
	}
}

// Prepared yields the entries of a file, while other cores call prepare for the rules to come and,
// once the index is there, work out which cover them. Prepare may be left out for a rule that stands twice.
// Meanwhile, nothing may make a policy, or ask what covers a rule that has not been yielded.
func (p *Policy) Prepared(source *Source, prepare func(*Rule)) iter.Seq[*Entry] {
	work := func(i int) {
		if entry := &p.Entries[i]; entry.Source == source && p.first(entry.Rule) == entry && !p.Overworked() {
			if prepare(entry.Rule); p.catalog.isIndexed() {
				p.catalog.coverers(entry.Rule)
			}
		}
	}
	perCore := newRulesPerCore
	if p.catalog.isIndexed() {
		perCore = knownRulesPerCore
	}
	return func(yield func(*Entry) bool) {
		for i := range workAhead(len(p.Entries), perCore, work) {
			if entry := &p.Entries[i]; entry.Source == source && !yield(entry) {
				return
			}
		}
	}
}

func (c *Catalog) isIndexed() bool { return int(c.indexed.Load()) == len(c.rules) }

func (c *Catalog) indexNewRules() {
	if c.isIndexed() {
		return
	}
	if !c.index.HasRoomFor(len(c.rules)) {
		c.index = glob.NewIndex(len(c.rules))
	}
	rules := c.rules[c.index.Len():]
	c.index.Add(len(rules), func(i int) glob.Glob { return rules[i].distinctive() })
	c.indexed.Store(int64(len(c.rules)))
}

// fewRules are quicker to look at one by one than to look up.
const fewRules = 8

// candidates appends the rules, from the given id on, that may match one of the texts.
func (c *Catalog) candidates(ids []int32, from int, texts ...string) []int32 {
	if len(c.rules)-from > fewRules {
		c.indexNewRules()
		for _, text := range texts {
			ids = c.index.Candidates(ids, text)
		}
		slices.Sort(ids)
		return slices.DeleteFunc(slices.Compact(ids), func(id int32) bool { return int(id) < from })
	}
	for _, rule := range c.rules[from:] {
		for _, text := range texts {
			if strings.Contains(text, rule.clue) {
				ids = append(ids, rule.id)
				break
			}
		}
	}
	return ids
}

// matches are the rules, of the first that were compared, whose globs match one text.
type matches struct {
	rules    []*Rule
	compared int
}

// matching returns every rule seen so far whose glob matches a text. It looks only at rules that are new to the text.
func (c *Catalog) matching(text string) []*Rule {
	known := c.matched[text]
	if known.compared == len(c.rules) {
		return known.rules
	}
	var meter glob.Meter
	for _, id := range c.candidates(make([]int32, 0, 16), known.compared, text) {
		if rule := c.rules[id]; meter.Match(rule.Glob, text) {
			known.rules = append(known.rules, rule)
		}
	}
	c.spend(meter)
	if len(c.matched) >= c.maxTexts() {
		clear(c.matched)
	}
	c.matched[text] = matches{known.rules, len(c.rules)}
	return known.rules
}

// coverers returns every rule seen so far that overrides this one. It looks only at rules that are new to it.
func (c *Catalog) coverers(rule *Rule) []*Rule {
	if int(rule.compared) == len(c.rules) || rule.Family == Inert {
		return rule.coverers
	}
	aliases := c.keywords.exposedAliases(rule, int(rule.compared))
	candidates := c.candidates(make([]int32, 0, 16), int(rule.compared), append(rule.searchTexts(make([]string, 0, 4)), aliases...)...)
	meter := glob.Meter(4 * len(candidates))
	for _, id := range candidates {
		if overrides(c.rules[id], rule, aliases, &meter) {
			rule.coverers = append(rule.coverers, c.rules[id])
		}
	}
	c.spend(meter)
	rule.compared = int32(len(c.rules))
	return rule.coverers
}

// maxTexts bounds the texts kept parsed or matched. The checks ask about the same ones after every edit.
func (c *Catalog) maxTexts() int { return 4000 + 2*len(c.rules) }

func (c *Catalog) script(line string) *shell.Script {
	script := c.scripts[line]
	if script == nil {
		if len(c.scripts) >= c.maxTexts() {
			clear(c.scripts)
		}
		script = shell.Parse(line)
		c.scripts[line] = script
	}
	return script
}
