//go:build unix

package workspace

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters under sudo: a user's file must not become root's. Others may not give files away, and need not.
func keepOwner(file *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
