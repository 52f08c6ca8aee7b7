package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"permlens/analysis"
	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
)

const (
	quickFix protocol.CodeActionKind = "quickfix"
	fixAll   protocol.CodeActionKind = "source.fixAll.permlens"
	tidy     protocol.CodeActionKind = "source.tidy.permlens"
)

// maxFixed is for how many findings of a selection fixes are worked out. Fix-all covers the rest.
const maxFixed = 20

func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	d, view := s.view(params.TextDocument.URI)
	if view == nil {
		return actions, nil
	}
	wants := func(kind protocol.CodeActionKind) bool {
		return params.Context.Only == nil || slices.ContainsFunc(params.Context.Only, func(only protocol.CodeActionKind) bool {
			return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
		})
	}
	offer := func(kind protocol.CodeActionKind, action analysis.Action, diagnostics ...protocol.Diagnostic) {
		if edit := s.workspaceEdit(action); edit != nil {
			actions = append(actions, &protocol.CodeAction{Title: action.Title, Kind: &kind, Edit: edit, Diagnostics: diagnostics, IsPreferred: &action.Preferred})
		}
	}
	rewrite := func(title, text string) analysis.Action {
		return analysis.Action{Title: title, Path: d.path, Before: d.text, After: text}
	}
	span, findings := d.span(params.Range), d.diagnose(view)
	fixed, onClutter := 0, false
	for i := 0; i < len(findings) && fixed < maxFixed && wants(quickFix); i++ {
		if finding := &findings[i]; isAt(finding, span) {
			fixed, onClutter = fixed+1, onClutter || slices.Contains(checks.Tidying(), finding.Check)
			for _, action := range view.Fixes(finding) {
				offer(quickFix, action, s.diagnostic(d, finding, map[string]*document{}))
			}
		}
	}
	if wants(quickFix) {
		for _, action := range view.Starters(span.Start) {
			offer(quickFix, action)
		}
	}
	// Editors ask on every move of the cursor; the whole file is rewritten only when somebody wants to see that.
	asked := params.Context.Only != nil || params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic
	if asked && wants(fixAll) {
		offer(fixAll, rewrite("Make all safe permlens fixes", view.Fixed(false)))
	}
	if asked && wants(tidy) {
		offer(tidy, rewrite("Tidy permissions", view.Tidied()))
	} else if onClutter {
		offer(quickFix, rewrite("Tidy permissions", view.Tidied()))
	}
	return actions, nil
}

// isAt counts the whole of a rule, though a finding may mark a single character of it.
func isAt(finding *checks.Finding, selection jsondoc.Span) bool {
	span := finding.Span
	if finding.Entry != nil {
		span = finding.Entry.Node.Span
	}
	return span.Start <= selection.End && selection.Start <= span.End
}

// workspaceEdit returns nil if the action changes nothing, or needs what the editor cannot do.
func (s *server) workspaceEdit(action analysis.Action) *protocol.WorkspaceEdit {
	if action.Before == action.After || action.Creates && !s.client.createsFile {
		return nil
	}
	d := s.documentAt(action.Path, action.Before)
	edit := d.edit(jsondoc.Difference(action.Before, action.After))
	if !s.client.versionsEdits && !action.Creates {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{d.uri: {edit}}}
	}
	var changes []protocol.DocumentChange
	if action.Creates {
		changes = append(changes, &protocol.CreateFile{Kind: "create", URI: d.uri})
	}
	target := protocol.OptionalVersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: d.uri}}
	if d.path != "" {
		target.Version = new(d.version)
	}
	return &protocol.WorkspaceEdit{DocumentChanges: append(changes, &protocol.TextDocumentEdit{TextDocument: target, Edits: []protocol.TextDocumentEditElement{&edit}})}
}
