package recording

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"

	"permlens/analysis/permission"
	"permlens/analysis/workspace"
	"permlens/schema"
)

func policyOf(s *Scenario) *permission.Policy {
	files := fstest.MapFS{Project[1:] + "/.git/HEAD": {}}
	for name, data := range s.Layout() {
		files[name[1:]] = &fstest.MapFile{Data: data}
	}
	for name, target := range s.Links {
		files[Absolute(name)[1:]] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
	}
	host := workspace.NewHost(files, "linux", Absolute(s.Cwd), func(name string) string { return map[string]string{"HOME": Home}[name] })
	return workspace.New(host).Project(workspace.Target{Folder: host.Folder}).Policy
}

// TestEngineDecidesAsRecorded allows no wrong answer, and few that are unknown.
func TestEngineDecidesAsRecorded(t *testing.T) {
	files, _ := filepath.Glob("scenarios/*.jsonl")
	total, agreed, unknown := 0, 0, 0
	for _, file := range files {
		scenarios, err := Load(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range scenarios {
			policy := policyOf(&s)
			session := permission.Session{Untrusted: s.Untrusted}
			if s.Mode != "settings" {
				session.Mode = schema.Mode(cmp.Or(s.Mode, "default"))
			}
			if want := cmp.Or(s.StartedIn, string(session.Mode)); want == "nothing" {
				if policy.Incomplete == "" {
					t.Errorf("%s: Claude Code refuses to start, and the engine does not know", s.Name)
				}
				continue
			} else if got := string(policy.Mode(session)); got != want {
				t.Errorf("%s: starts in %s, not %s", s.Name, want, got)
			}
			for _, call := range s.Calls {
				total++
				switch verdict := policy.Decide(permission.NewCall(call.Tool, call.Input), session); string(verdict.Decision) {
				case call.Decision:
					agreed++
				case "unknown":
					unknown++
					t.Logf("%s: %q is %s: %s", s.Name, call, call.Decision, verdict.Reason)
				default:
					t.Errorf("%s: %q is %s, not %s (%s)", s.Name, call, call.Decision, verdict.Decision, verdict.Reason)
				}
			}
		}
	}
	t.Logf("%d calls: %d agree, %d unknown", total, agreed, unknown)
	if total < 8000 || unknown*500 > total {
		t.Error("too few calls were decided")
	}
}
