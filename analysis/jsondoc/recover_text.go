package jsondoc

import (
	"strings"

	"github.com/tailscale/hujson"
)

func (r *recovery) bare(node *Node, stops string) {
	rest := r.text[r.at:]
	if end := strings.IndexAny(rest, stops); end >= 0 {
		rest = rest[:end]
	}
	if closing := strings.IndexByte(rest[1:], '\''); rest[0] == '\'' && closing >= 0 {
		rest = rest[:closing+2]
	}
	first := rest
	if end := strings.IndexAny(rest, " \t/#"); end > 0 {
		first = rest[:end]
	}
	if !strings.Contains(stops, ":") && hujson.Literal(first).IsValid() {
		node.setLiteral(first)
		r.at += len(first)
		return
	}
	source := strings.TrimRight(rest, " \t")
	node.Kind, node.Text = Bare, strings.ToValidUTF8(source, "\uFFFD")
	span := Span{r.at, r.at + len(source)}
	r.at = span.End
	fault := r.fault(span, "this text is not in double quotes", "Put it between `\"` and `\"`.")
	if inner := strings.Trim(source, "'“”‘’"); inner != source && len(source)-len(inner) > 1 && !strings.ContainsAny(inner, "'“”") {
		fault.Repair, fault.Local = &Edit{span, Quote(inner)}, true
	} else if lower := strings.ToLower(source); lower == "true" || lower == "false" {
		fault.Cause, fault.Advice, fault.Repair, fault.Local = "JSON writes `"+lower+"` in lower case", "Write it so.", &Edit{span, lower}, true
	}
}

func (r *recovery) quoted(node *Node) {
	node.Kind = String
	start := r.at + 1
	plain := skipPlain(r.text, start)
	end, closed := stringEnd(r.text, start, plain)
	if node.Text, node.Unclosed = r.text[start:end], !closed; plain < end {
		node.Text = decode(node.Text)
	}
	if r.at = end; !closed {
		r.fault(Span{start - 1, end}, "this string is never closed", "Add the closing `\"`.")
		return
	}
	r.at++
	for at := plain; at < end; at = skipPlain(r.text, at) {
		c, size, valid := nextRune(r.text[at:end])
		if span := (Span{at, at + size}); !valid && c == '\\' {
			// The other backslashes of a Windows path are no escapes either, even where they look like one.
			content := Span{start, end}
			doubled := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\`, `\\`).Replace(r.text[start:end])
			r.localFault(span, "this backslash starts no JSON escape", "Write `\\\\`.", Edit{content, doubled})
			return
		} else if !valid {
			r.localFault(span, "a control character stands in this string", "Escape it.", Edit{span, Escape(string(c))})
		}
		at += size
	}
}

// stringEnd finds where a string's content ends. Without its closing quote, it ends
// before the punctuation that closes its line or leads up to the next string.
func stringEnd(text string, start, searchFrom int) (end int, closed bool) {
	for end = searchFrom; end < len(text) && text[end] != '"' && text[end] != '\n' && text[end] != '\r'; end++ {
		if text[end] == '\\' && end+1 < len(text) && text[end+1] >= ' ' {
			end++
		}
	}
	if end < len(text) && text[end] == '"' && (end+1 == len(text) || strings.IndexByte(",:]} \t\r\n/", text[end+1]) >= 0) {
		return end, true
	}
	content := text[start:end]
	body := strings.TrimRight(content, ",]} \t")
	tail := content[len(body):]
	if end < len(text) && text[end] == '"' && !strings.Contains(tail, ",") {
		return end, true
	}
	if punctuation := strings.IndexAny(tail, ",]}"); punctuation >= 0 {
		end = start + len(body) + punctuation
	}
	return end, false
}
