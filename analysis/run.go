package analysis

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"

	"permlens/analysis/checks"
	"permlens/analysis/permission"
	"permlens/analysis/workspace"
	"permlens/schema"
)

// Run is one check of many files, from the command line.
type Run struct {
	// Problems are the files that could not be read or written.
	Problems []error

	workspace *workspace.Workspace
	targets   []workspace.Target
	named     map[string]bool // by path; false for the targets that were found
	input     string          // the path that stands for standard input
}

// NewRun selects files: those named, those in named folders, or, without paths, those in force.
// A scope other than zero overrides that of the named files.
func NewRun(w *workspace.Workspace, paths []string, scope schema.Scope, readInput func() ([]byte, error)) (*Run, error) {
	r := &Run{workspace: w, named: map[string]bool{}}
	if len(paths) == 0 {
		if scope != 0 {
			return nil, fmt.Errorf("--scope needs a file, or - for standard input")
		}
		for _, target := range w.InForce(w.Folder) {
			target.Config = w.As(target.Path, target.Scope).Config
			r.add(target, false)
		}
		r.addConfigOf(w.SharedSettings(w.Folder))
	}
	for _, given := range paths {
		name := w.Absolute(given)
		if given == "-" {
			data, err := readInput()
			if err != nil {
				return nil, err
			}
			r.input = path.Join(w.Folder, "<stdin>")
			w.SetBuffer(r.input, workspace.Decode(data))
			name = r.input
		}
		r.addPath(name, scope)
	}
	slices.SortStableFunc(r.targets, func(a, b workspace.Target) int { return cmp.Compare(a.Path, b.Path) })
	return r, nil
}

func (r *Run) addPath(name string, scope schema.Scope) {
	w := r.workspace
	target, known := w.Locate(name)
	switch {
	case w.IsFolder(name) && !known:
		for _, found := range w.Search(name) {
			r.add(found, false)
		}
		return
	case scope != 0 && (!known || !target.IsConfig()):
		target = w.As(name, scope)
	case !known && workspace.BelongsToAnotherProgram(name):
		return
	case !known:
		target = w.As(name, workspace.ScopeByName(name))
	}
	r.add(target, true)
	r.addConfigOf(target)
}

func (r *Run) add(target workspace.Target, named bool) {
	wasNamed, present := r.named[target.Path]
	if r.named[target.Path] = named || wasNamed; !present {
		r.targets = append(r.targets, target)
	}
}

// addConfigOf adds the configuration that a file is checked under, so that its faults and expectations count.
func (r *Run) addConfigOf(target workspace.Target) {
	if config, ok := r.workspace.Locate(target.Config); ok {
		r.add(config, false)
	}
}

// Name shows a path: relative to the current folder if it lies there.
func (r *Run) Name(name string) string {
	if rest, ok := permission.Under(r.workspace.Folder, name); ok {
		name = rest
	}
	return r.workspace.Native(name)
}

// open returns nil for a file that cannot be checked.
func (r *Run) open(target workspace.Target) *View {
	view := Open(r.workspace, target)
	switch {
	case view == nil && r.named[target.Path]:
		r.fail(fmt.Errorf("%s: there is no such file", r.Name(target.Path)))
		return nil
	case view == nil:
		return nil
	case view.File != nil && view.File.Unreadable != nil:
		r.fail(fmt.Errorf("%s cannot be read: %w", r.Name(target.Path), view.File.Unreadable))
		return nil
	}
	view.Reported = func(name string) bool {
		_, reported := r.named[name]
		return reported
	}
	return view
}

// fail notes a problem once, though fixing and checking both meet it.
func (r *Run) fail(problem error) {
	if !slices.ContainsFunc(r.Problems, func(known error) bool { return known.Error() == problem.Error() }) {
		r.Problems = append(r.Problems, problem)
	}
}

// each visits the targets, and lets go of each project once its last file is done.
func (r *Run) each(visit func(workspace.Target) bool) {
	for i, target := range r.targets {
		if !visit(target) {
			return
		}
		if i+1 < len(r.targets) && r.targets[i+1].Folder != target.Folder && target.Folder != r.workspace.Folder {
			r.workspace.Release(target)
		}
	}
}

// Findings yields each file with its findings, in the order of their paths.
func (r *Run) Findings(yield func(*View, []checks.Finding) bool) {
	r.each(func(target workspace.Target) bool {
		view := r.open(target)
		return view == nil || yield(view, view.Diagnose())
	})
}

// Change is what fixing would make of a file.
type Change struct {
	Target        workspace.Target
	Before, After string
	IsInput       bool
	// Withheld marks a user or managed file that has fixes but was not named.
	Withheld bool
	// Limited marks a file that is past a limit, so that fixes may be missing.
	Limited bool
}

// Changes yields the result of fixing each settings file. It writes nothing.
func (r *Run) Changes(all bool) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		r.each(func(target workspace.Target) bool {
			view := r.open(target)
			if view == nil || target.IsConfig() {
				return true
			}
			change := Change{Target: target, Before: view.Doc.Text, IsInput: target.Path == r.input}
			change.After, change.Limited = view.fixed(all)
			change.Withheld = change.Before != change.After && target.Scope&(schema.User|schema.Managed) != 0 && !r.named[target.Path]
			return yield(change)
		})
	}
}

// Save writes a change, and reports whether that worked.
func (r *Run) Save(change Change) bool {
	err := r.workspace.Save(change.Target.Path, change.Before, change.After)
	if err != nil {
		r.fail(fmt.Errorf("%s was not fixed: %w", r.Name(change.Target.Path), err))
	}
	return err == nil
}
