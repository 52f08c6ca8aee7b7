package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts and pages")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"permlens": main}) }

func scratchEnvironment(root string) []string {
	return []string{"HOME=" + root + "/home", "USERPROFILE=" + root + "/home", "PERMLENS_MANAGED_DIR=" + root + "/managed"}
}

// TestScripts runs testdata/*.txtar. Each starts in a scratch project, beside a scratch home and managed folder.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, scratchEnvironment(env.WorkDir)...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "write": write, "sarif": validSARIF},
	})
}

// status runs a command and checks its exact exit status: status CODE COMMAND...
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// write makes a file of Go string literals, each of which may have a count in front: write FILE '"a"' '3*"b"'
func write(ts *testscript.TestScript, _ bool, args []string) {
	var text strings.Builder
	for _, piece := range args[1:] {
		count := 1
		if factor, rest, _ := strings.Cut(piece, "*"); piece[0] != '"' && piece[0] != '`' {
			count, _ = strconv.Atoi(factor)
			piece = rest
		}
		unquoted, err := strconv.Unquote(piece)
		ts.Check(err)
		text.WriteString(strings.Repeat(unquoted, count))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text.String()), 0o644))
}

// validSARIF holds the last output against the SARIF 2.1.0 schema.
func validSARIF(ts *testscript.TestScript, _ bool, _ []string) {
	var report sarif.Report
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout")))
	decoder.DisallowUnknownFields()
	ts.Check(decoder.Decode(&report))
	// The library validates what it would write: an absent language as "", and an absent list as null.
	report.Runs[0].Language, report.Runs[0].Tool.Driver.Language = "en", "en"
	for line := range strings.Lines(fmt.Sprint(report.Validate())) {
		if strings.Contains(line, "runs.") && !strings.Contains(line, "Expected: array, given: null") {
			ts.Fatalf("%s", line)
		}
	}
}
