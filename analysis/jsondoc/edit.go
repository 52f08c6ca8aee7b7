package jsondoc

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Edit replaces a span with text.
type Edit struct {
	Span
	Text string
}

// Patch is a change to a document. Remove and Add need strict JSON, and leave strict JSON.
type Patch struct {
	Edits  []Edit
	Remove []*Node
	Add    []Addition
}

// Addition puts a value at the end of the container that Path leads to, and creates what is missing on the way.
type Addition struct {
	Path  []string
	Key   string // empty to add to an array
	Value string // as JSON
}

// Join appends other to the patch.
func (p *Patch) Join(other Patch) {
	p.Edits = append(p.Edits, other.Edits...)
	p.Remove = append(p.Remove, other.Remove...)
	p.Add = append(p.Add, other.Add...)
}

// Replace is the patch that puts JSON in a node's place.
func Replace(node *Node, value string) Patch { return Patch{Edits: []Edit{{node.Span, value}}} }

// Remove is the patch that takes a node, with its key and comma, out of its container.
func Remove(node *Node) Patch { return Patch{Remove: []*Node{node}} }

// ReplaceWithStrings is the patch that puts several strings in the place of an array's element.
// What the first shares with the element keeps its escapes.
func (d *Document) ReplaceWithStrings(node *Node, values ...string) Patch {
	change := Difference(node.Text, values[0])
	changed := d.Within(node, change.Start, change.End)
	return Replace(node, d.Text[node.Start:changed.Start]+Escape(change.Text)+d.Text[changed.End:node.End]+d.After(node, values[1:]...).Text)
}

// After is the edit that adds strings after an array's element.
func (d *Document) After(node *Node, values ...string) Edit {
	edit := Edit{Span: Span{node.End, node.End}}
	for _, value := range values {
		edit.Text += "," + d.gapBefore(node) + Quote(value)
	}
	return edit
}

// Apply returns the text with the patch made. Of edits that overlap, the earlier in the text is made.
func (d *Document) Apply(patch Patch) string {
	text := applyEdits(d.Text, append(removals(patch.Remove), patch.Edits...))
	for additions := patch.Add; len(additions) > 0; {
		var together, later []Addition
		for _, addition := range additions {
			if slices.Equal(addition.Path, additions[0].Path) {
				together = append(together, addition)
			} else {
				later = append(later, addition)
			}
		}
		text, additions = Parse(text).add(together), later
	}
	return text
}

func applyEdits(text string, edits []Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, edit := range edits {
		if edit.Start >= done {
			out.WriteString(text[done:edit.Start])
			out.WriteString(edit.Text)
			done = edit.End
		}
	}
	out.WriteString(text[done:])
	return out.String()
}

// removals deletes each run of neighbours at once, so that exactly one comma goes with each.
func removals(nodes []*Node) []Edit {
	removed, parents := map[*Node]bool{}, map[*Node]bool{}
	for _, node := range nodes {
		removed[node], parents[node.Parent] = true, true
	}
	var edits []Edit
	for parent := range parents {
		children := parent.Children
		for first := 0; first < len(children); first++ {
			next := first
			for next < len(children) && removed[children[next]] {
				next++
			}
			switch {
			case next == first:
			case next < len(children):
				edits = append(edits, Edit{Span: Span{children[first].Whole().Start, children[next].Whole().Start}})
			case first > 0:
				edits = append(edits, Edit{Span: Span{children[first-1].End, children[next-1].End}})
			default:
				edits = append(edits, Edit{Span: Span{parent.Start + 1, parent.End - 1}})
			}
			first = next
		}
	}
	return edits
}

// withBlankLine widens a span to its whole line if nothing else is on it, else over the spaces before it.
func withBlankLine(text string, span Span) Span {
	before := strings.TrimRight(text[:span.Start], " \t")
	after := strings.TrimLeft(text[span.End:], " \t")
	if before == "" || before == BOM || strings.HasSuffix(before, "\n") {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(after, "\r"), "\n"); ok {
			after = rest
		}
		if len(after) < len(strings.TrimLeft(text[span.End:], " \t")) || after == "" {
			return Span{len(before), len(text) - len(after)}
		}
		return Span{span.Start, len(text) - len(after)}
	}
	return Span{len(before), span.End}
}

// Difference returns one edit that turns before into after. It splits neither a character nor a CRLF.
func Difference(before, after string) Edit {
	splits := func(text string, at int) bool {
		return at > 0 && at < len(text) && (!utf8.RuneStart(text[at]) || text[at-1:at+1] == "\r\n")
	}
	const block = 128 // equal text is passed a block at a time
	head, shorter := 0, min(len(before), len(after))
	for head+block <= shorter && before[head:][:block] == after[head:][:block] {
		head += block
	}
	for head < shorter && before[head] == after[head] {
		head++
	}
	for splits(before, head) || splits(after, head) {
		head--
	}
	tail := 0
	for tail+block <= shorter-head && before[len(before)-tail-block:][:block] == after[len(after)-tail-block:][:block] {
		tail += block
	}
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for tail > 0 && (splits(before, len(before)-tail) || splits(after, len(after)-tail)) {
		tail--
	}
	return Edit{Span{head, len(before) - tail}, after[head : len(after)-tail]}
}
