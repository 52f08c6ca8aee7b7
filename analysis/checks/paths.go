package checks

import (
	"path"
	"slices"
	"strings"

	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

func takesPath(rule *permission.Rule) bool {
	return rule.Tool != nil && rule.Tool.Specifier == schema.PathSpecifier && (rule.Family.IsPath() || rule.Family == permission.Inert)
}

var unmatchablePath = &Check{
	ID: "unmatchable-path", Summary: "A path pattern that no file can match",
	suspects: func(rule *permission.Rule) bool {
		return takesPath(rule) && (rule.Family == permission.Inert || rule.Negated || rule.HasAny(`$%{\:|`) ||
			strings.HasPrefix(rule.Specifier, "~") && !strings.HasPrefix(rule.Specifier, "~/") ||
			strings.Contains(rule.Specifier[1:], "./") || rule.Specifier == "./" || strings.HasSuffix(rule.Specifier, "."))
	},
	dead: func(p *pass, rule *permission.Rule) *flaw { return p.pathFlaw(rule) },
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if !entry.Negated || p.policy.Frees(entry) {
			return nil
		}
		finding := &Finding{Severity: Warning, fixes: removes(entry.Node, "the rule", false),
			Message: "This exception frees nothing: `!` works only after a rule without an anchor, in the same list, that does not match the whole folder. Move it, or write that rule as `folder/*`."}
		finding.Witness = p.exampleWitness(entry.Rule)
		return finding
	},
}

// pathVariables gives the anchor that each variable was meant as.
var pathVariables = [][2]string{
	{"$HOME", "~"}, {"${HOME}", "~"}, {"%USERPROFILE%", "~"}, {"$env:USERPROFILE", "~"}, {"$PWD", "."}, {"${PWD}", "."},
	{"$CLAUDE_PROJECT_DIR", "."}, {"${CLAUDE_PROJECT_DIR}", "."}, {"${workspaceFolder}", "."},
	{"$XDG_CONFIG_HOME", "~/.config"}, {"%APPDATA%", "~/AppData/Roaming"},
}

func (p *pass) pathFlaw(rule *permission.Rule) *flaw {
	specifier := rule.Specifier
	flawed := func(at, length int, why string, meant ...string) *flaw {
		return (&flaw{why: why, meant: withSpecifiers(rule, meant...)}).inSpecifier(rule, at, length)
	}
	for _, variable := range pathVariables {
		if at := strings.Index(specifier, variable[0]); at >= 0 && strings.Trim(specifier[:at], "/") == "" {
			return flawed(at, len(variable[0]), "variables are not expanded in paths", variable[1]+specifier[at+len(variable[0]):])
		}
	}
	if at, length := findVariable(specifier); at >= 0 {
		f := flawed(at, length, "variables are not expanded in paths")
		f.advice = "Write the path itself."
		return f
	}
	if drive := strings.TrimLeft(specifier, "/"); len(drive) > 2 && drive[1] == ':' && strings.ContainsAny(drive[2:3], `/\`) {
		return flawed(len(specifier)-len(drive), 2, "a drive is written as a folder under `//`", "/"+permission.FromWindows(drive))
	}
	if at := findSeparator(specifier); at >= 0 {
		return flawed(at, 1, "a backslash is an escape, not a separator", strings.ReplaceAll(specifier, `\`, "/"))
	}
	if at := strings.Index(specifier, ":*"); at >= 0 {
		head, tail := specifier[:at], specifier[at+2:]
		if tail == "" && head != "" && head == strings.TrimRight(head, "/*") {
			if tail = "/**"; strings.Contains(path.Base(head), ".") {
				tail = "*"
			}
		}
		return flawed(at, 2, "`:*` is for commands", head+tail)
	}
	if at, length, choices := findChoice(specifier); choices != nil {
		return flawed(at, length, prose.Code(specifier[at:at+length])+" is taken literally, not as a choice", choices...)
	}
	return p.segmentFlaw(rule, flawed)
}

func (p *pass) segmentFlaw(rule *permission.Rule, flawed func(at, length int, why string, meant ...string) *flaw) *flaw {
	specifier := rule.Specifier
	anchor, pattern := permission.SplitAnchor(specifier)
	segments := strings.Split(pattern, "/")
	switch cleaned := path.Clean(pattern); {
	case specifier == "~":
		return flawed(0, 1, "`~` means the home folder only with a slash after it", "~/**")
	case strings.HasPrefix(specifier, "~.") || strings.HasPrefix(specifier, "~") && anchor == "" && len(segments) > 1:
		return flawed(0, 1, "`~` means the home folder only with a slash after it", "~/"+specifier[1:])
	case cleaned == ".":
		f := flawed(0, len(specifier), "it names a folder, but nothing in it", anchor+"**")
		f.guess = true
		return f
	case cleaned == ".." || strings.HasPrefix(cleaned, "../"):
		f := flawed(strings.Index(specifier, ".."), 2, "a pattern cannot leave its folder with `..`",
			p.anchored(path.Join(p.anchors().Folder(anchor), cleaned)))
		f.guess = true // the result is true on this machine only
		return f
	case slices.Contains(segments, ".."):
		return flawed(strings.Index(specifier, ".."), 2, "`..` is not resolved in patterns", anchor+cleaned)
	case slices.Contains(segments, "."):
		return flawed(len(anchor)+strings.Index(pattern+"/", "./"), 1, "`.` is not resolved in patterns", anchor+cleaned)
	case rule.Family != permission.Inert:
		return nil
	case strings.HasPrefix(pattern, "#"):
		return flawed(len(anchor), 1, "a pattern that starts with `#` is a comment", anchor+`\`+pattern)
	case strings.Contains(pattern, "["):
		return flawed(strings.Index(specifier, "["), 1, "this `[` is never closed", strings.ReplaceAll(specifier, "[", `\[`))
	}
	return flawed(0, len(specifier), "it is no valid pattern")
}

// anchored writes an absolute path as a pattern.
func (p *pass) anchored(name string) string {
	if short := p.policy.FromHome(name); short != name {
		return short
	}
	return "/" + name
}

// findVariable finds ${NAME}, $NAME or %NAME% in capitals; $id.tsx is a file's name.
func findVariable(text string) (at, length int) {
	at = strings.IndexAny(text, "$%")
	if at < 0 {
		return -1, 0
	}
	rest := strings.TrimPrefix(text[at+1:], "{")
	name := len(rest) - len(strings.TrimLeft(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"))
	if name < 3 || text[at] == '%' && !strings.HasPrefix(rest[name:], "%") || strings.HasPrefix(text[at:], "$RECYCLE") {
		return -1, 0
	}
	return at, len(text) - at - len(strings.TrimLeft(rest[name:], "}%"))
}

// findSeparator finds a backslash that escapes nothing that would need it.
func findSeparator(text string) int {
	for at := 0; at < len(text); at++ {
		if text[at] != '\\' {
			continue
		}
		if rest := text[at+1:]; rest == "" || !strings.ContainsAny(rest[:1], "[]()#! ?*") || rest[0] == '*' && !strings.Contains(text, "/") {
			return at
		}
		at++
	}
	return -1
}

var wrongAnchor = &Check{
	ID: "wrong-anchor", Summary: "A single `/` starts at the settings file's own folder, not at the root",
	suspects: func(rule *permission.Rule) bool {
		anchor, _ := permission.SplitAnchor(rule.Specifier)
		return rule.Family.IsPath() && anchor == "/"
	},
	dead: func(p *pass, rule *permission.Rule) *flaw {
		pattern := rule.Specifier[1:]
		first, rest, _ := strings.Cut(pattern, "/")
		_, underHome := permission.Under(p.policy.Home, rule.Specifier)
		_, underStart := permission.Under(p.policy.Start, rule.Specifier)
		isUserFile := p.File.Scope == schema.User
		meant := "./" + pattern
		switch {
		case underHome && p.policy.Home != "/" || underStart && strings.Count(p.policy.Start, "/") > 1 || isSystemPath(first, rest):
			meant = p.anchored(rule.Specifier)
		case first == "~":
			meant = pattern
		case !isUserFile || schema.InConfigFolder.Has(first):
			return nil
		case schema.InHomeFolder.Has(first):
			meant = "~/" + pattern
		}
		if !isUserFile && p.Project.Workspace.Exists(path.Join(rule.Root, first)) {
			return nil
		}
		source := "the project"
		if isUserFile {
			source = prose.Code(p.policy.FromHome(rule.Root))
		}
		f := &flaw{lead: "looks in the wrong place", why: "one `/` starts at " + source, meant: withSpecifiers(rule, meant)}
		if !strings.HasPrefix(meant, "./") {
			f.why += ", not at the root"
		}
		return f.inSpecifier(rule, 0, 1+len(first))
	},
}

func isSystemPath(first, rest string) bool {
	second, _, _ := strings.Cut(rest, "/")
	if first == "private" { // projects have such a folder too
		return schema.SystemFolders.Has(second)
	}
	return schema.SystemFolders.Has(first) || len(first) == 1 && (second == "Users" || second == "Windows")
}

var protectedPath = &Check{
	ID: "protected-path", Summary: "No allow rule approves a write to a protected path",
	discourages: true,
	suspects: func(rule *permission.Rule) bool {
		return isAllow(rule) && rule.Family == permission.Edits && !rule.Negated && permission.ProtectedPart(patternPath(rule)) != ""
	},
	rule: func(p *pass, entry *permission.Entry) *Finding {
		call, ok := p.example(entry.Rule)
		if !ok || p.decide(call).Decision == permission.Allow {
			return nil
		}
		return &Finding{Severity: Warning, Witness: p.witness(call), fixes: removes(entry.Node, "the rule", true),
			Message: "This rule allows no edit: " + prose.Code(permission.ProtectedPart(patternPath(entry.Rule))) + " is a protected path, where writing always asks. Remove it."}
	},
}

func patternPath(rule *permission.Rule) string {
	_, pattern := permission.SplitAnchor(rule.Specifier)
	return rule.Root + "/" + pattern
}
