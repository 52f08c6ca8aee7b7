// Package validate holds a document against a shape, and says what each fault costs.
package validate

import (
	"slices"
	"strconv"

	"permlens/analysis/jsondoc"
	"permlens/schema"
)

// Kind is the kind of a fault.
type Kind uint8

// The kinds.
const (
	WrongValue   Kind = iota // Node does not have Shape
	MissingKey               // Node, an object of Shape, lacks Key
	UnknownKey               // Node is a member that Shape, its object's, does not have
	WrongScope               // Node is Key, which this file cannot set
	DuplicateKey             // Node loses to a later member of the same name
	StrayGuard               // Node looks like a hook that can stop calls, but is not where hooks are read
)

// Fault is one departure from a shape.
type Fault struct {
	Kind      Kind
	Node      *jsondoc.Node
	Shape     *schema.Shape
	Key       *schema.Key
	LosesFile bool
}

// Settings validates a settings file.
func Settings(doc *jsondoc.Document, scope schema.Scope) []Fault {
	v := validator{scope: scope}
	if doc.Root != nil {
		v.value(doc.Root, schema.Settings, true)
		v.strayGuards(doc.Root)
	}
	for i, fault := range v.faults {
		if scope == schema.Managed && fault.Node != doc.Root {
			v.faults[i].LosesFile = false
		}
	}
	return v.faults
}

// Against validates any document.
func Against(doc *jsondoc.Document, shape *schema.Shape) []Fault {
	v := validator{scope: schema.Project}
	if doc.Root != nil {
		v.value(doc.Root, shape, true)
	}
	return v.faults
}

type validator struct {
	scope  schema.Scope
	faults []Fault
}

// value checks a node. Vital says whether a fault in it costs the whole file.
func (v *validator) value(node *jsondoc.Node, shape *schema.Shape, vital bool) {
	if node.Kind <= jsondoc.Bare {
		return // a syntax fault already
	}
	vital = vital && !shape.Lenient
	chosen := Choose(shape, node)
	vital = vital || shape.VitalTag && isDiscriminator(chosen) && node.Get(chosen.Keys[0].Name) != nil
	switch {
	case !Fits(chosen, node):
		v.faults = append(v.faults, Fault{Kind: WrongValue, Node: node, Shape: chosen, LosesFile: vital})
	case node.Kind == jsondoc.Object && chosen.Type == schema.Object:
		v.object(node, chosen, vital)
	case chosen.Type == schema.Array && !IsRuleList(node):
		for _, element := range node.Children {
			v.value(element, chosen.Items, vital)
		}
		if chosen.Distinct {
			v.repeats(node, vital)
		}
	}
}

func (v *validator) repeats(list *jsondoc.Node, vital bool) {
	seen := map[string]bool{}
	unused := &schema.Shape{Type: schema.String, Format: &schema.Format{Name: "a name that this list does not have yet", Accepts: func(s string) bool { return !seen[s] }}}
	for _, element := range list.Children {
		for _, member := range element.Members() {
			if member.Is(jsondoc.String) {
				v.value(member, unused, vital)
				seen[member.Text] = true
			}
		}
	}
}

func (v *validator) object(node *jsondoc.Node, shape *schema.Shape, vital bool) {
	effective := node.EffectiveMembers()
	for rest, i := effective, 0; len(effective) < len(node.Children) && i < len(node.Children); i++ {
		if member := node.Children[i]; member == rest[0] {
			rest = rest[1:]
		} else {
			v.faults = append(v.faults, Fault{Kind: DuplicateKey, Node: member})
		}
	}
	complete := true
	for i := range shape.Keys {
		if key := &shape.Keys[i]; key.Required && node.Get(key.Name) == nil && complete {
			v.faults = append(v.faults, Fault{Kind: MissingKey, Node: node, Shape: shape, Key: key, LosesFile: vital})
			complete = false
		}
	}
	for _, member := range effective {
		switch key := shape.Key(member.Name()); {
		case shape.Items != nil:
			v.value(member, shape.Items, vital)
		case key == nil:
			// In an object that lacks a key, a strange one is most likely part of the same mistake.
			if complete && !isDiscriminator(shape) {
				v.faults = append(v.faults, Fault{Kind: UnknownKey, Node: member, Shape: shape})
			}
		case shape == schema.Hooks:
			if member.Kind != jsondoc.Null {
				v.value(member, key.Shape, schema.FindHookEvent(key.Name).Guard)
			}
		default:
			before := len(v.faults)
			v.value(member, key.Shape, vital)
			losesFile := slices.ContainsFunc(v.faults[before:], func(fault Fault) bool { return fault.LosesFile })
			if !key.SettableIn(v.scope) && !losesFile {
				v.faults = append(v.faults[:before], Fault{Kind: WrongScope, Node: member, Key: key})
			}
		}
	}
}

// IsRuleList reports whether a node is permissions.allow, ask or deny.
func IsRuleList(node *jsondoc.Node) bool {
	name := node.Name()
	return (name == "allow" || name == "ask" || name == "deny") && node.Parent.Name() == "permissions" && node.Parent.Parent.Parent == nil
}

var types = [...]schema.Type{
	jsondoc.Boolean: schema.Boolean, jsondoc.Number: schema.Number, jsondoc.String: schema.String,
	jsondoc.Array: schema.Array, jsondoc.Object: schema.Object,
}

// Fits reports whether a node has a shape, leaving its children aside.
func Fits(shape *schema.Shape, node *jsondoc.Node) bool {
	switch {
	case shape.Options != nil:
		return slices.ContainsFunc(shape.Options, func(option *schema.Shape) bool { return Fits(option, node) })
	case shape.Type == schema.Any:
		return true
	case shape.Type != types[node.Kind]:
		return false
	case shape.Enum != nil:
		return slices.Contains(shape.Enum, node.Text)
	case shape.Range != nil:
		number, err := strconv.ParseFloat(node.Text, 64)
		return err == nil && shape.Range.Has(number)
	}
	return shape.Format == nil || shape.Format.Accepts(node.Text)
}
