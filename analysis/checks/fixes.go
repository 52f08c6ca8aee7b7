package checks

import (
	"slices"

	"permlens/analysis/jsondoc"
)

func fixes(all ...Fix) func() []Fix { return func() []Fix { return slices.Clone(all) } }

func removal(node *jsondoc.Node, what string, safe bool) Fix {
	return Fix{Title: "Remove " + what, Safe: safe, Manual: !safe, Patch: jsondoc.Remove(node)}
}

// removes is for a finding whose only fix is a removal.
func removes(node *jsondoc.Node, what string, safe bool) func() []Fix {
	return func() []Fix { return []Fix{removal(node, what, safe)} }
}

func change(title string, safe bool, patch jsondoc.Patch) Fix {
	return Fix{Title: title, Safe: safe, Patch: patch}
}

// inBrokenText leaves only replacements, and those to the user: adding and removing could take a comment along.
func inBrokenText(all []Fix) []Fix {
	all = slices.DeleteFunc(all, func(fix Fix) bool { return len(fix.Patch.Remove)+len(fix.Patch.Add) > 0 })
	for i := range all {
		all[i].Safe, all[i].Manual = false, true
	}
	return all
}
