// Package jsondoc reads JSON into a tree with byte offsets, however half typed it is,
// and edits it without disturbing the user's layout.
package jsondoc

import (
	"strings"

	"github.com/tailscale/hujson"
)

// MaxDepth is how deep arrays and objects may nest.
const MaxDepth = 100

// maxForHujson is several times the largest real file. hujson recurses without a bound and is slow
// on long lists, so a longer text goes straight to recovery, which builds the same tree.
const maxForHujson = 100_000

// BOM is the byte order mark, which may start a document.
const BOM = "\uFEFF"

// Span is a range of bytes.
type Span struct{ Start, End int }

// Touches reports whether offset is inside the span or at either end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Fault is a place where the text is not strict JSON.
type Fault struct {
	Span
	Cause  string // completes "because ..."
	Advice string
	Repair *Edit
	// Local means that the text around the fault was understood, so later faults are real too.
	Local bool
}

// Document is a parsed text.
type Document struct {
	Text    string
	Root    *Node // nil if the text holds no value
	Faults  []Fault
	TooDeep bool // nesting is past MaxDepth, and nothing was parsed
}

// Parse never fails: a text that is not strict JSON yields faults and as much of a tree as it has.
func Parse(text string) *Document {
	doc := &Document{Text: text}
	start := len(text) - len(strings.TrimPrefix(text, BOM))
	if start == len(text) {
		return doc
	}
	if len(text) <= maxForHujson {
		if value, err := hujson.Parse([]byte(text[start:])); err == nil && value.IsStandard() {
			doc.Root = new(Node)
			if doc.adopt(doc.Root, &value, start, 0); doc.TooDeep {
				doc.Root = nil
			}
			return doc
		}
	}
	recoverTree(doc, start)
	return doc
}

func (d *Document) adopt(node *Node, value *hujson.Value, shift, depth int) {
	node.Span = Span{value.StartOffset + shift, value.EndOffset + shift}
	if _, isScalar := value.Value.(hujson.Literal); !isScalar && depth >= MaxDepth {
		d.TooDeep = true
		return
	}
	switch content := value.Value.(type) {
	case hujson.Literal:
		node.setLiteral(d.Text[node.Start:node.End])
	case *hujson.Array:
		node.Kind = Array
		for i, child := range node.addChildren(len(content.Elements)) {
			d.adopt(child, &content.Elements[i], shift, depth+1)
		}
	case *hujson.Object:
		node.Kind = Object
		for i, child := range node.addChildren(len(content.Members)) {
			child.Key = &Node{Parent: node}
			d.adopt(child.Key, &content.Members[i].Name, shift, depth+1)
			d.adopt(child, &content.Members[i].Value, shift, depth+1)
		}
	}
}

// Source returns the text of a span.
func (d *Document) Source(span Span) string { return d.Text[span.Start:span.End] }

// Head is where to report something about the whole document: its first character.
func (d *Document) Head() Span {
	if d.Root == nil || d.Root.Kind != Object && d.Root.Kind != Array {
		return Span{}
	}
	return Span{d.Root.Start, d.Root.Start + 1}
}
