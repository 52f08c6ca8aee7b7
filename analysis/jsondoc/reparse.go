package jsondoc

import (
	"strings"

	"github.com/tailscale/hujson"
)

// Reparse is Parse for a later text of the document. Most keystrokes fall inside one string
// and leave it valid; then only that string is read, and the rest of the tree is moved.
func (d *Document) Reparse(text string) *Document {
	edit := Difference(d.Text, text)
	edited, onKey := d.Root.At(edit.Start)
	if onKey {
		edited = edited.Key
	}
	if len(d.Faults) > 0 || !edited.Is(String) || edit.Start <= edited.Start || edit.End >= edited.End {
		return Parse(text)
	}
	m := mover{edited: edited, growth: len(text) - len(d.Text)}
	// The clone keeps the tree from holding on to a text for each string that was ever edited.
	if m.source = strings.Clone(text[edited.Start : edited.End+m.growth]); !hujson.Literal(m.source).IsValid() {
		return Parse(text)
	}
	doc := &Document{Text: text, Root: new(Node)}
	m.copy(doc.Root, d.Root)
	return doc
}

// mover copies a tree in which one string gets another source.
type mover struct {
	edited *Node
	source string
	growth int
}

func (m *mover) copy(to, from *Node) {
	to.Span, to.Kind, to.Text = Span{m.offset(from.Start), m.offset(from.End)}, from.Kind, from.Text
	if from == m.edited {
		to.setLiteral(m.source)
	}
	if from.Key != nil {
		to.Key = &Node{Parent: to.Parent}
		m.copy(to.Key, from.Key)
	}
	if from.Kind >= Array {
		for i, child := range to.addChildren(len(from.Children)) {
			m.copy(child, from.Children[i])
		}
	}
}

func (m *mover) offset(old int) int {
	if old >= m.edited.End {
		return old + m.growth
	}
	return old
}
