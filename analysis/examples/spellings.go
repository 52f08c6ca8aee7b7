package examples

import (
	"slices"
	"strings"

	"permlens/analysis/permission"
	"permlens/schema"
)

// Respell returns other ways to write what a command rule is about, each with a pattern that stops it.
// It leaves options before the subcommand to WithGlobalOption, except where its own patterns cover them.
func Respell(rule *permission.Rule) ([]schema.Detour, bool) {
	if rule.Family != permission.Commands {
		return nil, false
	}
	pattern := ""
	for _, spelling := range schema.Spellings {
		if !strings.HasPrefix(rule.Specifier, spelling.Command) {
			continue
		}
		if pattern == "" {
			pattern = rule.Pattern()
		}
		for _, word := range spelling.Same {
			if before, after, ok := cutSpelling(pattern, spelling, word); ok {
				if spelling.Operands != "" && before == spelling.Command+" " && (after == " *" || after == "*") {
					return optionAnywhere(spelling), true
				}
				return substitutions(spelling, word, before, after), true
			}
		}
	}
	return pushesToBranch(pattern)
}

// cutSpelling finds a word of a spelling: an option anywhere after the command, anything else right after it.
func cutSpelling(pattern string, spelling schema.Spelling, word string) (before, after string, ok bool) {
	at := len(spelling.Command)
	if at > 0 && !strings.HasPrefix(pattern[min(at, len(pattern)):], " ") {
		return "", "", false
	}
	if spelling.Operands == "" {
		if at > 0 {
			at++
		}
		after, ok = strings.CutPrefix(pattern[at:], word)
	} else if offset := strings.Index(pattern[at:], " "+word); offset >= 0 {
		at += offset + 1
		after, ok = pattern[at+len(word):], true
	}
	return pattern[:at], after, ok && (after == "" || after[0] == ' ' || after[0] == '*')
}

// loosened lets options stand before a subcommand: `git push` becomes `git *push`.
func loosened(command string) string {
	if program, subcommand, ok := strings.Cut(command, " "); ok && schema.GlobalOptions[program] != "" {
		return program + " *" + subcommand
	}
	return command
}

// optionAnywhere spells an option in every way, before and after the operands.
func optionAnywhere(spelling schema.Spelling) []schema.Detour {
	var first, last, global []schema.Detour
	command := loosened(spelling.Command)
	for _, option := range spelling.Same {
		leading, trailing := command+" "+option+"*", command+" * "+option+"*"
		if strings.HasPrefix(option, "--") { // without a final star, --force leaves --force-with-lease alone
			leading, trailing = command+" *"+option+" *", command+" *"+option
		}
		first = append(first, schema.Detour{Command: spelling.Command + " " + option + " " + spelling.Operands, Pattern: leading})
		last = append(last, schema.Detour{Command: spelling.Command + " " + spelling.Operands + " " + option, Pattern: trailing})
	}
	for _, detour := range slices.Concat(first, last) {
		if program, rest, _ := strings.Cut(detour.Command, " "); command != spelling.Command {
			global = append(global, schema.Detour{Command: program + " " + schema.GlobalOptions[program] + " " + rest, Pattern: detour.Pattern})
		}
	}
	return slices.Concat(first, last, spelling.Also, global)
}

func substitutions(spelling schema.Spelling, word, before, after string) []schema.Detour {
	var detours []schema.Detour
	for _, other := range spelling.Same {
		if pattern := before + other + after; other != word {
			example := pattern
			if spelling.Operands != "" && strings.Count(pattern, "*") > 1 {
				example = strings.Replace(pattern, " * ", " "+spelling.Operands+" ", 1)
			}
			detours = append(detours, schema.Detour{Command: FillCommand(example), Pattern: pattern})
		}
	}
	return detours
}

// pushesToBranch returns the other ways to push to a branch that a pattern ends in.
func pushesToBranch(pattern string) ([]schema.Detour, bool) {
	arguments, isPush := strings.CutPrefix(strings.TrimRight(pattern, " *"), "git push ")
	branch := arguments[strings.LastIndexAny(arguments, " :*")+1:]
	if !isPush || !schema.SharedBranches.Has(branch) || strings.Contains(" "+arguments, " -") {
		return nil, false
	}
	return []schema.Detour{
		{Command: "git push origin " + branch, Pattern: "git *push * " + branch},
		{Command: "git push origin HEAD:" + branch, Pattern: "git *push *:" + branch},
		{Command: "git push origin HEAD:" + branch + " HEAD:backup", Pattern: "git *push *:" + branch + " *"},
		{Command: "git push origin " + branch + " --tags", Pattern: "git *push * " + branch + " *"},
		{Command: "git push origin HEAD:refs/heads/" + branch, Pattern: "git *push *refs/heads/" + branch + "*"},
		{Command: "git push --mirror", Pattern: "git *push *--mirror*"},
		{Command: "git push --all", Pattern: "git *push *--all*"},
		{Command: "git -C . push origin " + branch, Pattern: "git *push * " + branch},
		{Command: "git -C . push origin HEAD:" + branch, Pattern: "git *push *:" + branch},
	}, true
}

// Subcommand returns a rule's program and subcommand, if options can stand between the two.
func Subcommand(rule *permission.Rule) (string, bool) {
	head := rule.Head()
	program, rest, _ := strings.Cut(head, " ")
	subcommand, _, _ := strings.Cut(rest, " ")
	ok := rule.Family == permission.Commands && subcommand != "" && subcommand[0] != '-' && schema.GlobalOptions[program] != ""
	if !ok {
		return "", false
	}
	return head[:len(program)+1+len(subcommand)], true
}

// WithGlobalOption returns a rule's commands with an option before the subcommand. Subcommand must accept the rule.
func WithGlobalOption(rule *permission.Rule) []schema.Detour {
	program, rest, _ := strings.Cut(rule.Pattern(), " ")
	patterns := []string{rest}
	if head, ok := strings.CutSuffix(rest, " *"); ok && !strings.Contains(head, "*") {
		patterns = []string{head, rest} // beside another star, a final one no longer matches nothing
	}
	detours := make([]schema.Detour, len(patterns))
	for i, pattern := range patterns {
		pattern = program + " -* " + pattern
		detours[i] = schema.Detour{Command: FillCommand(pattern), Pattern: pattern}
	}
	return detours
}
