package analysis

import (
	"strings"
	"unicode/utf8"

	"permlens/analysis/prose"
)

// page writes a hover, as Markdown or as plain text.
type page struct {
	markdown bool
	blocks   []string
}

func (p *page) String() string { return strings.Join(p.blocks, "\n\n") }

func (p *page) paragraph(sentences ...string) {
	var kept []string
	for _, sentence := range sentences {
		if sentence != "" {
			kept = append(kept, sentence)
		}
	}
	if kept != nil {
		p.blocks = append(p.blocks, strings.Join(kept, " "))
	}
}

func (p *page) strong(text string) string {
	if p.markdown {
		return "**" + text + "**"
	}
	return text
}

// quoted writes a user's own prose.
func (p *page) quoted(text string) string {
	if p.markdown {
		return prose.Markdown(text)
	}
	return prose.Safe(text)
}

func (p *page) list(items []string) {
	if len(items) > 0 {
		p.blocks = append(p.blocks, "- "+strings.Join(items, "\n- "))
	}
}

// table pads its columns, as some editors show Markdown tables as they are written. The first row is the header.
func (p *page) table(rows [][]string) {
	if len(rows) < 2 {
		return
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			if p.markdown {
				row[i] = strings.ReplaceAll(cell, "|", `\|`)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	lines := make([]string, 0, len(rows)+1)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell))
		}
		if !p.markdown {
			lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
			continue
		}
		if lines = append(lines, "| "+strings.Join(row, " | ")+" |"); len(lines) == 1 {
			rule := "|"
			for _, width := range widths {
				rule += ":" + strings.Repeat("-", width+1) + "|"
			}
			lines = append(lines, rule)
		}
	}
	p.blocks = append(p.blocks, strings.Join(lines, "\n"))
}
