package permission

import (
	"strings"

	"permlens/analysis/glob"
	"permlens/schema"
)

func (r *Rule) compile(anchors Anchors) (Family, glob.Glob) {
	switch {
	case r.Malformed || r.Name == "" || r.HasParentheses && r.Specifier == "":
		return Inert, ""
	case !r.HasParentheses || r.Specifier == "*" && !r.IsMCP():
		return r.compileName()
	case strings.Contains(r.Name, "*") || r.isRejectedSpecifier():
		return Inert, ""
	}
	if name, value, ok := r.Parameter(); ok && r.List != AllowList && r.takesParameter(name, value) {
		return Parameters, glob.Literal(parameterText(r.ToolName(), name, "")) + glob.Stars(value, glob.Any)
	}
	switch family := families[r.ToolName()]; family {
	case Commands, PowerShell:
		return r.compileCommand(family)
	case Reads, Edits, Directories:
		return r.compilePath(family, anchors)
	case Domains:
		return Domains, compileDomain(strings.TrimPrefix(r.Specifier, "domain:"))
	case Agents:
		if r.List != AskList {
			return Agents, glob.Literal(r.Specifier)
		}
	case Skills:
		name := strings.TrimPrefix(r.Specifier, "/")
		if strings.HasSuffix(name, ":*") || strings.HasSuffix(name, " *") {
			return Skills, glob.Literal(name[:len(name)-2]) + glob.Any
		}
		return Skills, glob.Literal(name)
	}
	return Inert, ""
}

func (r *Rule) compileName() (Family, glob.Glob) {
	server, _, hasTool := r.MCP()
	switch {
	case !strings.Contains(r.Name, "*"):
		if r.IsMCP() && !hasTool {
			return ToolNames, glob.Literal(r.Name+"__") + glob.Any
		}
		return ToolNames, glob.Literal(r.ToolName())
	case r.List == AllowList && (!r.IsMCP() || !hasTool || strings.Contains(server, "*")):
		return Inert, ""
	}
	return ToolNames, glob.Stars(r.Name, glob.Any)
}

// isRejectedSpecifier reports whether Claude Code skips the rule for the form of its specifier.
func (r *Rule) isRejectedSpecifier() bool {
	switch tool := r.Tool; {
	case tool == nil:
		return false
	case tool.Name == "WebFetch":
		return !strings.HasPrefix(r.Specifier, "domain:") || strings.Contains(r.Specifier, "://")
	case tool.Name == "WebSearch":
		return strings.ContainsAny(r.Specifier, "*?")
	case tool.Specifier == schema.PathSpecifier || tool.RulesOf == "Read" || tool.RulesOf == "Edit":
		return strings.Contains(r.Specifier, ":*")
	}
	return r.Specifier == ":*"
}

func (r *Rule) takesParameter(name, value string) bool {
	switch tool := r.Tool; {
	case tool == nil:
		_, _, hasTool := r.MCP()
		return hasTool || !r.IsMCP()
	case tool.Specifier == schema.CommandSpecifier && name == "timeout" && value == "*":
		return false // a command pattern first; the judge also holds it against the parameter
	case tool.Subject == "" && tool.Parameters == "":
		return true
	}
	return r.Tool.HasParameter(name)
}

func parameterText(tool, name, value string) string { return tool + "(" + name + ":" + value }
