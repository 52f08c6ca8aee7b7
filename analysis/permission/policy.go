package permission

import (
	"cmp"
	"slices"
	"strings"

	"permlens/analysis/jsondoc"
	"permlens/analysis/shell"
	"permlens/schema"
)

// MaxRuleLength is the longest rule that permlens reads, in bytes. Claude Code analyses no longer command.
const MaxRuleLength = shell.MaxLength

// Source is a settings file.
type Source struct {
	Path  string
	Scope schema.Scope
	Doc   *jsondoc.Document
}

// List returns the node of one of the file's rule lists.
func (s *Source) List(list List) *jsondoc.Node { return s.Doc.Root.Get("permissions", list.String()) }

// Additions put rules at the end of one of a file's lists.
func Additions(list List, rules ...string) []jsondoc.Addition {
	additions := make([]jsondoc.Addition, len(rules))
	for i, rule := range rules {
		additions[i] = jsondoc.Addition{Path: []string{"permissions", list.String()}, Value: jsondoc.Quote(rule)}
	}
	return additions
}

// Entry is a rule at its place in a file.
type Entry struct {
	*Rule
	Source     *Source
	Node       *jsondoc.Node
	Exceptions []*Rule // the later ! rules of its list
	twin       *Entry  // the same rule, first in the next file or after an exception
	Order      int32
	Off        bool // managed settings turn it off
}

// Place names the entry's file for people: "user settings".
func (e *Entry) Place() string { return e.Source.Scope.String() + " settings" }

func byOrder(a, b *Entry) int { return cmp.Compare(a.Order, b.Order) }

// Policy is the merged rules and settings of the files in force.
type Policy struct {
	*Machine
	Settings
	Sources []*Source
	Entries []Entry // in the order of evaluation
	// Incomplete says why rules may be missing. Nothing but a refusal can be told then.
	Incomplete string
	catalog    *Catalog
	firsts     []*Entry     // by rule id
	links      []linkedRule // nil until needed
}

// NewPolicy merges sources, which are in the order of precedence.
func NewPolicy(machine *Machine, catalog *Catalog, sources []*Source) *Policy {
	p := &Policy{Machine: machine, Settings: readSettings(machine, sources), Sources: sources, catalog: catalog}
	total := 0
	for _, source := range sources {
		for _, list := range Lists {
			total += len(source.List(list).Elements())
		}
	}
	p.Entries = make([]Entry, 0, total)
	known := catalog.Size()
	for _, list := range Lists {
		for _, source := range sources {
			p.addList(source, list)
		}
	}
	catalog.parseFrom(known)
	attachExceptions(p.Entries)
	p.linkTwins()
	return p
}

func (p *Policy) addList(source *Source, list List) {
	nodes := source.List(list).Elements()
	place := shelf{list, p.Anchors(source.Scope).Source}
	rules := p.catalog.shelf(place, len(nodes))
	off := source.Scope != schema.Managed && p.ManagedOnly != nil || list == AllowList && hasBrokenRestrictions(source)
	isEdit := len(rules) > 0
	for _, node := range nodes {
		if node.Kind != jsondoc.String {
			continue
		}
		if len(node.Text) > MaxRuleLength {
			if list != AllowList && !off {
				p.Incomplete = "a rule in " + source.Scope.String() + " settings is too long to read"
			}
			continue
		}
		rule := rules[node.Text]
		if rule == nil {
			text := node.Text
			if isEdit {
				text = strings.Clone(text) // or each new rule would hold on to a whole version of the file
			}
			rule = p.catalog.reserve(place, text)
			rules[text] = rule
		}
		p.Entries = append(p.Entries, Entry{Rule: rule, Source: source, Node: node, Order: int32(len(p.Entries)), Off: off})
	}
}

// hasBrokenRestrictions reports whether a managed file lost its deny or ask list. Its allow rules go with it.
func hasBrokenRestrictions(source *Source) bool {
	return source.Scope == schema.Managed && slices.ContainsFunc([]List{DenyList, AskList}, func(list List) bool {
		node := source.List(list)
		return node != nil && node.Kind != jsondoc.Array
	})
}

func attachExceptions(entries []Entry) {
	var later [Skills + 1][]*Rule
	for i := range slices.Backward(entries) {
		entry := &entries[i]
		if next := i + 1; next < len(entries) && (entries[next].Source != entry.Source || entries[next].List != entry.List) {
			clear(later[:])
		}
		switch {
		case entry.Negated:
			later[entry.Family] = append(later[entry.Family], entry.Rule)
		case entry.Relative:
			entry.Exceptions = later[entry.Family]
		}
	}
}

// linkTwins chains the entries of each rule. Plain repeats in a file are left out, so chains stay short.
func (p *Policy) linkTwins() {
	p.firsts = make([]*Entry, len(p.catalog.rules))
	for i := range slices.Backward(p.Entries) {
		entry := &p.Entries[i]
		entry.twin = p.firsts[entry.id]
		if next := entry.twin; next != nil && next.Source == entry.Source && len(next.Exceptions) == len(entry.Exceptions) {
			entry.twin = next.twin
		}
		p.firsts[entry.id] = entry
	}
}

func (p *Policy) first(rule *Rule) *Entry {
	if int(rule.id) >= len(p.firsts) {
		return nil
	}
	return p.firsts[rule.id]
}

// EntriesOf returns one list of one file.
func (p *Policy) EntriesOf(source *Source, list List) []Entry {
	rank := slices.Index(p.Sources, source)
	if rank < 0 {
		return nil
	}
	from := func(rank int) int {
		at, _ := slices.BinarySearchFunc(p.Entries, rank, func(e Entry, rank int) int {
			return cmp.Or(cmp.Compare(e.List, list), cmp.Compare(slices.Index(p.Sources, e.Source), rank))
		})
		return at
	}
	return p.Entries[from(rank):from(rank+1)]
}

// EntryAt returns the entry that a node of a file stands for, or nil.
func (p *Policy) EntryAt(source *Source, node *jsondoc.Node) *Entry {
	list, ok := ParseList(node.Parent.Name())
	if !ok {
		return nil
	}
	entries := p.EntriesOf(source, list)
	if at, found := slices.BinarySearchFunc(entries, node.Start, func(e Entry, start int) int { return cmp.Compare(e.Node.Start, start) }); found {
		return &entries[at]
	}
	return nil
}

// Matching returns the entries, in force or not, that match a text of a family, in the order of evaluation.
func (p *Policy) Matching(family Family, text string) []*Entry {
	var entries []*Entry
	for _, rule := range p.catalog.matching(text) {
		if rule.Family != family || rule.Negated {
			continue
		}
		for entry := p.first(rule); entry != nil; entry = entry.twin {
			if len(entry.Exceptions) == 0 || entry.matchesFolded(text) {
				entries = append(entries, entry)
			}
		}
	}
	slices.SortFunc(entries, byOrder)
	return entries
}

// Has reports whether one list of a file holds exactly this rule.
func (p *Policy) Has(source *Source, list List, text string) bool {
	rule := p.catalog.byText[shelf{list, p.Anchors(source.Scope).Source}][text]
	if rule == nil {
		return false
	}
	for entry := p.first(rule); entry != nil; entry = entry.twin {
		if entry.Source == source {
			return true
		}
	}
	return false
}

// With returns the policy as it would be with more rules in a list of a local file.
func (p *Policy) With(list List, rules ...string) *Policy {
	patch := jsondoc.Patch{Add: Additions(list, rules...)}
	extra := &Source{Scope: schema.Local, Doc: jsondoc.Parse(jsondoc.Parse("{}").Apply(patch))}
	return NewPolicy(p.Machine, p.catalog, append(slices.Clone(p.Sources), extra))
}
