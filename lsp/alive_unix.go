//go:build unix

package lsp

import "syscall"

func isAlive(pid int) bool { return syscall.Kill(pid, 0) == nil }
