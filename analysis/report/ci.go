package report

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/prose"
)

var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes workflow commands, which GitHub Actions shows on the lines of a pull request.
func (r *Report) GitHub(out io.Writer) error {
	w := bufio.NewWriter(out)
	for _, file := range r.Files {
		for _, f := range file.Findings {
			at := r.locate(file.Doc, f.Span)
			level := [...]string{checks.Error: "error", checks.Warning: "warning", checks.Info: "notice", checks.Hint: "notice"}[f.Severity]
			columns := ""
			if at.Line == at.EndLine { // GitHub rejects columns on several lines
				columns = fmt.Sprintf("col=%d,endColumn=%d,", at.Column, at.EndColumn)
			}
			fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d,%stitle=%s::%s\n", level,
				annotationProperty.Replace(prose.Visible(filepath.ToSlash(r.Name(file.Path)))), at.Line, at.EndLine, columns, f.Check.ID, annotationText.Replace(f.Message))
		}
	}
	return w.Flush()
}

type object = map[string]any

// sarifText keeps a user's brackets and braces from being read as a link or a placeholder.
var sarifText = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// SARIF writes SARIF 2.1.0, for code scanning.
func (r *Report) SARIF(out io.Writer) error {
	rules := make([]object, len(checks.All))
	for i, check := range checks.All {
		rules[i] = object{"id": check.ID, "shortDescription": object{"text": check.Summary},
			"help": object{"text": check.Summary + ". `permlens checks " + check.ID + "` prints its page."}}
	}
	results := []object{}
	for _, file := range r.Files {
		for _, f := range file.Findings {
			result := object{
				"ruleId": f.Check.ID, "ruleIndex": slices.Index(checks.All, f.Check), "message": object{"text": sarifText.Replace(f.Message)},
				"level":     [...]string{checks.Error: "error", checks.Warning: "warning", checks.Info: "note", checks.Hint: "note"}[f.Severity],
				"locations": []object{r.sarifLocation(file.Path, file.Doc, f.Span)},
			}
			var others []object
			for id, related := range f.Related {
				location := r.sarifLocation(related.Path, related.Doc, related.Span)
				location["id"], location["message"] = id, object{"text": related.Message}
				others = append(others, location)
			}
			if others != nil {
				result["relatedLocations"] = others
			}
			if f.Witness != nil {
				result["properties"] = object{"witness": witnessOf(&f)}
			}
			results = append(results, result)
		}
	}
	return writeJSON(out, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "permlens", "version": r.Version, "rules": rules}},
			"columnKind": "unicodeCodePoints", "results": results,
		}},
	}, jsontext.WithIndent("  "))
}

func (r *Report) sarifLocation(path string, doc *jsondoc.Document, span jsondoc.Span) object {
	address := url.URL{Path: filepath.ToSlash(r.Name(path))}
	if filepath.IsAbs(r.Name(path)) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	at := r.locate(doc, span)
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": address.String()},
		"region":           object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}}
}
