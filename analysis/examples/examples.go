// Package examples makes up realistic calls for a rule: those that it matches, and those that it narrowly misses.
// It only proposes; the rule's own matcher sorts them, and the engine decides them.
package examples

import (
	"slices"
	"strings"

	"permlens/analysis/permission"
	"permlens/schema"
)

// Surroundings are the project's own things, which make the best examples. The zero value has none.
type Surroundings struct {
	Tasks []string // commands
	Files []string // absolute paths
}

// Matching returns up to most calls that the rule matches, the most typical first.
func Matching(rule *permission.Rule, machine *permission.Machine, around Surroundings, most int) []permission.Call {
	if rule.Family == permission.ToolNames {
		calls := toolCalls(rule, machine)
		return calls[:min(most, len(calls))]
	}
	var candidates []string
	switch {
	case rule.Family.IsCommand():
		candidates = commandsFor(rule, around)
	case rule.Family.IsPath():
		candidates = pathsFor(rule, around)
	case rule.Family == permission.Parameters && rule.ToolName() == "Agent":
		for _, agent := range schema.BuiltInAgents.All() {
			candidates = append(candidates, "Agent(subagent_type:"+agent)
		}
	case rule.Family == permission.Domains:
		domain := strings.TrimPrefix(rule.Specifier, "domain:")
		if domain == "*" {
			domain = "example.com"
		} else if parent, ok := strings.CutSuffix(domain, ".*"); ok {
			domain = parent + ".org"
		}
		candidates = []string{strings.ReplaceAll(domain, "*", "docs"), strings.Replace(domain, "*", "api.eu", 1)}
	}
	if calls := pick(rule, candidates, true, most); len(calls) > 0 {
		return calls
	}
	return pick(rule, []string{rule.Glob.Fill("example")}, true, most)
}

// One returns the most typical call that the rule matches.
func One(rule *permission.Rule, machine *permission.Machine) (permission.Call, bool) {
	if calls := Matching(rule, machine, Surroundings{}, 1); len(calls) > 0 {
		return calls[0], true
	}
	return permission.Call{}, false
}

// Missing returns up to most calls that one might expect the rule to match, though it does not.
func Missing(rule *permission.Rule, machine *permission.Machine, around Surroundings, most int) []permission.Call {
	typical := Matching(rule, machine, around, 1)
	switch {
	case len(typical) == 0:
	case rule.Family.IsCommand():
		return pick(rule, commandsNear(rule, typical[0].Subject, around), false, most)
	case rule.Family.IsPath():
		return pick(rule, pathsNear(rule, typical[0].Subject, machine), false, most)
	case rule.Family == permission.Domains:
		host := strings.TrimSuffix(strings.TrimPrefix(typical[0].Subject, "https://"), "/")
		_, parent, _ := strings.Cut(host, ".")
		if !strings.Contains(parent, ".") {
			return pick(rule, []string{"www." + host}, false, most)
		}
		return pick(rule, []string{parent, "www." + parent}, false, most)
	case rule.Family == permission.Agents:
		return pick(rule, schema.BuiltInAgents.All(), false, 1)
	case rule.IsMCP() && !rule.IsExact() && strings.Count(typical[0].Tool, "__") > 1:
		server := typical[0].Tool[:strings.LastIndex(typical[0].Tool, "__")]
		return pick(rule, []string{server + "__create_issue", server + "__search"}, false, 1)
	case rule.Is("Edit"):
		return []permission.Call{ToolCall("Write", machine)}
	case rule.Is("Write"):
		return []permission.Call{ToolCall("Edit", machine)}
	case rule.Is("Read"):
		return []permission.Call{permission.Bash("cat README.md")}
	case rule.Is("WebFetch"):
		return []permission.Call{permission.Bash("curl https://example.com")}
	}
	return nil
}

func pick(rule *permission.Rule, candidates []string, matching bool, most int) []permission.Call {
	var calls []permission.Call
	for i, text := range candidates {
		if len(calls) < most && text != "" && rule.Matches(text) == matching && !slices.Contains(candidates[:i], text) {
			calls = append(calls, rule.CallFor(text))
		}
	}
	return calls
}

// ToolCall returns an ordinary call to a tool.
func ToolCall(tool string, machine *permission.Machine) permission.Call {
	call := permission.Call{Tool: tool}
	switch known := schema.FindTool(tool); {
	case known == nil || known.Subject == "":
	case known.Subject == "command":
		call.Subject = "make deploy"
	case known.Subject == "url":
		call.Subject = "https://example.com/"
	default:
		call.Subject = machine.Absolute(machine.Start, "notes.md")
	}
	return call
}

func toolCalls(rule *permission.Rule, machine *permission.Machine) []permission.Call {
	if rule.IsExact() {
		calls := []permission.Call{ToolCall(rule.ToolName(), machine)}
		if rule.Is("Bash") {
			return append(calls, permission.Bash("rm -rf src"))
		}
		if rule.Is("Read") {
			return append(calls, permission.Call{Tool: "Read", Subject: machine.Home + "/" + schema.RiskyPaths[0].Path})
		}
		return calls
	}
	var calls []permission.Call
	for _, tool := range schema.Tools {
		if tool.SameAs == "" && rule.Matches(tool.Name) {
			calls = append(calls, ToolCall(tool.Name, machine))
		}
	}
	if len(calls) > 0 {
		return calls
	}
	return pick(rule, []string{"mcp__github__get_issue", rule.Glob.Fill("search")}, true, 1)
}
