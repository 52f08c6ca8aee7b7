//go:build !unix

package lsp

import "os"

// isAlive relies on Windows, where only a process that exists can be found.
func isAlive(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}
