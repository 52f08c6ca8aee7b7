package workspace

import (
	"errors"
	"io/fs"
	"path"

	"permlens/analysis/permission"
)

// maxLinks is where Linux, too, gives up on a chain of links.
const maxLinks = 40

// link is what is at a path: a symbolic link to a target, nothing at all, or, as the zero value, anything else.
type link struct {
	target string
	absent bool
}

type resolution struct {
	path   string
	absent bool // so nothing below it is a link
}

// Resolve follows the symbolic links in a path, as far as it exists.
func (w *Workspace) Resolve(name string) string {
	followed := 0
	return w.resolve(name, &followed).path
}

func (w *Workspace) resolve(name string, followed *int) resolution {
	if known, ok := w.resolved[name]; ok {
		return known
	}
	if name == "/" || !path.IsAbs(name) {
		return resolution{path: name}
	}
	parent := w.resolve(path.Dir(name), followed)
	result := resolution{path.Join(parent.path, path.Base(name)), true}
	if !parent.absent {
		found := w.linkOnDisk(result.path)
		if w.links[result.path], result.absent = found, found.absent; found.target != "" && *followed < maxLinks {
			*followed++
			result = w.resolve(found.target, followed)
		}
	}
	if len(w.resolved) > maxRemembered {
		clear(w.resolved)
		clear(w.links)
	}
	w.resolved[name] = result
	return result
}

func (w *Workspace) linkOnDisk(name string) link {
	target, err := fs.ReadLink(w.FS, inFS(name))
	if err != nil {
		return link{absent: errors.Is(err, fs.ErrNotExist)}
	}
	if w.OS == "windows" {
		target = permission.FromWindows(target)
	}
	if path.IsAbs(target) {
		return link{target: path.Clean(target)}
	}
	return link{target: path.Join(path.Dir(name), target)}
}
