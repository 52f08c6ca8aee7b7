package lsp

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// buffer is an editor's own idea of a text, and of positions in it.
type buffer struct {
	text string
	utf8 bool
}

var lineEnd = regexp.MustCompile("\r\n|\r|\n")

func (b buffer) width(text string) int {
	if b.utf8 {
		return len(text)
	}
	return len(utf16.Encode([]rune(text)))
}

func (b buffer) position(offset int) position {
	lines := lineEnd.Split(b.text[:offset], -1)
	return position{len(lines) - 1, b.width(lines[len(lines)-1])}
}

func (b buffer) find(needle string) position { return b.position(strings.Index(b.text, needle)) }

func (b buffer) whole() textRange { return textRange{End: b.position(len(b.text))} }

// offset fails the test for a position that is not between two characters of its line.
func (b buffer) offset(t testing.TB, p position) int {
	t.Helper()
	lines, ends := lineEnd.Split(b.text, -1), lineEnd.FindAllStringIndex(b.text, -1)
	if p.Line < len(lines) {
		start := 0
		if p.Line > 0 {
			start = ends[p.Line-1][1]
		}
		width := 0
		for at, r := range lines[p.Line] + " " {
			if width == p.Character {
				return start + at
			}
			width += b.width(string(r))
		}
	}
	t.Fatalf("%v is no position in %q", p, b.text)
	return 0
}

func (b buffer) source(t testing.TB, r textRange) string {
	t.Helper()
	return b.text[b.offset(t, r.Start):b.offset(t, r.End)]
}

func (b buffer) apply(t testing.TB, edits ...textEdit) buffer {
	t.Helper()
	edits = slices.Clone(edits)
	slices.SortFunc(edits, func(x, y textEdit) int { return b.offset(t, y.Range.Start) - b.offset(t, x.Range.Start) })
	text := b.text
	for _, edit := range edits {
		text = text[:b.offset(t, edit.Range.Start)] + edit.NewText + text[b.offset(t, edit.Range.End):]
	}
	return buffer{text, b.utf8}
}

func rules(list string, quoted ...string) string {
	return `{"permissions": {"` + list + `": ["` + strings.Join(quoted, `", "`) + `"]}}`
}

func codes(diagnostics []diagnostic) string {
	var all []string
	for _, d := range diagnostics {
		all = append(all, d.Code)
	}
	return strings.Join(all, " ")
}
