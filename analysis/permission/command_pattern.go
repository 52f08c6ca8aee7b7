package permission

import (
	"slices"
	"strings"

	"permlens/analysis/glob"
	"permlens/analysis/shell"
	"permlens/schema"
)

func (r *Rule) compileCommand(family Family) (Family, glob.Glob) {
	pattern := r.Specifier
	if family == PowerShell {
		pattern = canonicalPowerShell(pattern)
	}
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		return family, glob.Literal(collapseSpaces(prefix)) + glob.MoreWords
	}
	stars := strings.Count(pattern, "*") - strings.Count(pattern, `\*`)
	if stars == 0 {
		return family, glob.Literal(pattern)
	}
	pattern = collapseSpaces(strings.TrimSpace(pattern))
	var tail glob.Glob
	if head, ok := strings.CutSuffix(pattern, " *"); ok && stars == 1 {
		pattern, tail = head, glob.MoreWords
	}
	compiled := glob.Stars(pattern, glob.Any)
	return family, glob.Glob(strings.ReplaceAll(string(compiled), `\`+string(glob.Any), "*")) + tail
}

// collapseSpaces turns each run of spaces and tabs into one space, as wildcard rules do on both sides.
func collapseSpaces(text string) string { return collapse(strings.ReplaceAll(text, "\t", " "), " ") }

// collapse turns each run of a mark into one.
func collapse(text, mark string) string {
	for twice := mark + mark; strings.Contains(text, twice); {
		text = strings.ReplaceAll(text, twice, mark)
	}
	return text
}

// IsExact reports whether the rule has no wildcard.
func (r *Rule) IsExact() bool { return int(r.prefixLength) == len(r.Glob) }

// MatchesExactly reports whether a command is the rule's very text. That of `make:*` is `make`; `make *` has none.
func (r *Rule) MatchesExactly(command string) bool {
	return (r.IsExact() || strings.HasSuffix(r.Specifier, ":*")) && r.Prefix() == command
}

// HasExactText reports whether the rule matches any command exactly.
func (r *Rule) HasExactText() bool { return r.Family == Commands && r.MatchesExactly(r.Prefix()) }

// Head is the literal start of a command rule, without a final space.
func (r *Rule) Head() string { return strings.TrimRight(r.Prefix(), " ") }

// Pattern is a command rule's specifier in one spelling: single spaces, and ` *` for `:*`.
func (r *Rule) Pattern() string {
	pattern := r.Specifier
	if r.Family == PowerShell {
		pattern = canonicalPowerShell(pattern)
	}
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		pattern = prefix + " *"
	}
	return collapseSpaces(strings.TrimSpace(pattern))
}

// IsOpenEnded reports whether the rule is a literal start, followed by anything.
func (r *Rule) IsOpenEnded() bool {
	rest := r.Glob[len(r.Prefix()):]
	return rest == glob.MoreWords || rest == glob.Any || rest == glob.Any+glob.Any || rest == glob.Any+" "+glob.Any
}

// DroppedInAutoMode reports whether auto mode sets the rule aside, because it would run arbitrary code.
func (r *Rule) DroppedInAutoMode() bool {
	if r.List != AllowList {
		return false
	}
	if !r.Family.IsCommand() {
		return r.Family == Agents || r.Is("Bash") || r.Is("PowerShell") || r.Is("Agent") || r.Is("Monitor")
	}
	prefix := r.Prefix()
	first, rest, hasRest := strings.Cut(prefix, " ")
	program := shell.Unversioned(first)
	if !hasRest && !r.IsExact() && r.Glob[len(prefix):] != glob.MoreWords && (prefix == "" || program != "") {
		return schema.DroppedPrograms.HasOneStarting(program)
	}
	leavesOpen := func(arguments string) bool { return arguments == "" || arguments[0] == '-' && !r.IsExact() }
	subcommand, arguments, _ := strings.Cut(rest, " ")
	return leavesOpen(rest) && schema.DroppedPrograms.Has(program) ||
		leavesOpen(arguments) && slices.ContainsFunc(schema.DroppedSubcommands, func(dropped string) bool {
			return len(dropped) == len(program)+1+len(subcommand) && strings.HasPrefix(dropped, program) && strings.HasSuffix(dropped, " "+subcommand)
		})
}
