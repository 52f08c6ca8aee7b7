package checks

import (
	"slices"
	"strings"

	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

var literalWildcard = &Check{
	ID: "literal-wildcard", Summary: "Something that looks like a wildcard is taken literally",
	suspects: func(rule *permission.Rule) bool { return wildcardFlaw(rule) != nil },
	dead:     func(_ *pass, rule *permission.Rule) *flaw { return wildcardFlaw(rule) },
}

func wildcardFlaw(rule *permission.Rule) *flaw {
	specifier := rule.Specifier
	switch star := strings.IndexByte(specifier, '*'); {
	case rule.Family.IsCommand():
		if f := colonFlaw(rule); f != nil {
			return f
		}
		return regexFlaw(rule)
	case rule.Family == permission.Agents && star >= 0:
		f := &flaw{why: "an agent's name is matched exactly", advice: "Name each agent."}
		if !isAllow(rule) {
			f.meant = withSpecifiers(rule, "subagent_type:"+specifier)
		}
		return f.inSpecifier(rule, star, 1)
	case rule.Family == permission.Skills && strings.Contains(rule.Prefix(), "*"):
		f := &flaw{why: "a skill's name takes a wildcard only as a final `:*`", advice: "Name each skill."}
		if star == len(specifier)-1 {
			f.meant = withSpecifiers(rule, specifier[:star]+":*")
		}
		return f.inSpecifier(rule, star, 1)
	}
	return nil
}

func colonFlaw(rule *permission.Rule) *flaw {
	specifier := rule.Specifier
	if !rule.HasAny(":") {
		return nil
	}
	if prefix, ok := strings.CutSuffix(specifier, ":*"); ok {
		if star := strings.IndexByte(prefix, '*'); star >= 0 {
			f := &flaw{why: "before a final `:*`, a `*` is a literal star", meant: withSpecifiers(rule, strings.TrimRight(prefix, "*")+"*")}
			return f.inSpecifier(rule, star, len(specifier)-star)
		}
		if strings.HasSuffix(prefix, " ") {
			f := &flaw{why: "with a space before `:*`, it needs two spaces in a row", meant: withSpecifiers(rule, strings.TrimRight(prefix, " ")+" *")}
			return f.inSpecifier(rule, len(prefix)-1, 3)
		}
		return nil
	}
	head, rest, _ := strings.Cut(specifier, ":")
	if !strings.HasPrefix(rest, "*") && rest != " *" || mayEndInColon(head) {
		return nil
	}
	after := strings.TrimLeft(rest, " *")
	meant := []string{head + " *"}
	if after != "" {
		meant = []string{head + " " + after, head + " * " + after}
	}
	f := &flaw{why: "`:*` works only at the very end; anywhere else the colon is literal", meant: withSpecifiers(rule, meant...)}
	return f.inSpecifier(rule, len(head), len(specifier)-len(head)-len(after)-strings.Count(rest[len(rest)-len(after)-1:len(rest)-len(after)], " "))
}

// mayEndInColon reports whether a colon can really follow: in a task's name, a URL or a port, but not after a program or subcommand.
func mayEndInColon(head string) bool {
	words := strings.Fields(head)
	if len(words) == 0 || strings.ContainsAny(head, `*"'`) {
		return true
	}
	last := words[len(words)-1]
	return len(words) > 1 && !strings.HasPrefix(last, "-") && !slices.ContainsFunc(schema.EverydayCommands, func(everyday schema.Everyday) bool {
		return everyday.Command == head && (words[0] == "git" || len(words) == 2 && !slices.Contains([]string{"make", "pnpm", "yarn", "./gradlew", "mvn"}, words[0]))
	})
}

var regexSyntax = strings.NewReplacer(`\s+`, " ", `\s*`, " ", `\s`, " ", `\S+`, "*", `\w+`, "*", `\d+`, "*", `\b`, "", ".*", "*", ".+", "*", `\.`, ".")

func regexFlaw(rule *permission.Rule) *flaw {
	specifier := rule.Specifier
	// In quotes, and in a line saved by "don't ask again", such characters are meant for the program.
	if !rule.HasAny(`^\|{?+`) && !strings.Contains(specifier, ".*") || rule.HasAny("\"'`") {
		return nil
	}
	program, _, _ := strings.Cut(specifier, " ")
	saved := isAllow(rule) && rule.IsExact() && !strings.ContainsAny(program, "^|{(")
	if at, length, choices := findChoice(specifier); choices != nil && !saved && !strings.Contains(specifier, "$") {
		f := &flaw{why: prose.Code(specifier[at:at+length]) + " is taken literally, not as a choice", meant: withSpecifiers(rule, choices...)}
		if schema.FileCommands[program] != nil {
			f.lead = "misses what it lists"
		}
		return f.inSpecifier(rule, at, length)
	}
	at, length := findRegex(specifier, program, saved)
	if at < 0 {
		return nil
	}
	f := &flaw{why: "a rule is no regular expression, and " + prose.Code(specifier[at:at+length]) + " is taken literally"}
	if strings.Contains(specifier, " .*") {
		f.lead = "matches only arguments that start with a dot"
	}
	meant := regexSyntax.Replace(strings.TrimSuffix(strings.TrimPrefix(specifier, "^"), "$"))
	if specifier[0] == '^' && !strings.HasSuffix(specifier, "$") && !strings.HasSuffix(meant, "*") {
		meant = strings.TrimRight(meant, " ") + " *"
	}
	f.meant = withSpecifiers(rule, strings.ReplaceAll(meant, "?", "*"))
	return f.inSpecifier(rule, at, length)
}

func findRegex(specifier, program string, saved bool) (at, length int) {
	if specifier[0] == '^' {
		return 0, 1
	}
	for _, class := range []string{`\s`, `\S+`, `\w+`, `\d+`, `.+`} {
		if at := strings.Index(specifier, class); at >= 0 && !saved && (class != `\s` || !strings.Contains(specifier, `:\`) && strings.ContainsAny(specifier[at+2:], "+*")) {
			return at, len(class)
		}
	}
	takesDotFiles := schema.FileCommands[program] != nil || slices.Contains([]string{"chmod", "chown", "du", "tar", "zip", "source", "git"}, program)
	switch at := strings.Index(specifier, ".*"); {
	case at > 0 && specifier[at-1] == ' ' && (!takesDotFiles || strings.HasPrefix(specifier, "git push") || strings.HasPrefix(specifier[at:], ".*-")),
		at >= 0 && at <= len(program) && !strings.ContainsAny(program, "/0123456789") && !strings.HasPrefix(program, "mkfs"):
		return at, 2
	case !saved && strings.HasSuffix(specifier, "?") && !takesDotFiles && !strings.ContainsAny(specifier, "/$"):
		return len(specifier) - 1, 1
	}
	return -1, 0
}

// findChoice finds {a,b}, (a|b), or a|b as the first word, and returns the text with each choice made.
func findChoice(text string) (at, length int, choices []string) {
	expand := func(from, to int, options []string) (int, int, []string) {
		for i, option := range options {
			options[i] = text[:from] + strings.TrimSpace(option) + text[to:]
		}
		return from, to - from, options
	}
	for _, marks := range []string{"{,}", "(|)"} {
		if from := strings.IndexByte(text, marks[0]); from >= 0 {
			inside, _, closed := strings.Cut(text[from+1:], marks[2:])
			if closed && strings.Contains(inside, marks[1:2]) && !strings.Contains(inside, " | ") && !strings.ContainsAny(inside, "{(:") {
				return expand(from, from+len(inside)+2, strings.Split(inside, marks[1:2]))
			}
		}
	}
	first, _, _ := strings.Cut(strings.TrimSuffix(text, ":*"), " ")
	if options := strings.Split(first, "|"); len(options) > 1 && !strings.ContainsAny(first, "*(") && !slices.Contains(options, "") {
		return expand(0, len(first), options)
	}
	return 0, 0, nil
}
