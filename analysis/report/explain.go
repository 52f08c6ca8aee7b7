package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"permlens/analysis"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/secret"
)

// Narrator writes explanations and rule lists for one policy.
type Narrator struct {
	Policy *permission.Policy
	Colour bool
	lines  map[*permission.Source]*jsondoc.Lines
}

type jsonRule struct {
	Rule       string `json:"rule"`
	List       string `json:"list"`
	Scope      string `json:"scope"`
	File       string `json:"file"`
	Line       int    `json:"line"`
	NotInForce string `json:"notInForce,omitempty"`
}

func (n *Narrator) rule(entry *permission.Entry, notInForce string) *jsonRule {
	if entry == nil {
		return nil
	}
	if n.lines[entry.Source] == nil {
		if n.lines == nil {
			n.lines = map[*permission.Source]*jsondoc.Lines{}
		}
		n.lines[entry.Source] = jsondoc.NewLines(entry.Source.Doc.Text)
	}
	line, _ := n.lines[entry.Source].Position(entry.Node.Start, jsondoc.Bytes)
	return &jsonRule{secret.Mask(entry.Text), entry.List.String(), entry.Source.Scope.String(), n.Policy.Short(entry.Source.Path), line + 1, notInForce}
}

func (r *jsonRule) String() string {
	return fmt.Sprintf("%s in %s, %s:%d", prose.Visible(r.Rule), r.List, prose.Visible(r.File), r.Line)
}

type jsonStep struct {
	Text     string              `json:"text,omitempty"`
	Decision permission.Decision `json:"decision"`
	By       *jsonRule           `json:"by,omitzero"`
	Reason   string              `json:"reason,omitempty"`
	Lost     []*jsonRule         `json:"lost,omitempty"`
}

type jsonExplanation struct {
	jsonStep
	Mode       string     `json:"mode"`
	ModeEffect string     `json:"modeEffect,omitempty"`
	Measured   bool       `json:"measured"`
	Parts      []jsonStep `json:"parts,omitempty"`
	AllowWith  []string   `json:"allowWith,omitempty"`
	Notes      []string   `json:"notes,omitempty"`
}

// step leaves out the lost rules that were told already.
func (n *Narrator) step(step permission.Step, session permission.Session, told map[*permission.Entry]bool) jsonStep {
	out := jsonStep{Text: secret.Mask(step.Text), Decision: step.Decision, By: n.rule(step.By, ""), Reason: step.Reason}
	told[step.By] = true
	for _, entry := range step.Matched {
		if !told[entry] {
			told[entry], out.Lost = true, append(out.Lost, n.rule(entry, n.Policy.SetAside(entry, session)))
		}
	}
	return out
}

func (n *Narrator) explanation(e *analysis.Explanation) jsonExplanation {
	out := jsonExplanation{Mode: string(e.Mode), ModeEffect: e.ModeEffect, Measured: !e.Unmeasured, Notes: e.Notes}
	told := map[*permission.Entry]bool{e.By: true}
	for _, part := range e.Parts {
		out.Parts = append(out.Parts, n.step(part, e.Session, told))
	}
	out.jsonStep = n.step(e.Step, e.Session, told)
	out.Text = ""
	for _, rule := range e.Allow {
		out.AllowWith = append(out.AllowWith, secret.Mask(rule))
	}
	return out
}

// ExplainJSON writes an explanation on one line.
func (n *Narrator) ExplainJSON(out io.Writer, e *analysis.Explanation) error {
	return writeJSON(out, n.explanation(e))
}

var decisionStyles = map[permission.Decision]string{permission.Allow: green, permission.Ask: yellow, permission.Deny: red}

// Explain tells the story of a call.
func (n *Narrator) Explain(e *analysis.Explanation) string {
	var text strings.Builder
	story := n.explanation(e)
	tell := func(indent, subject string, step jsonStep) {
		fmt.Fprintf(&text, "%s%s %s\n", indent, paint(n.Colour, cmp.Or(decisionStyles[step.Decision], blue), string(step.Decision)+":"), subject)
		if step.By != nil {
			fmt.Fprintf(&text, "%s  by %s\n", indent, step.By)
		} else {
			fmt.Fprintf(&text, "%s  because %s\n", indent, step.Reason)
		}
		for _, lost := range step.Lost {
			fmt.Fprintf(&text, "%s  %s\n", indent, paint(n.Colour, faint, "over "+lost.String()+parenthesized(lost.NotInForce)))
		}
	}
	call := n.Policy.Show(e.Call)
	showParts := len(story.Parts) > 1 || len(story.Parts) == 1 && story.Parts[0].Text != secret.Mask(strings.TrimSpace(e.Call.Subject))
	if len(story.Parts) == 1 && !showParts {
		story.Lost = append(story.Parts[0].Lost, story.Lost...)
	}
	tell("", prose.Safe(call), story.jsonStep)
	if story.ModeEffect != "" {
		fmt.Fprintf(&text, "  and %s\n", story.ModeEffect)
	}
	if showParts {
		text.WriteString("\nParts, as rules see them:\n")
		for _, part := range story.Parts {
			tell("  ", cmp.Or(prose.Visible(part.Text), "(a redirect)"), part)
		}
	}
	if len(story.AllowWith) > 0 {
		text.WriteString("\nTo let it run, allow:\n")
		for _, rule := range story.AllowWith {
			fmt.Fprintf(&text, "  %s\n", prose.Visible(rule))
		}
	}
	if e.Session.Untrusted {
		story.Mode += ", in an untrusted folder"
	}
	fmt.Fprintf(&text, "\nMode: %s.\n", story.Mode)
	for _, note := range story.Notes {
		text.WriteString(note + "\n")
	}
	return text.String()
}

func parenthesized(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}
