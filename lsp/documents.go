package lsp

import (
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"permlens/analysis"
	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
)

// maxFindings is how many findings of one file an editor is sent.
const maxFindings = 300

// document is an open file, or the text of another that a result points into.
type document struct {
	key     uri.URI // as the protocol package spells it
	uri     uri.URI // as the editor spelt it
	path    string  // empty unless it is a file
	version int32
	text    string
	unit    jsondoc.Unit
	lines   *jsondoc.Lines // nil until needed
	hidden  int            // the length of a byte order mark that the editor will not show

	diagnosed *analysis.View // what findings were found in
	findings  []checks.Finding
}

func (d *document) index() *jsondoc.Lines {
	if d.lines == nil {
		d.lines = jsondoc.NewLines(d.text[d.hidden:])
	}
	return d.lines
}

func (d *document) offset(position protocol.Position) int {
	return d.index().Offset(int(position.Line), int(position.Character), d.unit)
}

func (d *document) span(r protocol.Range) jsondoc.Span {
	start, end := d.offset(r.Start), d.offset(r.End)
	return jsondoc.Span{Start: min(start, end), End: max(start, end)}
}

func (d *document) position(offset int) protocol.Position {
	line, column := d.index().Position(max(offset-d.hidden, 0), d.unit)
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

func (d *document) rangeOf(span jsondoc.Span) protocol.Range {
	return protocol.Range{Start: d.position(span.Start), End: d.position(span.End)}
}

func (d *document) edit(edit jsondoc.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: d.rangeOf(edit.Span), NewText: edit.Text}
}

func (s *server) pathOf(address uri.URI) string {
	if s.Host.OS != "windows" {
		return s.Host.Absolute(address.Path())
	}
	if server := address.Authority(); server != "" {
		return s.Host.Absolute("//" + server + address.Path())
	}
	return s.Host.Absolute(strings.TrimPrefix(address.Path(), "/"))
}

// documentAt returns the open document at a path, or a stand-in with that text.
func (s *server) documentAt(path, text string) *document {
	for _, d := range s.documents {
		if d.path == path && d.text == text {
			return d
		}
	}
	platform := uri.PlatformPOSIX
	if s.Host.OS == "windows" {
		platform = uri.PlatformWindows
	}
	return &document{uri: uri.FileFor(platform, s.Host.Native(path)), text: text, unit: s.client.unit,
		hidden: len(text) - len(strings.TrimPrefix(text, jsondoc.BOM))}
}

// view returns nil for a document that is not open, or not Claude Code's.
func (s *server) view(address uri.URI) (*document, *analysis.View) {
	d := s.documents[address]
	if d == nil {
		return nil, nil
	}
	return d, s.viewOf(d)
}

func (s *server) viewOf(d *document) *analysis.View {
	target, ok := s.workspace.Locate(d.path)
	if !ok {
		return nil
	}
	view := analysis.Open(s.workspace, target)
	view.Limit, view.SkipWitnesses, view.Reported = maxFindings, true, func(string) bool { return false }
	return view
}
