package permission

import (
	"slices"

	"permlens/analysis/jsondoc"
	"permlens/schema"
)

// Settings are the keys besides the rules that bear on a decision.
type Settings struct {
	DefaultMode schema.Mode
	// ManagedOnly is the file that turns off the rules of all unmanaged files, if any.
	ManagedOnly *Source
	// HasGuardHooks means that hooks may stop or approve a call too.
	HasGuardHooks bool

	directories             []directory
	noBypass, noAuto        bool
	planWithoutAuto         bool
	classifyAllShell        bool
	denyInsteadOfPrompting  bool
	blockReads, blockWrites bool
	sandboxApproves         bool
}

type directory struct {
	path       string
	needsTrust bool
}

const everyScope = schema.Managed | schema.Local | schema.Project | schema.User

func readSettings(machine *Machine, sources []*Source) Settings {
	s := Settings{DefaultMode: schema.Default}
	sandboxed, sandboxAsks := false, false
	for _, source := range slices.Backward(sources) { // so that what takes precedence is set last
		root := source.Doc.Root
		permissions := root.Get("permissions")
		set := func(flag *bool, node *jsondoc.Node, when bool, scopes schema.Scope) {
			if node.Is(jsondoc.Boolean) && source.Scope&scopes != 0 {
				*flag = node.IsTrue() == when
			}
		}
		set(&s.planWithoutAuto, root.Get("useAutoModeDuringPlan"), false, everyScope&^schema.Project)
		set(&s.classifyAllShell, root.Get("autoMode", "classifyAllShell"), true, schema.Managed|schema.User)
		set(&s.denyInsteadOfPrompting, permissions.Get("denyInsteadOfPrompting"), true, schema.Managed|schema.User)
		set(&sandboxed, root.Get("sandbox", "enabled"), true, everyScope)
		set(&sandboxAsks, root.Get("sandbox", "autoAllowBashIfSandboxed"), false, everyScope)
		s.blockReads = s.blockReads || permissions.Get("blockReadsOutsideWorkingDirectories").IsTrue()
		s.blockWrites = s.blockWrites || permissions.Get("blockWritesOutsideWorkingDirectories").IsTrue()
		s.noBypass = s.noBypass || permissions.Get("disableBypassPermissionsMode") != nil
		s.noAuto = s.noAuto || permissions.Get("disableAutoMode") != nil || root.Get("disableAutoMode") != nil
		s.HasGuardHooks = s.HasGuardHooks || root.Get("hooks", "PreToolUse") != nil || root.Get("hooks", "PermissionRequest") != nil

		if node := permissions.Get("defaultMode"); node != nil {
			if mode, ok := schema.ParseMode(node.Str()); !ok {
				s.DefaultMode = schema.Default
			} else if mode.SettableIn()&source.Scope != 0 {
				s.DefaultMode = mode
			}
		}
		// Claude Code reads a faulty value here as true, the stricter meaning.
		if node := root.Get("allowManagedPermissionRulesOnly"); node != nil && source.Scope == schema.Managed {
			if s.ManagedOnly = source; node.Text == "false" {
				s.ManagedOnly = nil
			}
		}
		for _, node := range permissions.Get("additionalDirectories").Elements() {
			if node.Str() != "" {
				s.directories = append(s.directories, directory{machine.Absolute(machine.Start, node.Text), source.Scope == schema.Project})
			}
		}
	}
	s.sandboxApproves = sandboxed && !sandboxAsks
	return s
}
