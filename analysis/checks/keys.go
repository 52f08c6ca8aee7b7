package checks

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/validate"
	"permlens/schema"
)

func (p *pass) eachFault(kind validate.Kind, visit func(validate.Fault)) {
	for _, fault := range p.File.Faults {
		if fault.Kind == kind {
			visit(fault)
		}
	}
}

var duplicateKey = &Check{
	ID: "duplicate-key", Summary: "Of two members with one name, only the last counts",
	file: func(p *pass) { p.eachFault(validate.DuplicateKey, p.reportDuplicate) },
}

func (p *pass) reportDuplicate(fault validate.Fault) {
	loser, place := fault.Node, fault.Node.Path()
	winner := loser.Parent.Get(loser.Name())
	finding := Finding{Span: loser.Key.Span, Severity: Warning, Related: []Related{{winner.Key.Span, p.File.Path, p.doc, "This one counts"}}}
	lost, advice := "This "+prose.Code(loser.Name()), "Remove one of them."
	if count := countRestrictions(loser, place); count > 0 {
		finding.Severity, lost = Error, lost+", with its "+prose.Count(count, "deny or ask rule")+","
	}
	all := []Fix{removal(loser, "this one", p.doc.Source(loser.Span) == p.doc.Source(winner.Span))}
	if loser.Kind == winner.Kind && len(loser.Children) > 0 && !slices.Contains(place, "") {
		all, advice = append([]Fix{change("Merge it into the later one", p.onlyRestricts(loser, place), p.move(loser, place))}, all...), "Merge the two."
	}
	finding.Message, finding.fixes = lost+" is ignored, because a later one replaces it. "+advice, fixes(all...)
	p.report(finding)
}

func isRestrictionList(place []string) bool {
	return len(place) == 2 && place[0] == "permissions" && (place[1] == "deny" || place[1] == "ask")
}

func countRestrictions(node *jsondoc.Node, place []string) int {
	switch {
	case isRestrictionList(place):
		return len(node.Elements())
	case slices.Equal(place, []string{"permissions"}):
		return len(node.Get("deny").Elements()) + len(node.Get("ask").Elements())
	}
	return 0
}

// onlyRestricts reports whether a node, once in force at a place, can only stop more calls.
func (p *pass) onlyRestricts(node *jsondoc.Node, place []string) bool {
	if isRestrictionList(place) {
		list, _ := permission.ParseList(place[1])
		return node.Is(jsondoc.Array) && !slices.ContainsFunc(node.Children, func(rule *jsondoc.Node) bool {
			return !rule.Is(jsondoc.String) || strings.Contains(rule.Text, "(!") || strings.Contains(rule.Text, "(./!") ||
				p.wouldUndercut(list, []string{rule.Text})
		})
	}
	return len(place) == 1 && node.Is(jsondoc.Object) && place[0] == "permissions" && !slices.ContainsFunc(node.Children, func(member *jsondoc.Node) bool {
		return !p.onlyRestricts(member, []string{"permissions", member.Name()})
	})
}

// move merges a member into another place.
func (p *pass) move(member *jsondoc.Node, place []string) jsondoc.Patch {
	return jsondoc.Patch{Remove: []*jsondoc.Node{member}, Add: p.doc.Copy(member, place)}
}

func rename(member *jsondoc.Node, name string, safe bool) *Fix {
	return new(change("Rename it to "+prose.Code(name), safe, jsondoc.Replace(member.Key, jsondoc.Quote(name))))
}

// renameOrMerge gives a member another name, and merges it with a sibling that has that name.
func (p *pass) renameOrMerge(member *jsondoc.Node, name string) []Fix {
	place := append(member.Parent.Path(), name)
	switch sibling := member.Parent.Get(name); {
	case sibling == nil:
		return []Fix{*rename(member, name, p.onlyRestricts(member, place))}
	case sibling.Kind == member.Kind && !slices.Contains(place, ""):
		return []Fix{change("Merge it into "+prose.Code(name), p.onlyRestricts(member, place), p.move(member, place))}
	}
	return nil
}

var unknownKey = &Check{
	ID: "unknown-key", Summary: "A misspelt, misplaced or invented key does nothing",
	file: func(p *pass) { p.eachFault(validate.UnknownKey, p.reportUnknownKey) },
}

func keyNames(shape *schema.Shape) []string {
	names := make([]string, len(shape.Keys))
	for i, key := range shape.Keys {
		names[i] = key.Name
	}
	return names
}

// isComment recognizes the keys that people use for notes.
func isComment(name string) bool {
	return name == "" || strings.ContainsAny(name[:1], "_/#$") || strings.Contains(strings.ToLower(name), "comment")
}

func (p *pass) reportUnknownKey(fault validate.Fault) {
	member, name := fault.Node, fault.Node.Name()
	if fault.Shape == schema.Hooks || isComment(name) || member.Kind == jsondoc.Missing {
		return
	}
	ignored := "Claude Code ignores " + prose.Code(name)
	finding := Finding{Span: member.Key.Span, Severity: Warning}
	inPermissions := slices.Equal(member.Parent.Path(), []string{"permissions"})
	sibling := nearest(name, keyNames(fault.Shape))
	// Claude Code adds keys of its own that resemble others, but they hold other things.
	if sibling != "" && slipDistance(name, sibling) > 1 && !validate.Fits(fault.Shape.Key(sibling).Shape, member) {
		sibling = ""
	}
	if synonym := schema.PermissionSynonyms[name]; inPermissions && synonym != "" {
		sibling = synonym
	}
	switch place := rightPlace(member); {
	case schema.Misplaced[name] != "" && member.Parent.Parent == nil:
		finding.Message = ignored + " in a settings file. Move it to " + schema.Misplaced[name] + "."
		if member.Kind == jsondoc.Object && len(member.Children) == 0 {
			finding.Severity = Hint
		}
	case place != nil && (sibling == "" || place[len(place)-1] == name):
		target := prose.Code(strings.Join(place, "."))
		if len(place) == 1 {
			target = "the top level"
		}
		finding.Message = ignored + " here. Move it to " + target + "."
		finding.fixes = func() []Fix {
			return []Fix{change("Move it to "+target, p.onlyRestricts(member, place), p.move(member, place))}
		}
	case sibling != "":
		finding.Message = ignored + ": there is no such key. Write " + prose.Code(sibling) + "."
		finding.fixes = func() []Fix { return p.renameOrMerge(member, sibling) }
	case inPermissions:
		finding.Message = ignored + ": `permissions` has no such key. Rules go in `allow`, `ask` and `deny`."
	default:
		finding.Severity = Hint
		finding.Message = "permlens does not know " + prose.Code(name) + ". It may be newer than Claude Code " + schema.Release + ", or do nothing."
	}
	p.report(finding)
}

// rightPlace returns where a known key belongs that stands one level too high or too low, or nil.
func rightPlace(member *jsondoc.Node) []string {
	name, outer := member.Name(), member.Parent.Path()
	if slices.Contains(outer, "") {
		return nil
	}
	shape, _ := validate.At(schema.Settings, member.Parent)
	for _, key := range shape.Keys {
		if inner := key.Shape.Key(name); inner != nil && validate.Fits(inner.Shape, member) && (len(name) > 8 || key.Name == "permissions" || key.Name == "hooks") {
			return append(outer, key.Name, name)
		}
	}
	if len(outer) == 0 {
		if synonym := nearest(name, slices.Sorted(maps.Keys(schema.PermissionSynonyms))); strings.HasSuffix(synonym, "Tools") || synonym == "permissionMode" {
			return []string{"permissions", schema.PermissionSynonyms[synonym]}
		}
		return nil
	}
	if above, _ := validate.At(schema.Settings, member.Parent.Parent); above != nil && above.Key(name) != nil && name != outer[len(outer)-1] {
		return append(outer[:len(outer)-1], name)
	}
	return nil
}

var wrongScope = &Check{
	ID: "wrong-scope", Summary: "A key or value that this file cannot set",
	file: func(p *pass) {
		cannot := func(span jsondoc.Span, what string, scopes schema.Scope) {
			p.report(Finding{Span: span, Severity: Warning,
				Message: "Claude Code ignores " + what + " in " + p.File.Scope.String() + " settings. Set it in " + scopes.String() + " settings."})
		}
		p.eachFault(validate.WrongScope, func(fault validate.Fault) { cannot(fault.Node.Key.Span, prose.Code(fault.Key.Name), fault.Key.Only) })
		node := p.doc.Root.Get("permissions", "defaultMode")
		if mode, ok := schema.ParseMode(node.Str()); ok && mode.SettableIn()&p.File.Scope == 0 {
			cannot(node.Span, "the mode "+prose.Code(node.Text), mode.SettableIn())
		}
		if p.File.Scope == schema.Local && path.Dir(p.File.Path) == p.policy.ConfigDir && len(p.doc.Root.Members()) > 0 {
			p.report(Finding{Span: p.doc.Head(), Severity: Warning,
				Message: "This is no user file: Claude Code reads it only when started in your home folder. Move its settings to `settings.json`."})
		}
		for _, variable := range p.doc.Root.Get("env").Members() {
			if strings.HasPrefix(variable.Name(), "OTEL_LOG_") && (variable.Text == "0" || variable.Text == "false") && p.File.Scope == schema.Project {
				p.report(Finding{Span: variable.Key.Span, Severity: Info,
					Message: "This turns telemetry off for everyone in the project, whatever their user settings say. To leave it to them, set it there."})
			}
		}
	},
}
