package lsp

import (
	"encoding/json"
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

// shapes are the kinds of list that are timed. In each rule, %[1]s is a word and %[2]d a number.
var shapes = []struct {
	name        string
	allow, deny []string
}{
	{"mixed", []string{"Bash(npm run %s:%d)", "Bash(make %s-%d *)", "Bash(git log %s/%d:*)", "Read(./packages/%s/%d/**)",
		"Edit(/src/%s/%d/**/*.ts)", "WebFetch(domain:%s%d.example.com)", "mcp__%s__get_%d"},
		[]string{"Read(./secrets/%s/%d/**)", "Bash(terraform destroy -target=%s.%d *)", "mcp__%s__delete_%d"}},
	{"shared-prefix", []string{"Bash(go test ./internal/services/ * -run %s%d)"}, []string{"Bash(go test ./internal/services/ * -exec %s%d)"}},
	{"leading-wildcard", []string{"Read(**/%s%d/*.md)", "Edit(*.%s%d)"}, []string{"Bash(* --%s%d *)", "Read(*%s%d.key)"}},
	{"all-findings", []string{"Write(src/%s/%d/**)", "Bash(curl -H%s%d *)"}, []string{"bash(%s%d *)"}},
}

func settingsText(size int, allow, deny []string) string {
	random, words := rand.New(rand.NewSource(1)), strings.Fields("api web auth billing core cli docs infra search worker")
	list := func(count int, forms []string) []string {
		rules := make([]string, count)
		for i := range rules {
			rules[i] = fmt.Sprintf(forms[random.Intn(len(forms))], words[random.Intn(len(words))], i)
		}
		return rules
	}
	text, _ := json.MarshalIndent(object{"permissions": object{"allow": list(size-size/5, allow), "deny": list(size/5, deny)}}, "", " ")
	return string(text)
}

func eachInput(b *testing.B, run func(b *testing.B, text string, middle position)) {
	for _, shape := range shapes {
		for _, size := range []int{30, 300, 3000, 30000} {
			text := settingsText(size, shape.allow, shape.deny)
			middle := position{Line: size / 2}
			middle.Character = strings.Index(strings.Split(text, "\n")[middle.Line], `"`) + len(`"Bash(`)
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				run(b, text, middle)
			})
		}
	}
}

func (e *editor) awaitPush() { e.await(func(m message) bool { return m.Method != "" }) }

func BenchmarkOpen(b *testing.B) {
	eachInput(b, func(b *testing.B, text string, _ position) {
		e := start(b, richEditor)
		opening, _ := json.Marshal(object{"jsonrpc": "2.0", "method": "textDocument/didOpen",
			"params": object{"textDocument": object{"uri": e.uriOf(settings), "version": 1, "text": text}}})
		for b.Loop() {
			e.sendRaw(opening)
			e.awaitPush()
			e.notify("textDocument/didClose", about(e.uriOf(settings)))
			e.awaitPush()
		}
	})
}

// BenchmarkEdit makes a rule that the server has never seen each time.
func BenchmarkEdit(b *testing.B) {
	eachInput(b, func(b *testing.B, text string, middle position) {
		e := start(b, richEditor)
		address := e.open(settings, text)
		e.awaitPush()
		typed := ""
		for i := 0; b.Loop(); i++ {
			end := position{middle.Line, middle.Character + len(typed)}
			typed = fmt.Sprint("x", i)
			e.change(address, textEdit{textRange{middle, end}, typed})
			e.awaitPush()
		}
	})
}

func benchmarkRequest(b *testing.B, method string, params func(address string, middle position) object) {
	eachInput(b, func(b *testing.B, text string, middle position) {
		e := start(b, richEditor)
		address := e.open(settings, text)
		e.awaitPush()
		for b.Loop() {
			if answer := e.request(method, params(address, middle)); answer.Error != nil {
				b.Fatal(answer.Error.Message)
			}
		}
	})
}

func BenchmarkHover(b *testing.B)      { benchmarkRequest(b, "textDocument/hover", at) }
func BenchmarkCompletion(b *testing.B) { benchmarkRequest(b, "textDocument/completion", at) }

// BenchmarkCodeActions includes fix-all and tidy.
func BenchmarkCodeActions(b *testing.B) {
	benchmarkRequest(b, "textDocument/codeAction", func(address string, middle position) object { return over(address, textRange{middle, middle}) })
}

func BenchmarkSemanticTokens(b *testing.B) {
	benchmarkRequest(b, "textDocument/semanticTokens/full", func(address string, _ position) object { return about(address) })
}
