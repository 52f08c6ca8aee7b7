package jsondoc

import (
	"strings"
)

// maxFaults keeps a binary file from yielding a fault per byte.
const maxFaults = 1000

// recovery builds the tree that hujson would, from text that hujson rejects.
type recovery struct {
	doc   *Document
	text  string
	at    int
	spare []Node
}

func recoverTree(doc *Document, start int) {
	r := &recovery{doc: doc, text: doc.Text, at: start}
	for r.skipSpace() && doc.Root == nil {
		if doc.Root = r.value(nil, 0); doc.Root == nil {
			r.skipStray()
		} else if doc.Root.Kind == Bare && r.skipSpace() {
			doc.Root = nil // stray text before the real value
		}
	}
	switch {
	case doc.TooDeep:
		doc.Root, doc.Faults = nil, nil
	case r.skipSpace():
		r.fault(Span{r.at, r.lineEnd()}, "text follows the closing brace", "Remove it, or look for a brace too many above.")
	case doc.Root == nil && len(doc.Faults) == 0:
		r.fault(Span{start, start}, "it holds nothing but white space", "Write `{}`.").Repair = &Edit{Span{start, start}, "{}"}
	}
}

func (r *recovery) fault(span Span, cause, advice string) *Fault {
	if len(r.doc.Faults) == maxFaults {
		return new(Fault)
	}
	r.doc.Faults = append(r.doc.Faults, Fault{Span: span, Cause: cause, Advice: advice})
	return &r.doc.Faults[len(r.doc.Faults)-1]
}

func (r *recovery) localFault(span Span, cause, advice string, repair Edit) {
	fault := r.fault(span, cause, advice)
	fault.Repair, fault.Local = &repair, true
}

func (r *recovery) lineEnd() int {
	if n := strings.IndexAny(r.text[r.at:], "\r\n"); n >= 0 {
		return r.at + n
	}
	return len(r.text)
}

// skipSpace passes white space and comments, and reports whether text is left.
func (r *recovery) skipSpace() bool {
	for r.at < len(r.text) && !r.doc.TooDeep {
		rest, start := r.text[r.at:], r.at
		switch {
		case rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\t' || rest[0] == '\r':
			r.at++
			continue
		case rest[0] == '"' || rest[0] == ',':
			return true
		case strings.HasPrefix(rest, "//") || rest[0] == '#':
			r.at = r.lineEnd()
		case strings.HasPrefix(rest, "/*") && strings.Contains(r.text[r.at+2:], "*/"):
			r.at += strings.Index(rest[2:], "*/") + 4
		default:
			if space := oddSpace(rest); space != "" {
				r.at += len(space)
				r.localFault(Span{start, r.at}, "this invisible character is no white space in JSON", "Type a plain space.", Edit{Span{start, r.at}, " "})
				continue
			}
			return true
		}
		r.comment(Span{start, r.at})
	}
	return false
}

// comment counts lines of comment that follow each other as one.
func (r *recovery) comment(span Span) {
	const cause = "JSON has no comments"
	removed := withBlankLine(r.text, span)
	if n := len(r.doc.Faults); n > 0 {
		if previous := &r.doc.Faults[n-1]; previous.Cause == cause && previous.Repair.End == removed.Start {
			previous.End, previous.Repair.End = span.End, removed.End
			return
		}
	}
	r.localFault(span, cause, "Remove the comment.", Edit{Span: removed})
}

func oddSpace(text string) string {
	for _, space := range []string{"\u00a0", "\u3000", "\u200b", BOM, "\f"} {
		if strings.HasPrefix(text, space) {
			return space
		}
	}
	return ""
}

func (r *recovery) skipStray() {
	r.fault(Span{r.at, r.at + 1}, "this `"+r.text[r.at:r.at+1]+"` is out of place", "Remove it.")
	r.at++
}

func (r *recovery) newNode(parent *Node) *Node {
	if len(r.spare) == 0 {
		r.spare = make([]Node, 64)
	}
	node := &r.spare[0]
	node.Start, node.Parent, r.spare = r.at, parent, r.spare[1:]
	return node
}

// value returns nil, and reads nothing, at a character that cannot start one.
func (r *recovery) value(parent *Node, depth int) *Node {
	node := r.newNode(parent)
	switch r.text[r.at] {
	case ',', ':', ']', '}':
		return nil
	case '{':
		node.Kind = Object
		r.container(node, '}', depth)
	case '[':
		node.Kind = Array
		r.container(node, ']', depth)
	case '"':
		r.quoted(node)
	default:
		r.bare(node, ",]}\"\r\n")
	}
	node.End = r.at
	return node
}

func (r *recovery) container(node *Node, closer byte, depth int) {
	if depth >= MaxDepth {
		r.doc.TooDeep = true
	}
	r.at++
	comma, last := -1, r.at
	for r.skipSpace() {
		switch c := r.text[r.at]; {
		case c == closer:
			if comma >= 0 {
				span := Span{comma, comma + 1}
				r.localFault(span, "JSON allows no comma after the last entry", "Remove the comma.", Edit{Span: span})
			}
			r.at++
			return
		case node.Kind == Array && (c == '}' || r.startsMember() && node.Parent.Is(Object)):
			r.unclosed(node, closer)
			return
		case c == ',' && comma < 0 && len(node.Children) > 0:
			comma = r.at
			r.at++
		case c == ',' || c == ':' || c == ']' || node.Kind == Object && (c == '{' || c == '['):
			r.skipStray()
		default:
			if n := len(node.Children); n > 0 && comma < 0 && !node.Children[n-1].Unclosed && node.Children[n-1].Kind > Bare {
				r.localFault(Span{last - 1, last}, "a comma is missing after this entry", "Add the comma.", Edit{Span{last, last}, ","})
			}
			child := r.child(node, depth+1)
			node.Children = append(node.Children, child)
			comma, last = -1, child.End
		}
	}
	r.unclosed(node, closer)
}

func (r *recovery) unclosed(node *Node, closer byte) {
	node.Unclosed = true
	r.fault(Span{node.Start, node.Start + 1}, "this bracket is never closed", "Add the `"+string(closer)+"`.")
}

// startsMember reports whether a key and its colon come next.
func (r *recovery) startsMember() bool {
	rest, quoted := strings.CutPrefix(r.text[r.at:], `"`)
	if !quoted {
		return false
	}
	key, after, closed := strings.Cut(rest, `"`)
	return closed && strings.HasPrefix(strings.TrimLeft(after, " "), ":") && !strings.ContainsAny(key, "\\\n")
}

func (r *recovery) child(parent *Node, depth int) *Node {
	if parent.Kind == Array {
		return r.value(parent, depth)
	}
	key := r.newNode(parent)
	if r.text[r.at] == '"' {
		r.quoted(key)
	} else {
		r.bare(key, ",:]}\"\r\n")
	}
	key.End = r.at
	missing := &Node{Span: Span{r.at, r.at}, Key: key, Parent: parent}
	if !r.skipSpace() || r.text[r.at] != ':' {
		r.fault(key.Span, "this key has no `:` after it", "Add a colon and a value.")
		return missing
	}
	r.at++
	missing.Span = Span{r.at, len(r.text) - len(strings.TrimLeft(r.text[r.at:], " \t"))}
	if r.skipSpace() && !r.startsMember() {
		if value := r.value(parent, depth); value != nil {
			value.Key = key
			return value
		}
	}
	r.fault(key.Span, "this key has no value", "Add one, or remove the key.")
	return missing
}
