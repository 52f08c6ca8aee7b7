// Package workspace knows which settings files are in force, their scopes, and their merged policy.
// It reads the injected file system once, and again only after Forget.
package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"syscall"

	"permlens/analysis/config"
	"permlens/analysis/permission"
	"permlens/schema"
)

// Workspace is not safe for concurrent use.
type Workspace struct {
	Host
	buffers  map[string]string // unsaved text
	files    map[fileKey]*File
	configs  map[string]*config.Config
	projects map[Target]*Project
	catalogs map[string]*permission.Catalog

	// Reads counts the looks at the disk that may have added to Dependencies.
	Reads int

	// What is remembered of the disk.
	texts    map[string]content
	kinds    map[string]kind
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
	w.catalogs = map[string]*permission.Catalog{}
	w.projects, w.texts, w.kinds = map[Target]*Project{}, map[string]content{}, map[string]kind{}
	w.resolved, w.dropIns, w.servers = map[string]resolution{}, map[string][]string{}, map[string][]string{}
}

// Release frees what was kept for a target that will not be looked at again.
func (w *Workspace) Release(target Target) {
	maps.DeleteFunc(w.projects, func(key Target, _ *Project) bool { return key.Folder == target.Folder })
	delete(w.catalogs, target.Folder)
	delete(w.files, fileKey{target.Path, target.Scope})
	delete(w.texts, target.Path)
}

// SetBuffer makes unsaved text win over a file, under every name that leads to it.
func (w *Workspace) SetBuffer(name, text string) { w.buffers[name] = text }

// DropBuffer goes back to the file on disk.
func (w *Workspace) DropBuffer(name string) { delete(w.buffers, name) }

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
	for other, text := range w.buffers {
		if w.Resolve(other) == w.Resolve(name) {
			return text, true
		}
	}
	return "", false
}

// Dependencies lists the paths that were looked at on disk.
func (w *Workspace) Dependencies() []string {
	paths := slices.Collect(maps.Keys(w.texts))
	for _, name := range paths {
		paths = append(paths, w.Resolve(name))
	}
	for name := range w.dropIns {
		paths = append(paths, path.Join(name, "*"))
	}
	return slices.AppendSeq(paths, maps.Keys(w.kinds))
}

// Outdated reports whether the disk differs from what is remembered of it.
func (w *Workspace) Outdated() bool {
	fresh := New(w.Host)
	for name, known := range w.texts {
		now := w.readDisk(name, known.limit)
		if now.text != known.text || now.size != known.size || (now.err == nil) != (known.err == nil) || fresh.Resolve(name) != w.Resolve(name) ||
			errors.Is(now.err, fs.ErrNotExist) != errors.Is(known.err, fs.ErrNotExist) {
			return true
		}
	}
	for name, known := range w.dropIns {
		if !slices.Equal(fresh.dropInsOf(path.Dir(name)), known) {
			return true
		}
	}
	for name, known := range w.kinds {
		if w.kindOnDisk(name) != known {
			return true
		}
	}
	return false
}

// maxRemembered bounds the memory of paths, which grows with every path that is typed.
const maxRemembered = 10_000

func (w *Workspace) kind(name string) kind {
	known, ok := w.kinds[name]
	if ok {
		return known
	}
	known = w.kindOnDisk(name)
	w.Reads++
	if len(w.kinds) > maxRemembered {
		clear(w.kinds)
	}
	w.kinds[name] = known
	return known
}

func (w *Workspace) kindOnDisk(name string) kind {
	switch info, err := fs.Stat(w.FS, inFS(name)); {
	case err != nil:
		return absent
	case info.IsDir():
		return folder
	}
	return other
}

// Exists reports whether there is a file or folder at a path.
func (w *Workspace) Exists(name string) bool { return w.kind(name) != absent }

// IsFolder reports whether there is a folder at a path.
func (w *Workspace) IsFolder(name string) bool { return w.kindOnDisk(name) == folder }

// List returns a folder's entries, or none if it cannot be read.
func (w *Workspace) List(name string) []fs.DirEntry {
	if !w.IsFolder(name) {
		return nil // opening a FIFO would hang
	}
	entries, _ := fs.ReadDir(w.FS, inFS(name))
	return entries
}

// maxLinks is where Linux, too, gives up on a chain of links.
const maxLinks = 40

// Resolve follows the symbolic links in a path, as far as it exists.
func (w *Workspace) Resolve(name string) string {
	links := 0
	return w.resolve(name, &links).path
}

type resolution struct {
	path   string
	absent bool // so nothing below it is a link
}

func (w *Workspace) resolve(name string, links *int) resolution {
	if known, ok := w.resolved[name]; ok {
		return known
	}
	if name == "/" || !path.IsAbs(name) {
		return resolution{path: name}
	}
	parent := w.resolve(path.Dir(name), links)
	result := resolution{path.Join(parent.path, path.Base(name)), true}
	target, err := "", fs.ErrNotExist
	if !parent.absent {
		target, err = fs.ReadLink(w.FS, inFS(result.path))
	}
	if result.absent = errors.Is(err, fs.ErrNotExist); err == nil && *links < maxLinks {
		*links++
		if w.OS == "windows" {
			target = permission.FromWindows(target)
		}
		if !path.IsAbs(target) {
			target = path.Join(parent.path, target)
		}
		result = w.resolve(path.Clean(target), links)
	}
	if len(w.resolved) > maxRemembered {
		clear(w.resolved)
	}
	w.resolved[name] = result
	return result
}

// read returns a file's unsaved text, or else the text on disk. Past limit, only the size is given.
func (w *Workspace) read(name string, limit int64) content {
	if text, ok := w.buffer(name); ok {
		return content{text: text, size: int64(len(text))}
	}
	known, ok := w.texts[name]
	if !ok {
		known = w.readDisk(name, limit)
		known.limit = limit
		w.texts[name] = known
		w.Reads++
	}
	return known
}

func (w *Workspace) readDisk(name string, limit int64) content {
	info, err := fs.Stat(w.FS, inFS(name))
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return content{err: fs.ErrNotExist}
	case err != nil:
		return content{err: cause(err)}
	case info.IsDir():
		return content{err: errors.New("it is a folder")}
	case !info.Mode().IsRegular():
		return content{err: errors.New("it is a pipe or a device, not a file")}
	case info.Size() > limit:
		return content{size: info.Size()}
	}
	data, err := fs.ReadFile(w.FS, inFS(name))
	return content{text: Decode(data), size: info.Size(), err: cause(err)}
}

// cause drops the path from an error, as the caller shows it in its own form.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Text returns the text of any small file, or "".
func (w *Workspace) Text(name string) string {
	return strings.TrimPrefix(w.readDisk(name, schema.MaxFileSize).text, "\uFEFF")
}
