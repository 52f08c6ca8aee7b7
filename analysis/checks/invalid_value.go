package checks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permlens/analysis/jsondoc"
	"permlens/analysis/prose"
	"permlens/analysis/validate"
	"permlens/schema"
)

var invalidValue = &Check{
	ID: "invalid-value", Summary: "A wrong type, value or hook shape costs the key, or the whole file",
	file: func(p *pass) {
		for _, fault := range p.File.Faults {
			if fault.Kind == validate.WrongValue || fault.Kind == validate.MissingKey || fault.Kind == validate.StrayGuard {
				p.reportValue(fault)
			}
		}
	},
}

func (p *pass) reportValue(fault validate.Fault) {
	cause, advice, repair := p.describeValue(fault)
	finding, path := Finding{Span: fault.Node.Label(), Severity: Warning}, fault.Node.Path()
	lost := "Claude Code ignores this value"
	switch {
	case fault.LosesFile:
		finding.Severity, lost = Error, p.fileIsLost()
	case fault.Kind == validate.StrayGuard:
		finding.Severity, lost = Error, "This hook never runs"
	case len(path) > 1 && path[0] == "hooks":
		lost = "This hook never runs"
		if schema.FindHookEvent(path[1]).Guard {
			finding.Severity = Error
		}
	case validate.IsRuleList(fault.Node) && fault.Node.Name() != "allow":
		finding.Severity, lost = Error, "Claude Code ignores this list, and the file's allow rules with it,"
	case fault.Node.Name() == "allowManagedPermissionRulesOnly":
		lost = "Claude Code reads this as true"
	}
	finding.Message = lost + " because " + cause + ". " + advice
	if repair != nil {
		finding.fixes = fixes(*repair)
	}
	p.report(finding)
}

// describeValue's repair is never safe: it may bring an ignored file back.
func (p *pass) describeValue(fault validate.Fault) (cause, advice string, repair *Fix) {
	node := fault.Node
	switch fault.Kind {
	case validate.StrayGuard:
		if event := schema.FindHookEvent(node.Name()); event != nil && node.Is(jsondoc.Array) {
			repair = &Fix{Title: "Move it to `hooks`", Patch: p.move(node, []string{"hooks", event.Name})}
		}
		return "a hook that could stop calls is not where hooks are read", "List it under `hooks`, by the name of its event.", repair
	case validate.MissingKey:
		return p.describeMissing(fault)
	}
	cause = nameOf(node) + " must be " + DescribeShape(fault.Shape)
	if value, ok := nearestValue(p.doc, node, fault.Shape); ok {
		advice = "Write " + prose.Code(value) + "."
		if len(value) > 40 || strings.Contains(value, "\n") {
			advice = "Wrap it in `" + value[:1] + value[len(value)-1:] + "`."
		}
		return cause, advice, &Fix{Title: strings.TrimSuffix(advice, "."), Patch: jsondoc.Replace(node, value)}
	}
	if node.Parent == nil {
		return cause, "Start it with `{`.", nil
	}
	remove := removal(node, "it", false)
	return cause, "Correct it or remove it.", &remove
}

func (p *pass) describeMissing(fault validate.Fault) (cause, advice string, repair *Fix) {
	node, name := fault.Node, fault.Key.Name
	cause, advice = nameOf(node)+" has no "+prose.Code(name), "Add it."
	if slip := nearest(name, memberNames(node)); slip != "" {
		return cause, "Rename " + prose.Code(slip) + ".", rename(node.Get(slip), name, false)
	}
	switch {
	case name == "hooks" && node.Get("command") != nil:
		var outer, inner []string
		if node.Get("type") == nil {
			inner = append(inner, `"type": "command"`)
		}
		for _, member := range node.Children {
			if member.Name() == "matcher" {
				outer = append(outer, p.doc.Source(member.Whole()))
			} else {
				inner = append(inner, p.doc.Source(member.Whole()))
			}
		}
		nested := "{" + strings.Join(append(outer, `"hooks": [{`+strings.Join(inner, ", ")+"}]"), ", ") + "}"
		return cause, "Put the command in a `hooks` list inside it.", &Fix{Title: "Nest the command in `hooks`", Patch: jsondoc.Replace(node, nested)}
	case name == "type" && node.Get("command") != nil:
		patch := jsondoc.Patch{Edits: []jsondoc.Edit{p.doc.Append(node, `"type": "command"`)}}
		return cause, "Add `\"type\": \"command\"`.", &Fix{Title: "Add the type", Patch: patch}
	}
	return cause, advice, nil
}

func memberNames(object *jsondoc.Node) []string {
	var names []string
	for _, member := range object.Members() {
		names = append(names, member.Name())
	}
	return names
}

func nameOf(node *jsondoc.Node) string {
	switch {
	case node.Parent == nil:
		return "the file"
	case node.Key == nil:
		return "this entry of " + nameOf(node.Parent)
	}
	return prose.Code(node.Name())
}

// DescribeShape says in words which values a shape accepts. It completes "must be ...".
func DescribeShape(shape *schema.Shape) string {
	switch r := shape.Range; {
	case shape.Options != nil:
		var options []string
		for _, option := range shape.Options {
			options = append(options, DescribeShape(option))
		}
		return prose.List(slices.Compact(options), "or")
	case shape.Enum != nil:
		return prose.Codes(shape.Enum, "or", 10)
	case shape.Format != nil:
		return shape.Format.Name
	case r != nil:
		kind := "a number"
		if r.Whole {
			kind = "a whole number"
		}
		if r.ExcludesMin {
			kind += fmt.Sprint(" above ", r.Min)
		} else if r.Min > -schema.NoLimit {
			kind += fmt.Sprint(" from ", r.Min)
		}
		if r.Max < schema.NoLimit {
			kind += fmt.Sprint(" up to ", r.Max)
		}
		return kind
	}
	return [...]string{"any value", "a string", "a number", "true or false", "a list", "an object"}[shape.Type]
}

var booleans = map[string]string{"true": "true", "yes": "true", "on": "true", "1": "true", "false": "false", "no": "false", "off": "false", "0": "false"}

// nearestValue returns, as JSON, the valid value that a wrong one was most likely meant as.
func nearestValue(doc *jsondoc.Document, node *jsondoc.Node, shape *schema.Shape) (string, bool) {
	for _, option := range shape.Options {
		if value, ok := nearestValue(doc, node, option); ok {
			return value, true
		}
	}
	source, value := doc.Source(node.Span), ""
	switch {
	case node.Kind == jsondoc.Null:
	case shape.Type == schema.Boolean:
		value = booleans[strings.ToLower(node.Text)]
	case shape.Type == schema.Number:
		if _, err := strconv.ParseFloat(node.Text, 64); err == nil && node.Kind == jsondoc.String {
			value = node.Text
		}
	case len(shape.Enum) == 1 && node.IsTrue():
		value = jsondoc.Quote(shape.Enum[0])
	case shape.Enum != nil:
		if meant := nearest(node.Str(), shape.Enum); meant != "" {
			value = jsondoc.Quote(meant)
		}
	case shape.Type == schema.String && node.Kind == jsondoc.Number:
		value = jsondoc.Quote(source)
	case shape.Type == schema.Array && validate.Fits(shape.Items, node):
		value = "[" + source + "]"
	case shape.Type == schema.Object && node.Kind == jsondoc.String && shape.Key("type") != nil && shape.Key("command") != nil:
		value = `{"type": "command", "command": ` + source + "}"
	}
	parsed := jsondoc.Parse(value)
	return value, parsed.Root != nil && len(parsed.Faults) == 0 && validate.Fits(shape, parsed.Root)
}
