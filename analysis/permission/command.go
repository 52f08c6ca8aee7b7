package permission

import (
	"slices"
	"strings"

	"permlens/analysis/prose"
	"permlens/analysis/shell"
)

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
	step := j.stopCommand(command, stopped, script, opaque, place)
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
func (j *judge) stopCommand(command shell.Command, stopped Step, script *shell.Script, opaque string, place placement) Step {
	if stopped.Decision == Deny {
		return stopped
	}
	var paths Step
	if script.Opaque == "" {
		if paths = j.checkPaths(command, place); opaque != "" && paths.Decision != Deny {
			paths = Step{} // a line that needs an exact rule meets only the deny rules for its paths
		}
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
