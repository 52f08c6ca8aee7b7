package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"permlens/analysis/permission"
	"permlens/schema"
)

func denying(rule string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`{"permissions": {"deny": ["` + rule + `"]}}`)}
}

func on(system, folder string, disk fs.FS, environment map[string]string) *Workspace {
	return New(NewHost(disk, system, folder, func(name string) string { return environment[name] }))
}

func expectDenied(t *testing.T, w *Workspace, calls ...string) {
	t.Helper()
	for _, text := range calls {
		call, _ := permission.ParseCall(text)
		verdict := w.Project(Target{Folder: w.Folder}).Policy.Decide(call, permission.Session{})
		if verdict.Decision != permission.Deny || verdict.Unmeasured != (w.OS != "linux") {
			t.Errorf("%s: %s, unmeasured %v", text, verdict.Decision, verdict.Unmeasured)
		}
	}
}

func TestWindowsLocations(t *testing.T) {
	w := on("windows", `D:\Work\app`, fstest.MapFS{
		"c/Program Files/ClaudeCode/managed-settings.json": denying("Bash(a)"),
		"c/Users/Alice/.claude/settings.json":              denying("Read(//c/Users/Alice/.ssh/**)"),
		"d/Work/app/.claude/settings.local.json":           denying("Read(/secrets/**)"),
	}, map[string]string{"USERPROFILE": `C:\Users\Alice`})
	expectDenied(t, w, "a", `Read(C:\Users\alice\.ssh\id)`, "Read(~/.ssh/id)", `Read(D:\Work\app\secrets\a)`)
	for _, native := range []string{`D:\Work\app`, `\\server\share\a`} {
		if got := w.Native(w.Absolute(native)); got != native {
			t.Errorf("%s came back as %s", native, got)
		}
	}
}

func TestMacLocationsAndOverrides(t *testing.T) {
	disk := fstest.MapFS{
		"Library/Application Support/ClaudeCode/managed-settings.d/a.json": denying("Bash(a)"),
		"trial/managed-settings.json":                                      denying("Bash(b)"),
		"elsewhere/settings.json":                                          denying("Read(/c)"),
	}
	expectDenied(t, on("darwin", "/Users/alice/app", disk, map[string]string{"HOME": "/Users/alice"}), "a")
	expectDenied(t, on("linux", "/app", disk, map[string]string{"PERMLENS_MANAGED_DIR": "/trial", "CLAUDE_CONFIG_DIR": "/elsewhere"}), "b", "Read(/elsewhere/c)")
}

func TestWorktreeUsesTheMainCheckoutsLocalFile(t *testing.T) {
	expectDenied(t, on("linux", "/trees/fix", fstest.MapFS{
		"trees/fix/.git": {Data: []byte("gitdir: /app/.git/worktrees/fix\n")}, "app/.claude/settings.local.json": denying("Bash(a)"),
	}, nil), "a")
}

func TestScopesByPlace(t *testing.T) {
	w := on("linux", "/home/a/app", fstest.MapFS{
		"home/a/.claude/settings.json":     {Data: []byte("../dotfiles/ai/config.json"), Mode: fs.ModeSymlink},
		"home/a/dotfiles/ai/config.json":   {},
		"home/a/claude/.git/HEAD":          {},
		"home/a/app/.claude/permlens.json": {Data: []byte(`{"scopes": {"policy/*.json": "managed"}}`)},
	}, map[string]string{"HOME": "/home/a"})
	for name, want := range map[string]schema.Scope{
		"app/.claude/settings.json": schema.Project, "app/.claude/settings.local.json": schema.Local, ".claude/settings.json": schema.User,
		"dotfiles/claude/settings.json": schema.User, "dotfiles/claude/.claude/settings.json": schema.User,
		"dotfiles/dot_claude/settings.json": schema.User, ".config/claude/settings.json": schema.User, "dotfiles/ai/config.json": schema.User,
		"claude/.claude/settings.json": schema.Project, "it/managed-settings.json": schema.Managed, "it/managed-settings.d/a.json": schema.Managed,
		"app/policy/strict.json": schema.Managed, "app/.vscode/settings.json": 0, "app/settings.json": 0, "app/.claude/other.json": 0,
	} {
		if target, ok := w.Locate("/home/a/" + name); target.Scope != want || ok != (want != 0) {
			t.Errorf("%s is %q", name, target.Scope)
		}
	}
	w.SetBuffer("/home/a/dotfiles/ai/config.json", string(denying("Bash(a)").Data))
	expectDenied(t, w, "a") // the buffer wins through the link too
}

func TestSaveRefusesAChangedFile(t *testing.T) {
	folder := t.TempDir()
	w, file := on(runtime.GOOS, folder, disk{}, nil), filepath.Join(folder, "settings.json")
	if err := os.WriteFile(file, []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := w.Save(w.Absolute(file), "mine", "fixed")
	text, _ := os.ReadFile(file)
	if left, _ := os.ReadDir(folder); !errors.Is(err, ErrChanged) || string(text) != "theirs" || len(left) != 1 {
		t.Errorf("got %v, %q and %d files", err, text, len(left))
	}
}
