package checks

import (
	"slices"
	"strings"
	"unicode"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

var malformedRule = &Check{
	ID: "malformed-rule", Summary: "A rule that is not of the form `Tool` or `Tool(specifier)`",
	file:     reportNonStrings,
	suspects: func(rule *permission.Rule) bool { return malformation(rule) != nil || spansCommands(rule) },
	dead: func(p *pass, rule *permission.Rule) *flaw {
		if f := malformation(rule); f != nil {
			return f
		}
		return p.compoundFlaw(rule)
	},
}

func reportNonStrings(p *pass) {
	for _, list := range permission.Lists {
		nodes := p.File.List(list).Elements()
		if len(nodes) == len(p.entries(list)) {
			continue
		}
		for _, node := range nodes {
			if node.Kind > jsondoc.Bare && node.Kind != jsondoc.String {
				p.report(Finding{Span: node.Label(), Severity: deadSeverities[list],
					Message: deadLeads[list] + ": it is not a string. Write it as `\"Tool(specifier)\"`.", fixes: removes(node, "it", false)})
			}
		}
	}
}

var fullWidth = strings.NewReplacer("（", "(", "）", ")", "＊", "*", "：", ":")

func malformation(rule *permission.Rule) *flaw {
	text := rule.Text
	if rule.Family == permission.Inert || rule.Tool == nil && !isToolName(rule.Name) {
		trimmed := strings.TrimFunc(text, isBlank)
		switch {
		case trimmed == "":
			return &flaw{why: "it is empty", junk: true}
		case trimmed != text:
			f := &flaw{why: "there is a space around it", meant: []string{trimmed}, to: strings.Index(text, trimmed)}
			if f.to == 0 {
				f.from, f.to = len(trimmed), len(text)
			}
			return f
		case isCommentText(text):
			return &flaw{why: "it is a comment, and lists take only rules", advice: "Remove it; reasons can go in `.claude/permlens.json`.", junk: true}
		case strings.ContainsAny(rule.Name, "（）") || rule.Malformed && strings.HasSuffix(text, "）"):
			at := strings.IndexAny(text, "（）")
			return &flaw{from: at, to: at + len("（"), why: "this parenthesis is a full-width character", meant: []string{fullWidth.Replace(text)}}
		}
	}
	if rules := splitRules(rule); len(rules) > 1 {
		return &flaw{why: "it is " + prose.Count(len(rules), "rule") + " in one string", meant: rules}
	}
	if f := malformedName(rule); f != nil || !rule.HasParentheses {
		return f
	}
	return malformedParentheses(rule)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\uFEFF' }

func isToolName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) && r != '*' })
}

func isCommentText(text string) bool {
	return slices.ContainsFunc([]string{"// ", "#", "/*", "--", "==", "__", "_comment"}, func(start string) bool { return strings.HasPrefix(text, start) }) ||
		strings.HasPrefix(text, "//") && (len(text) == 2 || strings.Count(text, "/") == 2 || strings.HasSuffix(text, ")"))
}

// splitRules recognizes "Read, Edit", "Bash(a), Bash(b)" and "Bash(a *, b *)".
func splitRules(rule *permission.Rule) []string {
	if !rule.HasAny(",|(") && (rule.Tool != nil || !strings.ContainsAny(rule.Name, ",|")) {
		return nil
	}
	if rules := splitOutsideParentheses(rule); len(rules) > 1 && !slices.ContainsFunc(rules, func(text string) bool {
		name, _, _ := strings.Cut(text, "(")
		return schema.FindTool(name) == nil && schema.RetiredTools[name] == "" && !strings.HasPrefix(name, schema.MCPPrefix)
	}) {
		return rules
	}
	if !rule.HasAny(",") || rule.HasAny(`"'{=`) {
		return nil
	}
	parts := strings.Split(rule.Specifier, ",")
	first := parts[0]
	listed := rule.Family.IsCommand() && (strings.HasSuffix(first, ":*") || strings.HasSuffix(first, " *") || !strings.Contains(first, " ")) ||
		rule.Family.IsPath() && strings.Contains(rule.Specifier, ", ") && !strings.Contains(first, " ")
	if !listed {
		return nil
	}
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return withSpecifiers(rule, slices.DeleteFunc(parts, func(part string) bool { return part == "" })...)
}

func splitOutsideParentheses(rule *permission.Rule) (pieces []string) {
	if rule.Tool != nil && !rule.HasAny(")") {
		return nil // its one parenthesis closes at the very end, if at all
	}
	depth, start := 0, 0
	for i, c := range []byte(rule.Text + ",") {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth == 0 && strings.IndexByte(",|; ", c) >= 0:
			if i > start {
				pieces = append(pieces, rule.Text[start:i])
			}
			start = i + 1
		}
	}
	return pieces
}

func malformedName(rule *permission.Rule) *flaw {
	name, rest := rule.Name, rule.Text[len(rule.Name):]
	if rule.Tool != nil || rule.IsMCP() && isToolName(name) || name == "" && rule.HasParentheses && rule.Malformed {
		return nil
	}
	end := strings.IndexFunc(name, func(r rune) bool { return !isNameRune(r) && r != '*' && (r != '.' || !rule.IsMCP()) })
	if end < 0 {
		if tool := toolMeant(name); name != "" && unicode.IsLower(rune(name[0])) && strings.EqualFold(tool, name) {
			return (&flaw{why: "tool names start with a capital", meant: []string{tool + rest}}).inName(rule)
		}
		end = len(name)
	}
	head, junk := name[:end], name[end:]
	tool := toolMeant(head)
	switch {
	case junk == "" && (rule.HasParentheses && name != "" || name != "" && (!unicode.IsLower(rune(name[0])) || strings.ContainsAny(name, "_*"))):
		return nil
	case toolMeant(name) != "" && strings.TrimSpace(junk) != "":
		return nil // "Web Search" is a misspelling
	case strings.HasPrefix(head, schema.MCPPrefix) || tool != "" && strings.EqualFold(tool, head) && (tool == head || rule.HasParentheses || junk[0] == ':'):
		return misjoined(rule, head, junk)
	case rule.HasParentheses && name != "":
		return nil
	case strings.ContainsAny(name, "/.") && !strings.Contains(name, " "):
		return &flaw{why: "it names no tool", advice: "Put it inside `Read(…)`, `Edit(…)` or `Bash(…)`."}
	case name != "" && unicode.IsLower(rune(name[0])):
		return &flaw{why: "it names no tool", meant: []string{permission.Write("Bash", name)}, guess: !strings.Contains(name, "*")}
	}
	return &flaw{why: "it names no tool", advice: "Write it as `Tool` or `Tool(specifier)`."}
}

// misjoined is for a tool's name followed by anything but its parenthesis.
func misjoined(rule *permission.Rule, tool, junk string) *flaw {
	f := &flaw{from: len(tool), to: len(rule.Name), why: "what follows the tool's name must be in parentheses"}
	switch specifier := strings.Trim(junk, ":=[]{}<> )"); {
	case rule.HasParentheses:
		f.why, f.meant = "nothing may stand between the tool's name and its parenthesis", []string{tool + rule.Text[len(rule.Name):]}
	case strings.HasPrefix(tool, schema.MCPPrefix) && specifier != "*" && specifier != "":
		f.why, f.meant = "a server and its tool are joined by `__`", []string{tool + "__" + strings.TrimPrefix(specifier, "/")}
	case specifier == "*" || specifier == "":
		f.why, f.meant = "a whole tool is written as its name alone", []string{tool}
	default:
		f.meant, f.guess = []string{permission.Write(tool, specifier)}, junk[0] == ' '
	}
	return f
}

func malformedParentheses(rule *permission.Rule) *flaw {
	text, specifier := rule.Text, rule.Specifier
	switch last := strings.LastIndexByte(text, ')'); {
	case rule.Malformed && last == len(text)-1:
		return &flaw{from: last - 1, to: last + 1, why: "the backslash hides its closing parenthesis", meant: []string{text[:last-1] + ")"}}
	case rule.Malformed && strings.Count(text, "(") <= strings.Count(text, ")"):
		return &flaw{from: last + 1, to: len(text), why: "it must end at its closing parenthesis", meant: []string{text[:last+1]}}
	case rule.Malformed:
		return &flaw{why: "its parenthesis is never closed", meant: []string{text + ")"}}
	case strings.TrimSpace(specifier) == "" || specifier == ":*":
		return &flaw{from: len(rule.Name), to: len(text), why: "nothing stands in its parentheses",
			advice: "Put a pattern in, or write " + prose.Code(rule.Name) + " for every use."}
	case strings.HasSuffix(specifier, ")") && !strings.Contains(specifier, "("):
		return &flaw{from: len(text) - 1, to: len(text), why: "it has a parenthesis too many", meant: []string{text[:len(text)-1]}}
	case !rule.Family.IsCommand() && !rule.Family.IsPath():
		return nil
	}
	if inner, ok := unquoted(specifier); ok && (rule.Family.IsPath() || strings.Contains(inner, " ") && !strings.Contains(inner, "/")) {
		return (&flaw{why: "the quotes are taken literally", meant: withSpecifiers(rule, inner)}).inSpecifier(rule, 0, len(specifier))
	}
	tidied := rule.Family.IsCommand() && strings.Contains(specifier, "*") && !strings.HasSuffix(specifier, ":*")
	switch {
	case tidied:
	case specifier[0] == ' ' || rule.Family.IsCommand() && strings.HasSuffix(specifier, " "):
		return (&flaw{why: "the space inside its parenthesis is taken literally", meant: withSpecifiers(rule, strings.TrimSpace(specifier))}).inSpecifier(rule, 0, len(specifier))
	case !isAllow(rule) && rule.Family.IsCommand() && rule.IsExact() && strings.Contains(specifier, "  ") && !strings.ContainsAny(specifier, `"'`):
		f := &flaw{lead: "misses the usual spelling", why: "without a wildcard, two spaces match only two", meant: withSpecifiers(rule, rule.Pattern())}
		return f.inSpecifier(rule, strings.Index(specifier, "  "), 2)
	}
	return nil
}

func unquoted(text string) (string, bool) {
	if len(text) < 3 || text[0] != '"' && text[0] != '\'' || strings.IndexByte(text[1:], text[0]) != len(text)-2 {
		return "", false
	}
	return text[1 : len(text)-1], true
}
