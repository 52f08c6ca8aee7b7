package workspace

import (
	"cmp"
	"path"
	"slices"

	"permlens/analysis/permission"
	"permlens/schema"
)

// Project is what is in force when Claude Code starts in one folder.
type Project struct {
	Workspace *Workspace
	Folder    string
	Files     []*File // those that exist, in the order of precedence
	Policy    *permission.Policy

	catalog *permission.Catalog
	drafts  map[*File]*permission.Policy
	shared  *permission.Policy
	tasks   []string // nil until needed
}

// Project returns the project around a target. A target in an unusual place stands in for the usual file of its scope.
func (w *Workspace) Project(target Target) *Project {
	files, key := w.filesAround(target)
	known := w.projects[key]
	if known != nil && slices.Equal(known.Files, files) {
		return known
	}
	p := &Project{Workspace: w, Folder: target.Folder, Files: files, catalog: w.catalog(target.Folder, known)}
	p.Policy = p.merge(func(file *File) bool { return !file.Ignored() })
	for _, file := range files {
		switch {
		case file.Doc.TooDeep:
			p.Policy.Incomplete = file.Scope.String() + " settings are nested too deeply to read"
		case file.Scope == schema.Managed && file.Ignored():
			p.Policy.Incomplete = "Claude Code refuses to start with a managed file that it cannot read"
		}
	}
	w.projects[key] = p
	return p
}

// filesAround also returns the project's identity, which names the target only if it stands in.
func (w *Workspace) filesAround(target Target) ([]*File, Target) {
	key, managedDir := Target{Folder: target.Folder}, w.ManagedDir
	if parent := path.Dir(target.Path); target.Scope == schema.Managed && path.Base(parent) == dropInFolder {
		managedDir, key.Config = path.Dir(parent), parent
	} else if target.Scope == schema.Managed && path.Base(target.Path) == managedName {
		managedDir, key.Config = parent, parent
	}
	places := w.inForce(target.Folder, managedDir)
	isTarget := func(place Target) bool { return place.Path == target.Path && place.Scope == target.Scope }
	if !target.IsConfig() && !slices.ContainsFunc(places, isTarget) {
		key.Path, key.Scope = target.Path, target.Scope
		places = slices.DeleteFunc(places, func(place Target) bool {
			return place.Path == target.Path || place.Scope == target.Scope && path.Base(path.Dir(target.Path)) != dropInFolder
		})
		places = append(places, target)
		slices.SortStableFunc(places, func(a, b Target) int { return cmp.Compare(a.Scope, b.Scope) })
	}
	var files []*File
	for _, place := range places {
		if file := w.file(place.Path, place.Scope); file != nil {
			files = append(files, file)
		}
	}
	return files, key
}

// catalog returns the folder's catalog, or a new one once edits have left it mostly stale.
func (w *Workspace) catalog(folder string, previous *Project) *permission.Catalog {
	catalog := w.catalogs[folder]
	if catalog == nil || previous != nil && catalog.Size() > 2*previous.ruleCount()+500 {
		catalog = permission.NewCatalog(w.Home, w.Resolve(folder))
		w.catalogs[folder] = catalog
	}
	return catalog
}

func (p *Project) ruleCount() int {
	count := 0
	for _, file := range p.Files {
		for _, list := range permission.Lists {
			count += len(file.List(list).Elements())
		}
	}
	return count
}

func (p *Project) merge(include func(*File) bool) *permission.Policy {
	w := p.Workspace
	machine := &permission.Machine{
		Home: w.Home, Start: w.Resolve(p.Folder), ConfigDir: w.ConfigDir,
		Resolve: w.Resolve, SkillAsks: p.skillAsks, Unmeasured: w.OS != "linux",
	}
	var sources []*permission.Source
	for _, file := range p.Files {
		if include(file) {
			sources = append(sources, &file.Source)
		}
	}
	return permission.NewPolicy(machine, p.catalog, sources)
}

// File returns the project's file at a path, or nil.
func (p *Project) File(name string) *File {
	if i := slices.IndexFunc(p.Files, func(file *File) bool { return file.Path == name }); i >= 0 {
		return p.Files[i]
	}
	return nil
}

// Draft returns the policy as it will be once a file is mended, so that its rules can be checked meanwhile.
func (p *Project) Draft(draft *File) *permission.Policy {
	if !draft.Ignored() {
		return p.Policy
	}
	if p.drafts[draft] == nil {
		if p.drafts == nil {
			p.drafts = map[*File]*permission.Policy{}
		}
		p.drafts[draft] = p.merge(func(file *File) bool { return file == draft || !file.Ignored() })
	}
	return p.drafts[draft]
}

// Shared returns the policy of the shared file alone, which is the same for every teammate.
func (p *Project) Shared() *permission.Policy {
	if p.shared == nil {
		p.shared = p.merge(func(file *File) bool { return file.Scope == schema.Project && !file.Ignored() })
	}
	return p.shared
}
