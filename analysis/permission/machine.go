package permission

import (
	"path"
	"strings"

	"permlens/analysis/shell"
	"permlens/schema"
)

// Machine is what deciding needs to know besides the settings.
type Machine struct {
	Home, Start, ConfigDir string
	// Resolve follows the symbolic links in a path, as far as it exists.
	Resolve func(path string) string
	// SkillAsks reports whether a skill wants more than to be read.
	SkillAsks func(name string) shell.Certainty
	// Unmeasured is set on the systems where Claude Code was not measured.
	Unmeasured bool
}

// Anchors gives the meaning of the anchors in a file of that scope.
func (m *Machine) Anchors(scope schema.Scope) Anchors {
	if scope == schema.User {
		return Anchors{Home: m.Home, Source: m.ConfigDir, Start: m.Start}
	}
	return Anchors{Home: m.Home, Source: m.Start, Start: m.Start}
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
