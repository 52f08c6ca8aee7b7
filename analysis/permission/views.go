package permission

import (
	"slices"
	"strings"

	"permlens/analysis/shell"
)

// stoppingViews returns the texts that deny and ask rules are held against: the command as written,
// and again after each wrapper, quote, variable and folder is taken off.
func stoppingViews(command shell.Command) []string {
	views := []string{command.Text}
	add := func(view string) {
		if view != "" && !slices.Contains(views, view) {
			views = append(views, view)
		}
	}
	// Behind a wrapper that allow rules do not see through, only the unquoted form counts.
	asWritten := true
	addForms := func(words []shell.Word) {
		if asWritten {
			add(shell.Raws(words))
		}
		add(shell.Values(words))
	}
	for words := command.Words; len(words) > 0; {
		addForms(words)
		if program := shell.Program(words[0].Value); program != words[0].Value {
			words = append([]shell.Word{{Raw: program, Value: program}}, words[1:]...)
			addForms(words)
		}
		if isExpansion := func(word shell.Word) bool { return word.Expansion }; slices.ContainsFunc(words, isExpansion) {
			add(shell.Values(slices.DeleteFunc(slices.Clone(words), isExpansion)))
		}
		inner, forAllow := shell.Unwrap(words)
		words, asWritten = inner, asWritten && forAllow
	}
	return views
}

// allowingViews returns the texts that allow rules are held against, and the command that is left
// once the wrappers are off that they see through.
func allowingViews(command shell.Command) (views []string, innermost []shell.Word) {
	views, words := []string{command.Text}, command.Words
	if setsUnsafeVariable(command) {
		return views, words
	}
	for len(words) > 0 {
		if len(words) < len(command.Words) || len(command.Variables) > 0 || words[0].Raw != words[0].Value && !words[0].Expansion {
			views = append(views, strings.TrimSpace(words[0].Value+" "+shell.Raws(words[1:])))
		}
		inner, forAllow := shell.Unwrap(words)
		if !forAllow {
			break
		}
		words = inner
	}
	return views, words
}

func setsUnsafeVariable(command shell.Command) bool {
	return slices.ContainsFunc(command.Variables, func(variable string) bool { return !shell.IsSafeVariable(variable) })
}

// matchingCommand returns the rules that match a view. Wildcard rules ignore the width of spaces; exact ones do not.
func (j *judge) matchingCommand(view string, keep func(*Entry) bool) []*Entry {
	entries := j.Matching(Commands, view)
	if collapsed := collapseSpaces(view); collapsed != view {
		entries = append(entries, slices.DeleteFunc(j.Matching(Commands, collapsed), isExact)...)
	}
	entries = slices.DeleteFunc(entries, func(entry *Entry) bool { return !keep(entry) })
	j.matched = append(j.matched, entries...)
	return slices.DeleteFunc(entries, func(entry *Entry) bool { return j.setAside(entry) != "" })
}

func isExact(entry *Entry) bool { return entry.IsExact() }
func stops(entry *Entry) bool   { return entry.List != AllowList }
func allows(entry *Entry) bool  { return entry.List == AllowList }

// matchingWithInput returns the exact rules for a command together with its `< file`. They count
// where it stands as a line of its own: in a pipe, or after a cd that goes nowhere.
func (j *judge) matchingWithInput(command shell.Command, script *shell.Script, place placement) []*Entry {
	alone := script.Piped || len(script.Commands) == 2 && shell.Name(script.Commands[0].Words) == "cd" && place.moved == ""
	i := slices.IndexFunc(command.Redirects, func(redirect shell.Redirect) bool { return !redirect.Writes })
	if !alone || i < 0 {
		return nil
	}
	return j.matchingCommand(command.Text+" < "+command.Redirects[i].Target.Raw, isExact)
}

// lineViews returns the line as written, and without a leading wrapper.
func lineViews(line string, script *shell.Script) []string {
	views := []string{line}
	if len(script.Commands) > 0 {
		first := script.Commands[0]
		if inner, _ := allowingViews(first); len(inner) > 1 {
			if rest, ok := strings.CutPrefix(line, first.Text); ok {
				views = append(views, inner[len(inner)-1]+rest)
			}
		}
	}
	return views
}

// matchingLine returns the rules that match the line as a whole: exactly, and, for a line
// that has a pipe or starts with a redirect, deny and ask rules by their wildcards too.
func (j *judge) matchingLine(line string, script *shell.Script) (exact, loose []*Entry) {
	for _, view := range lineViews(line, script) {
		exact = append(exact, j.matchingCommand(view, func(entry *Entry) bool { return entry.MatchesExactly(view) })...)
		if strings.HasPrefix(line, ">") {
			loose = append(loose, j.matchingCommand(view, stops)...)
		}
	}
	if script.Piped {
		for _, view := range lineViews(script.Joined, script) {
			loose = append(loose, j.matchingCommand(view, stops)...)
		}
	}
	return exact, loose
}
