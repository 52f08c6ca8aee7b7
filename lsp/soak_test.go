package lsp

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

var soakEdits = flag.Int("edits", 2000, "how many edits TestSoak makes")

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func openFiles() int {
	entries, _ := os.ReadDir("/proc/self/fd")
	return len(entries)
}

// churn creates, renames over and deletes a file until it is stopped.
func churn(path string) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for i := 0; ; i++ {
			select {
			case <-stopping:
				return
			case <-time.After(150 * time.Millisecond):
			}
			text := []byte(rules("deny", fmt.Sprintf("Bash(tool%d *)", i)))
			switch i % 3 {
			case 0:
				_, _ = os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644)
			case 1:
				_, _ = os.WriteFile(path+".new", text, 0o644), os.Rename(path+".new", path)
			default:
				_ = os.RemoveAll(filepath.Dir(path))
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

func TestSoak(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	e, text := start(t, richEditor), rules("allow", "Bash(make test)", "Edit(/src/000000/**)")
	files, user := openFiles(), filepath.Join(e.home, settings)
	_ = os.MkdirAll(e.project, 0o755)
	addresses := make([]string, 20)
	for i := range addresses {
		addresses[i] = e.open(fmt.Sprint("app", i, "/", settings), text)
	}
	stopUser, stopLocal := churn(user), churn(filepath.Join(e.project, "app0/.claude/settings.local.json"))
	digits := position{0, strings.Index(text, "000000")}
	var early uint64
	for i := range *soakEdits {
		address := addresses[i%len(addresses)]
		e.change(address, textEdit{textRange{digits, position{0, digits.Character + 6}}, fmt.Sprintf("%06d", i)})
		e.diagnostics(address)
		if e.backlog = nil; i == *soakEdits/5 {
			early = liveHeap()
		}
	}
	stopUser()
	stopLocal()
	if late := liveHeap(); late > early+8<<20 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}

	_ = os.RemoveAll(filepath.Join(e.project, "app0"))
	e.write(user, rules("deny", "Bash(make *)"))
	for _, address := range addresses {
		e.settle(address, "shadowed")
	}
	e.request("shutdown", nil)
	e.notify("exit", nil)
	<-e.done
	_ = e.toServer.Close()
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > goroutines || openFiles() > files; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines and %d files are left", runtime.NumGoroutine()-goroutines, openFiles()-files)
		}
	}
}
