package permission

import (
	"cmp"
	"slices"
	"strings"

	"permlens/analysis/shell"
	"permlens/schema"
)

// commandLine decides a Bash call. The order of its steps is Claude Code's.
func (j *judge) commandLine(line string) Step {
	script := j.catalog.script(line)
	exact, loose := j.matchingLine(strings.TrimSpace(line), script)
	opaque := whyOpaque(script)
	var place placement
	if script.Opaque == "" {
		place = j.place(script)
	}
	builtIn := false
	for _, command := range script.Commands {
		part := j.command(command, script, opaque, place)
		builtIn = builtIn || part.Decision == Allow && part.By == nil
		j.parts = append(j.parts, part)
	}

	if step, stopped := j.stopLine(exact); stopped {
		return step
	}
	// A pipe is judged by its commands: no rule on the whole of it allows it, and none but an exact deny stops one that they allow.
	byCommands := script.Piped && opaque == ""
	exactAllow := firstOf(AllowList, exact)
	if byCommands {
		exactAllow = nil
	}
	step := j.unstopped(script, opaque, place, exactAllow, builtIn)
	if byCommands && (step.Decision == Allow || step.Decision == Unknown) {
		exact, loose = nil, nil
	}
	if entry := cmp.Or(firstOf(DenyList, loose), firstOf(AskList, exact, loose, j.wholeTool)); entry != nil {
		return by(entry)
	}
	for _, kind := range []prompt{critical, firm, protected} {
		if part, ok := j.findPart(func(part Step) bool { return part.Decision == Ask && part.prompt == kind }); ok {
			return part
		}
	}
	switch entry := firstOf(AllowList, j.wholeTool); {
	case step.Decision == Allow || step.prompt == protected:
	case j.blockReads && (opaque != "" || slices.ContainsFunc(script.Commands, runsCode)):
		return Step{Decision: Unknown, Reason: "with blockReadsOutsideWorkingDirectories, commands that may read anywhere can ask"}
	case entry != nil:
		return by(entry)
	case j.mode == schema.Bypass:
		step.Decision = Ask
	case j.sandboxApproves && j.mode != schema.Plan:
		return Step{Decision: Unknown, Reason: "it runs unasked if the sandbox starts and takes it, and asks otherwise"}
	}
	return step
}

// stopLine applies the rules that come first: those on the parts, and an exact deny of the whole line.
func (j *judge) stopLine(exact []*Entry) (Step, bool) {
	partBy := func(list List) (Step, bool) {
		return j.findPart(func(part Step) bool { return part.By != nil && part.By.List == list })
	}
	if part, ok := partBy(DenyList); ok {
		return part, true
	}
	if entry := firstOf(DenyList, exact, j.wholeTool); entry != nil {
		return by(entry), true
	}
	return partBy(AskList)
}

func runsCode(command shell.Command) bool {
	return schema.DroppedPrograms.Has(shell.Unversioned(shell.Name(command.Words)))
}

func (j *judge) findPart(wanted func(Step) bool) (Step, bool) {
	if i := slices.IndexFunc(j.parts, wanted); i >= 0 {
		return j.parts[i], true
	}
	return Step{}, false
}

// unstopped decides a line that no deny or ask rule and no safety check has stopped.
func (j *judge) unstopped(script *shell.Script, opaque string, place placement, exact *Entry, builtIn bool) Step {
	asks := func(reason string) Step { return Step{Decision: Ask, Reason: reason} }
	if opaque != "" {
		if exact != nil {
			return by(exact)
		}
		return Step{Decision: Ask, Reason: opaque + ", so only a rule for the exact line allows it", needs: exactLine}
	}
	if part, ok := j.findPart(func(part Step) bool { return part.Decision == Ask && part.needs != anyCommand }); ok {
		return part
	}
	unallowed, anyUnallowed := j.findPart(func(part Step) bool { return part.Decision == Ask })
	unknown, anyUnknown := j.findPart(func(part Step) bool { return part.Decision == Unknown })
	switch {
	case place.obstacle != "":
		return asks(place.obstacle)
	case script.Grouped:
		return asks("commands in parentheses always ask")
	case script.Background:
		step := asks("commands left running with `&` always ask")
		if !anyUnallowed && !anyUnknown {
			step.prompt = protected
		}
		return step
	case exact != nil:
		return by(exact)
	case anyUnallowed:
		return unallowed
	case builtIn && !script.Plain && j.classifies():
		return Step{Decision: Deny, Reason: notPlain + ", and this mode refuses it"}
	case builtIn && !script.Plain:
		return Step{Decision: Ask, needs: exactLine, Reason: notPlain}
	case anyUnknown:
		return unknown
	case len(j.parts) == 1:
		return j.parts[0]
	case len(j.parts) == 0 && !isOneSimpleAssignment(script.Assignments):
		return asks("it only sets variables")
	}
	return Step{Decision: Allow, Reason: "every part is allowed"}
}

const notPlain = "the line is not plain, so it gets no built-in approval: it has a newline, variable, `~`, comment or here-document"

func isOneSimpleAssignment(assignments []string) bool {
	_, value, _ := strings.Cut(strings.Join(assignments, " "), "=")
	return len(assignments) == 0 || shell.IsSimpleValue(value)
}

// What a step needs, where that is not a rule of its own.
const (
	anyCommand = "a rule for the command"
	exactLine  = "a rule for the line"
)

// IsJudgedByCommands reports whether a line is a pipe that no allow rule for the whole of it approves.
func IsJudgedByCommands(line string) bool {
	script := shell.Parse(line)
	return script.Piped && whyOpaque(script) == ""
}

// whyOpaque says why a line is not judged part by part, or returns "".
func whyOpaque(script *shell.Script) string {
	if script.Opaque != "" {
		return script.Opaque
	}
	for _, command := range script.Commands {
		if why := shell.NeedsExactRule(shell.FileCommand(command)); why != "" {
			return why
		}
	}
	return ""
}
