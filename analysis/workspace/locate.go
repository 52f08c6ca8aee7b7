package workspace

import (
	"path"
	"strings"

	"permlens/schema"
)

// Target is a file to analyse, and its surroundings.
type Target struct {
	Path   string
	Scope  schema.Scope // zero for permlens's own configuration
	Folder string       // where Claude Code starts
	Config string       // the configuration that applies to it
}

// IsConfig reports whether the target is permlens's own configuration.
func (t Target) IsConfig() bool { return t.Scope == 0 }

const (
	settingsName = "settings.json"
	localName    = "settings.local.json"
	managedName  = "managed-settings.json"
	dropInFolder = "managed-settings.d"
)

func configIn(folder string) string { return path.Join(folder, ".claude", schema.ConfigName) }

// SharedSettings is the target for a project's shared file.
func (w *Workspace) SharedSettings(folder string) Target {
	return w.As(path.Join(folder, ".claude", settingsName), schema.Project)
}

// Locate tells from a file's place what it is to Claude Code. It returns false for any other file.
func (w *Workspace) Locate(name string) (Target, bool) {
	base, parent := path.Base(name), path.Dir(name)
	if base == schema.ConfigName && (path.Base(parent) == ".claude" || parent == w.ConfigDir) {
		return Target{Path: name, Folder: path.Dir(parent), Config: name}, true
	}
	if path.Ext(name) != ".json" {
		return Target{}, false
	}
	scope, ok := w.Config(w.nearestConfig(parent)).ScopeOf(name)
	if !ok {
		scope = w.scopeByPlace(name)
	}
	return w.As(name, scope), scope != 0
}

func (w *Workspace) scopeByPlace(name string) schema.Scope {
	base, parent := path.Base(name), path.Dir(name)
	folder, outer := path.Base(parent), path.Dir(parent)
	switch {
	case base == managedName || folder == dropInFolder && !strings.HasPrefix(base, "."):
		return schema.Managed
	case w.Resolve(name) == w.Resolve(path.Join(w.ConfigDir, settingsName)):
		return schema.User
	case base == localName && folder == ".claude":
		return schema.Local
	case base != settingsName:
		return 0
	case schema.DotfilesFolders.Has(folder):
		return schema.User
	case folder != ".claude":
		return 0
	case schema.DotfilesFolders.Has(path.Base(outer)) && !w.Exists(path.Join(outer, ".git")):
		return schema.User // a package for GNU Stow
	}
	return schema.Project
}

// ScopeByName is the likeliest scope of a file whose place says nothing.
func ScopeByName(name string) schema.Scope {
	if path.Base(name) == localName {
		return schema.Local
	}
	return schema.Project
}

// As makes a target of any file, in the given scope.
func (w *Workspace) As(name string, scope schema.Scope) Target {
	target, parent := Target{Path: name, Scope: scope, Folder: w.Folder}, path.Dir(name)
	switch {
	case scope&(schema.Project|schema.Local) != 0 && path.Base(parent) == ".claude":
		target.Folder = path.Dir(parent)
		target.Config = configIn(target.Folder)
	case parent == w.ConfigDir:
		target.Config = path.Join(parent, schema.ConfigName)
	default:
		target.Config = w.nearestConfig(parent)
	}
	return target
}

// BelongsToAnotherProgram reports whether a file is the settings.json of an editor or another agent.
func BelongsToAnotherProgram(name string) bool {
	return schema.OtherProgramsFolders.Has(path.Base(path.Dir(name)))
}

// nearestConfig looks upwards, as far as the repository's root. Without a find, it returns where one would go.
func (w *Workspace) nearestConfig(start string) string {
	for folder := start; folder != w.Home && folder != "/"; folder = path.Dir(folder) {
		config := configIn(folder)
		if _, unsaved := w.buffer(config); unsaved || w.Exists(config) || w.Exists(path.Join(folder, ".git")) {
			return config
		}
	}
	if path.Base(start) == ".claude" {
		start = path.Dir(start)
	}
	return configIn(start)
}

// repositoryRoot returns where Claude Code keeps the local file: the main checkout's root, else the folder itself.
func (w *Workspace) repositoryRoot(start string) string {
	for folder := start; w.OS != "windows" && folder != w.Home && folder != "/"; folder = path.Dir(folder) {
		switch marker := path.Join(folder, ".git"); w.kind(marker) {
		case absent:
			continue
		case other:
			link := strings.TrimSpace(strings.TrimPrefix(w.readSaved(marker, 1<<12).text, "gitdir:"))
			if main, _, isWorktree := strings.Cut(link, "/.git/worktrees/"); isWorktree {
				if path.IsAbs(main) {
					return path.Clean(main)
				}
				return path.Join(folder, main)
			}
		}
		return folder
	}
	return start
}

// InForce lists the files that Claude Code looks for when it starts in a folder, in the order of precedence.
func (w *Workspace) InForce(folder string) []Target { return w.inForce(folder, w.ManagedDir) }

func (w *Workspace) inForce(folder, managedDir string) []Target {
	var targets []Target
	add := func(name string, scope schema.Scope) {
		targets = append(targets, Target{Path: name, Scope: scope, Folder: folder})
	}
	for _, name := range w.dropInsOf(managedDir) {
		add(name, schema.Managed)
	}
	add(path.Join(managedDir, managedName), schema.Managed)
	root := w.repositoryRoot(folder)
	add(path.Join(root, ".claude", localName), schema.Local)
	if root != folder {
		add(path.Join(folder, ".claude", localName), schema.Local)
	}
	user := path.Join(w.ConfigDir, settingsName)
	if shared := path.Join(folder, ".claude", settingsName); w.Resolve(shared) != w.Resolve(user) {
		add(shared, schema.Project)
	}
	add(user, schema.User)
	return targets
}

// dropInsOf lists the drop-ins, the last by name first, as it takes precedence.
func (w *Workspace) dropInsOf(managedDir string) []string {
	folder := path.Join(managedDir, dropInFolder)
	names, ok := w.dropIns[folder]
	if !ok {
		for _, entry := range w.List(folder) {
			if name := entry.Name(); path.Ext(name) == ".json" && !strings.HasPrefix(name, ".") {
				names = append([]string{path.Join(folder, name)}, names...)
			}
		}
		w.dropIns[folder] = names
		w.Reads++
	}
	return names
}

// Search returns the settings files and configurations in a folder and below. Of links to folders, it follows only .claude.
func (w *Workspace) Search(folder string) []Target {
	var targets []Target
	for _, entry := range w.List(folder) {
		name := path.Join(folder, entry.Name())
		if entry.Name() == "node_modules" || entry.Name() == ".git" {
			continue
		}
		if target, ok := w.Locate(name); ok {
			targets = append(targets, target)
		} else if entry.IsDir() || entry.Name() == ".claude" && !strings.Contains(folder+"/", "/.claude/") {
			targets = append(targets, w.Search(name)...)
		}
	}
	return targets
}
