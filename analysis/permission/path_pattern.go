package permission

import (
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"permlens/analysis/glob"
)

// SplitAnchor splits a path specifier into its anchor (//, ~/, /, ./ or none) and the rest.
func SplitAnchor(specifier string) (anchor, rest string) {
	for _, anchor := range [...]string{"//", "~/", "/", "./"} {
		if rest, ok := strings.CutPrefix(specifier, anchor); ok {
			return anchor, rest
		}
	}
	return "", specifier
}

// Folder returns the folder that an anchor stands for.
func (a Anchors) Folder(anchor string) string {
	switch anchor {
	case "//":
		return "/"
	case "~/":
		return a.Home
	case "/":
		return a.Source
	}
	return a.Start
}

// LiteralPath is the path that a path rule names before its first segment with a wildcard.
func (r *Rule) LiteralPath() string {
	_, pattern := SplitAnchor(r.Specifier)
	if wildcard := strings.IndexAny(pattern, "*?[\\"); wildcard >= 0 {
		pattern = pattern[:strings.LastIndexByte(pattern[:wildcard], '/')+1]
	}
	return path.Join(r.Root, pattern)
}

// MatchesAtAnyDepth reports whether a path rule's first name may stand in any folder under its root.
func (r *Rule) MatchesAtAnyDepth() bool {
	return strings.HasPrefix(string(r.distinctive()), "/"+string(glob.Folders))
}

// MatchesUnderRoot is Matches for a path that is relative to the rule's root.
func (r *Rule) MatchesUnderRoot(name string) bool { return r.distinctive().Match("/" + foldPath(name)) }

// foldPath gives the form in which paths are compared. The root becomes empty, so that a slash can follow.
func foldPath(path string) string { return strings.ToLower(strings.TrimSuffix(path, "/")) }

// compilePath reads a gitignore pattern, with Claude Code's changes to it.
func (r *Rule) compilePath(family Family, anchors Anchors) (Family, glob.Glob) {
	anchor, pattern := SplitAnchor(r.Specifier)
	r.Root, r.Relative = anchors.Folder(anchor), anchor == "" || anchor == "./"
	if r.Relative {
		if pattern, r.Negated = strings.CutPrefix(pattern, "!"); strings.HasPrefix(pattern, "#") {
			return Inert, ""
		}
	}
	if pattern = strings.ToLower(pattern); !strings.HasSuffix(pattern, `\ `) {
		pattern = strings.TrimRight(pattern, " ")
	}
	pattern, withContents := strings.CutSuffix(pattern, "/**")
	pattern, onlyFolders := strings.CutSuffix(pattern, "/")
	anyDepth := r.Relative && !strings.Contains(pattern, "/") && (!withContents || r.List != AllowList) && family != Directories

	compiled := make([]byte, 0, 128)
	compiled = append(append(compiled, foldPath(r.Root)...), '/')
	r.rootLength = uint16(len(compiled) - 1)
	if anyDepth {
		compiled = append(compiled, glob.Folders...)
	}
	compiled, ok := appendSegments(compiled, strings.TrimLeft(pattern, "/"))
	switch {
	case !ok || pattern == "":
		return Inert, ""
	case family == Directories && pattern == "**":
		return family, glob.Literal(foldPath(r.Root)) + glob.Below
	case family == Directories && !withContents, r.Negated:
	case onlyFolders:
		compiled = append(append(compiled, '/'), glob.Any...)
	default:
		compiled = append(compiled, glob.Below...)
	}
	return family, glob.Glob(compiled)
}

func appendSegments(compiled []byte, pattern string) ([]byte, bool) {
	for pattern != "" {
		segment, rest, more := strings.Cut(pattern, "/")
		pattern = strings.TrimLeft(rest, "/")
		if segment == "**" {
			if compiled = append(bytes.TrimSuffix(compiled, []byte(glob.Folders)), glob.Folders...); !more {
				compiled = append(compiled, glob.Segment...)
			}
			continue
		}
		var ok bool
		if compiled, ok = appendName(compiled, segment); !ok {
			return nil, false
		}
		if more {
			compiled = append(compiled, '/')
		}
	}
	return compiled, true
}

func appendName(compiled []byte, name string) ([]byte, bool) {
	for name != "" {
		size := 1
		switch name[0] {
		case '*':
			compiled, size = append(compiled, glob.Segment...), len(name)-len(strings.TrimLeft(name, "*"))
		case '?':
			compiled = append(compiled, glob.One...)
		case '[':
			set, _, closed := strings.Cut(name[1:], "]")
			if !closed || set == "" {
				return nil, false
			}
			compiled, size = append(compiled, glob.Class(set)...), len(set)+2
		case '\\':
			if name = name[1:]; name == "" {
				return nil, false
			}
			_, size = utf8.DecodeRuneInString(name)
			compiled = append(compiled, name[:size]...)
		default:
			for size < len(name) && name[size] != '*' && name[size] != '?' && name[size] != '[' && name[size] != '\\' {
				size++
			}
			compiled = append(compiled, name[:size]...) // valid UTF-8: ToLower has seen to that
		}
		name = name[size:]
	}
	return compiled, true
}

// matchesFolded is Glob.Match with the exceptions of a path rule. As in gitignore, an exception
// cannot free a file whose folder the rule matches.
func (e *Entry) matchesFolded(folded string) bool {
	if !e.Glob.Match(folded) {
		return false
	}
	if len(e.Exceptions) == 0 {
		return true
	}
	itself := glob.Glob(strings.TrimSuffix(string(e.Glob), string(glob.Below)))
	for path := folded; path != ""; path = path[:max(strings.LastIndexByte(path, '/'), 0)] {
		if itself.Match(path) && !e.isExcepted(path) {
			return true
		}
	}
	return false
}

func (e *Entry) isExcepted(folded string) bool {
	for _, exception := range e.Exceptions {
		if exception.Glob.Match(folded) {
			return true
		}
	}
	return false
}
