package analysis

import (
	"slices"
	"strings"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/validate"
	"permlens/schema"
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

func (v *View) containerShape(s slot) *schema.Shape {
	shape, _ := validate.At(v.shape(), s.container)
	if shape == nil {
		return &schema.Shape{}
	}
	return validate.Choose(shape, s.container)
}

func (v *View) keyOffers(s slot) []offer {
	shape := v.containerShape(s)
	keys := shape.Keys
	if shape == schema.Config.Key("checks").Shape {
		for _, check := range checks.All {
			keys = append(keys, schema.Key{Name: check.ID, Doc: check.Summary + ".", Shape: shape.Items})
		}
	}
	var offers []offer
	for _, key := range keys {
		if present := s.container.Get(key.Name); present != nil && present != s.member || v.File != nil && !key.SettableIn(v.File.Scope) {
			continue
		}
		o := offer{label: key.Name, detail: key.Doc, kind: KeyCompletion, head: key.Name}
		if s.member == nil || s.member.Start == s.member.Key.End && s.member.Kind == jsondoc.Missing {
			value := skeleton(key.Shape)
			o.raw, o.head, o.tail, o.continues, o.complete = true, jsondoc.Quote(key.Name)+": "+value.head, value.tail, true, true
		}
		if key.Name == "permissions" || key.Name == "hooks" && s.container.Parent != nil {
			offers = slices.Insert(offers, 0, o)
		} else {
			offers = append(offers, o)
		}
	}
	return offers
}

// skeleton is the least that a value of a shape has, with the cursor where there is something to choose.
func skeleton(shape *schema.Shape) offer {
	o := offer{raw: true, continues: true, complete: true, kind: ValueCompletion}
	switch shape.Type {
	case schema.String:
		if o.head, o.tail = `"`, `"`; len(shape.Enum) == 1 {
			o.head, o.tail = jsondoc.Quote(shape.Enum[0]), ""
		}
	case schema.Array:
		o.head, o.tail = "[", "]"
	case schema.Object:
		var members []string
		for _, key := range shape.Keys {
			if key.Required {
				value := skeleton(key.Shape)
				members, o.tail = append(members, o.tail+", "+jsondoc.Quote(key.Name)+": "+value.head), value.tail
			}
		}
		o.head, o.tail = "{"+strings.TrimPrefix(strings.Join(members, ""), ", "), o.tail+"}"
	}
	o.label = o.head + o.tail
	return o
}

func (v *View) valueOffers(s slot) []offer {
	shape, name := v.containerShape(s), s.member.Name()
	if key := shape.Key(name); key != nil {
		shape = key.Shape
	} else {
		shape = shape.Items
	}
	if shape == nil {
		return nil
	}
	var event *schema.HookEvent
	if path := s.container.Path(); len(path) > 1 && path[0] == "hooks" {
		event = schema.FindHookEvent(path[1])
	}
	switch {
	case name == "matcher" && event != nil:
		return v.matcherOffers(event, s.typed)
	case name == "if" && event != nil:
		return v.conditionOffers(s)
	case name == "check" && v.File == nil:
		shape = &schema.Shape{Type: schema.String, Enum: checks.IDs()}
	case name == "type" && event != nil:
		shape, _ = validate.At(v.shape(), s.container)
		shape = validate.Choose(shape, &jsondoc.Node{Kind: jsondoc.Object}).Keys[0].Shape
	}
	var offers []offer
	for _, option := range append([]*schema.Shape{shape}, shape.Options...) {
		for _, value := range option.Enum {
			mode, _ := schema.ParseMode(value)
			if name != "defaultMode" {
				offers = append(offers, offer{label: value, kind: ValueCompletion, head: value})
			} else if mode.SettableIn()&v.Target.Scope != 0 {
				offers = append(offers, offer{label: value, detail: schema.ModeDocs[mode], kind: ValueCompletion, head: value})
			}
		}
		if option.Type == schema.Boolean {
			offers = append(offers, offer{label: "true", kind: ValueCompletion, head: "true", raw: true}, offer{label: "false", kind: ValueCompletion, head: "false", raw: true})
		}
		if option.Type >= schema.Array && s.token == nil {
			offers = append(offers, skeleton(option))
		}
	}
	return offers
}

func (v *View) matcherOffers(event *schema.HookEvent, typed string) []offer {
	earlier := typed[:strings.LastIndexByte(typed, '|')+1]
	var offers []offer
	add := func(name, detail string) {
		if !strings.Contains("|"+earlier, "|"+name+"|") {
			offers = append(offers, offer{label: name, detail: detail, kind: ValueCompletion, head: earlier + name})
		}
	}
	for _, value := range event.Matchers.All() {
		add(value, "")
	}
	if strings.HasPrefix(event.Name, "Subagent") {
		for _, agent := range v.Project.Agents() {
			add(agent, "")
		}
	}
	if event.OnTools {
		add("Edit|Write", "Every change to a file.")
		for _, tool := range schema.Tools {
			if tool.SameAs == "" && tool.Name != "Cd" {
				add(tool.Name, tool.Doc)
			}
		}
		for _, server := range v.Project.Servers() {
			add(schema.MCPPrefix+schema.ServerInToolName(server)+"__.*", "Every tool of this MCP server.")
		}
	}
	return offers
}
