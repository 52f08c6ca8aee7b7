package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// writeSettings gives a project that many rules, one in ten of which has a finding with a safe fix.
func writeSettings(b *testing.B, project string, size int) {
	lists := map[string][]string{}
	for i := range size / 10 {
		for _, form := range []string{"Bash(npm run test:%d)", "Bash(make build-%d *)", "Bash(go test ./pkg%d/... *)", "Read(./packages/%d/**)",
			"Edit(/src/%d/**/*.ts)", "WebFetch(domain:docs%d.example.com)", "mcp__api__get_%d"} {
			lists["allow"] = append(lists["allow"], fmt.Sprintf(form, i))
		}
		lists["deny"] = append(lists["deny"], fmt.Sprintf("Read(./secrets/%d/**)", i), fmt.Sprintf("Bash(make deploy-%d *)", i), fmt.Sprintf("Write(./dist/%d/**)", i))
	}
	text, _ := json.MarshalIndent(map[string]any{"permissions": lists}, "", " ")
	if _ = os.MkdirAll(filepath.Join(project, ".claude"), 0o755); os.WriteFile(filepath.Join(project, ".claude/settings.json"), text, 0o644) != nil {
		b.Fatal("cannot write the settings")
	}
}

// buildProgram builds it as for a release.
func buildProgram(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "permlens.exe")
	build := exec.Command("go", "build", "-o", program)
	if build.Env = append(os.Environ(), "CGO_ENABLED=0"); build.Run() != nil {
		b.Fatal("cannot build the program")
	}
	return program
}

var ruleCounts = []int{30, 300, 3000, 30000}

// BenchmarkFirstDiagnostics times a new server from its start until it publishes.
func BenchmarkFirstDiagnostics(b *testing.B) {
	program := buildProgram(b)
	for _, size := range ruleCounts {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			project := b.TempDir()
			file := filepath.Join(project, ".claude/settings.json")
			writeSettings(b, project, size)
			text, _ := os.ReadFile(file)
			quoted, _ := json.Marshal(string(text))
			address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
			var input strings.Builder
			for _, message := range []string{`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}`,
				fmt.Sprintf(`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {"uri": %q, "version": 1, "text": %s}}}`, &address, quoted)} {
				fmt.Fprintf(&input, "Content-Length: %d\r\n\r\n%s", len(message), message)
			}
			for b.Loop() {
				server := exec.Command(program, "lsp")
				server.Dir, server.Env, server.Stdin = project, scratchEnvironment(project), strings.NewReader(input.String())
				output, _ := server.StdoutPipe()
				if err := server.Start(); err != nil {
					b.Fatal(err)
				}
				for reader, seen := bufio.NewReader(output), ""; !strings.Contains(seen, "publishDiagnostics"); {
					var err error
					if seen, err = reader.ReadString('['); err != nil {
						b.Fatal(err)
					}
				}
				b.StopTimer()
				_, _ = server.Process.Kill(), server.Wait()
				b.StartTimer()
			}
		})
	}
}

// benchmarkCommand times whole runs of the program.
func benchmarkCommand(b *testing.B, sizes []int, prepare func(project string, size int), input string, arguments ...string) {
	program := buildProgram(b)
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			project := b.TempDir()
			prepare(project, size)
			for b.Loop() {
				command := exec.Command(program, arguments...)
				command.Dir, command.Env, command.Stdin = project, scratchEnvironment(project), strings.NewReader(input)
				if _ = command.Run(); command.ProcessState.ExitCode() > 1 {
					b.Fatal(command.ProcessState)
				}
			}
		})
	}
}

func benchmarkProject(b *testing.B, input string, arguments ...string) {
	benchmarkCommand(b, ruleCounts, func(project string, size int) { writeSettings(b, project, size) }, input, arguments...)
}

func BenchmarkCheck(b *testing.B) { benchmarkProject(b, "", "check") }
func BenchmarkDiff(b *testing.B)  { benchmarkProject(b, "", "check", "--diff") }
func BenchmarkExplain(b *testing.B) {
	benchmarkProject(b, "", "explain", "make build-1 && cat secrets/1/key")
}

// BenchmarkBatch decides 10,000 different calls.
func BenchmarkBatch(b *testing.B) {
	var calls strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&calls, `{"tool": "Bash", "input": {"command": "timeout 9 make build-%d -j4 2>&1 | tail -n %d"}}`+"\n", i%60, i)
		fmt.Fprintf(&calls, `{"tool": "Read", "input": {"file_path": "secrets/%d/key%d.pem"}}`+"\n", i%60, i)
	}
	benchmarkProject(b, calls.String(), "explain", "--batch")
}

// BenchmarkTree checks that many projects of 30 rules.
func BenchmarkTree(b *testing.B) {
	benchmarkCommand(b, []int{100, 1000}, func(root string, size int) {
		for i := range size {
			writeSettings(b, filepath.Join(root, fmt.Sprint("app", i)), 30)
		}
	}, "", "check", ".")
}
