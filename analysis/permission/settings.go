package permission

import (
	"path"
	"slices"
	"strings"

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

// Absolute resolves a path as a user or a command would write it.
func (m *Machine) Absolute(folder, name string) string {
	switch {
	case name == "~" || strings.HasPrefix(name, "~/"):
		return path.Join(m.Home, name[1:])
	case len(name) > 2 && name[1] == ':' && (name[2] == '\\' || name[2] == '/'):
		return FromWindows(name)
	case path.IsAbs(name):
		return path.Clean(name)
	}
	return path.Join(folder, name)
}

// FromWindows writes C:\Users as /c/Users, the form in which Claude Code matches paths.
func FromWindows(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if len(name) >= 2 && name[1] == ':' {
		name = "/" + strings.ToLower(name[:1]) + "/" + name[2:]
	} else if share, ok := strings.CutPrefix(name, "//"); ok {
		name = "/UNC/" + share
	}
	return path.Clean(name)
}

// Short writes a path for people: relative to the starting folder, or to the home folder.
func (m *Machine) Short(name string) string {
	if rest, ok := Under(m.Start, name); ok && rest != "" && m.Start != "/" && m.Start != m.Home {
		return rest
	}
	return m.FromHome(name)
}

// FromHome writes a path with ~ for the home folder.
func (m *Machine) FromHome(name string) string {
	if rest, ok := Under(m.Home, name); ok && m.Home != "/" {
		return path.Join("~", rest)
	}
	return name
}

// Show writes a call for people, with short paths.
func (m *Machine) Show(call Call) string {
	if call.Tool != "Bash" && call.Tool != "PowerShell" && path.IsAbs(call.Subject) {
		call.Subject = m.Short(call.Subject)
	}
	return call.String()
}

// Under reports whether name is the folder or lies in it, and returns the rest.
func Under(folder, name string) (rest string, ok bool) {
	if name == folder {
		return "", true
	}
	if rest, ok = strings.CutPrefix(name, strings.TrimSuffix(folder, "/")); ok {
		return strings.CutPrefix(rest, "/")
	}
	return name, false
}
