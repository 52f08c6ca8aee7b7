// Package prose puts users' text into sentences so that it stays text, and keeps credentials out of them.
package prose

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"permlens/analysis/secret"
)

// maxQuoted is how many characters of a quoted text are shown.
const maxQuoted = 100

// Visible spells out the characters that could steer a terminal, break a line or reorder one.
func Visible(text string) string {
	hidden := func(r rune) bool {
		return r < ' ' || r >= 0x7f && (unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) || r == '\uFEFF' || r == utf8.RuneError)
	}
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if hidden(r) && r != utf8.RuneError {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// Safe is Visible, with credentials masked.
func Safe(text string) string { return Visible(secret.Mask(text)) }

// Code quotes text as a Markdown code span that nothing in the text can close.
func Code(text string) string {
	text = Safe(text)
	if len(text) > maxQuoted {
		if runes := []rune(text); len(runes) > maxQuoted {
			text = string(runes[:maxQuoted-1]) + "…"
		}
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Codes quotes several texts, as in "`a`, `b` and `c`". Past most, it counts the rest.
func Codes(texts []string, conjunction string, most int) string {
	quoted := make([]string, 0, len(texts))
	for i, text := range texts {
		if i == most {
			quoted = append(quoted, fmt.Sprintf("%d more", len(texts)-most))
			break
		}
		quoted = append(quoted, Code(text))
	}
	return List(quoted, conjunction)
}

// List joins items, as in "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Count writes "1 rule" or "2 rules".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Sentence starts a phrase with a capital and ends it with a full stop.
func Sentence(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:] + "."
}

var markdownEscaper = func() *strings.Replacer {
	var pairs []string
	for _, c := range "\\`*_[]()<>#|~&!$:" {
		pairs = append(pairs, string(c), `\`+string(c))
	}
	return strings.NewReplacer(pairs...)
}()

// Markdown writes a user's prose so that it renders as it was typed.
func Markdown(text string) string { return markdownEscaper.Replace(Safe(text)) }
