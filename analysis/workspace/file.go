package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"permlens/analysis/config"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/validate"
	"permlens/schema"
)

// File is a settings file, read and validated.
type File struct {
	permission.Source
	Unreadable error
	TooBig     bool // past schema.MaxFileSize, and not parsed
	Faults     []validate.Fault
}

// Ignored reports whether none of the file is in force.
func (f *File) Ignored() bool {
	return f.Unreadable != nil || f.TooBig || f.Doc.TooDeep || len(f.Doc.Faults) > 0 ||
		slices.ContainsFunc(f.Faults, func(fault validate.Fault) bool { return fault.LosesFile })
}

// file returns nil if there is none.
func (w *Workspace) file(name string, scope schema.Scope) *File {
	read, key := w.read(name), fileKey{name, scope}
	if errors.Is(read.err, fs.ErrNotExist) {
		delete(w.files, key)
		return nil
	}
	known, tooBig := w.files[key], read.size > schema.MaxFileSize
	if known != nil && known.Doc.Text == read.text && known.TooBig == tooBig && errors.Is(known.Unreadable, read.err) {
		known.Doc.Text = read.text // equal, but with the same bytes the next comparison costs nothing
		return known
	}
	file := &File{Source: permission.Source{Path: name, Scope: scope}, Unreadable: read.err, TooBig: tooBig}
	switch {
	case tooBig:
		file.Doc = &jsondoc.Document{Text: read.text}
	case known != nil:
		file.Doc = known.Doc.Reparse(read.text)
	default:
		file.Doc = jsondoc.Parse(read.text)
	}
	file.Faults = validate.Settings(file.Doc, scope)
	w.files[key] = file
	return file
}

// Config returns the configuration at a path, which need not exist.
func (w *Workspace) Config(name string) *config.Config {
	read := w.read(name)
	if read.size > schema.MaxFileSize {
		read = content{err: fmt.Errorf("it is larger than %d MiB", schema.MaxFileSize>>20)}
	}
	if read.err != nil {
		delete(w.configs, name)
		missing := &config.Config{Path: name, Doc: &jsondoc.Document{}}
		if !errors.Is(read.err, fs.ErrNotExist) {
			missing.Exists, missing.Unreadable = true, read.err
		}
		return missing
	}
	if known := w.configs[name]; known == nil || known.Doc.Text != read.text {
		w.configs[name] = config.Parse(name, jsondoc.Parse(read.text))
	}
	return w.configs[name]
}
