package schema

// HookEvent is a moment at which hooks run.
type HookEvent struct {
	Name, Doc string
	OnTools   bool  // its matcher and `if` are held against tool calls
	Guard     bool  // it can stop a call, so a fault in it costs the whole file
	Matchers  Words // the values that its matcher is held against, where they are fixed
}

// HookEvents lists the events.
var HookEvents = []HookEvent{
	{Name: "PreToolUse", Doc: "Runs before a tool call, and can stop it.", OnTools: true, Guard: true},
	{Name: "PostToolUse", Doc: "Runs after a tool call that worked.", OnTools: true},
	{Name: "PostToolUseFailure", Doc: "Runs after a tool call that failed.", OnTools: true},
	{Name: "PostToolBatch", Doc: "Runs once a group of parallel calls is done."},
	{Name: "PermissionRequest", Doc: "Runs when a call would prompt, and can answer for you.", OnTools: true, Guard: true},
	{Name: "PermissionDenied", Doc: "Runs after auto mode refused a call.", OnTools: true},
	{Name: "Notification", Doc: "Runs when Claude Code wants your attention.", Matchers: `permission_prompt
		idle_prompt auth_success elicitation_dialog elicitation_url_dialog elicitation_complete
		elicitation_response agent_needs_input agent_completed`},
	{Name: "UserPromptSubmit", Doc: "Runs when you send a prompt, before Claude sees it."},
	{Name: "UserPromptExpansion", Doc: "Runs when a slash command turns into a prompt."},
	{Name: "SessionStart", Doc: "Runs when a session begins or resumes.", Matchers: "startup resume clear compact fork"},
	{Name: "SessionEnd", Doc: "Runs when a session closes.", Matchers: "clear resume logout prompt_input_exit other"},
	{Name: "Stop", Doc: "Runs when Claude ends its turn, and can make it go on."},
	{Name: "StopFailure", Doc: "Runs when an API error ends the turn.", Matchers: `rate_limit overloaded
		authentication_failed oauth_org_not_allowed billing_error invalid_request model_not_found server_error
		max_output_tokens unknown`},
	{Name: "Interrupt", Doc: "Runs when you interrupt Claude."},
	{Name: "SubagentStart", Doc: "Runs when a subagent begins."},
	{Name: "SubagentStop", Doc: "Runs when a subagent is done."},
	{Name: "PreCompact", Doc: "Runs before the conversation is summarized.", Matchers: "manual auto"},
	{Name: "PostCompact", Doc: "Runs after the conversation was summarized.", Matchers: "manual auto"},
	{Name: "PreModelSwitch", Doc: "Runs before the model changes."},
	{Name: "PostModelSwitch", Doc: "Runs after the model changed."},
	{Name: "Setup", Doc: "Runs when Claude Code is started to prepare a repository.", Matchers: "init maintenance"},
	{Name: "TeammateIdle", Doc: "Runs when an agent of a team runs out of work."},
	{Name: "TaskCreated", Doc: "Runs when a task is added to the list."},
	{Name: "TaskCompleted", Doc: "Runs when a task is ticked off."},
	{Name: "Elicitation", Doc: "Runs when an MCP server asks you something."},
	{Name: "ElicitationResult", Doc: "Runs after you answered an MCP server."},
	{Name: "ConfigChange", Doc: "Runs when a settings file changes during a session.",
		Matchers: "user_settings project_settings local_settings policy_settings skills"},
	{Name: "WorktreeCreate", Doc: "Makes a worktree, in place of git."},
	{Name: "WorktreeRemove", Doc: "Runs when a worktree is cleared away."},
	{Name: "InstructionsLoaded", Doc: "Runs when a file of instructions is read in.",
		Matchers: "session_start nested_traversal path_glob_match include compact"},
	{Name: "CwdChanged", Doc: "Runs when the current folder changes."},
	{Name: "FileChanged", Doc: "Runs when a file named in the matcher changes."},
	{Name: "DirectoryAdded", Doc: "Runs when a working directory is added.", Matchers: "slash_command register_repo_root"},
	{Name: "MessageDisplay", Doc: "Runs as Claude's text appears."},
	{Name: "PreSkillShellCommand", Doc: "Runs before a shell command that is embedded in a skill."},
}

// Hooks is the shape of the "hooks" key. Its own faults cost only the hooks, except where a guard is lost.
var Hooks = func() *Shape {
	keys := make([]Key, len(HookEvents))
	for i, event := range HookEvents {
		keys[i] = key(event.Name, event.Doc, hookGroups)
	}
	return object(keys...).lenient()
}()

// FindHookEvent returns the event of that name, or nil.
func FindHookEvent(name string) *HookEvent {
	for i := range HookEvents {
		if HookEvents[i].Name == name {
			return &HookEvents[i]
		}
	}
	return nil
}
