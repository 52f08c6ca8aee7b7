package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/prose"
	"permlens/analysis/secret"
)

// ANSI styles.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
)

var severityStyles = [...]string{checks.Error: red, checks.Warning: yellow, checks.Info: blue, checks.Hint: faint}

func paint(colour bool, style, text string) string {
	if !colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Text writes each finding with its line, and the fault underlined.
func (r *Report) Text(out io.Writer) error {
	w := bufio.NewWriter(out)
	var counts [checks.Hint + 1]int
	for _, file := range r.Files {
		excerpts := excerpter{lines: r.linesOf(file.Doc), text: file.Doc.Text, line: -1}
		for _, f := range file.Findings {
			counts[f.Severity]++
			at, style := r.locate(file.Doc, f.Span), severityStyles[f.Severity]
			fmt.Fprintf(w, "%s %s %s %s\n", paint(r.Colour, bold, fmt.Sprintf("%s:%d:%d:", prose.Visible(r.Name(file.Path)), at.Line, at.Column)),
				paint(r.Colour, style, f.Severity.String()+":"), f.Message, paint(r.Colour, faint, "["+f.Check.ID+"]"))
			if before, fault, after := excerpts.around(at.Line-1, f.Span); f.End > 0 {
				fmt.Fprintf(w, "%5d | %s\n      | %s%s\n", at.Line, before+fault+after,
					strings.Repeat(" ", cells(before)), paint(r.Colour, style, strings.Repeat("^", max(cells(fault), 1))))
			}
			if f.Witness != nil {
				fmt.Fprintf(w, "      = witness: %s -> %s\n", prose.Safe(file.Show(f.Witness.Call)), f.Witness.Decision)
			}
			for _, related := range f.Related {
				fmt.Fprintf(w, "      = %s: %s:%d\n", strings.ToLower(related.Message), prose.Visible(r.Name(related.Path)), r.locate(related.Doc, related.Span).Line)
			}
			fmt.Fprintln(w)
		}
	}
	var tally []string
	for severity, noun := range [...]string{checks.Error: "error", checks.Warning: "warning", checks.Info: "note", checks.Hint: "hint"} {
		if counts[severity] > 0 {
			tally = append(tally, prose.Count(counts[severity], noun))
		}
	}
	if tally != nil {
		fmt.Fprintf(w, "%s in %s.\n", prose.List(tally, "and"), prose.Count(len(r.Files), "file"))
	}
	return w.Flush()
}

// excerpter cuts the lines of one file down to what is around a fault.
type excerpter struct {
	lines   *jsondoc.Lines
	text    string
	line    int
	secrets []secret.Span // of that line, so that a cut cannot split one from its name
}

// How many bytes of a line are shown.
const (
	maxAround = 40
	maxFault  = 100
)

var blanks = strings.NewReplacer("\t", "    ", jsondoc.BOM, "")

func (e *excerpter) around(line int, span jsondoc.Span) (before, fault, after string) {
	whole := e.lines.Line(line)
	text := e.text[whole.Start:whole.End]
	if line != e.line {
		e.line, e.secrets = line, secret.Find(text)
	}
	start := min(span.Start, whole.End) - whole.Start
	end := min(span.End-whole.Start, len(text), start+maxFault)
	piece := func(from, to int) string {
		cut := []byte(text[from:to])
		for _, hidden := range e.secrets {
			for i := max(hidden.Start, from); i < min(hidden.End, to); i++ {
				cut[i-from] = '*'
			}
		}
		return prose.Visible(blanks.Replace(strings.ToValidUTF8(string(cut), "")))
	}
	from, to := max(start-maxAround, 0), min(end+maxAround, len(text))
	before, fault, after = piece(from, start), piece(start, end), piece(end, to)
	if from > 0 {
		before = "…" + before
	}
	if to < len(text) {
		after += "…"
	}
	return before, fault, after
}

// cells is the width of a text in a terminal.
func cells(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		case r < 0x300 || !unicode.In(r, unicode.Mn, unicode.Cf):
			total++
		}
	}
	return total
}
