package jsondoc

import (
	"slices"
	"sort"
)

// Kind is the kind of a value.
type Kind uint8

// The kinds. Missing and Bare occur only in broken text.
const (
	Missing Kind = iota // a key without a value
	Bare                // text without quotes
	Null
	Boolean
	Number
	String
	Array
	Object
)

// Node is a value, or the key of one. Its methods accept a nil node.
type Node struct {
	Span
	Text     string // a string's decoded value; the source of any other scalar
	Key      *Node  // set on the members of an object
	Parent   *Node
	Children []*Node
	Kind     Kind
	Unclosed bool // its closing quote or bracket is missing
}

func (n *Node) setLiteral(source string) {
	n.Text = source
	switch source[0] {
	case '"':
		n.Kind, n.Text = String, decode(source[1:len(source)-1])
	case 'n':
		n.Kind = Null
	case 't', 'f':
		n.Kind = Boolean
	default:
		n.Kind = Number
	}
}

func (n *Node) addChildren(count int) []*Node {
	block := make([]Node, count)
	n.Children = make([]*Node, count)
	for i := range block {
		block[i].Parent = n
		n.Children[i] = &block[i]
	}
	return n.Children
}

// Is reports whether the node exists and is of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsTrue reports whether the node is the value true.
func (n *Node) IsTrue() bool { return n.Is(Boolean) && n.Text == "true" }

// Str returns a string's value, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// Name returns the key of a member, and "" for anything else.
func (n *Node) Name() string {
	if n == nil || n.Key == nil {
		return ""
	}
	return n.Key.Text
}

// Get follows keys downwards. Of duplicate keys the last counts, as in Claude Code.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		members := n.Members()
		n = nil
		for _, member := range slices.Backward(members) {
			if member.Key.Text == key {
				n = member
				break
			}
		}
	}
	return n
}

// Members returns an object's values, and nil for anything else.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	return n.Children
}

// EffectiveMembers is Members without those that lose to a later duplicate.
func (n *Node) EffectiveMembers() []*Node {
	members := n.Members()
	last := make(map[string]*Node, len(members))
	for _, member := range members {
		last[member.Key.Text] = member
	}
	if len(last) == len(members) {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), func(member *Node) bool { return last[member.Key.Text] != member })
}

// Elements returns an array's values, and nil for anything else.
func (n *Node) Elements() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Children
}

// Path returns the keys that lead to the node, with "" for each step into an array.
func (n *Node) Path() []string {
	var path []string
	for ; n != nil && n.Parent != nil; n = n.Parent {
		path = append(path, n.Name())
	}
	slices.Reverse(path)
	return path
}

// Whole is the node's span together with its key.
func (n *Node) Whole() Span {
	if n.Key == nil {
		return n.Span
	}
	return Span{n.Key.Start, n.End}
}

// Label is where to report something about the node: a container's key or bracket, else the value.
func (n *Node) Label() Span {
	switch {
	case n.Kind != Array && n.Kind != Object && n.Kind != Missing:
		return n.Span
	case n.Key != nil:
		return n.Key.Span
	}
	return Span{n.Start, min(n.Start+1, n.End)}
}

// At returns the innermost value that touches offset, and whether the offset is on that value's key.
func (n *Node) At(offset int) (node *Node, onKey bool) {
	if n == nil || !n.Touches(offset) {
		return nil, false
	}
	for {
		i := sort.Search(len(n.Children), func(i int) bool { return n.Children[i].Whole().Start > offset }) - 1
		if i < 0 || n.Children[i].End < offset {
			return n, false
		}
		n = n.Children[i]
		if n.Key != nil && n.Key.Touches(offset) {
			return n, true
		}
	}
}
