package checks

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/validate"
	"permlens/schema"
)

var hookNeverFires = &Check{
	ID: "hook-never-fires", Summary: "A hook's event, matcher or `if` matches nothing",
	file: func(p *pass) {
		p.eachFault(validate.UnknownKey, func(fault validate.Fault) {
			if fault.Shape == schema.Hooks && !isComment(fault.Node.Name()) && fault.Node.Kind != jsondoc.Missing {
				p.reportUnknownEvent(fault.Node)
			}
		})
		for _, member := range p.doc.Root.Get("hooks").EffectiveMembers() {
			event := schema.FindHookEvent(member.Name())
			for _, group := range member.Elements() {
				if event == nil {
					break
				}
				p.checkMatcher(event, group)
				for _, hook := range group.Get("hooks").Elements() {
					p.checkCondition(event, hook.Get("if"))
				}
			}
		}
	},
}

// neverFires's fixes are not safe: a hook that runs again can approve calls.
func (p *pass) neverFires(span jsondoc.Span, why, advice string, all ...Fix) {
	p.report(Finding{Span: span, Severity: Warning, Message: "This hook never runs: " + why + ". " + advice, fixes: fixes(all...)})
}

func (p *pass) reportUnknownEvent(member *jsondoc.Node) {
	why := prose.Code(member.Name()) + " is no hook event"
	if meant := nearest(member.Name(), keyNames(schema.Hooks)); meant != "" {
		p.neverFires(member.Key.Span, why, "Write "+prose.Code(meant)+".", p.renameOrMerge(member, meant)...)
		return
	}
	p.neverFires(member.Key.Span, why, "Use one such as `PreToolUse`, `PostToolUse` or `Stop`.")
}

func rewriteString(node *jsondoc.Node, text string) (advice string, fix Fix) {
	title := "Write " + prose.Code(text)
	return title + ".", Fix{Title: title, Patch: jsondoc.Replace(node, jsondoc.Quote(text))}
}

func (p *pass) checkMatcher(event *schema.HookEvent, group *jsondoc.Node) {
	node := group.Get("matcher")
	matcher := node.Str()
	if matcher == "" || matcher == "*" || !event.OnTools && event.Matchers == "" {
		return
	}
	if rule := p.parse(matcher, permission.DenyList); event.OnTools && rule.Tool != nil && rule.HasParentheses && isRuleSyntax(rule) {
		p.neverFires(node.Content(), "a matcher is held against the tool's name, never its input",
			"Match "+prose.Code(rule.Name)+" and move the rule to `if`.", p.moveToIf(group, node, rule)...)
		return
	}
	if strings.ContainsFunc(matcher, func(r rune) bool { return !isNameRune(r) && !strings.ContainsRune(" ,|", r) }) {
		_, err := syntax.Parse(matcher, syntax.Perl)
		// Only these faults mean the same in JavaScript's dialect.
		if fault, ok := errors.AsType[*syntax.Error](err); ok && slices.Contains([]syntax.ErrorCode{
			syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket, syntax.ErrMissingRepeatArgument}, fault.Code) {
			p.neverFires(node.Content(), "the matcher is not a valid regular expression", "Write `.*` for any text, and close each bracket.")
		}
		return
	}
	p.checkMatcherNames(event, node)
}

func isNameRune(r rune) bool {
	return r == '_' || r == '-' || r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z'
}

// isRuleSyntax tells Bash(git *) from a regular expression such as Edit(|Notebook) or Bash(Output)?.
func isRuleSyntax(rule *permission.Rule) bool {
	return !rule.Malformed && rule.Specifier != ".*" && !strings.HasPrefix(rule.Specifier, "|") && !strings.HasPrefix(rule.Specifier, "?") &&
		(!strings.Contains(rule.Specifier, ")|") || strings.Count(rule.Text, "(") == strings.Count(rule.Text, "|")+1)
}

func (p *pass) moveToIf(group, matcher *jsondoc.Node, rule *permission.Rule) []Fix {
	patch := jsondoc.Replace(matcher, jsondoc.Quote(rule.Name))
	for _, hook := range group.Get("hooks").Elements() {
		if !hook.Is(jsondoc.Object) || hook.Get("if") != nil || strings.Contains(rule.Specifier, "|") || len(p.doc.Faults) > 0 {
			return nil
		}
		patch.Edits = append(patch.Edits, p.doc.Append(hook, `"if": `+jsondoc.Quote(rule.Text)))
	}
	return []Fix{{Title: "Move the rule to `if`", Patch: patch}}
}

func (p *pass) checkMatcherNames(event *schema.HookEvent, node *jsondoc.Node) {
	names := strings.FieldsFunc(node.Text, func(r rune) bool { return r == '|' || r == ',' })
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	meant, wrong, working := slices.Clone(names), []string{}, 0
	for i, name := range names {
		switch right, known := rightMatcherName(event, name); {
		case known:
			working++
		case right != "" && !slices.Contains(names, right):
			meant[i], wrong = right, append(wrong, name)
		}
	}
	switch advice, fix := rewriteString(node, strings.Join(meant, "|")); {
	case len(wrong) > 0 && working > 0:
		p.report(Finding{Span: node.Content(), Severity: Warning, fixes: fixes(fix),
			Message: "This hook misses some calls: nothing is named " + prose.Codes(wrong, "or", 3) + ". " + advice})
	case len(wrong) > 0:
		p.neverFires(node.Content(), "nothing is named "+prose.Codes(wrong, "or", 3), advice, fix)
	case working > 0 || len(names) == 0:
	case !event.OnTools && schema.FindTool(names[0]) != nil:
		p.neverFires(node.Content(), prose.Code(event.Name)+" is not about tools", "Match "+prose.Codes(event.Matchers.All(), "or", 4)+".")
	case event.OnTools && (names[0] == "" || names[0][0] < 'A' || names[0][0] > 'Z'):
		p.neverFires(node.Content(), "a matcher is held against the tool's name, and "+prose.Code(names[0])+" names no tool", "Match a tool such as `Bash`, and narrow it with `if`.")
	default:
		p.report(Finding{Span: node.Content(), Severity: Hint, Message: "permlens does not know " + prose.Code(names[0]) + ". Unless it is new, this hook never runs."})
	}
}

// rightMatcherName reports whether a matcher's name means something, and else what was meant, if that is clear.
func rightMatcherName(event *schema.HookEvent, name string) (right string, known bool) {
	if !event.OnTools {
		return nearest(name, event.Matchers.All()), event.Matchers.Has(name)
	}
	if server, ok := strings.CutPrefix(name, schema.MCPPrefix); ok {
		return name + "__.*", strings.Contains(server, "__")
	}
	return toolMeant(name), schema.FindTool(name) != nil
}

func (p *pass) checkCondition(event *schema.HookEvent, node *jsondoc.Node) {
	if node.Str() == "" || len(node.Text) > permission.MaxRuleLength {
		return
	}
	if !event.OnTools {
		p.neverFires(node.Content(), "`if` is held against tool calls, and "+prose.Code(event.Name)+" has none", "Remove it.", removal(node, "the `if`", false))
		return
	}
	check, f := p.flawOf(p.parse(node.Text, permission.DenyList))
	// Unlike a permission rule, a condition may give a path for any file tool.
	if f == nil || f.mild || check == pathOnWrongTool {
		return
	}
	if meant, _ := p.mend(f, permission.DenyList); len(meant) == 1 {
		advice, fix := rewriteString(node, meant[0])
		p.neverFires(node.Content(), f.why, advice, fix)
	} else {
		p.neverFires(node.Content(), f.why, "Give one working rule for each hook.")
	}
}
