// Package schema holds what is known about Claude Code, as data: its settings
// keys, tools, modes, hooks and paths, and the commands that people write rules for.
package schema

import "strings"

// Release is the Claude Code release that every fact here was measured against.
const Release = "2.1.358"

// MaxFileSize is the size, in bytes, past which Claude Code ignores a settings file.
const MaxFileSize = 2 << 20

// Words is a set written as one string, with white space between its members.
// It costs nothing at start-up, unlike a map.
type Words string

// Has reports whether word is a member.
func (w Words) Has(word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; from++ {
		at := strings.Index(string(w[from:]), word)
		if at < 0 {
			return false
		}
		from += at
		end := from + len(word)
		if (from == 0 || w[from-1] <= ' ') && (end == len(w) || w[end] <= ' ') {
			return !strings.ContainsAny(word, " \t\n")
		}
	}
}

// HasOneStarting reports whether a member starts with prefix.
func (w Words) HasOneStarting(prefix string) bool {
	for word := range strings.FieldsSeq(string(w)) {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}

// All returns the members in order.
func (w Words) All() []string { return strings.Fields(string(w)) }
