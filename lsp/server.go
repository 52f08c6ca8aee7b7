// Package lsp serves the analysis over the Language Server Protocol.
package lsp

import (
	"context"
	"errors"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"permlens/analysis/secret"
	"permlens/analysis/workspace"
)

// Options configure a server.
type Options struct {
	Host    workspace.Host
	Log     *zap.Logger
	Version string
}

// ErrNoShutdown means that the session ended without a shutdown request, for which the protocol wants status 1.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	protocol.UnimplementedServer
	Options
	conn  jsonrpc2.Conn
	ended context.Context
	end   context.CancelFunc
	tasks sync.WaitGroup
	// loading owns the workspace until it is done.
	loading sync.WaitGroup

	// mutex covers all below. Messages are handled one by one, in order; only the watcher competes with them.
	mutex     sync.Mutex
	phase     phase
	client    client
	workspace *workspace.Workspace
	documents map[uri.URI]*document
	watcher   watcher
}

// Serve runs one session, until the editor ends it or goes away.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options Options) error {
	s := &server{Options: options, documents: map[uri.URI]*document{}}
	s.ended, s.end = context.WithCancel(ctx)
	s.conn = jsonrpc2.NewConn(forgivingStream{jsonrpc2.NewStream(stream)}, jsonrpc2.WithCodec(codec{}))
	dispatch := protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)
	s.conn.Go(ctx, func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		return s.handle(ctx, request, dispatch)
	})
	var err error
	select {
	case <-s.conn.Done():
		err = s.conn.Err()
	case <-s.ended.Done():
	}
	s.mutex.Lock()
	s.end()
	if s.phase != shutDown && err == nil {
		err = ErrNoShutdown
	}
	s.mutex.Unlock()
	s.loading.Wait()
	s.tasks.Wait()
	return err
}

// handle keeps the lifecycle, and keeps a failure from ending the connection.
func (s *server) handle(ctx context.Context, request *jsonrpc2.Request, dispatch jsonrpc2.Handler) (result any, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	method := request.Method()
	defer func() {
		if s.survive(recover(), method) {
			result, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, "permlens failed on "+method+"; its log says where")
		}
		if err != nil && methods[method] {
			s.Log.Warn("refused", zap.String("method", method), zap.String("error", secret.Mask(err.Error())))
		}
		if !request.IsCall() {
			result, err = nil, nil
		}
	}()
	switch {
	case method == protocol.MethodExit:
		s.end()
		return nil, nil
	case s.ended.Err() != nil || s.phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case s.phase == starting && (method != protocol.MethodInitialize || !request.IsCall()):
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "initialize must come first")
	case s.phase == running && method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case !methods[method]:
		return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, "permlens has no method "+method)
	}
	var opened *document
	if method == protocol.MethodTextDocumentDidOpen {
		if opened, err = s.newDocument(request.Params()); err != nil {
			return nil, invalidParams()
		}
	}
	if s.phase == running && method != protocol.MethodInitialized {
		s.loading.Wait()
		defer s.followReads()
	}
	if opened != nil {
		s.open(opened)
		return nil, nil
	}
	result, err = dispatch(ctx, request)
	if failure, ok := errors.AsType[*jsonrpc2.Error](err); ok && failure.Code == jsonrpc2.ParseError {
		return nil, invalidParams()
	}
	return result, err
}

// survive logs a panic, if there was one, and drops the results that it may have left half done.
func (s *server) survive(cause any, during string) (panicked bool) {
	if cause == nil {
		return false
	}
	s.Log.Error("panic", zap.String("during", during), zap.Stack("stack"))
	if s.workspace != nil {
		s.workspace.Forget()
	}
	return true
}

// invalidParams does not repeat the cause, which may quote the user's text.
func invalidParams() error {
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, "the parameters do not have the form that this method takes")
}

var methods = map[string]bool{
	protocol.MethodInitialize: true, protocol.MethodInitialized: true, protocol.MethodShutdown: true,
	protocol.MethodTextDocumentDidOpen: true, protocol.MethodTextDocumentDidChange: true,
	protocol.MethodTextDocumentDidSave: true, protocol.MethodTextDocumentDidClose: true,
	protocol.MethodTextDocumentDiagnostic: true, protocol.MethodTextDocumentHover: true,
	protocol.MethodTextDocumentCompletion: true, protocol.MethodTextDocumentCodeAction: true,
	protocol.MethodTextDocumentDefinition: true, protocol.MethodTextDocumentDocumentSymbol: true,
	protocol.MethodTextDocumentSemanticTokensFull: true, protocol.MethodTextDocumentSemanticTokensRange: true,
	protocol.MethodTextDocumentInlayHint: true, protocol.MethodWorkspaceExecuteCommand: true,
	protocol.MethodWorkspaceDidChangeWatchedFiles: true,
}
