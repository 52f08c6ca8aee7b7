package lsp

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// newDocument decodes the parameters of didOpen itself, as the protocol package respells URIs, and editors must get theirs back.
func (s *server) newDocument(raw []byte) (*document, error) {
	var params struct {
		Document struct {
			URI     string `json:"uri"`
			Version int32  `json:"version"`
			Text    string `json:"text"`
		} `json:"textDocument"`
	}
	if err := json.Unmarshal(raw, &params, jsontext.AllowInvalidUTF8(true)); err != nil {
		return nil, err
	}
	key, err := uri.Parse(params.Document.URI)
	if err != nil {
		return nil, err
	}
	return &document{key: key, uri: uri.URI(params.Document.URI), version: params.Document.Version, text: params.Document.Text, unit: s.client.unit}, nil
}

func (s *server) open(d *document) {
	if s.documents[d.key] = d; d.key.IsFile() {
		d.path = s.pathOf(d.key)
		s.workspace.SetBuffer(d.path, d.text)
	}
	if s.workspace.Outdated() { // what was preloaded has not been watched
		s.workspace.Forget()
	}
	s.announce(d)
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangePartial:
			span := d.span(change.Range)
			d.text = d.text[:span.Start] + change.Text + d.text[span.End:]
		case *protocol.TextDocumentContentChangeWholeDocument:
			d.text = change.Text
		}
		d.lines = nil
	}
	if d.version = params.TextDocument.Version; d.path != "" {
		s.workspace.SetBuffer(d.path, d.text)
	}
	s.announce(d)
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.reread()
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.reread()
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return nil
	}
	delete(s.documents, params.TextDocument.URI)
	if s.workspace.DropBuffer(d.path); d.diagnosed != nil {
		s.workspace.Release(d.diagnosed.Target)
		s.workspace.Forget()
		s.publish(&protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}})
	}
	s.announce(nil)
	return nil
}
