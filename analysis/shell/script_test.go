package shell

import (
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func checkBareCommand(t interface{ Fatalf(string, ...any) }, line string) {
	if quick, full := Parse(line), parseSyntax(line); !reflect.DeepEqual(quick, full) {
		t.Fatalf("%q is read as\n%+v\nbut the parser reads\n%+v", line, quick, full)
	}
}

func TestBareCommandsReadAsTheParserReadsThem(t *testing.T) {
	pieces := append(strings.Fields(`if then elif else fi for in select while until do done case esac function time coproc
		declare local export readonly typeset nameref let test eval @test git -C . a=b a+=b = == --x=y /proc/ 1 /environ : % * ~ # {`), " ", " ", " ", " ", "  ")
	for _, piece := range pieces {
		checkBareCommand(t, piece)
		checkBareCommand(t, piece+" a b")
		checkBareCommand(t, "a "+piece+" ")
	}
	checkBareCommand(t, "cat /proc/1/environ")
	rapid.Check(t, func(t *rapid.T) {
		checkBareCommand(t, strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
	})
}

func FuzzBareCommand(f *testing.F) {
	for _, line := range []string{"git -c a=b diff", "time ls", "A=1 make", "cat /proc/1/environ", "echo =x"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) { checkBareCommand(t, line) })
}
