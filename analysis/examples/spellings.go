package examples

import (
	"slices"
	"strings"

	"permlens/analysis/permission"
	"permlens/schema"
)

// spelt is where a rule uses one of the known spellings.
type spelt struct {
	*schema.Spelling
	word, before, after string
}

func findSpelling(rule *permission.Rule) (spelt, bool) {
	for i := 0; rule.Family == permission.Commands && i < len(schema.Spellings); i++ {
		if spelling := &schema.Spellings[i]; strings.HasPrefix(rule.Specifier, spelling.Command) {
			pattern := rule.Pattern()
			for _, word := range spelling.Same {
				if before, after, ok := cutSpelling(pattern, spelling, word); ok {
					return spelt{spelling, word, before, after}, true
				}
			}
		}
	}
	return spelt{}, false
}

// SpellingOf names what a rule spells in only one of several ways, or returns "".
func SpellingOf(rule *permission.Rule) string {
	if found, ok := findSpelling(rule); ok {
		return found.Command + " " + found.word
	}
	return pushedBranch(rule)
}

// Respell returns other ways to write what a command rule is about, each with a pattern that stops it.
// It leaves options before the subcommand to WithGlobalOption, except where its own patterns cover them.
func Respell(rule *permission.Rule) []schema.Detour {
	switch found, ok := findSpelling(rule); {
	case !ok:
		return pushesTo(pushedBranch(rule))
	case found.Operands != "" && found.before == found.Command+" " && (found.after == " *" || found.after == "*"):
		return optionAnywhere(found.Spelling)
	default:
		return substitutions(found.Spelling, found.word, found.before, found.after)
	}
}

// cutSpelling finds a word of a spelling: an option anywhere after the command, anything else right after it.
func cutSpelling(pattern string, spelling *schema.Spelling, word string) (before, after string, ok bool) {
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
func optionAnywhere(spelling *schema.Spelling) []schema.Detour {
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

func substitutions(spelling *schema.Spelling, word, before, after string) []schema.Detour {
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

// pushedBranch returns the shared branch that a rule for git push ends in, or "".
func pushedBranch(rule *permission.Rule) string {
	if rule.Family != permission.Commands || !strings.HasPrefix(rule.Specifier, "git push ") {
		return ""
	}
	arguments := strings.TrimRight(rule.Pattern()[len("git push"):], " *")
	if branch := arguments[strings.LastIndexAny(arguments, " :*")+1:]; schema.SharedBranches.Has(branch) && !strings.Contains(arguments, " -") {
		return branch
	}
	return ""
}

func pushesTo(branch string) []schema.Detour {
	if branch == "" {
		return nil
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
	}
}

// Subcommand returns a deny or ask rule's program and subcommand, if options can stand between the two.
func Subcommand(rule *permission.Rule) (string, bool) {
	if rule.Family != permission.Commands || rule.List == permission.AllowList {
		return "", false
	}
	head := rule.Head()
	program, rest, _ := strings.Cut(head, " ")
	subcommand, _, _ := strings.Cut(rest, " ")
	if subcommand == "" || subcommand[0] == '-' || schema.GlobalOptions[program] == "" {
		return "", false
	}
	return head[:len(program)+1+len(subcommand)], true
}

// WithGlobalOption returns a rule's commands with an option before the subcommand, if one can stand there.
func WithGlobalOption(rule *permission.Rule) []schema.Detour {
	if _, ok := Subcommand(rule); !ok {
		return nil
	}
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
