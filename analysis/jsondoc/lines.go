package jsondoc

import (
	"sort"
	"strings"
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
	marks  []int // the width of the text before every markGap-th byte; nil until a long line needs it
}

// markGap bounds the walk for one position, however long its line. Lines of up to four gaps are walked whole, so that most files need no marks.
const markGap = 256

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

// width counts each character at its first byte, so a text may be cut anywhere.
func (u Unit) width(text string) (width int) {
	if u == Bytes {
		return len(text)
	}
	for _, c := range []byte(text) {
		switch {
		case c >= 0xf0 && u == UTF16:
			width += 2
		case utf8.RuneStart(c):
			width++
		}
	}
	return width
}

// Position returns the line and column of an offset.
func (l *Lines) Position(offset int, unit Unit) (line, column int) {
	line = sort.SearchInts(l.starts, min(offset, len(l.text))+1) - 1
	start, end := l.starts[line], min(offset, l.Line(line).End)
	if end-start <= 4*markGap {
		return line, unit.width(l.text[start:end])
	}
	return line, l.widthBefore(end, unit) - l.widthBefore(start, unit)
}

func (l *Lines) widthBefore(offset int, unit Unit) int {
	if l.marks == nil {
		l.marks = []int{0}
		for at := markGap; at <= len(l.text); at += markGap {
			l.marks = append(l.marks, l.marks[len(l.marks)-1]+unit.width(l.text[at-markGap:at]))
		}
	}
	return l.marks[offset/markGap] + unit.width(l.text[offset-offset%markGap:offset])
}

// Offset is the inverse of Position. A position past the end of its line, or of the text, means that end.
func (l *Lines) Offset(line, column int, unit Unit) int {
	if line >= len(l.starts) {
		return len(l.text)
	}
	span := l.Line(line)
	at := span.Start
	for at < span.End {
		_, size := utf8.DecodeRuneInString(l.text[at:])
		if column -= unit.width(l.text[at : at+size]); column < 0 {
			break
		}
		at += size
	}
	return at
}
