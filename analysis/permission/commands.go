package permission

import (
	"slices"
	"strings"

	"permlens/analysis/prose"
	"permlens/analysis/shell"
	"permlens/schema"
)

// commandLine decides a Bash call. The order of its steps is Claude Code's.
func (j *judge) commandLine(line string) Step {
	script := j.catalog.script(line)
	whole := j.matchingLine(strings.TrimSpace(line), script)
	opaque := whyOpaque(script)
	var place placement
	if opaque == "" {
		place = j.place(script)
	}
	builtIn := false
	for _, command := range script.Commands {
		part := j.command(command, opaque, place)
		builtIn = builtIn || part.Decision == Allow && part.By == nil
		j.parts = append(j.parts, part)
	}

	for _, list := range []List{DenyList, AskList} {
		if part, ok := j.findPart(func(part Step) bool { return part.By != nil && part.By.List == list }); ok {
			return part
		}
		if entry := firstOf(list, whole, j.wholeTool); entry != nil {
			return by(entry)
		}
	}
	for _, kind := range []prompt{critical, firm, protected} {
		if part, ok := j.findPart(func(part Step) bool { return part.Decision == Ask && part.prompt == kind }); ok {
			return part
		}
	}
	step := j.unstopped(script, opaque, place, firstOf(AllowList, whole), builtIn)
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

func runsCode(command shell.Command) bool {
	return schema.DroppedPrograms.Has(strings.TrimRight(shell.Program(shell.Name(command.Words)), "0123456789."))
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
	case builtIn && !script.Plain:
		return Step{Decision: Ask, needs: exactLine,
			Reason: "the line is not plain, so it gets no built-in approval: it has a newline, variable, `~`, comment or here-document"}
	case anyUnknown:
		return unknown
	case len(j.parts) == 1:
		return j.parts[0]
	case len(j.parts) == 0 && !isOneSimpleAssignment(script.Assignments):
		return asks("it only sets variables")
	}
	return Step{Decision: Allow, Reason: "every part is allowed"}
}

func isOneSimpleAssignment(assignments []string) bool {
	_, value, _ := strings.Cut(strings.Join(assignments, " "), "=")
	return len(assignments) == 0 || shell.IsSimpleValue(value)
}

// What a step needs, where that is not a rule of its own.
const (
	anyCommand = "a rule for the command"
	exactLine  = "a rule for the line"
)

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

// command decides one simple command.
func (j *judge) command(command shell.Command, opaque string, place placement) Step {
	seen := len(j.matched)
	step := j.stopCommand(command, opaque, place)
	views, innermost := allowingViews(command)
	allowed, isAllowed := j.allowCommand(views, innermost)
	switch {
	case step.Decision != "":
	case opaque != "":
		step = Step{Decision: Ask, Reason: opaque}
	case isAllowed:
		step = allowed
	default:
		step = j.builtIn(command, innermost)
	}
	if step.Text == "" {
		step.Text = views[len(views)-1]
	}
	step.Matched = slices.Clone(j.matched[seen:])
	return step
}

// stopCommand returns what keeps a command from running, or no decision.
func (j *judge) stopCommand(command shell.Command, opaque string, place placement) Step {
	var stopped Step
	for _, view := range stoppingViews(command) {
		for _, entry := range j.matchingCommand(view, stops) {
			if stopped.By == nil || entry.Order < stopped.By.Order {
				stopped = by(entry)
				stopped.Text = view
			}
		}
	}
	if stopped.Decision == Deny {
		return stopped
	}
	var paths Step
	if opaque == "" {
		paths = j.checkPaths(command, place)
	}
	switch target := j.criticalRemoval(command, place); {
	case paths.Decision == Deny:
		return paths
	case stopped.Decision == Ask:
		return stopped
	case target != "":
		return Step{Decision: Ask, Reason: "it removes " + prose.Code(target) + ", a critical path", prompt: critical}
	}
	return paths
}

func (j *judge) allowCommand(views []string, innermost []shell.Word) (Step, bool) {
	var step Step
	try := func(view string, keep func(*Entry) bool) {
		if entry := firstOf(AllowList, j.matchingCommand(view, keep)); entry != nil && (step.By == nil || entry.Order <= step.By.Order) {
			step = by(entry)
			step.Text = view
		}
	}
	for _, view := range views {
		try(view, allows)
	}
	if shell.Name(innermost) == "xargs" && len(innermost) > 1 && !strings.HasPrefix(innermost[1].Value, "-") {
		try(shell.Raws(innermost[1:]), func(entry *Entry) bool { return allows(entry) && !entry.IsExact() })
	}
	return step, step.By != nil
}

// builtIn decides a command that no rule matches.
func (j *judge) builtIn(command shell.Command, innermost []shell.Word) Step {
	readOnly := shell.ReadOnly(command.Words)
	switch {
	case readOnly == shell.Yes:
		return Step{Decision: Allow, Reason: "it is read-only"}
	case j.acceptsEdits() && shell.IsAcceptedEdit(innermost):
		return Step{Decision: Allow, Reason: "this mode accepts file commands in the working directories"}
	case readOnly == shell.Maybe:
		return Step{Decision: Unknown, Reason: "it is read-only with some options, and one of these was never measured"}
	}
	step := unmatched
	step.needs = anyCommand
	return step
}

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
