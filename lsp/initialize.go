package lsp

import (
	"context"
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"permlens/analysis/jsondoc"
	"permlens/analysis/workspace"
)

// client is what the editor can do.
type client struct {
	unit                       jsondoc.Unit
	pulls, refreshes           bool
	markdown, snippets         bool
	actionLiterals             bool
	versionsEdits, createsFile bool
	knowsFolders               bool // as a kind of completion
	nestsSymbols               bool

	// From initializationOptions.
	Pages      string `json:"pages"`      // the URL of a folder with the checks' pages
	Continuing string `json:"continuing"` // the editor's command that asks for completion again
}

var encodings = [...]protocol.PositionEncodingKind{jsondoc.UTF16: protocol.PositionEncodingKindUTF16, jsondoc.Bytes: protocol.PositionEncodingKindUTF8}

func isSet(flag *bool) bool { return flag != nil && *flag }

func newClient(params *protocol.InitializeParams) client {
	var c client
	_ = protocol.Unmarshal(params.InitializationOptions, &c) // they are optional
	capabilities := params.Capabilities
	if general := capabilities.General; general != nil && slices.Contains(general.PositionEncodings, protocol.PositionEncodingKindUTF8) {
		c.unit = jsondoc.Bytes
	}
	if w := capabilities.Workspace; w != nil {
		c.refreshes = w.Diagnostics != nil && isSet(w.Diagnostics.RefreshSupport)
		if edit := w.WorkspaceEdit; edit != nil {
			c.createsFile = slices.Contains(edit.ResourceOperations, protocol.ResourceOperationKindCreate)
			c.versionsEdits = isSet(edit.DocumentChanges)
		}
	}
	if d := capabilities.TextDocument; d != nil {
		c.pulls = d.Diagnostic != nil
		c.markdown = d.Hover != nil && len(d.Hover.ContentFormat) > 0 && d.Hover.ContentFormat[0] == protocol.MarkupKindMarkdown
		c.snippets = d.Completion != nil && d.Completion.CompletionItem != nil && isSet(d.Completion.CompletionItem.SnippetSupport)
		c.knowsFolders = d.Completion != nil && d.Completion.CompletionItemKind != nil
		c.actionLiterals = d.CodeAction != nil && d.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
		c.nestsSymbols = d.DocumentSymbol != nil && isSet(d.DocumentSymbol.HierarchicalDocumentSymbolSupport)
	}
	return c
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.client, s.phase = newClient(params), running
	if root := rootOf(params); root.IsFile() {
		s.Host.Folder = s.pathOf(root)
	}
	s.workspace = workspace.New(s.Host)
	s.loading.Go(s.preload)
	if params.ProcessID != nil {
		s.endWith(int(*params.ProcessID))
	}
	s.Log.Info("started", zap.String("version", s.Version), zap.String("client", params.ClientInfo.Name))

	capabilities := protocol.ServerCapabilities{
		PositionEncoding: encodings[s.client.unit],
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true)},
		HoverProvider:          protocol.Boolean(true),
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{`"`, "(", "/", ":", "|", "~"}},
		DefinitionProvider:     protocol.Boolean(true),
		DocumentSymbolProvider: protocol.Boolean(true),
		InlayHintProvider:      protocol.Boolean(true),
		SemanticTokensProvider: &protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes, TokenModifiers: []string{}},
			Full:   protocol.Boolean(true), Range: protocol.Boolean(true)},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{explainCommand, rulesCommand}},
	}
	if s.client.actionLiterals {
		capabilities.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{quickFix, fixAll, tidy}}
	}
	if s.client.pulls {
		capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new("permlens"), InterFileDependencies: true}
	}
	return &protocol.InitializeResult{Capabilities: capabilities, ServerInfo: protocol.ServerInfo{Name: "permlens", Version: protocol.NewOptional(s.Version)}}, nil
}

// preload reads the rules in force in the editor's folder while the editor is still getting ready to open them.
func (s *server) preload() {
	defer func() { s.survive(recover(), "preload") }()
	s.workspace.Project(workspace.Target{Folder: s.Host.Folder})
}

func rootOf(params *protocol.InitializeParams) uri.URI {
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		return folders[0].URI
	}
	if root := params.RootURI; root != nil { //nolint:staticcheck // editors without workspace folders send only this
		return *root
	}
	return ""
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error { return nil }

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	return nil
}

// endWith ends the session when the editor's process does, even if something keeps the pipe open.
// A process that cannot be seen now, as from a container, is not watched.
func (s *server) endWith(pid int) {
	if !isAlive(pid) {
		return
	}
	s.tasks.Go(func() {
		for {
			select {
			case <-s.ended.Done():
				return
			case <-time.After(time.Second):
				if !isAlive(pid) {
					s.end()
				}
			}
		}
	})
}
