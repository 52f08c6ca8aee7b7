package report

import (
	"fmt"
	"io"
	"strings"

	"permlens/analysis"
	"permlens/analysis/prose"
)

// maxRuleColumn keeps one long rule from pushing every file name far to the right.
const maxRuleColumn = 50

// Rules lists the merged policy.
func (n *Narrator) Rules(listed []analysis.Listed, notes []string) string {
	var text strings.Builder
	column := 0
	for _, entry := range listed {
		column = max(column, min(cells(prose.Safe(entry.Text)), maxRuleColumn))
	}
	for i, entry := range listed {
		if i == 0 || listed[i-1].List != entry.List {
			fmt.Fprintln(&text, paint(n.Colour, decisionStyles[entry.List.Decision()], entry.List.String()))
		}
		rule := n.rule(entry.Entry, entry.NotInForce)
		shown := prose.Visible(rule.Rule)
		fmt.Fprintf(&text, "  %s%s  %-7s  %s:%d\n", shown, strings.Repeat(" ", max(column-cells(shown), 0)), rule.Scope, prose.Visible(rule.File), rule.Line)
		if rule.NotInForce != "" {
			fmt.Fprintf(&text, "    %s %s\n", paint(n.Colour, yellow, "not in force:"), rule.NotInForce)
		}
	}
	if len(listed) == 0 {
		text.WriteString("No rules are in force here.\n")
	}
	for _, note := range notes {
		text.WriteString(note + "\n")
	}
	return text.String()
}

// RulesJSON writes {"rules": [...]}.
func (n *Narrator) RulesJSON(out io.Writer, listed []analysis.Listed) error {
	rules := make([]*jsonRule, len(listed))
	for i, entry := range listed {
		rules[i] = n.rule(entry.Entry, entry.NotInForce)
	}
	return writeJSON(out, object{"rules": rules})
}
