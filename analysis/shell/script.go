// Package shell splits a command line into its simple commands, as Claude Code sees them.
package shell

import (
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"permlens/schema"
)

// MaxLength is the longest line that Claude Code analyses.
const MaxLength = 10_000

// Script is a command line.
type Script struct {
	Commands []Command // with those inside substitutions, groups and loops
	// Opaque says why the line cannot be analysed; it is empty if it can.
	Opaque     string
	Grouped    bool // it has a subshell
	Background bool
	// Plain means that it is only commands joined by operators, in ordinary characters.
	// Claude Code approves nothing by itself in any other line.
	Plain       bool
	Piped       bool
	Joined      string // the commands with their operators and without redirects, if Piped
	Assignments []string
}

// Command is a simple command.
type Command struct {
	Variables []string // NAME=value, as written
	Words     []Word
	Redirects []Redirect
	Text      string // as written, without redirects
}

// Word is one argument.
type Word struct {
	Raw, Value string
	Glob       bool // it has an unquoted wildcard
	Expansion  bool // it is nothing but an unquoted variable
	Unknown    bool // part of its value is not known
	Home       bool // it starts with the variable HOME
}

// Path is the word's value, with ~ for the home folder.
func (w Word) Path() string {
	if w.Home {
		return "~" + strings.TrimPrefix(w.Value, "$HOME")
	}
	return w.Value
}

// Redirect names a file that a command reads or writes.
type Redirect struct {
	Target Word
	Writes bool
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.Variant(syntax.LangBash)) }}

// Parse never fails: a line that it cannot read is one opaque command.
func Parse(line string) *Script {
	if len(line) <= MaxLength && isBareCommand(line) {
		return &Script{Commands: []Command{SplitAtSpaces(line)}, Plain: true}
	}
	return parseSyntax(line)
}

// keywords start something other than a simple command.
const keywords schema.Words = `if then elif else fi for select while until do done case esac function time coproc
	declare local export readonly typeset nameref let`

// isBareCommand reports whether a line is only ordinary words, as most are. The parser allocates kilobytes for any line.
func isBareCommand(line string) bool {
	for i := range len(line) {
		if !isOrdinary[line[i]] {
			return false
		}
	}
	first, _, _ := strings.Cut(line, " ")
	return first != "" && !strings.Contains(first, "=") && !keywords.Has(first) && !strings.Contains(line, " =") && !strings.Contains(line, "/proc/")
}

var isOrdinary = func() (table [256]bool) {
	for c := range table {
		table[c] = c|0x20 >= 'a' && c|0x20 <= 'z' || strings.IndexByte("0123456789 _-./:,@%+=", byte(c)) >= 0
	}
	return table
}()

func parseSyntax(line string) *Script {
	script := &Script{Plain: hasOnlyPlainText(line)}
	if len(line) > MaxLength {
		return script.unreadable(line, "it is too long to be analysed")
	}
	parser, _ := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	source := line
	file, err := parser.Parse(strings.NewReader(source), "")
	if err != nil && strings.Contains(line, "'") { // Claude Code forgives a single quote that is left open
		source += "'"
		file, err = parser.Parse(strings.NewReader(source), "")
	}
	if err != nil {
		return script.unreadable(line, "it is not valid shell syntax")
	}
	w := &walker{script: script, source: source}
	joined := w.statements(file.Stmts)
	if script.Piped {
		script.Joined = joined
	}
	if source != line && len(script.Commands) > 0 {
		last := &script.Commands[len(script.Commands)-1]
		last.Text = strings.TrimSuffix(last.Text, "'")
	}
	return script
}

func (s *Script) unreadable(line, why string) *Script {
	s.Commands, s.Opaque, s.Plain = []Command{SplitAtSpaces(line)}, why, false
	return s
}

// SplitAtSpaces reads a line as one command in which no character is special.
func SplitAtSpaces(line string) Command {
	command := Command{Text: strings.TrimSpace(line), Words: make([]Word, 0, strings.Count(line, " ")+1)}
	for field := range strings.FieldsSeq(line) {
		command.Words = append(command.Words, Word{Raw: field, Value: field})
	}
	return command
}

// hasOnlyPlainText checks the characters of a line; the walker checks its structure.
func hasOnlyPlainText(line string) bool {
	var quote byte
	for i := 0; i < len(line); i++ {
		c, rest := line[i], line[i+1:]
		startsWord := i == 0 || line[i-1] == ' '
		switch {
		case c == quote:
			quote = 0
		case quote == '\'':
		case c == '\\':
			if i++; strings.HasPrefix(rest, "\n") {
				return false
			}
		case quote == '"':
			if c == '`' || c == '$' && !strings.HasPrefix(rest, `"`) {
				return false
			}
		case c == '"' || c == '\'':
			quote = c
		case c >= 0x7f || strings.IndexByte("\n\r$`{}[]()!", c) >= 0,
			startsWord && (c == '~' || c == '#'),
			c == '<' && strings.HasPrefix(rest, "<"),
			c == '&' && strings.HasPrefix(rest, ">"),
			c == '|' && strings.HasPrefix(rest, "&"),
			c == ';' && strings.TrimSpace(rest) == "":
			return false
		}
	}
	return quote == 0
}

// Name is the command's first word, or "" if it has none.
func Name(words []Word) string {
	if len(words) == 0 {
		return ""
	}
	return words[0].Value
}

// Values joins the words with their quotes removed.
func Values(words []Word) string { return join(words, func(w Word) string { return w.Value }) }

// Raws joins the words as they are written.
func Raws(words []Word) string { return join(words, func(w Word) string { return w.Raw }) }

func join(words []Word, form func(Word) string) string {
	parts := make([]string, 0, 16)
	for _, word := range words {
		parts = append(parts, form(word))
	}
	return strings.Join(parts, " ")
}
