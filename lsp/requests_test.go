package lsp

import (
	"maps"
	"regexp"
	"strings"
)

type hover struct {
	Contents struct{ Kind, Value string }
	Range    textRange
}

func (e *editor) hover(address string, p position) (result hover) {
	e.t.Helper()
	e.call("textDocument/hover", at(address, p), &result)
	return result
}

type completion struct {
	Label, Detail, FilterText string
	InsertTextFormat          int
	TextEdit                  textEdit
	AdditionalTextEdits       []textEdit
}

func (e *editor) complete(address string, p position) []completion {
	e.t.Helper()
	var list struct{ Items []completion }
	e.call("textDocument/completion", at(address, p), &list)
	return list.Items
}

const cursor = "‸"

var snippetSyntax = regexp.MustCompile(`\\[\\$}]|\$0|\$`)

// accept returns the text after a completion, with the cursor marked.
func (e *editor) accept(b buffer, c completion) string {
	e.t.Helper()
	edit := c.TextEdit
	if c.InsertTextFormat != 2 {
		edit.NewText += cursor
	} else {
		edit.NewText = snippetSyntax.ReplaceAllStringFunc(edit.NewText, func(syntax string) string {
			if syntax == "$" {
				e.t.Errorf("%q has a variable in it", c.TextEdit.NewText)
			}
			return strings.Replace(strings.TrimPrefix(syntax, `\`), "$0", cursor, 1)
		})
	}
	return b.apply(e.t, append(c.AdditionalTextEdits, edit)...).text
}

type action struct {
	Title, Kind string
	Edit        struct {
		Changes         map[string][]textEdit
		DocumentChanges []struct {
			Kind, URI    string
			TextDocument struct{ URI string }
			Edits        []textEdit
		}
	}
}

func (e *editor) actions(address string, r textRange) (result []action) {
	e.t.Helper()
	e.call("textDocument/codeAction", over(address, r), &result)
	return result
}

func (a action) edits() map[string][]textEdit {
	edits := map[string][]textEdit{}
	maps.Copy(edits, a.Edit.Changes)
	for _, change := range a.Edit.DocumentChanges {
		if change.Kind == "" {
			edits[change.TextDocument.URI] = change.Edits
		}
	}
	return edits
}

type symbol struct {
	Name                  string
	Range, SelectionRange textRange
	Children              []symbol
}

type token struct {
	textRange
	kind string
}

func (e *editor) tokens(address string) (tokens []token) {
	e.t.Helper()
	var result struct{ Data []int }
	e.call("textDocument/semanticTokens/full", about(address), &result)
	var p position
	for data := result.Data; len(data) > 0; data = data[5:] {
		if data[0] > 0 {
			p.Character = 0
		}
		p = position{p.Line + data[0], p.Character + data[1]}
		tokens = append(tokens, token{textRange{p, position{p.Line, p.Character + data[2]}}, tokenTypes[data[3]]})
	}
	return tokens
}

type hint struct {
	Position position
	Label    string
}

func (e *editor) hints(address string, r textRange) (result []hint) {
	e.t.Helper()
	e.call("textDocument/inlayHint", over(address, r), &result)
	return result
}

func (e *editor) pull(address string) []diagnostic {
	e.t.Helper()
	var report struct{ Items []diagnostic }
	e.call("textDocument/diagnostic", about(address), &report)
	return report.Items
}

func (e *editor) command(name string, arguments ...string) (result struct{ Text, Decision string }) {
	e.t.Helper()
	e.call("workspace/executeCommand", object{"command": name, "arguments": arguments}, &result)
	return result
}
