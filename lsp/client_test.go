package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"go.lsp.dev/uri"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"permlens/analysis/workspace"
)

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type location struct {
	URI   string
	Range textRange
}

type diagnostic struct {
	Range              textRange
	Severity           int
	Code, Message      string
	Tags               []int
	CodeDescription    struct{ Href string }
	RelatedInformation []struct{ Location location }
}

type published struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct {
		Code    int
		Message string
	}
}

// editor is a client that shares no code with the server. Its home and project are scratch folders.
type editor struct {
	t             testing.TB
	home, project string
	toServer      io.WriteCloser
	inbox         chan message
	backlog       []message
	lastID        int
	versions      map[string]int
	done          chan error
	logs          *observer.ObservedLogs
	capabilities  object
}

var richEditor = object{
	"textDocument": object{
		"hover":          object{"contentFormat": []string{"markdown"}},
		"completion":     object{"completionItem": object{"snippetSupport": true}},
		"codeAction":     object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}},
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
	},
	"workspace": object{"workspaceEdit": object{"resourceOperations": []string{"create"}}},
}

func scratchHost(t testing.TB) workspace.Host {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	environment := map[string]string{"HOME": root + "/home", "USERPROFILE": root + "/home", "PERMLENS_MANAGED_DIR": root + "/managed"}
	machine, _ := workspace.ThisHost()
	return workspace.NewHost(machine.FS, runtime.GOOS, root+"/home/project", func(name string) string { return environment[name] })
}

func connect(t testing.TB, host workspace.Host) *editor {
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	core, logs := observer.New(zap.InfoLevel)
	e := &editor{t: t, home: host.Native(host.Home), project: host.Native(host.Folder), toServer: toServer, logs: logs,
		inbox: make(chan message, 1000), versions: map[string]int{}, done: make(chan error, 1)}
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		e.done <- Serve(context.Background(), struct {
			io.Reader
			io.WriteCloser
		}{serverIn, serverOut}, Options{Host: host, Log: zap.New(core), Version: "test"})
		_, _ = serverOut.Close(), serverIn.Close()
	}()
	go func() {
		defer close(e.inbox)
		for reader := bufio.NewReader(fromServer); ; {
			header, err := textproto.NewReader(reader).ReadMIMEHeader()
			length, _ := strconv.Atoi(header.Get("Content-Length"))
			body := make([]byte, length)
			var m message
			if _, readErr := io.ReadFull(reader, body); err != nil || readErr != nil || json.Unmarshal(body, &m) != nil {
				return
			}
			e.inbox <- m
		}
	}()
	t.Cleanup(func() {
		_, _ = toServer.Close(), fromServer.Close()
		<-finished
		e.failOnPanics(t)
	})
	return e
}

func (e *editor) failOnPanics(t testing.TB) {
	for _, entry := range e.logs.TakeAll() {
		if entry.Message == "panic" {
			t.Errorf("the server panicked: %v", entry.ContextMap())
		}
	}
}

func start(t testing.TB, capabilities object) *editor {
	return connect(t, scratchHost(t)).initialize(capabilities)
}

func (e *editor) initialize(capabilities object) *editor {
	var result struct{ Capabilities object }
	e.call("initialize", object{"processId": nil, "capabilities": capabilities}, &result)
	e.notify("initialized", object{})
	e.capabilities = result.Capabilities
	return e
}

func (e *editor) sendRaw(body []byte) {
	_, _ = fmt.Fprintf(e.toServer, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (e *editor) send(m object) {
	m["jsonrpc"] = "2.0"
	body, _ := json.Marshal(m)
	e.sendRaw(body)
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

// await returns the first wanted message, and keeps the others for later.
func (e *editor) await(wanted func(message) bool) message {
	e.t.Helper()
	for i, m := range e.backlog {
		if wanted(m) {
			e.backlog = append(e.backlog[:i], e.backlog[i+1:]...)
			return m
		}
	}
	for timeout := time.After(time.Minute); ; {
		select {
		case m, open := <-e.inbox:
			if !open {
				e.t.Fatal("the server closed its output")
			} else if wanted(m) {
				return m
			}
			e.backlog = append(e.backlog, m)
		case <-timeout:
			e.t.Fatal("no such message came")
		}
	}
}

func (e *editor) request(method string, params any) message {
	e.t.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	return e.await(func(m message) bool { return m.Method == "" && string(m.ID) == strconv.Itoa(e.lastID) })
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	answer := e.request(method, params)
	if answer.Error != nil {
		e.t.Fatalf("%s: %s", method, answer.Error.Message)
	}
	if err := json.Unmarshal(answer.Result, result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

func (e *editor) write(path, text string) {
	e.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		e.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) uriOf(name string) string { return string(uri.File(filepath.Join(e.project, name))) }

func (e *editor) openURI(address, text string) string {
	e.versions[address] = 1
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": address, "languageId": "json", "version": 1, "text": text}})
	return address
}

const settings = ".claude/settings.json"

func (e *editor) open(name, text string) string { return e.openURI(e.uriOf(name), text) }

func (e *editor) change(address string, edits ...textEdit) {
	e.versions[address]++
	changes := make([]object, len(edits))
	for i, edit := range edits {
		changes[i] = object{"range": edit.Range, "text": edit.NewText}
	}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": address, "version": e.versions[address]}, "contentChanges": changes})
}

// diagnostics waits for the next push for the current version.
func (e *editor) diagnostics(address string) []diagnostic {
	e.t.Helper()
	var params published
	e.await(func(m message) bool {
		params = published{}
		return m.Method == "textDocument/publishDiagnostics" && json.Unmarshal(m.Params, &params) == nil &&
			params.URI == address && params.Version == e.versions[address]
	})
	return params.Diagnostics
}

func about(address string) object { return object{"textDocument": object{"uri": address}} }

func at(address string, p position) object {
	return object{"textDocument": object{"uri": address}, "position": p}
}

func over(address string, r textRange) object {
	return object{"textDocument": object{"uri": address}, "range": r, "context": object{"diagnostics": []any{}}}
}
