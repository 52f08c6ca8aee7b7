package jsondoc

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unit is what columns count.
type Unit uint8

// The units.
const (
	UTF16 Unit = iota
	Bytes
	Runes
)

// Lines converts between offsets and positions, which count from 0. A line ends at \n, \r\n or \r.
type Lines struct {
	text   string
	starts []int
	last   struct{ offset, column int } // of the latest answer, so that a walk along one long line stays linear
}

// NewLines indexes a text. One Lines serves one unit.
func NewLines(text string) *Lines {
	l := &Lines{text: text, starts: make([]int, 1, strings.Count(text, "\n")+1)}
	bareReturns := strings.Count(text, "\r") != strings.Count(text, "\r\n")
	for at := 0; ; {
		n := strings.IndexByte(text[at:], '\n')
		if bareReturns {
			if n = strings.IndexAny(text[at:], "\r\n"); n >= 0 && strings.HasPrefix(text[at+n:], "\r\n") {
				n++
			}
		}
		if n < 0 {
			return l
		}
		at += n + 1
		l.starts = append(l.starts, at)
	}
}

// Line returns the span of a line, without its line end.
func (l *Lines) Line(line int) Span {
	span := Span{l.starts[line], len(l.text)}
	if line+1 < len(l.starts) {
		span.End = span.Start + len(strings.TrimRight(l.text[span.Start:l.starts[line+1]], "\r\n"))
	}
	return span
}

func (u Unit) width(r rune, size int) int {
	switch u {
	case Bytes:
		return size
	case UTF16:
		return utf16.RuneLen(r)
	}
	return 1
}

// Position returns the line and column of an offset.
func (l *Lines) Position(offset int, unit Unit) (line, column int) {
	offset = min(offset, len(l.text))
	line = sort.SearchInts(l.starts, offset+1) - 1
	at := l.starts[line]
	if at <= l.last.offset && l.last.offset <= offset {
		at, column = l.last.offset, l.last.column
	}
	for end := min(offset, l.Line(line).End); at < end; {
		r, size := utf8.DecodeRuneInString(l.text[at:])
		at, column = at+size, column+unit.width(r, size)
	}
	l.last.offset, l.last.column = at, column
	return line, column
}

// Offset is the inverse of Position. A position past the end of its line, or of the text, means that end.
func (l *Lines) Offset(line, column int, unit Unit) int {
	if line >= len(l.starts) {
		return len(l.text)
	}
	span := l.Line(line)
	at := span.Start
	for at < span.End {
		r, size := utf8.DecodeRuneInString(l.text[at:])
		if column -= unit.width(r, size); column < 0 {
			break
		}
		at += size
	}
	return at
}
