// Package report writes findings, explanations and rule lists for terminals and for other programs.
package report

import (
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
)

// File is the findings of one file.
type File struct {
	Path     string
	Doc      *jsondoc.Document
	Findings []checks.Finding
	Show     func(permission.Call) string // how a witness is shown
}

// Report is the outcome of a check.
type Report struct {
	Files   []File
	Version string
	Colour  bool
	Name    func(path string) string // how a path is shown

	lines map[*jsondoc.Document]*jsondoc.Lines
}

// Formats has the writer of each output format.
var Formats = map[string]func(*Report, io.Writer) error{
	"text": (*Report).Text, "json": (*Report).JSON, "sarif": (*Report).SARIF, "github": (*Report).GitHub,
}

// region counts lines and characters from 1. The end is exclusive.
type region struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

func (r *Report) linesOf(doc *jsondoc.Document) *jsondoc.Lines {
	if r.lines[doc] == nil {
		if r.lines == nil {
			r.lines = map[*jsondoc.Document]*jsondoc.Lines{}
		}
		r.lines[doc] = jsondoc.NewLines(doc.Text)
	}
	return r.lines[doc]
}

func (r *Report) locate(doc *jsondoc.Document, span jsondoc.Span) region {
	place := func(offset int) (int, int) {
		line, column := r.linesOf(doc).Position(offset, jsondoc.Runes)
		if line == 0 && column > 0 && strings.HasPrefix(doc.Text, jsondoc.BOM) {
			column--
		}
		return line + 1, column + 1
	}
	var at region
	at.Line, at.Column = place(span.Start)
	at.EndLine, at.EndColumn = place(span.End)
	return at
}

type jsonWitness struct {
	Tool     string              `json:"tool"`
	Input    map[string]any      `json:"input"`
	Decision permission.Decision `json:"decision"`
}

// witnessOf is the JSON form of a finding's witness, or nil.
func witnessOf(finding *checks.Finding) any {
	if w := finding.Witness; w != nil {
		return jsonWitness{w.Call.Tool, w.Call.Input(), w.Decision}
	}
	return nil
}

type jsonRelated struct {
	File string `json:"file"`
	region
	Message string `json:"message"`
}

type jsonFinding struct {
	File string `json:"file"`
	region
	Code     string        `json:"code"`
	Severity string        `json:"severity"`
	Message  string        `json:"message"`
	Witness  any           `json:"witness,omitzero"`
	Related  []jsonRelated `json:"related,omitempty"`
}

// JSON writes {"findings": [...]}.
func (r *Report) JSON(out io.Writer) error {
	findings := []jsonFinding{}
	for _, file := range r.Files {
		for _, f := range file.Findings {
			finding := jsonFinding{r.Name(file.Path), r.locate(file.Doc, f.Span), f.Check.ID, f.Severity.String(), f.Message, witnessOf(&f), nil}
			for _, related := range f.Related {
				finding.Related = append(finding.Related, jsonRelated{r.Name(related.Path), r.locate(related.Doc, related.Span), related.Message})
			}
			findings = append(findings, finding)
		}
	}
	return writeJSON(out, map[string]any{"findings": findings}, jsontext.WithIndent("  "))
}

func writeJSON(out io.Writer, value any, options ...json.Options) error {
	data, err := json.Marshal(value, append(options, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))...)
	if err == nil {
		_, err = out.Write(append(data, '\n'))
	}
	return err
}
