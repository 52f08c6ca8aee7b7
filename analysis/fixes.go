package analysis

import (
	"path"
	"slices"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/secret"
	"permlens/schema"
)

// maxRounds bounds how often fixes may lead to further fixes.
const maxRounds = 20

// Fixed returns the file's text with every safe fix made, or, if all is set, the best fix of every finding.
func (v *View) Fixed(all bool) string {
	text, _ := v.fixed(all)
	return text
}

// fixed also reports whether a limit kept part of the file from being checked.
func (v *View) fixed(all bool) (_ string, limited bool) {
	w, view := v.Project.Workspace, v
	defer w.KeepBuffer(v.Target.Path)()
	for range maxRounds {
		var patch jsondoc.Patch
		input := view.Input
		input.Limit, input.SkipWitnesses = 0, true
		for _, finding := range checks.Run(input) {
			limited = limited || finding.Check.ID == "limit"
			fixes := finding.Fixes()
			if i := slices.IndexFunc(fixes, func(fix checks.Fix) bool { return fix.Safe || all && !fix.Manual }); i >= 0 {
				patch.Join(fixes[i].Patch)
			}
		}
		text := view.Doc.Apply(patch)
		if text == view.Doc.Text {
			break
		}
		overworked := view.Project.Policy.Overworked()
		w.SetBuffer(v.Target.Path, text)
		next := Open(w, v.Target)
		if len(next.Doc.Faults) > len(view.Doc.Faults) || next.File != nil && next.File.Ignored() && !view.File.Ignored() {
			break // no fix is worth the whole file
		}
		if view, next.Only = next, v.Only; overworked {
			break
		}
	}
	return view.Doc.Text, limited
}

// Tidied returns the text without duplicates, covered rules and leftovers.
func (v *View) Tidied() string {
	tidy := *v
	tidy.Only = checks.Tidying()
	return tidy.Fixed(false)
}

// Action is a change that the user can choose.
type Action struct {
	Title     string
	Path      string
	Before    string // the file's text; empty if it is yet to be created
	After     string
	Creates   bool
	Preferred bool
}

func (v *View) action(title string, patch jsondoc.Patch) Action {
	return Action{Title: secret.Mask(title), Path: v.Target.Path, Before: v.Doc.Text, After: v.Doc.Apply(patch)}
}

// Fixes returns the ways to deal with one finding.
func (v *View) Fixes(finding *checks.Finding) []Action {
	var actions []Action
	for i, fix := range finding.Fixes() {
		action := v.action(fix.Title, fix.Patch)
		action.Preferred = i == 0 && !fix.Manual
		actions = append(actions, action)
	}
	if accept, ok := v.acceptance(finding); ok {
		actions = append(actions, accept)
	}
	return actions
}

// PlaceholderReason stands in an accept entry until its author writes the real one.
const PlaceholderReason = "TODO: say why this rule stays"

func (v *View) acceptance(finding *checks.Finding) (Action, bool) {
	config := v.Config
	if finding.Entry == nil || secret.Find(finding.Entry.Text) != nil || config.Unreadable != nil || len(config.Doc.Faults) > 0 ||
		path.Dir(v.Target.Path) == v.Project.Workspace.ManagedDir {
		return Action{}, false
	}
	entry := `{"rule": ` + jsondoc.Quote(finding.Entry.Text) + `, "check": "` + finding.Check.ID + `", "reason": "` + PlaceholderReason + `"}`
	return Action{
		Title: "Accept " + prose.Code(finding.Check.ID) + " here, with a reason in " + schema.ConfigName,
		Path:  config.Path, Creates: !config.Exists, Before: config.Doc.Text,
		After: config.Doc.Apply(jsondoc.Patch{Add: []jsondoc.Addition{{Path: []string{"accept"}, Value: entry}}}),
	}, true
}

// Starters returns the starter sets, if offset is in a file or a `permissions` that has no rules yet.
func (v *View) Starters(offset int) []Action {
	permissions := v.Doc.Root.Get("permissions")
	if v.File == nil || v.File.Ignored() || permissions != nil && !permissions.Whole().Touches(offset) && len(v.Doc.Root.Children) > 1 ||
		slices.ContainsFunc([]permission.List{permission.DenyList, permission.AskList}, func(list permission.List) bool { return len(v.File.List(list).Elements()) > 0 }) {
		return nil
	}
	var actions []Action
	var all jsondoc.Patch
	for _, starter := range schema.Starters {
		var patch jsondoc.Patch
		for _, list := range []permission.List{permission.DenyList, permission.AskList} {
			patch.Add = append(patch.Add, permission.Additions(list, v.starterRules(starter, list)...)...)
		}
		all.Join(patch)
		actions = append(actions, v.action("Add starter rules against "+starterName(starter), patch))
	}
	return append([]Action{v.action("Add starter rules against all four risks", all)}, actions...)
}

func starterName(starter schema.Starter) string {
	return [...]string{schema.Destruction: "destruction", schema.Secrets: "reading secrets", schema.Network: "network access", schema.System: "system changes"}[starter.Risk]
}

// starterRules leaves out what the file has already, and what an earlier list overrules.
func (v *View) starterRules(starter schema.Starter, list permission.List) []string {
	rules := [][]string{permission.DenyList: starter.Deny, permission.AskList: starter.Ask, permission.AllowList: nil}[list]
	return slices.DeleteFunc(slices.Clone(rules), func(text string) bool {
		return v.draft().Has(&v.File.Source, list, text) || v.draft().Overrides(permission.ParseRule(text, list, v.anchors()))
	})
}
