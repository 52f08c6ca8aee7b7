package permission

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"permlens/analysis/glob"
	"permlens/schema"
)

// Call is one use of a tool.
type Call struct {
	Tool       string
	Subject    string            // the command, path, URL or name that rules are about
	Parameters map[string]string // its other scalar inputs
}

// Bash is the call that runs a shell command.
func Bash(command string) Call { return Call{Tool: "Bash", Subject: command} }

// Equal reports whether two calls are the same.
func (c Call) Equal(other Call) bool {
	return c.Tool == other.Tool && c.Subject == other.Subject && maps.Equal(c.Parameters, other.Parameters)
}

// subjectField names the input that holds a call's subject.
func subjectField(tool string) string {
	switch known := schema.FindTool(tool); {
	case known == nil:
		return ""
	case known.Name == "Agent":
		return "subagent_type"
	case known.Name == "Skill":
		return "skill"
	default:
		return known.Subject
	}
}

// NewCall reads a call from a tool's name and its JSON input.
func NewCall(tool string, input map[string]any) Call {
	call, field := Call{Tool: tool}, subjectField(tool)
	for name, value := range input {
		text := ""
		switch value := value.(type) {
		case string:
			text = value
		case float64:
			text = strconv.FormatFloat(value, 'f', -1, 64)
		case bool:
			text = strconv.FormatBool(value)
		default:
			continue
		}
		if name == field {
			call.Subject = text
			continue
		}
		if call.Parameters == nil {
			call.Parameters = map[string]string{}
		}
		call.Parameters[name] = text
	}
	return call
}

// requiredInputs are what a tool needs besides its subject, for a call to be complete.
var requiredInputs = map[string]map[string]any{
	"Write":     {"content": "text"},
	"Edit":      {"old_string": "", "new_string": "text"},
	"WebFetch":  {"prompt": "Summarize the page."},
	"WebSearch": {"query": "example"},
	"Agent":     {"description": "Example", "prompt": "Look around."},
}

// Input is the inverse of NewCall.
func (c Call) Input() map[string]any {
	input := map[string]any{}
	maps.Copy(input, requiredInputs[c.Tool])
	if field := subjectField(c.Tool); field != "" && c.Subject != "" {
		input[field] = c.Subject
	}
	for name, text := range c.Parameters {
		input[name] = text
		if number, err := strconv.Atoi(text); err == nil {
			input[name] = number
		} else if text == "true" || text == "false" {
			input[name] = text == "true"
		}
	}
	return input
}

// ParseCall reads a shell command, or a call in rule syntax such as Read(.env) or mcp__github__get_issue.
// Paths are real paths: /etc is at the root, and ~ is the home folder.
func ParseCall(text string) (Call, error) {
	rule := ParseRule(strings.TrimSpace(text), DenyList, Anchors{})
	looksLikeTool := rule.HasParentheses && rule.Name != "" && rule.Name[0] >= 'A' && rule.Name[0] <= 'Z' && !strings.ContainsAny(rule.Name, " =$")
	switch {
	case rule.Text == "":
		return Call{}, fmt.Errorf("the call is empty")
	case rule.Tool == nil && !rule.IsMCP() && looksLikeTool:
		return Call{}, fmt.Errorf("there is no tool named %s", rule.Name)
	case rule.Tool == nil && (!rule.IsMCP() || strings.Contains(rule.Name, " ")):
		return Bash(text), nil
	case rule.Malformed:
		return Call{}, fmt.Errorf("the call to %s must end with its closing parenthesis", rule.Name)
	}
	call := Call{Tool: rule.ToolName(), Subject: rule.Specifier}
	switch {
	case rule.Family == Parameters && !rule.needsSubject():
		name, value, _ := rule.Parameter()
		return parameterCall(call.Tool, name, value), nil
	case rule.needsSubject() && call.Subject == "":
		return Call{}, fmt.Errorf("%s needs its %s in parentheses", call.Tool, strings.ReplaceAll(rule.Tool.Subject, "_", " "))
	case call.Tool == "WebFetch" && !strings.Contains(call.Subject, "://"):
		call.Subject = "https://" + strings.TrimPrefix(call.Subject, "domain:")
	}
	return call, nil
}

func (r *Rule) needsSubject() bool {
	return r.Tool != nil && r.Tool.Subject != "" && r.Tool.Name != "Glob" && r.Tool.Name != "Grep"
}

func parameterCall(tool, name, value string) Call { return NewCall(tool, map[string]any{name: value}) }

// String writes the call as ParseCall reads it.
func (c Call) String() string {
	inside := []string{}
	if c.Subject != "" {
		inside = append(inside, c.Subject)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Parameters)) {
		inside = append(inside, name+":"+c.Parameters[name])
	}
	switch {
	case len(inside) == 0:
		return c.Tool
	case c.Tool == "Bash" && len(c.Parameters) == 0:
		return c.Subject
	}
	return c.Tool + "(" + strings.Join(inside, ", ") + ")"
}

// CallFor returns the call about a text of the rule's family.
func (r *Rule) CallFor(text string) Call {
	switch r.Family {
	case ToolNames:
		return Call{Tool: text}
	case Parameters:
		name, _, _ := r.Parameter()
		return parameterCall(r.ToolName(), name, strings.TrimPrefix(text, parameterText(r.ToolName(), name, "")))
	case Domains:
		return Call{Tool: "WebFetch", Subject: "https://" + text + "/"}
	case Reads, Edits, Directories:
		if rest, ok := strings.CutPrefix(text, foldPath(r.Root)+"/"); ok {
			text = strings.TrimSuffix(r.Root, "/") + "/" + rest
		}
		if r.Family == Edits {
			return Call{Tool: "Write", Subject: text}
		}
	}
	return Call{Tool: r.ToolName(), Subject: text}
}

// Matches reports whether the rule's own pattern matches a text of its family.
func (r *Rule) Matches(text string) bool { return r.Family != Inert && r.Glob.Match(r.fold(text)) }

func (r *Rule) fold(text string) string {
	switch {
	case r.Family.IsPath():
		return foldPath(text)
	case r.Family == Domains:
		return foldHost(text)
	case r.Family == PowerShell:
		return canonicalPowerShell(text)
	}
	return string(glob.Literal(text))
}
