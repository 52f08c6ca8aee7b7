package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the answers in the archives")

// questions are the sections of an archive that are not files. Each is asked of the last file before it.
var questions = map[string]func(e *editor, address string, b buffer, argument string) string{
	"hover": func(e *editor, address string, b buffer, needle string) string {
		p := b.find(`"` + needle)
		return e.hover(address, position{p.Line, p.Character + 1}).Contents.Value + "\n"
	},
	"complete": func(e *editor, address string, _ buffer, marked string) (out string) {
		b := buffer{text: strings.Replace(marked, cursor, "", 1)}
		items := e.complete(e.openURI(address, b.text), b.position(strings.Index(marked, cursor)))
		for _, item := range items[:min(len(items), 8)] {
			out += strings.TrimSpace(e.accept(b, item)+"    "+item.Detail) + "\n"
		}
		return out
	},
	"actions": func(e *editor, address string, b buffer, needle string) (out string) {
		for _, action := range e.actions(address, textRange{b.find(needle), b.find(needle)}) {
			for target, edits := range action.edits() {
				before := map[string]buffer{address: b}[target]
				out += fmt.Sprintf("%s: %s (%s)\n%s\n", action.Kind, action.Title, filepath.Base(target), before.apply(e.t, edits...).text)
			}
		}
		return out
	},
	"tokens": func(e *editor, address string, b buffer, _ string) (out string) {
		for _, token := range e.tokens(address) {
			out += fmt.Sprintln(token.Start.Line+1, token.kind, b.source(e.t, token.textRange))
		}
		return out
	},
	"hints": func(e *editor, address string, b buffer, _ string) (out string) {
		for _, hint := range e.hints(address, b.whole()) {
			shown := b.apply(e.t, textEdit{textRange{hint.Position, hint.Position}, "«" + hint.Label + "»"})
			out += strings.Split(shown.text, "\n")[hint.Position.Line] + "\n"
		}
		return out
	},
	"outline": func(e *editor, address string, _ buffer, _ string) string {
		var symbols []symbol
		e.call("textDocument/documentSymbol", about(address), &symbols)
		return outline(symbols, "")
	},
	"explain": func(e *editor, address string, _ buffer, call string) string {
		return e.command("permlens.explain", address, call).Text
	},
	"rules": func(e *editor, address string, _ buffer, _ string) string {
		return e.command("permlens.rules", address).Text
	},
}

func outline(symbols []symbol, indent string) (out string) {
	for _, s := range symbols {
		out += indent + s.Name + "\n" + outline(s.Children, indent+"  ")
	}
	return out
}

// TestArchives runs testdata/*.txtar. Those named plain-* get an editor without Markdown and snippets.
func TestArchives(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			want, _ := os.ReadFile(name)
			capabilities := richEditor
			if strings.Contains(name, "plain-") {
				capabilities = object{}
			}
			e, archive := start(t, capabilities), txtar.Parse(want)
			var last txtar.File
			for i, section := range archive.Files {
				kind, argument, _ := strings.Cut(section.Name, " ")
				if ask, ok := questions[kind]; ok {
					answer := ask(e, e.open(last.Name, string(last.Data)), buffer{text: string(last.Data)}, argument)
					archive.Files[i].Data = []byte(strings.ReplaceAll(answer, e.home, "/home/alice"))
				} else {
					last = section
					e.write(filepath.Join(e.project, section.Name), string(section.Data))
				}
			}
			if got := txtar.Format(archive); *update {
				_ = os.WriteFile(name, got, 0o644)
			} else if string(got) != string(want) {
				t.Error(udiff.Unified("want", "got", string(want), string(got)))
			}
		})
	}
}

func TestStartersPassEveryCheck(t *testing.T) {
	e := start(t, richEditor)
	for _, name := range []string{settings, ".claude/settings.local.json", "../" + settings, "../../managed/managed-settings.json"} {
		b := buffer{text: "{\n  \"permissions\": {}\n}\n"}
		address := e.open(name, b.text)
		actions := e.actions(address, textRange{position{1, 18}, position{1, 18}})
		if len(actions) != 5 {
			t.Fatalf("%s: %+v", name, actions)
		}
		for _, action := range actions {
			if found := e.pull(e.open(name, b.apply(t, action.edits()[address]...).text)); len(found) > 0 {
				t.Errorf("%s in %s: %+v", action.Title, name, found)
			}
		}
		e.notify("textDocument/didClose", about(address))
	}
}

// TestCompletionOffersNoDeadRule follows every offer, and the offers after it.
func TestCompletionOffersNoDeadRule(t *testing.T) {
	e := start(t, richEditor)
	for name, text := range map[string]string{
		"src/[id] (old)/a$b.ts": "", ".env": "", ".git/config": "", "package.json": `{"scripts": {"test": ""}}`, ".mcp.json": `{"mcpServers": {"my.db": {}}}`,
		".claude/agents/reviewer.md": "", ".claude/skills/deploy/SKILL.md": "x", "../notes/a.md": "", "../" + settings: rules("deny", "Bash(npm *)"),
	} {
		e.write(filepath.Join(e.project, name), text)
	}
	for _, list := range []string{"allow", "ask", "deny"} {
		queue, whole := []string{rules(list, cursor), rules(list, "Bash(g"+cursor+")"), rules(list, "Bash(n"+cursor+")")}, 0
		for seen := map[string]bool{}; len(queue) > 0; queue = queue[1:] {
			b := buffer{text: strings.Replace(queue[0], cursor, "", 1)}
			for _, item := range e.complete(e.open(settings, b.text), b.position(strings.Index(queue[0], cursor))) {
				next := e.accept(b, item)
				if seen[next] || strings.Contains(next, "(//") && strings.Count(next, "/") > 2 {
					continue
				}
				if seen[next] = true; item.InsertTextFormat == 2 {
					if queue = append(queue, next); !strings.Contains(next, cursor+"**") {
						continue
					}
				}
				whole++
				for _, found := range e.pull(e.open(settings, strings.Replace(next, cursor, "", 1))) {
					if !slices.Contains([]string{"deny-bypass", "broad-ask", "dropped-in-auto-mode", "risky-allow"}, found.Code) {
						t.Errorf("%s: %s", next, found.Message)
					}
				}
			}
		}
		if whole < 50 {
			t.Errorf("only %d rules were offered in %s", whole, list)
		}
	}
}

func TestCredentialsStayOutOfAnswers(t *testing.T) {
	token := "ghp_" + strings.Repeat("Zq8x", 9)
	e := start(t, richEditor)
	e.write(filepath.Join(e.home, settings), rules("deny", "Bash(curl -H 'Authorization: token "+token+"' *)"))
	b := buffer{text: `{"env": {"GITHUB_TOKEN": "` + token + `"}, "` + token + `": 1, "permissions": {"defaultMode": "` + token + `", "deny": ["Write(` + token + `)"],
		"allow": ["Bash(curl -H 'Authorization: token ` + token + `' x)", "Bash(GH_TOKEN=` + token + ` gh * list)"]}}`}
	address := e.open(settings, b.text)
	var outline []symbol
	e.call("textDocument/documentSymbol", about(address), &outline)
	shown := []any{e.pull(address), outline, e.command("permlens.rules", address), e.command("permlens.explain", address, "curl -H 'Authorization: token "+token+"' x")}
	for offset := 0; offset < len(b.text); offset += 3 {
		shown = append(shown, e.hover(address, b.position(offset)))
		for _, item := range e.complete(address, b.position(offset)) {
			shown = append(shown, item.Label, item.Detail)
		}
	}
	for _, action := range e.actions(address, b.whole()) {
		shown = append(shown, action.Title)
	}
	e.request("textDocument/hover", object{"position": token})
	for _, entry := range e.logs.All() {
		shown = append(shown, entry.Message, slices.Collect(maps.Values(entry.ContextMap())))
	}
	for _, answer := range shown {
		if text, _ := json.Marshal(answer); strings.Contains(string(text), "Zq8xZq8x") {
			t.Errorf("%s", text)
		}
	}
}
