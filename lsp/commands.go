package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"permlens/analysis"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/report"
	"permlens/analysis/workspace"
)

// Both commands take a document's URI first, and answer {"text": ...} for the unsaved buffers.
const (
	explainCommand = "permlens.explain" // also takes the call, and also answers "decision"
	rulesCommand   = "permlens.rules"
)

type commandResult struct {
	Text     string              `json:"text"`
	Decision permission.Decision `json:"decision,omitempty"`
}

func (s *server) ExecuteCommand(_ context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var arguments [2]string
	for i, raw := range params.Arguments[:min(len(params.Arguments), len(arguments))] {
		if err := protocol.Unmarshal(raw, &arguments[i]); err != nil {
			return nil, invalidParams()
		}
	}
	s.reread() // without an open document, nothing has been watched
	project := s.workspace.Project(workspace.Target{Folder: s.Host.Folder})
	if address, err := uri.Parse(arguments[0]); err == nil && address.IsFile() {
		if target, ok := s.workspace.Locate(s.pathOf(address)); ok {
			project = s.workspace.Project(target)
		}
	}
	narrator := report.Narrator{Policy: project.Policy}
	switch params.Command {
	case rulesCommand:
		listed, err := analysis.Rules(project, permission.Session{})
		if err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
		}
		return protocol.Marshal(commandResult{Text: narrator.Rules(listed, analysis.IgnoredFiles(project))})
	case explainCommand:
		call, err := permission.ParseCall(arguments[1])
		if err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, prose.Safe(err.Error()))
		}
		explanation := analysis.Explain(project, call, permission.Session{})
		return protocol.Marshal(commandResult{narrator.Explain(&explanation), explanation.Decision})
	}
	return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "permlens has no such command")
}
