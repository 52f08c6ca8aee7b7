// Package workspace knows which settings files are in force, their scopes, and their merged policy.
// It reads the injected file system once, and again only after Forget.
package workspace

import (
	"maps"

	"permlens/analysis/config"
	"permlens/analysis/permission"
	"permlens/schema"
)

// Workspace is not safe for concurrent use.
type Workspace struct {
	Host
	buffers  map[string]string // unsaved text
	opened   map[string]string // the name of each buffer, by where it leads; nil until needed
	files    map[fileKey]*File
	configs  map[string]*config.Config
	projects map[Target]*Project
	catalogs map[string]*permission.Catalog

	// Reads counts the looks at the disk that may have added to Dependencies.
	Reads int

	// What is remembered of the disk.
	texts    map[string]content
	kinds    map[string]kind
	links    map[string]link
	resolved map[string]resolution
	dropIns  map[string][]string
	servers  map[string][]string
}

type fileKey struct {
	path  string
	scope schema.Scope
}

type content struct {
	text  string
	size  int64
	limit int64
	err   error
}

type kind uint8

const (
	absent kind = iota
	folder
	other
)

// New makes a workspace on a host.
func New(host Host) *Workspace {
	w := &Workspace{
		Host: host, buffers: map[string]string{}, files: map[fileKey]*File{},
		configs: map[string]*config.Config{},
	}
	w.Forget()
	return w
}

// Forget drops all that was read from the disk, and what followed from it. A file whose text turns out the same is not parsed again.
func (w *Workspace) Forget() {
	w.catalogs, w.opened = map[string]*permission.Catalog{}, nil
	w.projects, w.texts, w.kinds = map[Target]*Project{}, map[string]content{}, map[string]kind{}
	w.links, w.resolved = map[string]link{}, map[string]resolution{}
	w.dropIns, w.servers = map[string][]string{}, map[string][]string{}
}

// Release frees what was kept for a target that will not be looked at again.
func (w *Workspace) Release(target Target) {
	maps.DeleteFunc(w.projects, func(key Target, _ *Project) bool { return key.Folder == target.Folder })
	delete(w.catalogs, target.Folder)
	delete(w.files, fileKey{target.Path, target.Scope})
	delete(w.texts, target.Path)
}

// SetBuffer makes unsaved text win over a file, under every name that leads to it.
func (w *Workspace) SetBuffer(name, text string) {
	if _, known := w.buffers[name]; !known {
		w.opened = nil
		delete(w.texts, name)
	}
	w.buffers[name] = text
}

// DropBuffer goes back to the file on disk.
func (w *Workspace) DropBuffer(name string) {
	delete(w.buffers, name)
	w.opened = nil
}

// KeepBuffer returns a function that puts a file's buffer back as it is now.
func (w *Workspace) KeepBuffer(name string) (restore func()) {
	if text, ok := w.buffers[name]; ok {
		return func() { w.SetBuffer(name, text) }
	}
	return func() { w.DropBuffer(name) }
}

func (w *Workspace) buffer(name string) (string, bool) {
	if text, ok := w.buffers[name]; ok {
		return text, true
	}
	if len(w.buffers) == 0 {
		return "", false
	}
	if w.opened == nil {
		w.opened = map[string]string{}
		for other := range w.buffers {
			w.opened[w.Resolve(other)] = other
		}
	}
	text, ok := w.buffers[w.opened[w.Resolve(name)]]
	return text, ok
}
