package analysis

import (
	"slices"
	"strings"

	"permlens/analysis/jsondoc"
)

// CompletionKind picks an item's icon.
type CompletionKind uint8

// The kinds.
const (
	KeyCompletion CompletionKind = iota
	ValueCompletion
	ToolCompletion
	FolderCompletion
	FileCompletion
	SetCompletion
)

// Completion is one offer. Edit.Text and then Tail replace Edit.Span, and the cursor goes between them.
type Completion struct {
	Label, Detail string
	Kind          CompletionKind
	Filter        string // what the typed text is matched against
	Edit          jsondoc.Edit
	Tail          string
	Comma         *jsondoc.Edit // that the entry before needs
	Continues     bool          // there is more to complete at the cursor
}

// offer is a completion before it is fitted to its place. Head and tail are the content of a string, unless raw.
type offer struct {
	label, detail string
	kind          CompletionKind
	head, tail    string
	raw           bool // JSON as it is, not the content of a string
	continues     bool
	complete      bool // valid with the tail even if nothing more is typed
}

// slot is the place that is being completed.
type slot struct {
	container *jsondoc.Node // the array or object around it
	member    *jsondoc.Node // the value that is there, if any
	token     *jsondoc.Node // the key or scalar that is being typed, if any
	isKey     bool
	offset    int
	typed     string
}

// Complete returns what can be written at an offset, the best first. Without snippets,
// an offer that leaves something to type has no tail, as the cursor ends up after it.
func (v *View) Complete(offset int, snippets bool) []Completion {
	s, ok := v.slotAt(offset)
	if !ok {
		return nil
	}
	var offers []offer
	list, inRuleList := v.ruleList(s.container)
	switch {
	case s.container == nil:
		offers = []offer{{label: "{}", raw: true, head: "{", tail: "}", continues: true, complete: true, kind: ValueCompletion}}
	case s.isKey:
		offers = v.keyOffers(s)
	case inRuleList && s.container.Is(jsondoc.Array):
		offers = v.ruleOffers(s, list)
	default:
		offers = v.valueOffers(s)
	}
	completions := make([]Completion, len(offers))
	for i, offer := range offers {
		completions[i] = v.fit(offer, s, snippets)
	}
	return completions
}

func (v *View) slotAt(offset int) (slot, bool) {
	node, onKey := v.Doc.Root.At(offset)
	s := slot{offset: offset, isKey: onKey}
	switch {
	case node == nil:
		return s, v.Doc.Root == nil && !v.Doc.TooDeep && strings.Trim(v.Doc.Text, jsondoc.BOM+" \t\r\n") == ""
	case onKey:
		s.container, s.member, s.token = node.Parent, node, node.Key
	case node.Kind == jsondoc.Missing:
		s.container, s.member = node.Parent, node
	case node.Kind < jsondoc.Array:
		s.container, s.member, s.token = node.Parent, node, node
	default:
		s.container, s.isKey = node, node.Kind == jsondoc.Object
		betweenKeyAndValue := slices.ContainsFunc(node.Members(), func(member *jsondoc.Node) bool { return member.Whole().Touches(offset) })
		return s, offset > node.Start && (offset < node.End || node.Unclosed) && !betweenKeyAndValue && !v.inComment(offset)
	}
	if s.token != nil {
		s.typed = v.Doc.Before(s.token, offset)
		return s, s.container != nil && s.token.Content().Touches(offset)
	}
	return s, true
}

func (v *View) inComment(offset int) bool {
	return slices.ContainsFunc(v.Doc.Faults, func(fault jsondoc.Fault) bool {
		return fault.Start < offset && offset <= fault.End && strings.ContainsAny(v.Doc.Text[fault.Start:fault.Start+1], "/#")
	})
}

// fit adds the quotes and commas that the place lacks.
func (v *View) fit(o offer, s slot, snippets bool) Completion {
	c := Completion{Label: o.label, Detail: o.detail, Kind: o.kind, Continues: o.continues, Edit: jsondoc.Edit{Span: jsondoc.Span{Start: s.offset, End: s.offset}}}
	head, tail, opening, closing := o.head, o.tail, "", ""
	if !o.raw {
		head, tail, opening, closing = jsondoc.Escape(head), jsondoc.Escape(tail), `"`, `"`
	}
	c.Filter = strings.TrimPrefix(head, `"`)
	if o.kind == SetCompletion || o.kind == KeyCompletion {
		c.Filter = o.label
	}
	end := s.offset
	if s.token != nil {
		c.Edit.Span, end = s.token.Span, s.token.End
		switch {
		case s.token.Kind != jsondoc.String:
		case o.raw:
			c.Filter = `"` + c.Filter
		case s.token.Unclosed:
			c.Edit.Span, opening = s.token.Content(), ""
		default:
			c.Edit.Span, opening, closing = s.token.Content(), "", ""
		}
	}
	isNew := s.member == nil || s.member.Kind <= jsondoc.Bare || s.member.Unclosed
	if next := strings.TrimLeft(v.Doc.Text[end:], " \t\r\n"); isNew && strings.HasPrefix(next, `"`) && (closing != "" || o.raw) {
		closing += ","
	}
	c.Edit.Text, c.Tail, c.Comma = opening+head, tail+closing, v.commaBefore(s)
	switch {
	case !o.continues || !snippets && o.complete:
		c.Edit.Text, c.Tail = c.Edit.Text+c.Tail, ""
	case !snippets:
		c.Tail = ""
	}
	return c
}

func (v *View) commaBefore(s slot) *jsondoc.Edit {
	if s.container == nil {
		return nil
	}
	start := s.offset
	if s.member != nil {
		start = s.member.Whole().Start
	}
	i, _ := slices.BinarySearchFunc(s.container.Children, start, func(child *jsondoc.Node, start int) int { return child.Whole().Start - start })
	if i == 0 {
		return nil
	}
	if previous := s.container.Children[i-1]; previous.End < start && !previous.Unclosed && strings.TrimSpace(v.Doc.Text[previous.End:start]) == "" {
		return &jsondoc.Edit{Span: jsondoc.Span{Start: previous.End, End: previous.End}, Text: ","}
	}
	return nil
}
