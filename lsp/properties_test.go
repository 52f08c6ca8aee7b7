package lsp

import (
	"encoding/json"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

const sample = `{
	"env": {"GREETING": "こんにちは 😀"},
	"permissions": {
		"defaultMode": "acceptEdits",
		"allow": [
			"Bash(git * main)", "Bash(npm run test:*)", "Bash(npm run test -- -u)",
			"\u0042ash(ls*)", "Edit(/src/**)", "WebFetch(https://example.com)", "mcp__*"
		],
		"ask": ["Bash(git push *)"],
		"deny": ["Write(.env)", "Read(/Users/me/秘密/**)", "Bash(rm -rf *)", "Bash(npm *)"]
	},
	"hooks": {"PreToolUse": [{"matcher": "bash", "hooks": [{"type": "command", "command": "./guard.sh"}]}]}
}
`

var pullingEditor = object{"workspace": richEditor["workspace"], "textDocument": object{
	"diagnostic": object{}, "hover": object{"contentFormat": []string{"markdown"}}, "completion": object{"completionItem": object{"snippetSupport": true}},
	"codeAction": object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{}}}}, "documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
}}

// useEveryFeature fails on a range that is not in the text, and on an action that breaks valid JSON.
func (e *editor) useEveryFeature(name, text string, offset int) {
	t, b, address := e.t, buffer{text: text}, e.open(name, text)
	p := b.position(offset)
	for _, found := range e.pull(address) {
		b.source(t, found.Range)
	}
	b.source(t, e.hover(address, p).Range)
	items := e.complete(address, p)
	for _, item := range items[:min(len(items), 3)] {
		if r := item.TextEdit.Range; r.Start.Line != r.End.Line || b.offset(t, r.Start) > b.offset(t, p) || b.offset(t, r.End) < b.offset(t, p) {
			t.Fatalf("%v does not hold %v in %q", r, p, text)
		}
		e.accept(b, item)
	}
	for _, action := range e.actions(address, b.whole()) {
		if fixed := b.apply(t, action.edits()[address]...).text; json.Valid([]byte(text)) && !json.Valid([]byte(fixed)) {
			t.Fatalf("%s made %q of %q", action.Title, fixed, text)
		}
	}
	end := 0
	for _, token := range e.tokens(address) {
		if b.offset(t, token.Start) < end || b.source(t, token.textRange) == "" {
			t.Fatalf("the token %v is empty or overlaps another in %q", token, text)
		}
		end = b.offset(t, token.End)
	}
	for _, hint := range e.hints(address, b.whole()) {
		b.offset(t, hint.Position)
	}
	var symbols []symbol
	for e.call("textDocument/documentSymbol", about(address), &symbols); len(symbols) > 0; symbols = append(symbols[1:], symbols[0].Children...) {
		if s := symbols[0]; strings.TrimSpace(s.Name) == "" || !strings.Contains(b.source(t, s.Range), b.source(t, s.SelectionRange)) {
			t.Fatalf("the symbol %+v is faulty in %q", s, text)
		}
	}
	e.call("textDocument/definition", at(address, p), new(location))
}

func TestEveryPrefixYieldsValidRanges(t *testing.T) {
	e := start(t, pullingEditor)
	for end := range sample {
		e.useEveryFeature(settings, sample[:end], end)
	}
}

func randomEdit(random *rand.Rand, b buffer) textEdit {
	runes := []rune(b.text)
	start := random.Intn(len(runes) + 1)
	end := min(start+random.Intn(3), len(runes))
	pieces := []string{"", "", "*", " ", "a", "/", "😀", "(", ")", ":", `", "Bash(git *)", "`, `", "Read(src/**)", "`, `"`, ",", "\n"}
	return textEdit{textRange{b.position(len(string(runes[:start]))), b.position(len(string(runes[:end])))}, pieces[random.Intn(len(pieces))]}
}

func TestIncrementalEditsEqualAFreshAnalysis(t *testing.T) {
	host, random := scratchHost(t), rand.New(rand.NewSource(1))
	typing, fresh := connect(t, host).initialize(pullingEditor), connect(t, host).initialize(pullingEditor)
	for range 20 {
		b, address := buffer{text: sample}, typing.open(settings, sample)
		for range 30 {
			edit := randomEdit(random, b)
			next := b.apply(t, edit)
			typing.change(address, edit)
			if got, want := typing.pull(address), fresh.pull(fresh.open(settings, next.text)); !reflect.DeepEqual(got, want) {
				t.Fatalf("in %s\ngot  %+v\nwant %+v", next.text, got, want)
			}
			fresh.notify("textDocument/didClose", about(address))
			if json.Valid([]byte(next.text)) {
				b = next
			} else { // undo it, so that most edits meet a file in force
				typing.change(address, textEdit{next.whole(), b.text})
			}
		}
	}
}

func TestFixesLeaveStrictJSON(t *testing.T) {
	e, random := start(t, pullingEditor), rand.New(rand.NewSource(2))
	for b, valid := (buffer{text: sample}), 0; valid < 100; {
		if next := b.apply(t, randomEdit(random, b)); json.Valid([]byte(next.text)) {
			b, valid = next, valid+1
			e.useEveryFeature(settings, b.text, 0)
		}
	}
}

func FuzzHandlers(f *testing.F) {
	f.Add(sample, uint16(130), "git push -f", uint8(0))
	f.Add(`{"expect": {"deny": ["ls"]}, "accept": [{"rule": "Bash", "reason": "x"}], "checks": {"shadowed": "off"}}`, uint16(23), "Read(.env)", uint8(1))
	f.Add("\uFEFF{'permissions': {deny: [Read(~/a/*.{b,c}), // why\r\n\"Bash(\\(a|b\\):*)\",]", uint16(30), `{"textDocument": {"uri": 1}}`, uint8(2))
	e := start(f, pullingEditor) // one for all inputs: ending a watcher takes longer than the rest
	f.Fuzz(func(t *testing.T, text string, offset uint16, argument string, file uint8) {
		e.t, e.backlog, text = t, nil, string([]rune(text))
		at := min(int(offset), len(text))
		for at > 0 && at < len(text) && (!utf8.RuneStart(text[at]) || text[at-1] == '\r') {
			at--
		}
		name := []string{settings, ".claude/permlens.json", "../" + settings, "../../managed/managed-settings.json"}[file%4]
		e.useEveryFeature(name, text, at)
		e.request("workspace/executeCommand", object{"command": "permlens.explain", "arguments": []string{e.uriOf(name), argument}})
		e.command("permlens.rules", e.uriOf(name))
		if json.Valid([]byte(argument)) && strings.HasPrefix(argument, "{") {
			e.notify("textDocument/didChange", json.RawMessage(argument))
			e.request("textDocument/codeAction", json.RawMessage(argument))
		}
		e.notify("textDocument/didClose", about(e.uriOf(name)))
		e.pull(e.uriOf(name))
		e.failOnPanics(t)
	})
}
