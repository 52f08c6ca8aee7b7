package lsp

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

func (e *editor) wantError(method string, params any, code int) {
	e.t.Helper()
	if answer := e.request(method, params); answer.Error == nil || answer.Error.Code != code {
		e.t.Errorf("%s: got %+v, want error %d", method, answer.Error, code)
	}
}

func TestLifecycle(t *testing.T) {
	e := connect(t, scratchHost(t))
	e.wantError("textDocument/hover", at("file:///a", position{}), -32002)
	e.open(settings, "dropped, as it comes too early")
	e.initialize(object{})
	e.wantError("initialize", object{"capabilities": object{}}, -32600)
	if answer := e.request("shutdown", nil); string(answer.Result) != "null" || len(e.backlog) > 0 {
		t.Errorf("got %+v after %v", answer, e.backlog)
	}
	e.wantError("textDocument/hover", at("file:///a", position{}), -32600)
	if e.notify("exit", nil); <-e.done != nil {
		t.Error("an orderly exit failed")
	}
}

func TestEndWithoutShutdown(t *testing.T) {
	for name, leave := range map[string]func(*editor){
		"exit":        func(e *editor) { e.notify("exit", nil) },
		"closed pipe": func(e *editor) { _ = e.toServer.Close() },
	} {
		e := start(t, object{})
		if leave(e); <-e.done == nil {
			t.Errorf("%s counts as orderly", name)
		}
	}
}

func TestEndsWithTheEditorsProcess(t *testing.T) {
	if os.Getenv("ACT_AS_EDITOR") != "" {
		time.Sleep(time.Minute)
	}
	process := exec.Command(os.Args[0], "-test.run", t.Name())
	process.Env = []string{"ACT_AS_EDITOR=1"}
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	e := connect(t, scratchHost(t))
	e.request("initialize", object{"processId": process.Process.Pid, "capabilities": object{}})
	_, _ = process.Process.Kill(), process.Wait()
	if err := <-e.done; !errors.Is(err, ErrNoShutdown) {
		t.Error(err)
	}
}

func TestLivesOnAfterBadMessages(t *testing.T) {
	e := start(t, richEditor)
	e.wantError("textDocument/rename", object{}, -32601)
	e.wantError("$/unknown", object{}, -32601)
	e.wantError("textDocument/hover", object{"position": "here"}, -32602)
	e.wantError("workspace/executeCommand", object{"command": "other"}, -32602)
	e.notify("$/unknown", nil)
	e.notify("$/cancelRequest", object{"id": 1})
	e.notify("textDocument/didOpen", []int{1})
	e.change("file:///never/opened", textEdit{NewText: "x"})
	for body, code := range map[string]int{`{"jsonrpc": "2.0", "id": 1, `: -32700, `\x00`: -32700, `{"jsonrpc": "2.0"}`: -32600} {
		e.sendRaw([]byte(body))
		if answer := e.await(func(m message) bool { return m.Error != nil }); answer.Error.Code != code || string(answer.ID) != "null" {
			t.Errorf("%s: got %+v with id %s", body, answer.Error, answer.ID)
		}
	}
	if got := codes(e.diagnostics(e.open(settings, rules("deny", "Write(.env)")))); got != "path-on-wrong-tool" {
		t.Error(got)
	}
}

func TestEditsApplyInOrder(t *testing.T) {
	e, b := start(t, object{"textDocument": object{"diagnostic": object{}}}), buffer{text: rules("deny", "Write()")}
	address, end := e.open(settings, b.text), b.find(")")
	for i := range 2000 {
		edit := textEdit{textRange{end, end}, fmt.Sprint(i % 10)}
		e.change(address, edit)
		b, end.Character = b.apply(t, edit), end.Character+1
	}
	var outline []struct{ Name string }
	if e.call("textDocument/documentSymbol", about(address), &outline); rules("deny", outline[2].Name) != b.text {
		t.Error(outline[2].Name)
	}
}
