package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"permlens/analysis"
	"permlens/analysis/checks"
	"permlens/docs"
)

// isCurrent reports whether a document's findings came from the same files as a view.
func (d *document) isCurrent(view *analysis.View) bool {
	old := d.diagnosed
	if old == nil || view == nil {
		return old == view
	}
	return old.Target == view.Target && old.Project == view.Project && !view.Target.IsConfig() &&
		old.Config.Doc.Text == view.Config.Doc.Text && old.Config.Exists == view.Config.Exists
}

func (d *document) diagnose(view *analysis.View) []checks.Finding {
	if !d.isCurrent(view) {
		if d.diagnosed, d.findings = view, nil; view != nil {
			d.findings = view.Diagnose()
		}
	}
	return d.findings
}

// announce tells the editor of new findings: in the document that changed, if one did, and in those that it bears on.
func (s *server) announce(changed *document) {
	if changed != nil && !s.client.pulls {
		s.push(changed, s.viewOf(changed))
	}
	for _, d := range s.documents {
		if d == changed {
			continue
		}
		switch view := s.viewOf(d); {
		case d.isCurrent(view):
		case !s.client.pulls:
			s.push(d, view)
		case s.client.refreshes:
			// A call waits for its answer, which the goroutine that handles messages would have to read.
			s.tasks.Go(func() { _, _ = s.conn.Call(s.ended, protocol.MethodWorkspaceDiagnosticRefresh, nil, nil) })
			return
		}
	}
}

func (s *server) push(d *document, view *analysis.View) {
	s.publish(&protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: s.diagnostics(d, view)})
}

func (s *server) publish(params *protocol.PublishDiagnosticsParams) {
	if s.client.pulls {
		return
	}
	if err := s.conn.Notify(s.ended, protocol.MethodTextDocumentPublishDiagnostics, params); err != nil {
		s.Log.Warn("could not publish diagnostics", zap.Error(err))
	}
}

func (s *server) Diagnostic(_ context.Context, params *protocol.DocumentDiagnosticParams) (protocol.DocumentDiagnosticReport, error) {
	items := []protocol.Diagnostic{}
	if d, view := s.view(params.TextDocument.URI); d != nil {
		items = s.diagnostics(d, view)
	}
	return &protocol.RelatedFullDocumentDiagnosticReport{FullDocumentDiagnosticReport: protocol.FullDocumentDiagnosticReport{Kind: "full", Items: items}}, nil
}

func (s *server) diagnostics(d *document, view *analysis.View) []protocol.Diagnostic {
	findings := d.diagnose(view)
	diagnostics, others := make([]protocol.Diagnostic, len(findings)), map[string]*document{}
	for i := range findings {
		diagnostics[i] = s.diagnostic(d, &findings[i], others)
	}
	return diagnostics
}

// diagnostic keeps the documents that related places lie in, so that each is indexed once.
func (s *server) diagnostic(d *document, finding *checks.Finding, others map[string]*document) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: d.rangeOf(finding.Span), Severity: protocol.DiagnosticSeverity(finding.Severity), Source: protocol.NewOptional("permlens"),
		Code: protocol.String(finding.Check.ID), CodeDescription: protocol.CodeDescription{Href: s.pageOf(finding.Check)},
		Message: protocol.String(finding.Message),
	}
	if finding.Severity == checks.Hint && finding.Entry != nil && finding.Check.ID != "unknown-tool" {
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	for _, related := range finding.Related {
		if others[related.Path] == nil {
			others[related.Path] = s.documentAt(related.Path, related.Doc.Text)
		}
		other := others[related.Path]
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: other.uri, Range: other.rangeOf(related.Span)}, Message: related.Message})
	}
	return diagnostic
}

// pageOf links to the check's own page where the editor has a copy, and else to the source that the page cites.
func (s *server) pageOf(check *checks.Check) uri.URI {
	if s.client.Pages != "" {
		return uri.URI(strings.TrimSuffix(s.client.Pages, "/") + "/" + check.ID + ".md")
	}
	return uri.URI(docs.SourceOf(check.ID))
}
