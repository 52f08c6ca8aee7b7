package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"syscall"

	"permlens/schema"
)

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
		if now.text != known.text || now.size != known.size || (now.err == nil) != (known.err == nil) ||
			errors.Is(now.err, fs.ErrNotExist) != errors.Is(known.err, fs.ErrNotExist) {
			return true
		}
	}
	for name, known := range w.dropIns {
		if !slices.Equal(fresh.dropInsOf(path.Dir(name)), known) {
			return true
		}
	}
	for name, known := range w.links {
		if w.linkOnDisk(name) != known {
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

// read returns the unsaved text of a settings file or a configuration, or else the saved one.
func (w *Workspace) read(name string) content {
	if text, ok := w.buffer(name); ok {
		return content{text: text, size: int64(len(text))}
	}
	return w.readSaved(name, schema.MaxFileSize)
}

// readSaved returns the text on disk, and makes it a dependency. Past limit, only the size is given.
func (w *Workspace) readSaved(name string, limit int64) content {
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
