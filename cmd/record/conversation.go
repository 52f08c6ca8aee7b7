package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strings"

	"permlens/analysis/recording"
)

// outcome is what one run showed. StartedIn is empty if Claude Code refused to start.
type outcome struct {
	Version, StartedIn string
	Decisions          []string
}

// event has the fields that matter of every kind of line in Claude Code's output.
type event struct {
	Type, Subtype  string
	Version        string `json:"claude_code_version"`
	PermissionMode string
	RequestID      string `json:"request_id"`
	Request        toolUse
	Message        struct{ Content json.RawMessage }
	Denials        []toolUse `json:"permission_denials"`
}

type toolUse struct {
	Subtype string
	ID      string `json:"tool_use_id"`
	IsError bool   `json:"is_error"`
	Content json.RawMessage
}

func claudeCommand(scenario *recording.Scenario, url string) *exec.Cmd {
	arguments := []string{"-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json",
		"--permission-prompt-tool", "stdio", "--no-session-persistence", "--strict-mcp-config"}
	if scenario.Mode != "settings" {
		arguments = append(arguments, "--permission-mode", cmp.Or(scenario.Mode, "default"))
	}
	if scenario.MCP != nil {
		servers := object{}
		for name := range scenario.MCP {
			servers[name] = object{"type": "http", "url": url + "/mcp/" + name}
		}
		config, _ := json.Marshal(object{"mcpServers": servers})
		arguments = append(arguments, "--mcp-config", string(config))
	}
	command := exec.Command(claudeInSandbox, arguments...)
	command.Dir = recording.Absolute(scenario.Cwd)
	command.Env = []string{
		"HOME=" + recording.Home, "PATH=/usr/bin:/bin", "SHELL=/bin/bash",
		"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=stand-in", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"HTTP_PROXY=" + url, "HTTPS_PROXY=" + url, "NO_PROXY=127.0.0.1", // an allowed fetch ends at the stand-in
		"CLAUDE_CODE_SHELL_PREFIX=/usr/bin/true", // an allowed command is handed to `true`, and never runs
	}
	return command
}

// converse runs one headless conversation, turns down every prompt, and notes what became of each call.
func converse(scenario *recording.Scenario) (*outcome, error) {
	server := httptest.NewServer(&standIn{scenario: scenario})
	command := claudeCommand(scenario, server.URL)
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return nil, err
	}
	// Nothing is stopped by hand: the sandbox ends with this process.
	send := func(message object) { _ = json.NewEncoder(stdin).Encode(message) } // fails only if it refused to start
	send(object{"type": "user", "message": object{"role": "user", "content": openingPrompt}})

	result, decisions := &outcome{}, map[string]string{}
	for decoder, e := json.NewDecoder(stdout), (event{}); e.Type != "result"; {
		e = event{}
		if err := decoder.Decode(&e); err != nil && !isTypeMismatch(err) {
			break
		}
		switch {
		case e.Type == "system" && e.Subtype == "init":
			result.Version, result.StartedIn = e.Version, e.PermissionMode
		case e.Type == "control_request" && e.Request.Subtype == "can_use_tool":
			decisions[e.Request.ID] = "ask"
			send(object{"type": "control_response", "response": object{
				"subtype": "success", "request_id": e.RequestID, "response": object{"behavior": "deny", "message": "refused"}}})
		case e.Type == "user":
			var results []toolUse
			_ = json.Unmarshal(e.Message.Content, &results) // plain text holds no result
			for _, use := range results {
				decisions[use.ID] = cmp.Or(decisions[use.ID], decisionIn(use))
			}
		}
		for _, denial := range e.Denials {
			if known := decisions[denial.ID]; known != "ask" && known != "classifier" {
				decisions[denial.ID] = "deny"
			}
		}
	}
	for i := range scenario.Calls {
		result.Decisions = append(result.Decisions, decisions[callID(i)])
	}
	return result, nil
}

func isTypeMismatch(err error) bool {
	_, ok := errors.AsType[*json.UnmarshalTypeError](err)
	return ok
}

var refusal = regexp.MustCompile(`(?i)(has been|was) denied|denied (by your permission|by permission rule|access to)|deny rule|No such tool available|don't ask mode`)

// decisionIn reads the result of a call that did not prompt.
func decisionIn(use toolUse) string {
	switch text := string(use.Content); {
	case !use.IsError:
		return "allow"
	case strings.Contains(text, "Auto mode is unavailable"):
		return "classifier" // the stand-in cannot play the classifier, so this is as far as the call gets
	case refusal.MatchString(text):
		return "deny"
	case strings.Contains(text, "tool_use_error>"):
		return "invalid" // refused before any permission check
	}
	return "allow" // and then failed in the sandbox
}
