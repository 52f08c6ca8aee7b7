package permission

import (
	"slices"
	"strings"

	"permlens/schema"
)

// powerShell follows the documentation: each command of a line needs its own rule.
func (j *judge) powerShell(line string) Step {
	for _, command := range splitPowerShell(line) {
		seen := len(j.matched)
		step, decided := j.byRules(j.matching(PowerShell, canonicalPowerShell(collapseSpaces(command))))
		if !decided {
			step = Step{Decision: Unknown, Reason: "no rule matches, and PowerShell's read-only commands are not modelled"}
		}
		step.Text, step.Matched = command, slices.Clone(j.matched[seen:])
		j.parts = append(j.parts, step)
	}
	for _, decision := range []Decision{Deny, Ask, Unknown} {
		if part, ok := j.findPart(func(part Step) bool { return part.Decision == decision }); ok {
			return part
		}
	}
	if len(j.parts) == 1 {
		return j.parts[0]
	}
	return Step{Decision: Allow, Reason: "every part is allowed"}
}

func splitPowerShell(line string) []string {
	var quote rune
	commands := strings.FieldsFunc(line, func(r rune) bool {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		}
		return quote == 0 && strings.ContainsRune("|;&\n", r)
	})
	for i, command := range commands {
		commands[i] = strings.TrimSpace(command)
	}
	return slices.DeleteFunc(commands, func(command string) bool { return command == "" })
}

// canonicalPowerShell folds case and spells out a leading alias.
func canonicalPowerShell(command string) string {
	command = strings.ToLower(command)
	end := strings.IndexAny(command, " :")
	if end < 0 {
		end = len(command)
	}
	if cmdlet, ok := schema.PowerShellAliases[command[:end]]; ok {
		return cmdlet + command[end:]
	}
	return command
}
