package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permlens/schema"
)

// walker collects a script's commands. Its methods return their part of Script.Joined.
type walker struct {
	script *Script
	source string
	values map[string]string // variables set earlier in the line
	prefix []Word            // `time`, waiting for its command
}

func (w *walker) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.source))
	return w.source[min(int(node.Pos().Offset()), end):end]
}

func (w *walker) opaque(why string) {
	w.script.Plain = false
	if w.script.Opaque == "" {
		w.script.Opaque = why
	}
}

// hide collects the commands inside a construct that is not analysed: deny rules still see them.
func (w *walker) hide(node syntax.Node, why string) {
	w.opaque(why)
	syntax.Walk(node, func(inner syntax.Node) bool {
		statement, ok := inner.(*syntax.Stmt)
		if ok {
			w.statement(statement)
		}
		return !ok
	})
}

func (w *walker) statements(statements []*syntax.Stmt) string {
	parts := make([]string, len(statements))
	for i, statement := range statements {
		parts[i] = w.statement(statement)
	}
	return strings.Join(parts, "; ")
}

func (w *walker) statement(statement *syntax.Stmt) string {
	w.script.Background = w.script.Background || statement.Background
	var command Command
	joined := ""
	switch node := statement.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		w.call(&command, node)
	case *syntax.DeclClause:
		command.Words, command.Text = []Word{{Raw: node.Variant.Value, Value: node.Variant.Value}}, w.text(node)
		for _, assign := range node.Args {
			command.Words = append(command.Words, Word{Raw: w.text(assign), Value: w.assignment(assign)})
			if strings.Contains(w.text(assign), "=$(") {
				w.opaque("it exports the output of a nested command")
			}
		}
		w.script.Plain = false
	case *syntax.BinaryCmd:
		w.script.Piped = w.script.Piped || node.Op == syntax.Pipe || node.Op == syntax.PipeAll
		joined = w.statement(node.X) + " " + node.Op.String() + " " + w.statement(node.Y)
		if hasHeredoc(node.X) && node.Op == syntax.Pipe {
			w.opaque("it pipes from a here-document")
		}
	default:
		w.script.Plain = false
		joined = w.compound(node, &command)
	}
	for i, redirect := range statement.Redirs {
		if i > 0 && statement.Redirs[i-1].Hdoc != nil {
			w.opaque("a redirect follows its here-document")
		}
		w.redirect(&command, redirect)
	}
	if len(command.Words) > 0 || len(command.Redirects) > 0 {
		w.script.Commands = append(w.script.Commands, command)
	}
	return joined + command.Text
}

func hasHeredoc(statement *syntax.Stmt) bool {
	for _, redirect := range statement.Redirs {
		if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
			return true
		}
	}
	return false
}

func (w *walker) compound(node syntax.Command, command *Command) string {
	switch node := node.(type) {
	case *syntax.Subshell:
		w.script.Grouped = true
		return "(" + w.statements(node.Stmts) + ")"
	case *syntax.TimeClause:
		w.prefix = append(w.prefix, Word{Raw: "time", Value: "time"})
		if node.PosixFormat {
			w.prefix = append(w.prefix, Word{Raw: "-p", Value: "-p"})
		}
		if node.Stmt != nil {
			return w.statement(node.Stmt)
		}
		command.Words, command.Text, w.prefix = w.prefix, Raws(w.prefix), nil
	case *syntax.IfClause:
		for ; node != nil; node = node.Else {
			w.statements(node.Cond)
			w.statements(node.Then)
		}
	case *syntax.WhileClause:
		w.statements(node.Cond)
		w.statements(node.Do)
	case *syntax.ForClause:
		items, ok := node.Loop.(*syntax.WordIter)
		if !ok {
			w.hide(node, "it has a counting loop")
			break
		}
		for _, item := range items.Items {
			w.value(item)
		}
		w.statements(node.Do)
	case *syntax.TestClause:
		command.Text = w.text(node)
		command.Words = []Word{{Raw: command.Text, Value: command.Text}}
	case *syntax.CoprocClause:
		w.opaque("it starts a coprocess")
	default:
		w.hide(node, "it has a group in braces, a function or a case statement")
	}
	return ""
}

func (w *walker) call(command *Command, call *syntax.CallExpr) {
	prefix := w.prefix
	w.prefix = nil
	for _, assign := range call.Assigns {
		w.script.Plain = false
		value := w.assignment(assign)
		if len(call.Args) > 0 {
			command.Variables = append(command.Variables, w.text(assign))
			continue
		}
		w.script.Assignments = append(w.script.Assignments, w.text(assign))
		name, content, _ := strings.Cut(value, "=")
		if w.values == nil {
			w.values = map[string]string{}
		}
		if w.values[name] = content; schema.LookupVariables.Has(name) {
			w.opaque("it sets `" + name + "`")
		}
	}
	if len(call.Args) == 0 {
		return
	}
	command.Words = append(make([]Word, 0, len(prefix)+len(call.Args)), prefix...)
	for _, argument := range call.Args {
		command.Words = append(command.Words, w.word(argument))
	}
	command.Text = w.text(call)
	if len(prefix) > 0 || strings.Contains(command.Text, "\\\n") || strings.ContainsAny(command.Text, "<>") {
		command.Text = strings.TrimSpace(strings.Join(command.Variables, " ") + " " + Raws(command.Words))
	}
}

func (w *walker) assignment(assign *syntax.Assign) string {
	switch {
	case assign.Array != nil:
		w.hide(assign.Array, "it sets an array")
	case assign.Name != nil && assign.Value != nil:
		return assign.Name.Value + "=" + w.value(assign.Value)
	case assign.Value != nil:
		return w.word(assign.Value).Value
	}
	return w.text(assign)
}

// value reads a word in a place where a whole substitution is analysed.
func (w *walker) value(word *syntax.Word) string {
	if substitution, ok := word.Parts[0].(*syntax.CmdSubst); ok && len(word.Parts) == 1 {
		w.statements(substitution.Stmts)
		return w.text(word)
	}
	return w.word(word).Value
}

func (w *walker) redirect(command *Command, redirect *syntax.Redirect) {
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		if !strings.ContainsAny(w.text(redirect.Word), `'"\`) {
			w.hide(redirect, "its here-document may expand variables")
		}
		return
	case syntax.WordHdoc:
		command.Text += " <<< " + w.word(redirect.Word).Raw
		return
	case syntax.RdrInOut:
		w.opaque("it opens a file both ways")
	}
	target := w.word(redirect.Word)
	duplicates := redirect.Op == syntax.DplIn || redirect.Op == syntax.DplOut
	switch {
	case duplicates && target.Value == "-":
		w.opaque("it closes a file descriptor")
	case duplicates && strings.Trim(target.Value, "0123456789") == "", target.Value == "/dev/null":
	default:
		command.Redirects = append(command.Redirects, Redirect{target, redirect.Op != syntax.RdrIn})
	}
}
