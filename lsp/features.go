package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"permlens/analysis"
	"permlens/analysis/jsondoc"
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	d, view := s.view(params.TextDocument.URI)
	if view == nil {
		return nil, nil
	}
	text, span := view.Hover(d.offset(params.Position), s.client.markdown)
	if text == "" {
		return nil, nil
	}
	kind := protocol.MarkupKindPlainText
	if s.client.markdown {
		kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: text}, Range: new(d.rangeOf(span))}, nil
}

var completionKinds = [...]protocol.CompletionItemKind{
	analysis.KeyCompletion: protocol.CompletionItemKindProperty, analysis.ValueCompletion: protocol.CompletionItemKindValue,
	analysis.ToolCompletion: protocol.CompletionItemKindFunction, analysis.FolderCompletion: protocol.CompletionItemKindFolder,
	analysis.FileCompletion: protocol.CompletionItemKindFile, analysis.SetCompletion: protocol.CompletionItemKindModule,
}

var snippetText = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	// Incomplete, as the offers depend on what has been typed.
	list := &protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	d, view := s.view(params.TextDocument.URI)
	if view == nil {
		return list, nil
	}
	for i, c := range view.Complete(d.offset(params.Position), s.client.snippets) {
		edit := d.edit(c.Edit)
		item := protocol.CompletionItem{
			Label: c.Label, Kind: completionKinds[c.Kind], TextEdit: &edit,
			FilterText: protocol.NewOptional(c.Filter), SortText: protocol.NewOptional(fmt.Sprintf("%03d", i)),
		}
		if c.Kind == analysis.FolderCompletion && !s.client.knowsFolders {
			item.Kind = protocol.CompletionItemKindFile
		}
		if i == 0 { // an editor may mix in the offers of its own JSON support
			item.Preselect = protocol.NewOptional(true)
		}
		if c.Detail != "" {
			item.Detail = protocol.NewOptional(c.Detail)
		}
		if c.Tail != "" {
			edit.NewText, item.InsertTextFormat = snippetText.Replace(c.Edit.Text)+"$0"+snippetText.Replace(c.Tail), protocol.InsertTextFormatSnippet
		}
		if strings.Contains(edit.NewText, "\n") {
			item.InsertTextMode = protocol.InsertTextModeAsIs
		}
		if c.Comma != nil {
			item.AdditionalTextEdits = []protocol.TextEdit{d.edit(*c.Comma)}
		}
		if c.Continues && s.client.Continuing != "" {
			item.Command = protocol.Command{Title: "Continue", Command: s.client.Continuing}
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	d, view := s.view(params.TextDocument.URI)
	if view == nil {
		return nil, nil
	}
	winner := view.Definition(d.offset(params.Position))
	if winner == nil {
		return nil, nil
	}
	other := s.documentAt(winner.Source.Path, winner.Source.Doc.Text)
	return &protocol.Location{URI: other.uri, Range: other.rangeOf(winner.Node.Content())}, nil
}

var symbolKinds = [...]protocol.SymbolKind{
	jsondoc.Missing: protocol.SymbolKindProperty, jsondoc.Bare: protocol.SymbolKindProperty, jsondoc.Null: protocol.SymbolKindProperty,
	jsondoc.Boolean: protocol.SymbolKindBoolean, jsondoc.Number: protocol.SymbolKindNumber, jsondoc.String: protocol.SymbolKindString,
	jsondoc.Array: protocol.SymbolKindArray, jsondoc.Object: protocol.SymbolKindModule,
}

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	d, view := s.view(params.TextDocument.URI)
	switch {
	case view == nil:
		return nil, nil
	case s.client.nestsSymbols:
		return protocol.DocumentSymbolSlice(d.nested(view.Outline())), nil
	}
	return d.flat(protocol.SymbolInformationSlice{}, view.Outline(), ""), nil
}

func (d *document) nested(symbols []analysis.Symbol) []protocol.DocumentSymbol {
	out := make([]protocol.DocumentSymbol, len(symbols))
	for i, symbol := range symbols {
		out[i] = protocol.DocumentSymbol{Name: symbol.Name, Kind: symbolKinds[symbol.Kind], SelectionRange: d.rangeOf(symbol.Label), Range: d.rangeOf(symbol.Whole)}
		if symbol.Children != nil {
			out[i].Detail, out[i].Children = &symbol.Detail, d.nested(symbol.Children)
		}
	}
	return out
}

func (d *document) flat(out protocol.SymbolInformationSlice, symbols []analysis.Symbol, container string) protocol.SymbolInformationSlice {
	for _, symbol := range symbols {
		out = d.flat(append(out, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbolKinds[symbol.Kind], ContainerName: &container},
			Location:              protocol.Location{URI: d.uri, Range: d.rangeOf(symbol.Whole)},
		}), symbol.Children, symbol.Name)
	}
	return out
}

var tokenTypes = []string{analysis.ToolToken: "function", analysis.AnchorToken: "namespace", analysis.WildcardToken: "keyword"}

func (s *server) SemanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	d, view := s.view(params.TextDocument.URI)
	if view == nil {
		return nil, nil
	}
	return d.encode(view.Tokens(jsondoc.Span{End: len(d.text)})), nil
}

func (s *server) SemanticTokensRange(_ context.Context, params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	d, view := s.view(params.TextDocument.URI)
	if view == nil {
		return nil, nil
	}
	return d.encode(view.Tokens(d.span(params.Range))), nil
}

func (d *document) encode(tokens []analysis.Token) *protocol.SemanticTokens {
	data := make([]uint32, 0, 5*len(tokens))
	var previous protocol.Position
	for _, token := range tokens {
		at := d.rangeOf(token.Span)
		if at.Start.Line != previous.Line {
			previous.Character = 0
		}
		data = append(data, at.Start.Line-previous.Line, at.Start.Character-previous.Character, at.End.Character-at.Start.Character, uint32(token.Kind), 0)
		previous = at.Start
	}
	return &protocol.SemanticTokens{Data: data}
}

func (s *server) InlayHint(_ context.Context, params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	hints := []protocol.InlayHint{}
	if d, view := s.view(params.TextDocument.URI); view != nil {
		for _, hint := range view.Hints(d.span(params.Range)) {
			hints = append(hints, protocol.InlayHint{Position: d.position(hint.Offset), Label: protocol.String(hint.Label)})
		}
	}
	return hints, nil
}
