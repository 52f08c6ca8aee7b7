package analysis

import (
	"slices"
	"strings"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/validate"
	"permlens/schema"
)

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
