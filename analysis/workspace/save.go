package workspace

import (
	"errors"
	"os"
	"path/filepath"
)

// ErrChanged means that somebody else wrote to a file after it was read.
var ErrChanged = errors.New("it changed on disk since it was read")

// Save replaces a file's text atomically, keeping its mode, its encoding and the links that lead to it.
// It is the only function in permlens that writes a user's file.
func (w *Workspace) Save(name, before, after string) error {
	target := w.Native(w.Resolve(name))
	current, err := os.ReadFile(target)
	if err != nil {
		return cause(err)
	}
	data, err := encodingOf(current).NewEncoder().Bytes([]byte(after))
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return cause(err)
	}
	temporary, err := os.CreateTemp(filepath.Dir(target), ".permlens-*")
	if err != nil {
		return cause(err)
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // already gone after the rename
	_, err = temporary.Write(data)
	keepOwner(temporary, info)
	if err = errors.Join(err, temporary.Chmod(info.Mode().Perm()), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	// Checked last, to leave another writer the shortest gap.
	if current, err = os.ReadFile(target); err != nil || Decode(current) != before {
		return ErrChanged
	}
	delete(w.texts, name)
	return os.Rename(temporary.Name(), target)
}
