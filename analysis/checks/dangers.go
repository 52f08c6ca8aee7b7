package checks

import (
	"strings"
	"sync"

	"permlens/analysis/glob"
	"permlens/analysis/permission"
	"permlens/analysis/shell"
	"permlens/schema"
)

// exposure is a harmful command that a rule matches.
type exposure struct {
	*schema.Danger
	command string
}

var dangersByProgram = func() map[string][]schema.Danger {
	byProgram := make(map[string][]schema.Danger, len(schema.Dangers))
	for _, danger := range schema.Dangers {
		program, _, _ := strings.Cut(danger.Command, " ")
		byProgram[program] = append(byProgram[program], danger)
	}
	return byProgram
}()

// exposures returns the harmful commands that a wildcard rule leaves open, the worst first.
func exposures(rule *permission.Rule) []exposure {
	if !isCommandGrant(rule) || rule.IsExact() && !strings.HasSuffix(rule.Specifier, "token") && !strings.HasSuffix(rule.Specifier, "credentials") {
		return nil
	}
	if m, ok := rule.Memo.(*memo); ok && m.exposures.known {
		return m.exposures.value
	}
	head := rule.Head()
	candidates := exposuresAfter(head, rule.Family)
	var open []exposure
	for _, candidate := range candidates {
		if candidate.command = strings.TrimSpace(candidate.command); rule.Matches(candidate.command) {
			open = append(open, candidate)
		}
	}
	prefix := rule.Prefix()
	starInProgram := !strings.Contains(prefix, " ") && strings.HasPrefix(string(rule.Glob[len(prefix):]), string(glob.Any)) // py* is python too
	if starInProgram && rule.Glob.LiteralsAreIn(allDangers().text) {
		for _, candidate := range allDangers().list {
			if rule.Matches(candidate.command) {
				open = append(open, candidate)
			}
		}
	}
	if open != nil || starInProgram {
		memoOf(rule).exposures = once[[]exposure]{open, true}
	}
	return open
}

type dangerList struct {
	list []exposure
	text string // all their commands
}

var allDangers = sync.OnceValue(func() (all dangerList) {
	commands := make([]string, len(schema.Dangers))
	for i, danger := range schema.Dangers {
		commands[i] = strings.TrimSpace(danger.Command + " " + danger.Arguments)
		all.list = append(all.list, exposure{&schema.Dangers[i], commands[i]})
	}
	all.text = strings.Join(commands, "\n")
	return all
})

// exposuresAfter returns the harmful commands that start with head.
func exposuresAfter(head string, family permission.Family) []exposure {
	first, rest, _ := strings.Cut(head, " ")
	for shell.IsAssignment(first) {
		first, rest, _ = strings.Cut(rest, " ")
	}
	program := shell.Program(first)
	dangers := dangersByProgram[program]
	if dangers == nil {
		dangers = dangersByProgram[shell.Unversioned(first)]
	}
	if family == permission.PowerShell {
		for _, danger := range schema.PowerShellDangers {
			if danger.Command == program {
				dangers = []schema.Danger{danger}
			}
		}
	}
	var found []exposure
	for i := range dangers {
		danger := &dangers[i]
		_, subcommand, _ := strings.Cut(danger.Command, " ")
		if missing, ok := cutWords(subcommand, rest); ok {
			found = append(found, exposure{danger, strings.Join(strings.Fields(head+" "+missing), " ") + " " + danger.Arguments})
		} else if arguments, ok := cutWords(rest, subcommand); ok {
			found = append(found, exposuresWith(danger, head, arguments, family)...)
		}
	}
	return found
}

// cutWords is strings.CutPrefix for whole words.
func cutWords(text, prefix string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, prefix)
	return strings.TrimPrefix(rest, " "), ok && (prefix == "" || rest == "" || rest[0] == ' ')
}

// exposuresWith judges a dangerous command that the rule has given some arguments.
func exposuresWith(danger *schema.Danger, head, arguments string, family permission.Family) []exposure {
	options := ""
	for strings.HasPrefix(arguments, "-") || danger.Command == "timeout" && startsWithDuration(arguments) ||
		danger.Runner && shell.IsAssignment(arguments) {
		var option string
		option, arguments, _ = strings.Cut(arguments, " ")
		if schema.InformationOptions.Has(option) || danger.Harmless.Has(option) {
			return nil
		}
		if wrapper := schema.Wrappers[danger.Command]; wrapper != nil && wrapper.Valued.Has(option) {
			_, arguments, _ = strings.Cut(arguments, " ")
		}
		options += " " + option
	}
	runs := danger.Runner || danger.Command == "timeout"
	switch {
	case arguments != "" && runs:
		inner := exposuresAfter(arguments, family)
		for i := range inner {
			inner[i].command = strings.TrimSuffix(head, arguments) + inner[i].command
		}
		return inner
	case arguments == "'" || arguments == `"`: // python -c ' *
		return []exposure{{danger, head + " payload" + arguments}}
	case arguments != "" && danger.Risk == schema.RunsAnything && strings.Contains(danger.Command, " exec") && !strings.Contains(arguments, " "):
		return []exposure{{danger, head + " " + danger.Arguments[strings.IndexByte(danger.Arguments, ' ')+1:]}} // the container is named, the command is not
	case arguments != "" || danger.Command == "git" && !strings.HasSuffix(options, " -C") && !strings.HasSuffix(options, " -c"):
		return nil
	}
	return []exposure{{danger, head + " " + argumentsAfter(danger, options)}}
}

func startsWithDuration(arguments string) bool {
	first, _, _ := strings.Cut(arguments, " ")
	number := strings.TrimRight(first, "smhd")
	return strings.ContainsAny(number, "0123456789") && strings.Trim(number, "0123456789.") == ""
}

// argumentsAfter fits a danger's arguments to the options that the rule already has.
func argumentsAfter(danger *schema.Danger, options string) string {
	switch last := options[strings.LastIndexByte(options, ' ')+1:]; {
	case danger.Command == "git" && last == "-C":
		return ". " + danger.Arguments
	case danger.Command == "timeout":
		_, command, _ := strings.Cut(danger.Arguments, " ")
		return command
	case danger.Risk == schema.RunsAnything && !danger.Runner && danger.Command != "git" && schema.Words("-c -e -E -p -r -m --eval").Has(last):
		return "payload"
	}
	// Leave out what is there already, as in `rm -rf` and `git push --force`.
	first, rest, _ := strings.Cut(danger.Arguments, " ")
	if schema.Words(options).Has(first) {
		return rest
	}
	return danger.Arguments
}
