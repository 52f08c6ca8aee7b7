package workspace

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"

	"permlens/analysis/permission"
	"permlens/schema"
)

// Host is the machine that Claude Code would run on. All paths in the analysis are
// absolute and use slashes; on Windows, C:\Users is /c/Users.
type Host struct {
	FS                          fs.FS // rooted at /
	OS                          string
	Folder                      string // the current one
	Home, ConfigDir, ManagedDir string
	globalConfig                string // ~/.claude.json
}

// NewHost finds Claude Code's folders from the environment. Folder is in the system's own form.
func NewHost(files fs.FS, system, folder string, getenv func(string) string) Host {
	h := Host{FS: files, OS: system, Folder: "/"}
	h.Folder = h.Absolute(folder)
	home := getenv("HOME")
	if system == "windows" {
		home = getenv("USERPROFILE")
	}
	h.Home = h.Absolute(cmp.Or(home, "/nonexistent"))
	h.ConfigDir, h.globalConfig = path.Join(h.Home, ".claude"), path.Join(h.Home, ".claude.json")
	if folder := getenv("CLAUDE_CONFIG_DIR"); folder != "" {
		h.ConfigDir = h.Absolute(folder)
		h.globalConfig = path.Join(h.ConfigDir, ".claude.json")
	}
	h.ManagedDir = cmp.Or(schema.ManagedFolders[system], schema.ManagedFolders["linux"])
	if folder := getenv("PERMLENS_MANAGED_DIR"); folder != "" {
		h.ManagedDir = h.Absolute(folder)
	}
	return h
}

// ThisHost is the machine that permlens runs on.
func ThisHost() (Host, error) {
	folder, err := os.Getwd()
	return NewHost(disk{}, runtime.GOOS, folder, os.Getenv), err
}

// Absolute turns a path in the system's own form into the analysis's.
func (h *Host) Absolute(native string) string {
	if h.OS == "windows" {
		native = permission.FromWindows(native)
	}
	if path.IsAbs(native) {
		return path.Clean(native)
	}
	return path.Join(h.Folder, native)
}

// Native is the inverse of Absolute.
func (h *Host) Native(name string) string { return native(h.OS, name) }

func native(system, name string) string {
	if system != "windows" {
		return name
	}
	first, rest, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	switch {
	case !path.IsAbs(name):
	case first == "UNC":
		name = "//" + rest
	case len(first) == 1:
		name = strings.ToUpper(first) + ":/" + rest
	}
	return strings.ReplaceAll(name, "/", `\`)
}

// disk is the real file system. Unlike os.DirFS, it spans the drives of Windows.
type disk struct{}

func (disk) native(name string) string { return native(runtime.GOOS, "/"+name) }

func (d disk) Open(name string) (fs.File, error)      { return os.Open(d.native(name)) }
func (d disk) Stat(name string) (fs.FileInfo, error)  { return os.Stat(d.native(name)) }
func (d disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.native(name)) }
func (d disk) ReadLink(name string) (string, error)   { return os.Readlink(d.native(name)) }
func (d disk) ReadFile(name string) ([]byte, error)   { return os.ReadFile(d.native(name)) }

// inFS turns an absolute path into the name that fs.FS wants.
func inFS(name string) string { return cmp.Or(strings.TrimPrefix(name, "/"), ".") }
