// Package glob is the one pattern language behind command, path, domain and tool rules.
// It matches texts, and compares patterns exactly.
package glob

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// Glob is literal UTF-8 text mixed with the operators below, which are bytes that UTF-8 never uses.
// Globs are built by concatenation.
type Glob string

// The operators.
const (
	Any       Glob = "\xff" // any text
	Segment   Glob = "\xfe" // any text without a slash
	Label     Glob = "\xfd" // any text without a dot
	One       Glob = "\xfc" // one character, not a slash
	Folders   Glob = "\xfb" // nothing, or any text that ends in a slash
	MoreWords Glob = "\xfa" // at the end only: nothing, or a space and any text
	Below     Glob = "\xf9" // at the end only: nothing, or a slash and any text

	classMark     = '\xf8'
	firstOperator = 0xf8
)

// Literal matches exactly text.
func Literal(text string) Glob {
	if utf8.ValidString(text) { // much the faster test
		return Glob(text)
	}
	return Glob(strings.ToValidUTF8(text, "\uFFFD"))
}

// Stars reads text as a pattern in which each * stands for star.
func Stars(text string, star Glob) Glob {
	return Glob(strings.ReplaceAll(string(Literal(text)), "*", string(star)))
}

// Class matches one character, not a slash, from a set such as "a-z0".
func Class(set string) Glob { return "\xf8" + Literal(set) + "\xf8" }

// Prefix returns the literal text before the first operator.
func (g Glob) Prefix() string {
	i := 0
	for ; i+8 <= len(g); i += 8 { // pass over ASCII a word at a time
		if binary.LittleEndian.Uint64([]byte(g[i:i+8]))&0x8080808080808080 != 0 {
			break
		}
	}
	for i < len(g) && g[i] < firstOperator {
		i++
	}
	return string(g[:i])
}

// IsLiteral reports whether the glob has no operators.
func (g Glob) IsLiteral() bool { return len(g.Prefix()) == len(g) }

// Literals yields the runs of literal text, all of which occur in every match.
func (g Glob) Literals(yield func(string) bool) {
	for g != "" {
		run := g.Prefix()
		if run != "" && !yield(run) {
			return
		}
		if g = g[len(run):]; g != "" {
			g = g[g.next(0):]
		}
	}
}

// LiteralsAreIn is a quick test that a text passes if the glob matches any part of it.
func (g Glob) LiteralsAreIn(text string) bool {
	for run := range g.Literals {
		if !strings.Contains(text, run) {
			return false
		}
	}
	return true
}

// Fill returns one text that the glob matches, with filler in place of its wildcards.
// The filler holds no slash or dot.
func (g Glob) Fill(filler string) string {
	if prefix := g.Prefix(); len(prefix) == len(g) || g[len(prefix):] == MoreWords || g[len(prefix):] == Below {
		return prefix
	}
	var text strings.Builder
	text.Grow(len(g))
	for g != "" {
		run := g.Prefix()
		text.WriteString(run)
		if g = g[len(run):]; g == "" {
			break
		}
		switch g[:1] {
		case Any, Segment, Label:
			text.WriteString(filler)
		case One:
			text.WriteByte('x')
		case Folders, MoreWords, Below:
		default:
			member, _ := utf8.DecodeRuneInString(string(g[1:]))
			text.WriteRune(member)
		}
		g = g[g.next(0):]
	}
	return text.String()
}
