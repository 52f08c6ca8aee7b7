package checks

import (
	"strings"

	"permlens/analysis/permission"
	"permlens/analysis/secret"
	"permlens/schema"
)

// Tidying are the checks whose fixes the "tidy permissions" action makes.
func Tidying() []*Check { return []*Check{leftover, redundant} }

var credential = &Check{
	ID: "credential", Summary: "A token or password in a rule",
	stacks:   true,
	suspects: func(rule *permission.Rule) bool { return secret.Find(rule.Text) != nil },
	rule: func(p *pass, entry *permission.Entry) *Finding {
		found := secretsIn(entry.Rule)[0]
		return &Finding{Span: p.within(entry.Node, found.Start, found.End), Severity: Warning,
			Message: "This rule holds a credential in plain text. Remove the rule, and change the credential if the file was ever shared.",
			fixes:   removes(entry.Node, "the rule", isAllow(entry.Rule))}
	},
}

func secretsIn(rule *permission.Rule) []secret.Span {
	return memoOf(rule).secrets.get(func() []secret.Span { return secret.Find(rule.Text) })
}

var leftover = &Check{
	ID: "leftover", Summary: `A fragment or a one-off command, saved by "don't ask again"`,
	suspects: func(rule *permission.Rule) bool {
		return isAllow(rule) && rule.Family == permission.Commands && (fragment(rule) != "" || isOneOff(rule))
	},
	rule: func(p *pass, entry *permission.Entry) *Finding {
		what := fragment(entry.Rule)
		if what == "" && p.File.Scope != schema.Local {
			return nil // in a file that is written by hand, it was put there on purpose
		}
		if what == "" {
			what = "a one-off command, which will hardly come again to the letter"
		}
		return &Finding{Severity: Hint, Message: "This is " + what + ". Remove it.", fixes: removes(entry.Node, "the rule", true)}
	},
}

// fragment says what kind of broken-off piece a rule is, or returns "".
func fragment(rule *permission.Rule) string {
	first, _, _ := strings.Cut(rule.Head(), " ")
	switch {
	case len(first) <= len("until") && schema.ShellFragments.Has(first) && (rule.Prefix() != first || !rule.IsOpenEnded() || strings.HasSuffix(rule.Pattern(), " *")) &&
		!strings.HasSuffix(rule.Specifier, "; done") && !strings.HasSuffix(rule.Specifier, "; fi") || strings.HasPrefix(first, "__NEW_LINE_"):
		return "a piece of a shell loop or condition, not a command"
	case rule.HasAny("<") && strings.Contains(rule.Specifier, "<<") && !strings.Contains(rule.Specifier, "<<<") || rule.HasAny("\n"):
		return "the text of one script or message, which will not come again"
	}
	return ""
}

// oneOffLength is the length past which nobody types the same command twice.
const oneOffLength = 120

func isOneOff(rule *permission.Rule) bool {
	command := rule.Specifier
	if !rule.IsExact() { // its stars were meant for the shell
		return len(command) > oneOffLength && !rule.IsOpenEnded() && !strings.HasSuffix(command, "*")
	}
	process, kills := strings.CutPrefix(command, "kill ")
	return len(command) > oneOffLength || allowsWholePipe(rule) || kills && strings.Trim(process, "-0123456789 ") == "" ||
		strings.HasPrefix(command, "git commit ") && strings.ContainsAny(command, `"'`) ||
		strings.HasPrefix(command, "echo ") && !strings.Contains(command, "|")
}
