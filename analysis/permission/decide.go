package permission

import (
	"cmp"
	"slices"
	"strings"

	"permlens/analysis/shell"
	"permlens/schema"
)

// Decision is what Claude Code does with a call.
type Decision string

// The decisions.
const (
	Allow      Decision = "allow"
	Ask        Decision = "ask"
	Deny       Decision = "deny"
	Classifier Decision = "classifier" // auto mode's reviewer decides
	Unknown    Decision = "unknown"    // permlens cannot tell
)

// Session is how Claude Code was started.
type Session struct {
	Mode      schema.Mode // empty leaves it to the settings
	Untrusted bool
}

// Step is the decision on a call, or on one part of a command line.
type Step struct {
	Text     string // the part, as the deciding rule saw it
	Decision Decision
	By       *Entry // the rule that decided, or nil
	Reason   string // why, where no rule did
	Matched  []*Entry

	prompt prompt
	needs  string // the rule that would allow it
}

// prompt says which modes can do away with a prompt.
type prompt uint8

const (
	ordinary  prompt = iota // any that never asks, and an allow rule for the whole tool
	protected               // any that never asks
	firm                    // none
	critical                // none, and auto mode refuses
)

var unmatched = Step{Decision: Ask, Reason: "no rule allows it"}

// Verdict is the decision on a call, and how it came about.
type Verdict struct {
	Step
	Mode       schema.Mode
	ModeEffect string // what the mode made of a prompt
	Parts      []Step // of a command line
	Unmeasured bool   // it follows the documentation
}

// Stopped reports whether a deny or ask rule decided.
func (v *Verdict) Stopped() bool { return v.By != nil && v.By.List != AllowList }

// judge decides one call.
type judge struct {
	*Policy
	mode      schema.Mode
	untrusted bool
	wholeTool []*Entry // the rules for the tool as such, and for its parameters
	matched   []*Entry
	parts     []Step
}

// Mode is the mode that a session really runs in.
func (p *Policy) Mode(session Session) schema.Mode {
	mode := cmp.Or(session.Mode, p.DefaultMode)
	if mode == schema.Bypass && p.noBypass || mode == schema.Auto && p.noAuto {
		return schema.Default
	}
	return mode
}

// Decide answers what Claude Code does with a call.
func (p *Policy) Decide(call Call, session Session) Verdict {
	j := judge{Policy: p, mode: p.Mode(session), untrusted: session.Untrusted}
	tool := schema.FindTool(call.Tool)
	if tool != nil {
		call.Tool = tool.Name
	}
	j.wholeTool = append(j.matching(ToolNames, call.Tool), j.matchingParameters(call)...)
	step := j.decide(call, tool)
	if p.Incomplete != "" && step.Decision != Deny {
		step = Step{Decision: Unknown, Reason: p.Incomplete}
	}
	verdict := Verdict{Step: step, Mode: j.mode, Parts: j.parts, Unmeasured: p.Unmeasured || unmeasuredTools.Has(call.Tool)}
	slices.SortFunc(j.matched, byOrder)
	verdict.Matched = slices.Compact(j.matched)
	if step.Decision == Ask {
		verdict.Decision, verdict.ModeEffect = j.settle(step)
	}
	return verdict
}

// unmeasuredTools cannot be observed in a headless run on Linux.
const unmeasuredTools schema.Words = "PowerShell Cd Glob Grep LSP NotebookEdit"

func (j *judge) decide(call Call, tool *schema.Tool) Step {
	if call.Tool == "EndConversation" {
		return Step{Decision: Allow, Reason: "no rule can stop this tool"}
	}
	if entry := firstOf(DenyList, j.wholeTool); entry != nil {
		return by(entry)
	}
	family := families[call.Tool]
	if tool != nil && tool.RulesOf != "" {
		family = families[tool.RulesOf]
	}
	switch family {
	case Commands:
		if entry := firstOf(DenyList, j.denying(ToolNames, "Bash")); entry != nil {
			return by(entry) // it holds for every tool that runs commands
		}
		return j.commandLine(call.Subject)
	case PowerShell:
		return j.powerShell(call.Subject)
	case Reads:
		return j.read(j.Absolute(j.Start, call.Subject))
	case Edits:
		return j.write(call.Tool, j.Absolute(j.Start, call.Subject))
	case Directories:
		return j.changeDirectory(j.Absolute(j.Start, call.Subject))
	case Domains:
		return j.fetch(call.Subject)
	case Agents:
		return j.agent(cmp.Or(call.Subject, defaultAgent))
	case Skills:
		return j.skill(strings.TrimPrefix(call.Subject, "/"))
	}
	return j.otherTool(call.Tool, tool)
}

const defaultAgent = "general-purpose"

func (j *judge) agent(name string) Step {
	if step, decided := j.byRules(j.matching(Agents, name)); decided {
		return step
	}
	if j.classifies() {
		return Step{Decision: Ask, Reason: "subagents are always reviewed in this mode"}
	}
	return Step{Decision: Allow, Reason: "subagents need no approval"}
}

func (j *judge) skill(name string) Step {
	if step, decided := j.byRules(j.matching(Skills, name)); decided {
		return step
	}
	switch asks := j.SkillAsks(name); {
	case asks == shell.No:
		return Step{Decision: Allow, Reason: "the skill asks for no tools of its own"}
	case asks == shell.Maybe && j.mode != schema.Bypass:
		return Step{Decision: Unknown, Reason: "the skill's file was not found; it asks if it brings tools or hooks"}
	}
	return unmatched
}

func (j *judge) otherTool(name string, tool *schema.Tool) Step {
	isMCP := strings.HasPrefix(name, schema.MCPPrefix)
	step, decided := j.byRules(nil)
	switch {
	case isMCP && j.mode == schema.Plan && step.Decision != Ask:
		return Step{Decision: Ask, Reason: "plan mode holds MCP tools back"}
	case decided:
		return step
	case isMCP || tool != nil && tool.Asks:
		return unmatched
	case tool == nil || name == "AskUserQuestion":
		return Step{Decision: Unknown, Reason: "permlens does not know what this tool does without a rule"}
	}
	return Step{Decision: Allow, Reason: "this tool needs no approval"}
}

// classifies reports whether auto mode's reviewer takes the place of prompts.
func (j *judge) classifies() bool {
	return j.mode == schema.Auto || j.mode == schema.Plan && !j.planWithoutAuto && !j.noAuto
}

// settle applies the mode to a prompt.
func (j *judge) settle(step Step) (Decision, string) {
	switch {
	case j.mode == schema.DontAsk:
		return Deny, "dontAsk mode refuses what would ask"
	case j.mode == schema.Bypass && step.prompt < firm:
		return Allow, "bypassPermissions mode runs it without asking"
	case j.classifies() && step.prompt == critical:
		return Deny, "auto mode refuses this"
	case j.classifies() && step.prompt < firm:
		return Classifier, "auto mode's classifier decides instead of you"
	case j.denyInsteadOfPrompting:
		return Deny, "denyInsteadOfPrompting refuses what would ask"
	}
	return Ask, ""
}
