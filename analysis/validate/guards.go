package validate

import (
	"slices"

	"permlens/analysis/jsondoc"
	"permlens/schema"
)

// strayGuards finds what Claude Code takes for a misplaced PreToolUse or PermissionRequest hook.
// Rather than run without that guard, it ignores the whole file.
func (v *validator) strayGuards(root *jsondoc.Node) {
	hooks := root.Get("hooks")
	var stray *jsondoc.Node
	for _, child := range hooks.Elements() {
		if looksLikeHook(child) {
			stray = hooks
		}
	}
	for _, member := range hooks.Members() {
		if schema.FindHookEvent(member.Name()) == nil && looksLikeHook(member) {
			stray = member
		}
	}
	if named := findGuardKey(root, hooks); named != nil {
		stray = named
	}
	if stray == nil {
		return
	}
	// It is one mistake, whatever else was said about the keys around it.
	v.faults = slices.DeleteFunc(v.faults, func(fault Fault) bool {
		return !fault.LosesFile && fault.Kind != DuplicateKey && fault.Node.Start <= stray.Start && stray.End <= fault.Node.End
	})
	v.faults = append(v.faults, Fault{Kind: StrayGuard, Node: stray, LosesFile: true})
}

func looksLikeHook(node *jsondoc.Node) bool {
	return node.Get("matcher") != nil || node.Get("hooks") != nil || node.Get("command") != nil
}

func findGuardKey(node, hooks *jsondoc.Node) *jsondoc.Node {
	for _, child := range node.Children {
		if child.Key != nil && node != hooks && child.Kind > jsondoc.Null && (child.Kind < jsondoc.Array || len(child.Children) > 0) {
			if event := schema.FindHookEvent(child.Name()); event != nil && event.Guard {
				return child
			}
		}
		// What loses to a duplicate is never seen.
		if len(child.Children) > 0 && (child.Key == nil || child.Name() != "hooks" || node.Get("hooks") == child) {
			if found := findGuardKey(child, hooks); found != nil {
				return found
			}
		}
	}
	return nil
}
