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
	for i := range schema.Dangers {
		commands[i] = schema.Dangers[i].Example()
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
		r := reading{Danger: &dangers[i], head: head, rest: rest, family: family}
		found = append(found, r.exposures()...)
	}
	return found
}
