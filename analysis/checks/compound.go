package checks

import (
	"slices"
	"strings"

	"permlens/analysis/examples"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/shell"
)

func spansCommands(rule *permission.Rule) bool {
	return rule.Family == permission.Commands && !rule.IsExact() && rule.HasAny("&|;<>") || allowsWholePipe(rule)
}

// allowsWholePipe reports whether a rule is for exactly one line that Claude Code judges by its commands alone.
func allowsWholePipe(rule *permission.Rule) bool {
	return isAllow(rule) && rule.Family == permission.Commands && rule.IsExact() && rule.HasAny("|") && strings.Contains(rule.Specifier, " | ") &&
		memoOf(rule).wholePipe.get(func() bool { return permission.IsJudgedByCommands(rule.Specifier) })
}

// compoundFlaw finds wildcard rules for more than one command, which Claude Code takes apart before it matches.
func (p *pass) compoundFlaw(rule *permission.Rule) *flaw {
	if !spansCommands(rule) {
		return nil
	}
	if allowsWholePipe(rule) {
		return &flaw{example: rule.Specifier, why: "a pipe is judged by its commands alone", advice: "Write a rule for each command."}
	}
	line := examples.FillCommand(rule.Pattern())
	if rule.MatchesExactly(line) {
		line += " --verbose"
	}
	if line[0] == '>' {
		line = "echo text " + line
	}
	script := shell.Parse(line)
	if script.Opaque != "" || len(script.Commands) == 0 || script.Piped && (!isAllow(rule) || !strings.Contains(line, " | ")) ||
		slices.ContainsFunc(script.Commands, func(command shell.Command) bool { return rule.Matches(command.Text) }) {
		return nil
	}
	f := &flaw{example: line, lead: "misses " + prose.Code(line), why: "redirects are taken off before a command is matched", advice: "Write an `Edit` rule for the file."}
	if len(script.Commands) > 1 {
		f.why, f.advice = "a line is split into its commands before wildcards are matched", "Write a rule for each command."
	} else if isAllow(rule) {
		f.advice = "Leave the redirect out."
	}
	return f
}
