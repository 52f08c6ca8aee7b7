// Package permission parses rules, compares them, and decides calls as Claude Code does.
package permission

import (
	"strings"

	"permlens/analysis/glob"
	"permlens/schema"
)

// Anchors are the folders that path rules start from.
type Anchors struct {
	Home   string // ~/
	Source string // /
	Start  string // ./ and no anchor
}

// Rule is a parsed rule. It depends on nothing but its text, its list and its anchors.
type Rule struct {
	Text      string
	Name      string       // what stands before the parenthesis
	Specifier string       // what stands inside, with its escapes resolved
	Tool      *schema.Tool // nil unless Name is a built-in tool
	Glob      glob.Glob
	Root      string // the folder that a path rule starts from
	List      List
	Family    Family

	HasParentheses bool
	Malformed      bool // the parentheses do not pair up at the end
	Negated        bool // a path rule that starts with !
	Relative       bool // a path rule without an anchor

	rootLength uint16 // of Root, as Glob starts with it

	// Suspicions and Memo are free for the checks, to remember across edits what follows from the rule alone.
	Suspicions uint64
	Memo       any

	punctuation  uint64 // a bit for each mark in Specifier
	prefixLength int32
	id           int32
	compared     int32 // how many of the catalog's rules coverers takes account of
	coverers     []*Rule
	sample       string    // a text that Glob matches
	knownAliases *[]string // nil until needed
	clue         string    // the longest literal in Glob
}

// ParseRule never fails: a rule that can do nothing is Inert.
func ParseRule(text string, list List, anchors Anchors) *Rule {
	rule := new(Rule)
	rule.parse(text, list, anchors)
	return rule
}

func (r *Rule) parse(text string, list List, anchors Anchors) {
	r.Text, r.Name, r.List, r.Root = text, text, list, ""
	if open := strings.IndexByte(text, '('); open >= 0 {
		r.Name, r.HasParentheses = text[:open], true
		inside, closed := strings.CutSuffix(text[open+1:], ")")
		r.Specifier, r.Malformed = inside, !closed
		if strings.Contains(inside, `\`) {
			escaped := (len(inside)-len(strings.TrimRight(inside, `\`)))%2 == 1
			r.Specifier, r.Malformed = unescaper.Replace(inside), !closed || escaped
		}
	}
	r.punctuation, r.Tool = punctuationIn(r.Specifier), schema.FindTool(r.Name)
	r.Family, r.Glob = r.compile(anchors)
	r.prefixLength, r.sample = int32(len(r.Glob.Prefix())), r.Glob.Fill("x")
	for run := range r.distinctive().Literals {
		if len(run) >= len(r.clue) {
			r.clue = run
		}
	}
}

var (
	unescaper = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`)
	escaper   = strings.NewReplacer("(", `\(`, ")", `\)`, `\`, `\\`)
)

// Write puts a rule together, with the escapes that its specifier needs.
func Write(tool, specifier string) string {
	if strings.Contains(specifier, `\\`) || strings.Contains(specifier, `\(`) || strings.Contains(specifier, `\)`) || strings.HasSuffix(specifier, `\`) {
		specifier = escaper.Replace(specifier)
	}
	return tool + "(" + specifier + ")"
}

// Prefix is the literal text that Glob starts with.
func (r *Rule) Prefix() string { return string(r.Glob[:r.prefixLength]) }

// distinctive is the glob without the root, which most path rules share.
func (r *Rule) distinctive() glob.Glob { return r.Glob[min(int(r.rootLength), len(r.Glob)):] }

// HasAny reports whether the specifier has one of these punctuation marks, without reading it again.
func (r *Rule) HasAny(marks string) bool { return r.punctuation&punctuationIn(marks) != 0 }

func punctuationIn(text string) (bits uint64) {
	for i := range len(text) {
		bits |= punctuationBits[text[i]]
	}
	return bits
}

var punctuationBits = func() (bits [256]uint64) {
	for i, mark := range []byte("\t\n !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") {
		bits[mark] = 1 << i
	}
	return bits
}()

// SpecifierAt is where the specifier starts in the text.
func (r *Rule) SpecifierAt() int { return min(len(r.Name)+1, len(r.Text)) }

// IsMCP reports whether the rule is about MCP tools.
func (r *Rule) IsMCP() bool { return strings.HasPrefix(r.Name, schema.MCPPrefix) }

// MCP returns the server and the tool that an MCP rule names; hasTool is false for a whole server.
func (r *Rule) MCP() (server, tool string, hasTool bool) {
	return strings.Cut(strings.TrimPrefix(r.Name, schema.MCPPrefix), "__")
}

// ToolName is the current name of the rule's tool.
func (r *Rule) ToolName() string {
	if r.Tool != nil {
		return r.Tool.Name
	}
	return r.Name
}

// Parameter splits a specifier of the form name:value.
func (r *Rule) Parameter() (name, value string, ok bool) {
	if !r.HasAny(":") {
		return "", "", false
	}
	name, value, _ = strings.Cut(r.Specifier, ":")
	name = strings.TrimSpace(name)
	return name, strings.TrimSpace(value), name != "" && !strings.ContainsAny(name, " /*")
}

// Is reports whether the rule is for that whole tool and no other.
func (r *Rule) Is(tool string) bool { return r.Family == ToolNames && r.Glob == glob.Glob(tool) }
