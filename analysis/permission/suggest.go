package permission

import (
	"slices"
	"strings"
)

var pathEscaper = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`)

// EscapePath makes a file's name match only itself in a path rule.
func EscapePath(name string) string { return pathEscaper.Replace(name) }

// ruleForPath writes the rule that matches one path, for a file whose / is the starting folder.
func (m *Machine) ruleForPath(tool, name string) string {
	anchor := "/"
	if rest, ok := Under(m.Start, name); ok {
		name = rest
	} else if rest, ok := Under(m.Home, name); ok {
		anchor, name = "~/", rest
	}
	return Write(tool, anchor+EscapePath(name))
}

// NarrowestAllow returns the fewest and narrowest allow rules that would let a call run unasked.
// It returns none if allow rules cannot: each answer is tried on the engine.
func (p *Policy) NarrowestAllow(call Call, session Session) []string {
	var rules []string
	// One obstacle can hide the next: a redirect's target comes before its command.
	for range 4 {
		verdict := p.With(AllowList, rules...).Decide(call, session)
		if verdict.Decision == Allow {
			return rules
		}
		for _, rule := range p.rulesToTry(call, verdict) {
			if !slices.Contains(rules, rule) {
				rules = append(rules, rule)
			}
		}
	}
	return nil
}

func (p *Policy) rulesToTry(call Call, verdict Verdict) []string {
	switch call.Tool {
	case "Bash", "Monitor":
		if verdict.needs == exactLine {
			return []string{Write("Bash", strings.TrimSpace(call.Subject))}
		}
		var rules []string
		for _, part := range verdict.Parts {
			if part.needs == anyCommand || part.Decision == Unknown {
				rules = append(rules, Write("Bash", part.Text))
			} else if part.needs != "" {
				rules = append(rules, part.needs)
			}
		}
		return rules
	case "Read", "Glob", "Grep", "LSP":
		return []string{p.ruleForPath("Read", p.Absolute(p.Start, call.Subject))}
	case "Edit", "Write", "NotebookEdit":
		return []string{p.ruleForPath("Edit", p.Absolute(p.Start, call.Subject))}
	case "WebFetch":
		host, _, _ := splitURL(call.Subject)
		return []string{Write(call.Tool, "domain:"+host)}
	case "Skill", "PowerShell":
		return []string{Write(call.Tool, call.Subject)}
	}
	return []string{call.Tool}
}
