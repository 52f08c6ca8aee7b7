package checks

import (
	"slices"
	"strings"
	"sync"

	"permlens/analysis/glob"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

var toolNames = func() (names []string) {
	for _, tool := range schema.Tools {
		if tool.SameAs == "" {
			names = append(names, tool.Name)
		}
	}
	return names
}()

// toolsByAnyName maps normalized names, of today or not, to tools.
var toolsByAnyName = sync.OnceValue(func() map[string]string {
	tools := map[string]string{}
	for _, known := range []map[string]string{schema.RetiredTools, schema.ToolSynonyms} {
		for name, tool := range known {
			tools[normalized(name)] = tool
		}
	}
	for _, tool := range schema.Tools {
		tools[normalized(tool.Name)] = tool.Name
	}
	return tools
})

// toolMeant returns the tool that a name is, was, or is a slip for, or "".
func toolMeant(name string) string {
	if tool, ok := toolsByAnyName()[normalized(name)]; ok {
		return tool
	}
	return nearest(name, toolNames)
}

var unknownTool = &Check{
	ID: "unknown-tool", Summary: "A rule for a misspelt or retired tool, or for a server that is spelt otherwise",
	suspects: func(rule *permission.Rule) bool { return rule.Tool == nil },
	dead: func(p *pass, rule *permission.Rule) *flaw {
		name, rest := rule.Name, rule.Text[len(rule.Name):]
		if rule.IsMCP() {
			return p.serverFlaw(rule)
		}
		if strings.Contains(name, "*") && (strings.HasPrefix(name, "*") || glob.Stars(name, glob.Any).Match("mcp__x__x") ||
			slices.ContainsFunc(toolNames, glob.Stars(name, glob.Any).Match)) {
			return nil
		}
		f := (&flaw{why: "no tool is named " + prose.Code(name)}).inName(rule)
		switch tool, lower := toolMeant(strings.TrimSuffix(name, "*")), strings.ToLower(name); {
		case schema.RetiredTools[name] != "":
			f.why, f.meant, f.guess = "the "+prose.Code(name)+" tool no longer exists", []string{tool + rest}, rest == ""
		case lower == "mcp" && rule.HasParentheses:
			f.meant = []string{schema.MCPPrefix + strings.Replace(strings.TrimSuffix(rule.Specifier, ":*"), ":", "__", 1)}
		case lower == "mcp":
			f.meant = []string{schema.MCPPrefix + "*"}
		case strings.HasPrefix(lower, "mcp_") || strings.HasPrefix(lower, "mcp-"):
			f.why = "the names of MCP tools have the form `mcp__server__tool`"
			server := strings.TrimLeft(name[3:], "_-")
			if f.guess = !strings.Contains(server, "__") && strings.Contains(server, "_"); f.guess {
				server = strings.Replace(server, "_", "__", 1)
			}
			f.meant = []string{schema.MCPPrefix + server + rest}
		case tool != "":
			f.meant, f.guess = []string{tool + rest}, rest == "" && schema.ToolSynonyms[name] != ""
		case rule.Name == "" || !isToolName(name) || name[0] >= 'a' && name[0] <= 'z' && !strings.Contains(name, "_"):
			f.advice = "Start the rule with a tool such as `Bash`, `Read` or `Edit`."
		default:
			f.mild, f.why, f.advice = true, "this tool is not in Claude Code "+schema.Release, "Unless it is newer, the rule does nothing."
		}
		return f
	},
}

func (p *pass) serverFlaw(rule *permission.Rule) *flaw {
	server, tool, hasTool := rule.MCP()
	start := len(schema.MCPPrefix)
	renamed := func(why, name string) *flaw {
		return &flaw{from: start, to: start + len(server), why: why, meant: []string{schema.MCPPrefix + name + rule.Text[start+len(server):]}}
	}
	switch {
	case server == "":
		return &flaw{why: "it names no server", advice: "Write `mcp__server` or `mcp__server__tool`."}
	case hasTool && tool == "":
		return &flaw{from: len(rule.Name) - 2, to: len(rule.Name), why: "no tool's name ends in `__`", meant: []string{schema.MCPPrefix + server}}
	case tool == ".*":
		return &flaw{from: len(rule.Name) - 2, to: len(rule.Name), why: "rules are no regular expressions", meant: []string{schema.MCPPrefix + server}}
	case strings.Contains(server, "*"):
		return nil
	case schema.ServerInToolName(server) != server:
		return renamed("in a tool's name, the server is spelt "+prose.Code(schema.ServerInToolName(server)), schema.ServerInToolName(server))
	}
	meant := ""
	for _, configured := range p.Project.Servers() {
		spelt := schema.ServerInToolName(configured)
		if spelt == server {
			return nil
		}
		if isSlipFor(server, spelt) {
			meant = spelt
		}
	}
	if meant == "" {
		return nil
	}
	f := renamed("the MCP configuration calls this server "+prose.Code(meant), meant)
	f.lead = "misses the server"
	return f
}

// isSlipFor is strict, as servers also come from plugins and connectors, and db2 is not a slip for db1.
func isSlipFor(server, configured string) bool {
	stem := func(name string) string { return strings.Trim(normalized(name), "0123456789") }
	if stem(server) == stem(configured) {
		return normalized(server) == normalized(configured)
	}
	return len(server) > 4 && slipDistance(server, configured) == 1
}

var allowToolGlob = &Check{
	ID: "allow-tool-glob", Summary: "An allow rule cannot have a wildcard for the tool or the server",
	suspects: func(rule *permission.Rule) bool {
		server, _, _ := rule.MCP()
		return isAllow(rule) && strings.Contains(server, "*")
	},
	dead: func(p *pass, rule *permission.Rule) *flaw {
		f := (&flaw{why: "in allow, a `*` works only after `mcp__server__`", advice: "Name each tool or server."}).inName(rule)
		server, tool, hasTool := rule.MCP()
		matches := glob.Stars(server, glob.Any).Match
		switch {
		case rule.IsMCP():
			for _, configured := range p.Project.Servers() {
				if name := schema.ServerInToolName(configured); matches(name) && hasTool && tool != "*" {
					f.meant = append(f.meant, schema.MCPPrefix+name+"__"+tool)
				} else if matches(name) {
					f.meant = append(f.meant, schema.MCPPrefix+name)
				}
			}
			if name := strings.TrimRight(server, "*_"); f.meant == nil && name != "" && !hasTool && !strings.Contains(name, "*") {
				f.meant = []string{schema.MCPPrefix + name}
			}
		case strings.Trim(rule.Name, "*") != "":
			for _, name := range toolNames {
				if matches(name) {
					f.meant = append(f.meant, name+rule.Text[len(rule.Name):])
				}
			}
		}
		return f
	},
}

var pathOnWrongTool = &Check{
	ID: "path-on-wrong-tool", Summary: "Paths work only in `Read` and `Edit` rules",
	suspects: func(rule *permission.Rule) bool { return governingTool(rule) != "" },
	dead: func(_ *pass, rule *permission.Rule) *flaw {
		tool := governingTool(rule)
		f := &flaw{why: "paths are only checked against `Edit` and `Read` rules", meant: []string{tool + rule.Text[len(rule.Name):]}}
		if tool == "Bash" {
			f.why = "commands are only checked against `Bash` rules"
		}
		return f.inName(rule)
	},
}

// governingTool returns the tool that a rule's specifier belongs on, if that is another.
func governingTool(rule *permission.Rule) string {
	if rule.Family != permission.Inert || !rule.HasParentheses {
		return ""
	}
	if rule.Name == "MultiEdit" {
		return "Edit"
	}
	if name, _, ok := rule.Parameter(); rule.Tool == nil || ok && rule.Tool.HasParameter(name) {
		return ""
	}
	return rule.Tool.RulesOf
}

var ignoredParameter = &Check{
	ID: "ignored-parameter", Summary: "Parentheses or a parameter that Claude Code does not look at",
	suspects: func(rule *permission.Rule) bool { return parameterFlaw(rule) != nil },
	dead:     func(_ *pass, rule *permission.Rule) *flaw { return parameterFlaw(rule) },
}

func parameterFlaw(rule *permission.Rule) *flaw {
	if !rule.HasParentheses || rule.Family == permission.ToolNames || rule.Family == permission.Parameters {
		return nil
	}
	name, value, isParameter := rule.Parameter()
	whole := func(why string) *flaw {
		return &flaw{from: len(rule.Name), to: len(rule.Text), why: why, meant: []string{rule.Name}, guess: rule.Specifier != "*"}
	}
	switch tool := rule.Tool; {
	case rule.IsMCP():
		return whole("an MCP rule takes parentheses only in deny and ask, as `mcp__server__tool(parameter:value)`")
	case strings.Contains(rule.Name, "*"):
		return &flaw{to: len(rule.Name), why: "a wildcard for the tool cannot have parentheses", advice: "Name the tool."}
	case tool == nil:
		return nil
	case isParameter && (name == tool.Subject || name == "path" && rule.Family.IsPath()) && (value != "*" || !rule.Family.IsCommand()):
		f := &flaw{why: prose.Code(name) + " cannot be matched as a parameter", meant: withSpecifiers(rule, value)}
		return f.inSpecifier(rule, 0, strings.IndexByte(rule.Specifier, ':')+1)
	case isParameter && isAllow(rule) && tool.HasParameter(name) && (value != "*" || !rule.Family.IsCommand() && rule.Family != permission.Skills):
		if name == "subagent_type" || name == "skill" {
			return (&flaw{why: "parameters work only in deny and ask rules", meant: withSpecifiers(rule, value)}).inSpecifier(rule, 0, len(name)+1)
		}
		return (&flaw{why: "parameters work only in deny and ask rules", advice: "Remove it, or deny the other values."}).inSpecifier(rule, 0, len(name)+1)
	case tool.Name == "Agent" && rule.List == permission.AskList:
		return (&flaw{why: "an agent's name works only in deny rules", meant: withSpecifiers(rule, "subagent_type:"+rule.Specifier)}).inSpecifier(rule, 0, len(rule.Specifier))
	case tool.Specifier == schema.NoSpecifier && isParameter && tool.HasParameter(name):
		return (&flaw{why: "Claude Code skips this tool's rules when they have such a wildcard", advice: "Give the exact value."}).inSpecifier(rule, 0, len(rule.Specifier))
	case tool.Specifier == schema.NoSpecifier:
		return whole(prose.Code(tool.Name) + " takes nothing in parentheses")
	}
	return nil
}
