package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"permlens/analysis/workspace"
)

// settle waits until the findings of a document are the wanted ones.
func (e *editor) settle(address, want string) []diagnostic {
	e.t.Helper()
	for {
		if diagnostics := e.diagnostics(address); codes(diagnostics) == want {
			return diagnostics
		}
	}
}

func TestPushAndClear(t *testing.T) {
	e, b := start(t, richEditor), buffer{text: `{"permissions": {"allow": ["Bash(git * main)"], "deny": ["Write(.env)"]}}`}
	address := e.open(settings, b.text)
	found := e.diagnostics(address)
	if codes(found) != "wildcard-before-end path-on-wrong-tool" || b.source(t, found[0].Range) != "*" || b.source(t, found[1].Range) != "Write" ||
		!strings.HasPrefix(found[0].CodeDescription.Href, "https://") {
		t.Fatalf("%+v", found)
	}
	if e.change(address, textEdit{found[1].Range, "Edit"}); codes(e.diagnostics(address)) != "wildcard-before-end" {
		t.Error("the mended rule keeps its finding")
	}
	e.notify("textDocument/didClose", about(address))
	if e.versions[address] = 0; len(e.diagnostics(address)) > 0 {
		t.Error("findings outlive their document")
	}
}

func TestPullAndRefresh(t *testing.T) {
	e := start(t, object{"textDocument": object{"diagnostic": object{}}, "workspace": object{"diagnostics": object{"refreshSupport": true}}})
	address := e.open(settings, rules("allow", "Bash(make test)"))
	if got := e.pull(address); len(got) > 0 || len(e.backlog) > 0 {
		t.Fatalf("got %v and %v", got, e.backlog)
	}
	e.write(filepath.Join(e.home, settings), rules("deny", "Bash(make *)"))
	e.await(func(m message) bool { return m.Method == "workspace/diagnostic/refresh" })
	for codes(e.pull(address)) != "shadowed" {
		e.await(func(m message) bool { return m.Method == "workspace/diagnostic/refresh" })
	}
}

func TestFollowsOtherFiles(t *testing.T) {
	e := start(t, richEditor)
	user, managed := filepath.Join(e.home, settings), filepath.Join(e.home, "../managed/managed-settings.d/10-make.json")
	address := e.open(settings, rules("allow", "Bash(make test)"))
	e.settle(address, "")
	e.write(user, rules("deny", "Bash(make *)"))
	winner := e.settle(address, "shadowed")[0].RelatedInformation[0].Location
	var definition location
	if e.call("textDocument/definition", at(address, position{0, 30}), &definition); definition != winner || winner.URI != e.uriOf("../"+settings) {
		t.Errorf("the winner is at %v, the definition at %v", winner, definition)
	}

	e.openURI(winner.URI, "{}")
	e.settle(address, "") // the unsaved buffer wins
	e.notify("textDocument/didClose", about(winner.URI))
	e.settle(address, "shadowed")
	_ = os.RemoveAll(filepath.Dir(user))
	e.settle(address, "")
	e.write(managed, rules("deny", "Bash(make *)"))
	e.settle(address, "shadowed")
}

func TestBufferWinsUnderEveryName(t *testing.T) {
	e := start(t, richEditor)
	kept := filepath.Join(e.home, "dotfiles/mine.json")
	e.write(kept, "{}")
	if _ = os.MkdirAll(filepath.Join(e.home, ".claude"), 0o755); os.Symlink(kept, filepath.Join(e.home, settings)) != nil {
		t.Skip("no symbolic links here")
	}
	address := e.open(settings, rules("allow", "Bash(make test)"))
	e.settle(address, "")
	e.open("../dotfiles/mine.json", rules("deny", "Bash(make *)"))
	e.settle(address, "shadowed")
}

// VS Code hands over every JSON file that is open, so also the one that names the servers.
func TestFollowsAnOpenServerConfiguration(t *testing.T) {
	e := start(t, richEditor)
	servers := filepath.Join(e.project, ".mcp.json")
	e.write(servers, `{"mcpServers": {"git-hub": {}}}`)
	e.open(".mcp.json", `{"mcpServers": {"git-hub": {}}}`)
	address := e.open(settings, rules("deny", "mcp__github"))
	e.settle(address, "unknown-tool")
	e.write(servers, `{"mcpServers": {"github": {}}}`)
	e.settle(address, "")
}

func TestSeesWhatChangedSinceInitialize(t *testing.T) {
	for _, first := range []func(e *editor) bool{
		func(e *editor) bool {
			return codes(e.diagnostics(e.open(settings, rules("allow", "Bash(make test)")))) == "shadowed"
		},
		func(e *editor) bool { return e.command(explainCommand, "", "make test").Decision == "deny" },
	} {
		e := start(t, richEditor)
		e.hover(e.uriOf(settings), position{}) // answered once the preload is done
		if e.write(filepath.Join(e.home, settings), rules("deny", "Bash(make *)")); !first(e) {
			t.Error("the answer comes from the files as they were")
		}
	}
}

func TestBadNeighbours(t *testing.T) {
	e := start(t, richEditor)
	local := filepath.Join(e.project, ".claude/settings.local.json")
	_ = os.MkdirAll(local, 0o755)
	address := e.open(settings, "{}")
	if got := e.settle(address, "other-file-ignored")[0].Message; !strings.Contains(got, "folder") {
		t.Error(got)
	}
	_ = os.Remove(local)
	e.settle(address, "")
	e.write(local, "\x7fELF\x00\xff")
	e.settle(address, "other-file-ignored")
}

func TestHalfTypedText(t *testing.T) {
	e, b := start(t, richEditor), buffer{text: "{\"permissions\": {\"deny\": [\n\"Write(a)\",\n\"Rea\n\"Write(b)\"\n]}}"}
	address := e.open(settings, b.text)
	if got := codes(e.diagnostics(address)); got != "path-on-wrong-tool invalid-json path-on-wrong-tool" {
		t.Error(got)
	}
	if got := e.accept(b, e.complete(address, position{2, 4})[0]); !strings.Contains(got, "\n\"Read(‸)\",\n") {
		t.Error(got)
	}
}

func TestOtherDocumentsGetNothing(t *testing.T) {
	e := start(t, richEditor)
	for _, address := range []string{e.uriOf(".vscode/settings.json"), e.uriOf("package.json"), "untitled:Untitled-1"} {
		e.openURI(address, "// a comment\n"+rules("deny", "Write(.env)"))
		if p := (position{1, 30}); len(e.pull(address))+len(e.complete(address, p))+len(e.hover(address, p).Contents.Value) > 0 {
			t.Errorf("%s is treated as Claude Code's", address)
		}
	}
}

func TestFindingsAreCapped(t *testing.T) {
	e := start(t, richEditor)
	found := e.diagnostics(e.open(settings, settingsText(3000, shapes[3].allow, shapes[3].deny)))
	if len(found) > maxFindings+1 || !strings.Contains(codes(found), "limit") {
		t.Errorf("%d findings, and none says that there are more", len(found))
	}
}

func TestRulesTooAlikeToCompareGetAMessage(t *testing.T) {
	var nested []string
	for i := range 1000 {
		nested = append(nested, fmt.Sprintf("Read(%s%s)", strings.Repeat("**/a*", 20), strings.NewReplacer("0", "*a", "1", "*b").Replace(fmt.Sprintf("%010b", i))))
	}
	e := start(t, richEditor)
	if found := e.diagnostics(e.open(settings, rules("deny", nested...))); len(found) == 0 || !strings.Contains(found[len(found)-1].Message, "too alike") {
		t.Errorf("got %s", codes(found))
	}
	listing := e.request("workspace/executeCommand", object{"command": rulesCommand, "arguments": []string{e.uriOf(settings)}})
	if listing.Error == nil || !strings.Contains(listing.Error.Message, "too alike") {
		t.Errorf("the rules were listed: %+v", listing.Error)
	}
}

func TestRangesAndFixesInEveryEncoding(t *testing.T) {
	const rule = `\u0057rite(日本語/😀.env)`
	plain := "{\n\"env\": {\"A\": \"é😀\"},\n\"permissions\": {\"deny\": [\"Read(😀/日本)\", \"" + rule + "\"]}\n}"
	for _, text := range []string{plain, strings.ReplaceAll(plain, "\n", "\r\n\t"), strings.ReplaceAll(plain, "\n", "\r"), "\uFEFF" + strings.ReplaceAll(plain, "\n", "")} {
		for _, encoding := range []string{"utf-16", "utf-8"} {
			e := start(t, object{"general": object{"positionEncodings": []string{encoding}}, "textDocument": richEditor["textDocument"]})
			b, address := buffer{text, encoding == "utf-8"}, e.open(settings, text)
			found := e.diagnostics(address)
			if e.capabilities["positionEncoding"] != encoding || len(found) != 1 || b.source(t, found[0].Range) != `\u0057rite` {
				t.Fatalf("%s in %q: %+v", encoding, text, found)
			}
			if got := b.source(t, e.hover(address, b.find("😀.env")).Range); got != `"`+rule+`"` {
				t.Error(got)
			}
			edits := e.actions(address, found[0].Range)[0].edits()[address]
			if got := b.apply(t, edits...).text; got != strings.Replace(text, `\u0057rite`, "Edit", 1) {
				t.Error(got)
			}
			if e.change(address, edits...); len(e.diagnostics(address)) > 0 {
				t.Error("the server applied the edit elsewhere")
			}
		}
	}
}

func TestWindowsURIs(t *testing.T) {
	disk := fstest.MapFS{"c/Users/Al Ice/.claude/settings.json": {Data: []byte("\uFEFF" + rules("deny", "Bash(make *)"))}}
	host := workspace.NewHost(disk, "windows", `C:\app`, func(name string) string { return map[string]string{"USERPROFILE": `C:\Users\Al Ice`}[name] })
	for _, address := range []string{"file:///C:/app/.claude/settings.json", "file:///c%3A/app/.claude/settings.json", "file://server/share/.claude/settings.json"} {
		e := connect(t, host).initialize(richEditor)
		found := e.diagnostics(e.openURI(address, rules("allow", "Bash(make test)")))
		related, _ := json.Marshal(found[0].RelatedInformation[0].Location)
		if want := `{"URI":"file:///c%3A/Users/Al%20Ice/.claude/settings.json","Range":{"start":{"line":0,"character":27},"end":{"line":0,"character":39}}}`; string(related) != want {
			t.Errorf("%s", related)
		}
		if len(e.actions(address, found[0].Range)[0].edits()[address]) != 1 {
			t.Errorf("the fix is not for %s", address)
		}
	}
}
