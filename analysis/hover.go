package analysis

import (
	"slices"
	"strings"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/validate"
	"permlens/schema"
)

// Hover explains what stands at an offset. The text is empty if there is nothing to say.
func (v *View) Hover(offset int, markdown bool) (text string, span jsondoc.Span) {
	node, onKey := v.Doc.Root.At(offset)
	if node == nil {
		return "", span
	}
	p := &page{markdown: markdown}
	list, isList := v.ruleList(node)
	verdict, isExpectation := v.expectationAt(offset)
	switch entry := v.entryAt(offset); {
	case entry != nil:
		v.hoverRule(p, entry)
	case onKey && isList:
		v.hoverList(p, list)
	case isExpectation:
		p.paragraph(p.strong(prose.Sentence(string(verdict.Decision))), prose.Sentence(because(verdict, nil)), "This is judged on the shared file alone, in default mode.")
	case onKey || node.Kind < jsondoc.Array:
		v.hoverSetting(p, node, onKey)
	}
	if onKey {
		return p.String(), node.Key.Span
	}
	return p.String(), node.Span
}

func (v *View) hoverSetting(p *page, node *jsondoc.Node, onKey bool) {
	shape, key := validate.At(v.shape(), node)
	mode, isMode := schema.ParseMode(node.Str())
	switch name, check := node.Name(), checkAt(node, onKey); {
	case !onKey && name == "defaultMode" && isMode:
		p.paragraph(p.strong(prose.Code(node.Text)+" mode."), schema.ModeDocs[mode])
		p.paragraph("Deny and ask rules hold in every mode.", settableIn(mode.SettableIn(), v.Target.Scope))
	case !onKey && name == "matcher" && schema.FindTool(node.Str()) != nil:
		p.paragraph(p.strong(prose.Code(node.Text)+" tool."), schema.FindTool(node.Text).Doc)
	case v.File == nil && check != nil:
		p.paragraph(p.strong(prose.Code(check.ID)), check.Summary+".")
	case key != nil && schema.FindHookEvent(name) != nil:
		event := schema.FindHookEvent(name)
		p.paragraph(p.strong(prose.Code(name)+" hooks."), event.Doc)
		facts := []string{matcherDoc(event), "Any settings file can have them."}
		if event.Guard {
			facts = append(facts, "A malformed one turns the whole file off.")
		}
		p.paragraph(facts...)
	case key != nil:
		p.paragraph(p.strong(prose.Code(key.Name)), key.Doc)
		if name == "defaultMode" {
			p.list(modeList())
		}
		facts := []string{prose.Sentence("takes " + checks.DescribeShape(shape))}
		if v.File != nil {
			facts = append(facts, settableIn(v.scopesOf(node), v.Target.Scope), v.costOfFault(node))
		}
		p.paragraph(facts...)
	}
}

// checkAt returns the check that a place in the configuration names, or nil.
func checkAt(node *jsondoc.Node, onKey bool) *checks.Check {
	switch {
	case node.Parent.Name() == "checks":
		return checks.Find(node.Name())
	case node.Name() == "check" && !onKey:
		return checks.Find(node.Text)
	}
	return nil
}

func modeList() []string {
	var items []string
	for _, mode := range []schema.Mode{schema.Default, schema.AcceptEdits, schema.Plan, schema.Auto, schema.DontAsk, schema.Bypass} {
		items = append(items, prose.Code(string(mode))+": "+schema.ModeDocs[mode])
	}
	return items
}

func matcherDoc(event *schema.HookEvent) string {
	switch {
	case event.OnTools:
		return "`matcher` is held against the tool's name, and `if` takes a permission rule."
	case event.Matchers != "":
		return "`matcher` can be " + prose.Codes(event.Matchers.All(), "or", 5) + "."
	}
	return ""
}

// scopesOf returns the files that may set a key, as it or a key around it restricts them. Zero means all.
func (v *View) scopesOf(node *jsondoc.Node) schema.Scope {
	for ; node != nil; node = node.Parent {
		if _, key := validate.At(v.shape(), node); key != nil && key.Only != 0 {
			return key.Only
		}
	}
	return 0
}

func settableIn(scopes, here schema.Scope) string {
	switch {
	case scopes == 0 || !slices.ContainsFunc(schema.Scopes, func(scope schema.Scope) bool { return scopes&scope == 0 }):
		return "Any settings file can set it."
	case scopes&here == 0:
		return "Only " + scopes.String() + " settings can set it, so it is ignored here."
	}
	return "Only " + scopes.String() + " settings can set it."
}

func (v *View) costOfFault(node *jsondoc.Node) string {
	if path := node.Path(); v.Target.Scope == schema.Managed || path[0] == "hooks" {
		return ""
	}
	for ; node != nil; node = node.Parent {
		if shape, _ := validate.At(v.shape(), node); shape != nil && shape.Lenient {
			return ""
		}
	}
	return "A wrong value turns the whole file off."
}

func order(p *page, here permission.List) string {
	names := make([]string, len(permission.Lists))
	for i, list := range permission.Lists {
		if names[i] = list.String(); list == here {
			names[i] = p.strong("[" + names[i] + "]")
		}
	}
	return "Order: " + strings.Join(names, " → ") + ", over all files; the first match wins."
}
