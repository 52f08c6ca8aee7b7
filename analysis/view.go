// Package analysis answers everything that an editor or the command line asks about a file:
// byte offsets in, plain values out.
package analysis

import (
	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/validate"
	"permlens/analysis/workspace"
	"permlens/schema"
)

// View is one file among the files in force, as they are now. Make a new one after any change.
type View struct {
	checks.Input
	Target workspace.Target
	Doc    *jsondoc.Document
}

// Open returns nil if the file does not exist.
func Open(w *workspace.Workspace, target workspace.Target) *View {
	v := &View{Target: target, Input: checks.Input{Project: w.Project(target), Config: w.Config(target.Config)}}
	switch v.File = v.Project.File(target.Path); {
	case v.File != nil:
		v.Doc = v.File.Doc
	case target.IsConfig() && v.Config.Exists:
		v.Doc = v.Config.Doc
	default:
		return nil
	}
	return v
}

// Diagnose returns the file's findings.
func (v *View) Diagnose() []checks.Finding { return checks.Run(v.Input) }

// draft is the policy with this file in force, even if it is not.
func (v *View) draft() *permission.Policy { return v.Project.Draft(v.File) }

func (v *View) anchors() permission.Anchors { return v.Project.Policy.Anchors(v.File.Scope) }

func (v *View) shape() *schema.Shape {
	if v.File == nil {
		return schema.Config
	}
	return schema.Settings
}

// ruleList returns which of the rule lists a node is.
func (v *View) ruleList(node *jsondoc.Node) (permission.List, bool) {
	if v.File == nil || node == nil || !validate.IsRuleList(node) {
		return 0, false
	}
	return permission.ParseList(node.Name())
}

// entryAt returns the rule at an offset, or nil.
func (v *View) entryAt(offset int) *permission.Entry {
	node, onKey := v.Doc.Root.At(offset)
	if node == nil || onKey {
		return nil
	}
	if _, ok := v.ruleList(node.Parent); !ok {
		return nil
	}
	return v.draft().EntryAt(&v.File.Source, node)
}

// eachEntry visits the file's rules that touch a span, in the order of the text within each list.
func (v *View) eachEntry(span jsondoc.Span, visit func(*permission.Entry)) {
	for _, list := range permission.Lists {
		if v.File == nil {
			return
		}
		entries := v.draft().EntriesOf(&v.File.Source, list)
		for i := range entries {
			if node := entries[i].Node; node.End >= span.Start && node.Start <= span.End {
				visit(&entries[i])
			}
		}
	}
}
