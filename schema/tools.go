package schema

import "strings"

// Specifier is what a tool's rules take in parentheses.
type Specifier uint8

// The kinds of specifier.
const (
	NoSpecifier Specifier = iota
	CommandSpecifier
	PathSpecifier
	DomainSpecifier
	NameSpecifier
)

// Tool is a built-in tool.
type Tool struct {
	Name, Doc  string
	Specifier  Specifier
	Subject    string // the input field that rules are about; no parameter rule can name it
	Parameters Words  // the other fields, each with a typical value: name:value
	RulesOf    string // the tool whose specifier rules govern it, where that is another
	SameAs     string // set for an older name that still works
	Asks       bool   // it prompts unless something allows it
}

// Tools lists the built-in tools, those that people write rules for first.
var Tools = []Tool{
	{Name: "Bash", Doc: "Runs shell commands.", Specifier: CommandSpecifier, Subject: "command", Asks: true, Parameters: shellParameters},
	{Name: "Read", Doc: "Reads files.", Specifier: PathSpecifier, Subject: "file_path",
		Parameters: "offset:1 limit:100 pages:1 allow_large:true"},
	{Name: "Edit", Doc: "Changes part of a file. With a path, its rules cover every tool that writes.",
		Specifier: PathSpecifier, Subject: "file_path", Asks: true, Parameters: "replace_all:true old_string:text new_string:text"},
	{Name: "Write", Doc: "Creates or replaces a whole file.", Subject: "file_path", RulesOf: "Edit", Asks: true, Parameters: "content:text"},
	{Name: "WebFetch", Doc: "Fetches a web page.", Specifier: DomainSpecifier, Subject: "url", Asks: true},
	{Name: "WebSearch", Doc: "Searches the web.", Asks: true, Parameters: "query:text"},
	{Name: "Agent", Doc: "Hands work to a subagent.", Specifier: NameSpecifier,
		Parameters: "model:opus isolation:worktree run_in_background:true effort:max subagent_type:Explore name:text team_name:text mode:plan description:text prompt:text"},
	{Name: "Skill", Doc: "Loads a skill.", Specifier: NameSpecifier, Asks: true, Parameters: "skill:text args:text"},
	{Name: "PowerShell", Doc: "Runs PowerShell commands.", Specifier: CommandSpecifier, Subject: "command", Asks: true, Parameters: shellParameters},
	{Name: "Cd", Doc: "Your own `/cd` command; Claude cannot call it.", Specifier: PathSpecifier, Subject: "path"},
	{Name: "Glob", Doc: "Finds files by name.", Subject: "path", RulesOf: "Read", Parameters: "pattern:text"},
	{Name: "Grep", Doc: "Searches inside files.", Subject: "path", RulesOf: "Read",
		Parameters: "output_mode:content pattern:text glob:text type:text context:1 head_limit:1 offset:1 multiline:true"},
	{Name: "NotebookEdit", Doc: "Changes cells of a Jupyter notebook.", Subject: "notebook_path", RulesOf: "Edit", Asks: true,
		Parameters: "edit_mode:delete cell_type:code cell_id:text new_source:text"},
	{Name: "LSP", Doc: "Asks a language server about code.", Subject: "filePath", RulesOf: "Read", Parameters: "operation:hover"},
	{Name: "Monitor", Doc: "Runs a command in the background and follows its output.", Subject: "command", RulesOf: "Bash", Asks: true,
		Parameters: "persistent:true timeout_ms:1000 description:text"},
	{Name: "Artifact", Doc: "Publishes a page on claude.ai.", Asks: true},
	{Name: "AskUserQuestion", Doc: "Puts a question to you."},
	{Name: "CronCreate", Doc: "Schedules a prompt."},
	{Name: "CronDelete", Doc: "Cancels a scheduled prompt."},
	{Name: "CronList", Doc: "Lists the scheduled prompts."},
	{Name: "EndConversation", Doc: "Closes the session. Rules cannot stop it."},
	{Name: "EnterPlanMode", Doc: "Switches to plan mode."},
	{Name: "EnterWorktree", Doc: "Moves into a git worktree."},
	{Name: "ExitPlanMode", Doc: "Submits a plan to you.", Asks: true},
	{Name: "ExitWorktree", Doc: "Leaves a git worktree."},
	{Name: "ListAgents", Doc: "Lists the agents that can be messaged."},
	{Name: "ListMcpResourcesTool", Doc: "Lists what MCP servers offer to read."},
	{Name: "PushNotification", Doc: "Notifies your desktop or phone."},
	{Name: "ReadMcpResourceTool", Doc: "Reads something that an MCP server offers."},
	{Name: "RemoteTrigger", Doc: "Manages routines that run in the cloud."},
	{Name: "ReportFindings", Doc: "Hands in the results of a code review."},
	{Name: "ScheduleWakeup", Doc: "Sets when a loop runs next."},
	{Name: "SendMessage", Doc: "Writes to another agent or session."},
	{Name: "SendUserFile", Doc: "Sends you a file."},
	{Name: "ShareOnboardingGuide", Doc: "Uploads the onboarding guide for your team.", Asks: true},
	{Name: "TaskCreate", Doc: "Adds a task to the list."},
	{Name: "TaskGet", Doc: "Reads one task."},
	{Name: "TaskList", Doc: "Lists the tasks."},
	{Name: "TaskOutput", Doc: "Reads the output of background work."},
	{Name: "TaskStop", Doc: "Ends background work."},
	{Name: "TaskUpdate", Doc: "Changes a task."},
	{Name: "TodoWrite", Doc: "Keeps the session's checklist."},
	{Name: "ToolSearch", Doc: "Loads tools on demand."},
	{Name: "WaitForMcpServers", Doc: "Waits until MCP servers have connected."},
	{Name: "Workflow", Doc: "Runs a script that directs many subagents.", Asks: true},
	{Name: "Task", SameAs: "Agent"},
	{Name: "BashOutput", SameAs: "TaskOutput"},
	{Name: "KillBash", SameAs: "TaskStop"},
	{Name: "KillShell", SameAs: "TaskStop"},
}

const shellParameters Words = "run_in_background:true dangerouslyDisableSandbox:true timeout:600000 description:text"

// RetiredTools maps names that no longer mean anything to the tool that took over.
var RetiredTools = map[string]string{
	"LS": "Read", "MultiEdit": "Edit", "NotebookRead": "Read", "SlashCommand": "Skill", "TodoRead": "TodoWrite",
}

// ToolSynonyms maps labels from the transcript, and other agents' names, to the tool meant.
var ToolSynonyms = map[string]string{
	"Shell": "Bash", "Terminal": "Bash", "Exec": "Bash", "Execute": "Bash", "Command": "Bash", "Run": "Bash",
	"Fetch": "WebFetch", "Update": "Edit", "Create": "Write", "Search": "Grep", "List": "Read", "View": "Read",
	"ReadFile": "Read", "WriteFile": "Write", "EditFile": "Edit", "Subagent": "Agent", "StopTask": "TaskStop",
}

// BuiltInAgents are the subagents that need no file.
const BuiltInAgents Words = "Explore Plan general-purpose"

// MCPPrefix starts the name of every MCP tool: mcp__server__tool.
const MCPPrefix = "mcp__"

var toolsByName = func() map[string]*Tool {
	tools := make(map[string]*Tool, len(Tools))
	for i, tool := range Tools {
		tools[tool.Name] = &Tools[i]
		if tool.SameAs != "" {
			tools[tool.Name] = tools[tool.SameAs]
		}
	}
	return tools
}()

// FindTool returns the tool that a name stands for, or nil.
func FindTool(name string) *Tool { return toolsByName[name] }

// HasParameter reports whether the tool takes a parameter of that name, other than its subject.
func (t *Tool) HasParameter(name string) bool {
	for parameter := range strings.FieldsSeq(string(t.Parameters)) {
		if known, _, _ := strings.Cut(parameter, ":"); known == name {
			return true
		}
	}
	return false
}

// ServerInToolName spells an MCP server's name as it appears in the names of its tools.
func ServerInToolName(server string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
			return r
		}
		return '_'
	}, server)
}
