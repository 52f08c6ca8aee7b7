package jsondoc

import (
	"strings"
)

// Newline returns the document's line end.
func (d *Document) Newline() string {
	if at := strings.IndexByte(d.Text, '\n'); at > 0 && d.Text[at-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Indent returns the white space that starts the line of an offset.
func (d *Document) Indent(offset int) string {
	line := d.Text[strings.LastIndexByte(d.Text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// IndentUnit returns one step of the document's indentation, or "" if it is written on one line.
func (d *Document) IndentUnit() string {
	if d.Root == nil || len(d.Root.Children) == 0 {
		return "  "
	}
	return d.Indent(d.Root.Children[0].Whole().Start)
}

// gapBefore returns the white space that sets a node off from its neighbours.
func (d *Document) gapBefore(node *Node) string {
	start := node.Whole().Start
	gap := d.Text[len(strings.TrimRight(d.Text[:start], " \t\r\n")):start]
	switch {
	case strings.Contains(gap, "\n"):
		return d.Newline() + d.Indent(start)
	case gap == "" && node == node.Parent.Children[0]:
		return " "
	}
	return gap
}

// add makes additions that share one path.
func (d *Document) add(additions []Addition) string {
	if d.Root == nil {
		return Parse(d.Text + "{}" + d.Newline()).add(additions)
	}
	path, container := additions[0].Path, d.Root
	for i, key := range path {
		child := container.Get(key)
		if child == nil {
			empty := "{}"
			if i == len(path)-1 && additions[0].Key == "" {
				empty = "[]"
			}
			if !container.Is(Object) {
				return d.Text
			}
			return Parse(d.add([]Addition{{path[:i], key, empty}})).add(additions)
		}
		container = child
	}
	entries := d.newEntries(container, additions)
	if len(entries) == 0 || len(d.Faults) > 0 {
		return d.Text
	}
	return applyEdits(d.Text, []Edit{d.Append(container, entries...)})
}

// Append is the edit that adds entries, written as JSON, at the end of a container, laid out like the others.
func (d *Document) Append(container *Node, entries ...string) Edit {
	if n := len(container.Children); n > 0 {
		last := container.Children[n-1]
		separator := "," + d.gapBefore(last)
		return Edit{Span{last.End, last.End}, separator + strings.Join(entries, separator)}
	}
	inside := strings.Join(entries, ", ")
	if unit := d.IndentUnit(); unit != "" {
		outer := d.Newline() + d.Indent(container.Start)
		inside = outer + unit + strings.Join(entries, ","+outer+unit) + outer
	}
	return Edit{Span{container.Start + 1, container.End - 1}, inside}
}

// Copy returns the additions that merge a node's content into the place that path leads to.
func (d *Document) Copy(node *Node, path []string) []Addition {
	if len(node.Children) == 0 {
		return []Addition{{path[:len(path)-1], path[len(path)-1], d.Source(node.Span)}}
	}
	var additions []Addition
	for _, child := range node.Children {
		if child.Key == nil {
			additions = append(additions, Addition{Path: path, Value: d.Source(child.Span)})
		} else if node.Get(child.Name()) == child {
			additions = append(additions, d.Copy(child, append(path[:len(path):len(path)], child.Name()))...)
		}
	}
	return additions
}

// newEntries writes out the additions that fit the container and are not in it yet.
func (d *Document) newEntries(container *Node, additions []Addition) []string {
	present := map[string]bool{}
	for _, child := range container.Children {
		if child.Key != nil {
			present[child.Key.Text] = true
		} else {
			present[d.Source(child.Span)] = true
		}
	}
	var entries []string
	for _, addition := range additions {
		identity, entry, kind := addition.Value, addition.Value, Array
		if addition.Key != "" {
			identity, entry, kind = addition.Key, Quote(addition.Key)+": "+addition.Value, Object
		}
		if container.Kind == kind && !present[identity] {
			present[identity] = true
			entries = append(entries, entry)
		}
	}
	return entries
}
