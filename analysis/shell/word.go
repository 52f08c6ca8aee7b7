package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permlens/schema"
)

// word removes quotes, and notes what keeps the line from being analysed.
func (w *walker) word(node *syntax.Word) Word {
	word := Word{Raw: w.text(node)}
	for _, part := range node.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			w.unquoted(&word, part.Value)
		case *syntax.SglQuoted:
			if part.Dollar {
				w.opaque("it has text with escape codes")
				word.Value += w.text(part)
			} else {
				word.Value += part.Value
			}
		case *syntax.DblQuoted:
			for _, inner := range part.Parts {
				w.quoted(&word, inner, len(part.Parts) > 1)
			}
		case *syntax.ParamExp:
			word.Expansion = len(node.Parts) == 1
			w.variable(&word, part, false)
		case *syntax.ArithmExp:
			word.Value += w.text(part)
		default:
			w.unknown(&word, part, "it runs a nested command")
		}
	}
	switch {
	case strings.HasPrefix(word.Raw, "=") && len(word.Raw) > 1 && word.Raw[1] != '=':
		w.opaque("a word starts with `=`")
	case strings.Contains(word.Value, "\n#"):
		w.opaque("a quoted line starts with `#`")
	case strings.HasPrefix(word.Value, "/proc/") && strings.HasSuffix(word.Value, "/environ"):
		w.opaque("it reads a process's environment")
	}
	return word
}

func (w *walker) unknown(word *Word, part syntax.Node, why string) {
	word.Value += w.text(part)
	word.Unknown = true
	w.hide(part, why)
}

func (w *walker) unquoted(word *Word, text string) {
	word.Glob = word.Glob || strings.ContainsAny(text, "*?[")
	if _, inside, ok := strings.Cut(text, "{"); ok {
		if inside, _, ok = strings.Cut(inside, "}"); ok && (strings.Contains(inside, ",") || strings.Contains(inside, "..")) {
			w.opaque("it has a brace expansion")
		}
	}
	if strings.Contains(text, `\ `) {
		w.opaque("it has a backslash before a space")
	}
	word.Value += unescape(text, "")
}

// quoted reads a part of a string in double quotes. Claude Code accepts more there when other text surrounds it.
func (w *walker) quoted(word *Word, part syntax.WordPart, surrounded bool) {
	switch part := part.(type) {
	case *syntax.Lit:
		word.Value += unescape(part.Value, "\"\\$`")
	case *syntax.ParamExp:
		w.variable(word, part, surrounded)
	case *syntax.CmdSubst:
		switch {
		case w.printsHeredoc(part):
		case surrounded:
			w.statements(part.Stmts)
		default:
			w.unknown(word, part, "it runs a nested command")
			return
		}
		word.Value += strings.ReplaceAll(w.text(part), "\n", " ")
		word.Unknown = true
	default:
		word.Value += w.text(part)
	}
}

// printsHeredoc recognizes $(cat <<'EOF' ...), the usual way to pass a commit message.
func (w *walker) printsHeredoc(substitution *syntax.CmdSubst) bool {
	if len(substitution.Stmts) != 1 {
		return false
	}
	statement := substitution.Stmts[0]
	return statement.Cmd != nil && w.text(statement.Cmd) == "cat" && len(statement.Redirs) == 1 &&
		hasHeredoc(statement) && strings.ContainsAny(w.text(statement.Redirs[0].Word), `'"\`)
}

func (w *walker) variable(word *Word, expansion *syntax.ParamExp, surrounded bool) {
	name := ""
	if expansion.Short && expansion.Param != nil {
		name = expansion.Param.Value
	}
	value, assigned := w.values[name]
	switch {
	case assigned:
		word.Value += value
		if word.Expansion = false; !surrounded {
			w.opaque("it uses a variable")
		}
	case name == "HOME" && word.Value == "":
		word.Value, word.Home = "$HOME", true
	case surrounded && schema.HarmlessInStrings.Has(name):
		word.Value += w.text(expansion)
		word.Unknown = true
	default:
		w.unknown(word, expansion, "it uses a variable")
	}
}

// unescape removes the backslashes before the given characters, or before any if none is given.
func unescape(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var value strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		value.WriteByte(text[i])
	}
	return value.String()
}
