package jsondoc

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// sketch writes a tree so that what recovery made of a text can be read.
func sketch(n *Node) string {
	if n == nil {
		return "nothing"
	}
	text := n.Text
	if n.Kind >= Array {
		var children []string
		for _, child := range n.Children {
			children = append(children, sketch(child))
		}
		text = "(" + strings.Join(children, "|") + ")"
	}
	if n.Key != nil {
		text = n.Key.Text + "=" + text
	}
	return text
}

func TestRecovery(t *testing.T) {
	for text, want := range map[string]string{
		"{\"a\": [\n\"x(,\n\"y\"\n], \"b\": 1}": "(a=(x(|y)|b=1)",
		`{"a": ["x(git , "y"], "b": 1}`:         "(a=(x(git |y)|b=1)",
		`{"a": ["x(], "b": ["y"]}`:              "(a=(x()|b=(y))",
		`{"a": ["x", "b": ["y"]}`:               "(a=(x)|b=(y))",
		`{"a": [Bash(git *), "y"]}`:             "(a=(Bash(git *)|y))",
		"{\"a\": \n\"b\": tru}":                 "(a=|b=tru)",
		`{a: 1, "b" "c": 2`:                     "(a=1|b=|c=2)",
		"/* a */ {} x":                          "()",
		" ":                                     "nothing",
	} {
		if doc := Parse(text); sketch(doc.Root) != want || len(doc.Faults) == 0 {
			t.Errorf("%q: got %s with %d faults, want %s", text, sketch(doc.Root), len(doc.Faults), want)
		}
	}
}

func TestDepthIsBounded(t *testing.T) {
	for _, text := range []string{strings.Repeat("[", 1<<20), strings.Repeat(`{"a":`, 1<<18), strings.Repeat("[", 101) + strings.Repeat("]", 101)} {
		if doc := Parse(text); !doc.TooDeep || doc.Root != nil {
			t.Errorf("%.10s... was parsed", text)
		}
	}
}

func TestWithinCountsEscapes(t *testing.T) {
	doc := Parse(BOM + `["\u0042ash(\"日本\" \ud83d\ude00*)"]`)
	node := doc.Root.Children[0]
	for part, want := range map[string]string{"Bash": `\u0042ash`, `"日本"`: `\"日本\"`, "😀*": `\ud83d\ude00*`} {
		at := strings.Index(node.Text, part)
		if got := doc.Source(doc.Within(node, at, at+len(part))); got != want {
			t.Errorf("%s is at %s", part, got)
		}
	}
}

func TestEditsKeepTheLayout(t *testing.T) {
	add := []Addition{{Path: []string{"p", "deny"}, Value: `"x"`}, {Path: []string{"p", "ask"}, Value: `"y"`}}
	for before, want := range map[string]string{
		BOM + "{\r\n\t\"p\": {\r\n\t\t\"deny\": [\r\n\t\t\t\"a\",\r\n\t\t\t\"b\"\r\n\t\t]\r\n\t}\r\n}": BOM +
			"{\r\n\t\"p\": {\r\n\t\t\"deny\": [\r\n\t\t\t\"a\",\r\n\t\t\t\"x\"\r\n\t\t],\r\n\t\t\"ask\": [\r\n\t\t\t\"y\"\r\n\t\t]\r\n\t}\r\n}",
		`{"p":{"deny":["b","a","b"]}}`: `{"p":{"deny":["a", "x"], "ask": ["y"]}}`,
		"":                             "{\n  \"p\": {\n    \"deny\": [\n      \"x\"\n    ],\n    \"ask\": [\n      \"y\"\n    ]\n  }\n}\n",
	} {
		doc, patch := Parse(before), Patch{Add: add}
		for _, element := range doc.Root.Get("p", "deny").Elements() {
			if element.Text == "b" {
				patch.Join(Remove(element))
			}
		}
		if got := doc.Apply(patch); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLines(t *testing.T) {
	const text = "a😀é\r\nb\rc\n"
	for unit, want := range map[Unit]string{UTF16: "0:3 1:0 2:1", Bytes: "0:5 1:0 2:1", Runes: "0:2 1:0 2:1"} {
		lines := NewLines(text)
		var got []string
		for _, offset := range []int{5, 9, 12} {
			line, column := lines.Position(offset, unit)
			if got = append(got, fmt.Sprint(line, ":", column)); lines.Offset(line, column, unit) != offset {
				t.Errorf("%d does not come back", offset)
			}
		}
		if strings.Join(got, " ") != want || lines.Offset(0, 99, unit) != 7 || lines.Offset(99, 0, unit) != len(text) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func checkSpans(t *testing.T, doc *Document, n *Node, outer Span) {
	whole := n.Whole()
	if whole.Start < outer.Start || whole.End > outer.End || whole.Start > n.Start || n.Start > n.End {
		t.Fatalf("%v is not within %v", whole, outer)
	}
	doc.Source(doc.Within(n, 0, len(n.Text)))
	inner := n.Span
	for _, child := range n.Children {
		checkSpans(t, doc, child, inner)
		inner.Start = child.End
	}
}

func TestPositionsOnLongLines(t *testing.T) {
	text := "é\n" + strings.Repeat("a😀日", 200)
	for unit, width := range map[Unit]int{UTF16: 4, Bytes: 8, Runes: 3} {
		lines := NewLines(text)
		for _, n := range []int{200, 1, 77, 0, 32} {
			if line, column := lines.Position(3+8*n, unit); line != 1 || column != n*width || lines.Offset(line, column, unit) != 3+8*n {
				t.Errorf("unit %d, after %d: %d:%d", unit, n, line, column)
			}
		}
	}
}

// FuzzParse holds recovery to encoding/json's verdict, and to hujson's tree.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -2e3, true, null, "\u00e9\n"], "b": {}}`, "{\"a\": [\"x,\n 'y' // c\n], b}", BOM + "[,]", `["a, ","b"]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, body := Parse(text), strings.TrimPrefix(text, BOM)
		if doc.TooDeep || body == "" {
			return
		}
		if valid := json.Valid([]byte(body)); valid != (len(doc.Faults) == 0) {
			t.Fatalf("valid is %v, with faults %v", valid, doc.Faults)
		}
		if doc.Root != nil {
			checkSpans(t, doc, doc.Root, Span{0, len(text)})
		}
		for _, fault := range doc.Faults {
			if doc.Source(fault.Span); fault.Repair != nil {
				doc.Source(fault.Repair.Span)
			}
		}
		recovered := &Document{Text: text}
		if recoverTree(recovered, len(text)-len(body)); len(recovered.Faults) != len(doc.Faults) {
			t.Fatalf("recovery finds %v in valid JSON", recovered.Faults)
		}
		if len(doc.Faults) == 0 && !reflect.DeepEqual(spans(recovered.Root), spans(doc.Root)) {
			t.Fatalf("recovery gives %s, hujson %s", sketch(recovered.Root), sketch(doc.Root))
		}
	})
}

// FuzzReparse holds the reuse of a tree to parsing afresh.
func FuzzReparse(f *testing.F) {
	const text = BOM + `{"a": ["x", "\u00e9\"y", 1, {"": []}], "日本": ""}`
	for at := range uint16(len(text)) {
		for i, typed := range []string{"z", "", `"`, `\`, `","`, "\n", strings.Repeat("x", 300)} {
			f.Add(text, at, uint8(i%3), typed)
		}
	}
	f.Fuzz(func(t *testing.T, before string, at uint16, removed uint8, typed string) {
		start := min(int(at), len(before))
		after := before[:start] + typed + before[min(start+int(removed), len(before)):]
		for _, texts := range [][2]string{{before, after}, {after, before}} {
			got, want := Parse(texts[0]).Reparse(texts[1]), Parse(texts[1])
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%q gives %s, but afresh %s", texts, sketch(got.Root), sketch(want.Root))
			}
		}
	})
}

func spans(n *Node) []any {
	all := []any{n.Whole(), n.Span, n.Kind, n.Text}
	for _, child := range n.Children {
		all = append(all, spans(child))
	}
	return all
}
