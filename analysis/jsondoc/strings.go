package jsondoc

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// Quote writes text as a JSON string.
func Quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // it mends invalid UTF-8, and says so in the error
	return string(quoted)
}

// Escape is Quote without the quotes.
func Escape(text string) string {
	quoted := Quote(text)
	return quoted[1 : len(quoted)-1]
}

// decode reads what stands between a string's quotes. It is ours because offsets in
// the value must map back to the source, and because half-typed escapes must survive.
func decode(source string) string {
	if strings.IndexByte(source, '\\') < 0 && utf8.ValidString(source) {
		return source
	}
	value := make([]byte, 0, len(source))
	for at := 0; at < len(source); {
		if end := skipPlain(source, at); end > at {
			value, at = append(value, source[at:end]...), end
			continue
		}
		r, size, _ := nextRune(source[at:])
		value, at = utf8.AppendRune(value, r), at+size
	}
	return string(value)
}

// skipPlain passes the printable ASCII that stands for itself in a string.
func skipPlain(text string, at int) int {
	for at < len(text) && isPlain[text[at]] {
		at++
	}
	return at
}

var isPlain = func() (plain [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// nextRune reads one character or escape. A backslash that starts no escape stands for itself.
func nextRune(source string) (r rune, size int, valid bool) {
	if source[0] != '\\' {
		r, size = utf8.DecodeRuneInString(source)
		return r, size, r >= ' '
	}
	if len(source) > 1 {
		if i := strings.IndexByte(`"\/bfnrt`, source[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2, true
		}
	}
	first, ok := unicodeEscape(source)
	if !ok {
		return '\\', 1, false
	}
	if !utf16.IsSurrogate(first) {
		return first, 6, true
	}
	second, _ := unicodeEscape(source[6:])
	if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
		return pair, 12, true
	}
	return utf8.RuneError, 6, true
}

func unicodeEscape(source string) (rune, bool) {
	if len(source) < 6 || !strings.HasPrefix(source, `\u`) {
		return 0, false
	}
	code, err := strconv.ParseUint(source[2:6], 16, 16)
	return rune(code), err == nil
}

// Content is the span between a string's quotes, or the whole of any other node.
func (n *Node) Content() Span {
	switch {
	case n.Kind != String:
		return n.Span
	case n.Unclosed:
		return Span{n.Start + 1, n.End}
	}
	return Span{n.Start + 1, n.End - 1}
}

// Within maps a range of a string's decoded value to its place in the document.
func (d *Document) Within(n *Node, from, to int) Span {
	content := n.Content()
	if from == 0 && to >= len(n.Text) {
		return content
	}
	if content.End-content.Start == len(n.Text) && d.Source(content) == n.Text {
		return Span{content.Start + min(from, len(n.Text)), content.Start + min(to, len(n.Text))}
	}
	at, decoded := content.Start, 0
	advance := func(target int) int {
		for decoded < target && at < content.End {
			r, size, _ := nextRune(d.Text[at:content.End])
			at, decoded = at+size, decoded+utf8.RuneLen(r)
		}
		return at
	}
	return Span{advance(from), advance(to)}
}

// Before returns the decoded part of a string that comes before offset.
func (d *Document) Before(n *Node, offset int) string {
	content := n.Content()
	return decode(d.Text[content.Start:min(max(offset, content.Start), content.End)])
}
