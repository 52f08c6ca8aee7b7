package permission

import (
	"cmp"
	"slices"
	"strings"

	"permlens/analysis/prose"
	"permlens/analysis/shell"
	"permlens/schema"
)

// commandLine decides a Bash call. The order of its steps is Claude Code's.
func (j *judge) commandLine(line string) Step {
	script := j.catalog.script(line)
	exact, loose := j.matchingLine(strings.TrimSpace(line), script)
	opaque := whyOpaque(script)
	var place placement
	if opaque == "" {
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

// command decides one simple command.
func (j *judge) command(command shell.Command, script *shell.Script, opaque string, place placement) Step {
	seen := len(j.matched)
	stopped := j.stoppingRule(command, opaque == "" && !script.Grouped)
	views, innermost := allowingViews(command)
	allowed, isAllowed := j.allowCommand(views, innermost)
	withInput := j.matchingWithInput(command, script, place)
	if entry := firstOf(DenyList, withInput); entry != nil {
		stopped = by(entry)
	} else if entry := firstOf(AllowList, withInput); entry != nil {
		allowed, isAllowed = by(entry), true
	}
	step := j.stopCommand(command, stopped, opaque, place)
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

// stoppingRule returns the deny or ask rule that decides a command, or no decision.
// In a line that is judged part by part, exact rules of both lists come before any wildcard.
func (j *judge) stoppingRule(command shell.Command, exactFirst bool) Step {
	var stopped Step
	stoppedExactly := false
	for i, view := range stoppingViews(command) {
		for _, entry := range j.matchingCommand(view, stops) {
			exactly := exactFirst && entry.MatchesExactly(view) && (i == 0 || shell.Name(command.Words) != "xargs")
			if stopped.By == nil || exactly && !stoppedExactly || exactly == stoppedExactly && entry.Order < stopped.By.Order {
				stopped, stoppedExactly = by(entry), exactly
				stopped.Text = view
			}
		}
	}
	return stopped
}

// stopCommand adds the checks on paths to what rules say of a command. It returns no decision if nothing stops it.
func (j *judge) stopCommand(command shell.Command, stopped Step, opaque string, place placement) Step {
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
	case setsUnsafeVariable(command):
	case readOnly == shell.Yes:
		return Step{Decision: Allow, Reason: "it is read-only"}
	case j.acceptsEdits() && shell.IsAcceptedEdit(innermost, len(innermost) < len(command.Words)):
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
