package analysis

import (
	"slices"
	"strings"

	"permlens/analysis/checks"
	"permlens/analysis/examples"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/secret"
	"permlens/schema"
)

var verdicts = [...]string{permission.DenyList: "Denies", permission.AskList: "Asks before", permission.AllowList: "Allows"}

func (v *View) hoverRule(p *page, entry *permission.Entry) {
	if secret.Find(entry.Text) != nil { // a made-up example could split it where no mask finds it
		p.paragraph(p.strong("Holds a credential,"), "so permlens does not repeat it.")
		p.paragraph(order(p, entry.List))
		return
	}
	why := whyNotInForce(v.Project, v.File, entry, permission.Session{Mode: schema.Default})
	subject := v.meaning(entry.Rule)
	switch {
	case why != "" && subject != "":
		p.paragraph(p.strong("Not in force:"), why+".", "As written, it covers "+subject+".")
	case why != "":
		p.paragraph(p.strong("Not in force:"), why+".")
	case subject == "":
		p.paragraph(p.strong("Does nothing"), "that permlens knows of.")
	case entry.Negated:
		p.paragraph(p.strong("Exempts"), subject, "from the rules above it.")
	default:
		p.paragraph(p.strong(verdicts[entry.List]), subject+".")
	}
	for _, acceptance := range v.Config.Accept {
		if acceptance.Rule == entry.Text {
			p.paragraph(p.strong("Accepted:"), p.quoted(acceptance.Reason))
		}
	}
	p.table(v.exampleTable(entry))
	p.paragraph(order(p, entry.List))
	if why == "" {
		p.paragraph(v.caveats(entry)...)
	}
}

// maxExampleLength keeps a table narrow enough for a hover.
const maxExampleLength = 70

func (v *View) exampleTable(entry *permission.Entry) [][]string {
	policy, around := v.Project.Policy, examples.Surroundings{}
	if entry.Family == permission.Commands {
		around.Tasks = v.Project.Tasks()
	} else if entry.Family.IsPath() {
		around.Files = v.Project.FilesIn(entry.LiteralPath())
	}
	rows := [][]string{{"Call", "Rule", "In default mode"}}
	add := func(relation string, calls []permission.Call) {
		for _, call := range calls {
			if shown := policy.Show(call); len(shown) <= maxExampleLength {
				verdict := policy.Decide(call, permission.Session{Mode: schema.Default})
				result := "→ " + string(verdict.Decision)
				if verdict.By == nil || verdict.By.Rule != entry.Rule {
					result += ": " + because(verdict, entry.Source)
				}
				rows = append(rows, []string{prose.Code(shown), relation, result})
			}
		}
	}
	matching := examples.Matching(entry.Rule, policy.Machine, around, 2)
	for _, finding := range checks.OnEntry(v.Input, entry) {
		// The call that shows a finding is the best example of all.
		switch w := finding.Witness; {
		case w == nil:
		case len(matching) == 0 || checks.WhyDead(v.Input, entry.Rule) != "":
			add("misses", []permission.Call{w.Call})
			return rows
		case entry.List == permission.AllowList && !slices.ContainsFunc(matching, w.Call.Equal):
			matching = append(matching[:1], w.Call)
		}
	}
	add("matches", matching)
	add("misses", examples.Missing(entry.Rule, policy.Machine, around, 2))
	return rows
}

// because says in a few words what decided.
func because(verdict permission.Verdict, here *permission.Source) string {
	switch {
	case verdict.By == nil:
		reason, _, _ := strings.Cut(strings.TrimPrefix(verdict.Reason, "it is "), ", so ")
		return reason
	case here == nil || verdict.By.Source == here:
		return "by " + prose.Code(verdict.By.Text)
	}
	return "by " + prose.Code(verdict.By.Text) + " in " + verdict.By.Place()
}

// meaning completes "Denies ...". It is empty for a rule that matches nothing.
func (v *View) meaning(rule *permission.Rule) string {
	switch rule.Family {
	case permission.ToolNames:
		return toolMeaning(rule)
	case permission.Parameters:
		name, value, _ := rule.Parameter()
		return prose.Code(rule.ToolName()) + " calls whose " + prose.Code(name) + " matches " + prose.Code(value)
	case permission.Commands, permission.PowerShell:
		return commandMeaning(rule)
	case permission.Reads, permission.Edits, permission.Directories:
		return v.pathMeaning(rule)
	case permission.Domains:
		domain := strings.TrimPrefix(rule.Specifier, "domain:")
		if parent, ok := strings.CutPrefix(domain, "*."); ok {
			return "fetching from the subdomains of " + prose.Code(parent) + ", but not from that domain itself"
		} else if domain == "*" {
			return "fetching from any host"
		} else if !rule.IsExact() {
			return "fetching from hosts that fit " + prose.Code(domain) + ", where a `*` crosses no dot"
		}
		return "fetching from " + prose.Code(domain) + ", on any port, but not from its subdomains"
	case permission.Agents:
		return "the subagent " + prose.Code(rule.Specifier)
	case permission.Skills:
		if rule.IsExact() {
			return "the skill " + prose.Code(rule.Prefix())
		}
		return "skills whose name starts with " + prose.Code(rule.Prefix())
	}
	return ""
}

func toolMeaning(rule *permission.Rule) string {
	server, tool, hasTool := rule.MCP()
	switch {
	case rule.Tool != nil:
		doc, _, _ := strings.Cut(rule.Tool.Doc, ".")
		return "every use of the " + prose.Code(rule.Tool.Name) + " tool (" + strings.ToLower(doc[:1]) + doc[1:] + ")"
	case rule.IsMCP() && !strings.Contains(server, "*") && (!hasTool || tool == "*"):
		return "every tool of the MCP server " + prose.Code(server)
	case strings.Contains(rule.Name, "*"):
		return "every tool whose name fits " + prose.Code(rule.Name)
	case rule.IsMCP():
		return "the tool " + prose.Code(tool) + " of the MCP server " + prose.Code(server)
	}
	return "a tool named " + prose.Code(rule.Name) + ", which Claude Code " + schema.Release + " does not have"
}

func commandMeaning(rule *permission.Rule) string {
	switch pattern := rule.Pattern(); {
	case rule.IsExact() && len(pattern) > maxExampleLength:
		return "this one command, to the letter"
	case rule.IsExact():
		return "exactly " + prose.Code(pattern) + ", without further arguments"
	case rule.Head() == "" && rule.IsOpenEnded():
		return "every command"
	case rule.IsOpenEnded() && strings.HasSuffix(pattern, " *") && rule.Matches(rule.Head()):
		return prose.Code(rule.Head()) + ", alone or with any arguments"
	case rule.IsOpenEnded():
		return "commands that start with the characters " + prose.Code(rule.Prefix())
	default:
		return "commands that fit " + prose.Code(pattern) + ", where a `*` is any text, spaces too"
	}
}

var pathActions = [...]string{permission.Reads: "reading ", permission.Edits: "writing ", permission.Directories: "`/cd` to "}

func (v *View) pathMeaning(rule *permission.Rule) string {
	_, pattern := permission.SplitAnchor(rule.Specifier)
	pattern = strings.TrimPrefix(pattern, "!")
	root := prose.Code(v.Project.Policy.FromHome(rule.Root))
	if rule.Root == v.Project.Policy.Start && v.File.Scope&(schema.User|schema.Managed) != 0 {
		root = "the folder that Claude Code starts in"
	}
	action := pathActions[rule.Family]
	if rule.Negated {
		action = ""
	}
	folder, wholeFolder := strings.CutSuffix(pattern, "/**")
	what := prose.Code(pattern)
	if wholeFolder || strings.HasSuffix(pattern, "/") {
		what = "everything in " + prose.Code(strings.TrimSuffix(folder, "/"))
	}
	switch {
	case pattern == "**":
		return action + "everything under " + root
	case rule.MatchesAtAnyDepth():
		return action + strings.Replace(what, "`**/", "`", 1) + ", at any depth under " + root
	case rule.Root == "/" || rule.Root == v.Project.Policy.Home:
		whole := v.Project.Policy.FromHome(strings.TrimSuffix(rule.Root, "/") + "/" + strings.TrimSuffix(folder, "/"))
		return action + what[:strings.IndexByte(what, '`')] + prose.Code(whole)
	}
	return action + what + ", counted from " + root
}

// caveats are what modes, trust and protected paths do to a rule that is in force.
func (v *View) caveats(entry *permission.Entry) []string {
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	allow, deny := entry.List == permission.AllowList, entry.List == permission.DenyList
	note(!allow, "It holds in every mode.")
	note(allow && v.File.Scope == schema.Project, "It waits until the folder is trusted.")
	note(entry.DroppedInAutoMode(), "Auto mode sets it aside.")
	note(allow && (entry.Family == permission.Edits || entry.Is("Edit") || entry.Is("Write")), "Protected paths such as `.git` and `.claude` still ask.")
	note(!allow && entry.Family == permission.Commands, "It sees through `sudo`, `env` and `&&`, but not into scripts.")
	note(entry.List == permission.AskList && entry.Family == permission.Commands && entry.IsExact(), "Being exact, it comes even before a deny rule with a `*`.")
	note(!allow && entry.Family == permission.Commands && entry.HasAny("|") && !entry.IsExact(), "It does not stop a pipe whose commands are all allowed.")
	note(deny && entry.Family == permission.Reads && !entry.Negated, "It also stops edits, `cat` and `cp`, but not `cat *`, `grep -r .` or a script.")
	note(deny && entry.Family == permission.Edits && !entry.Negated, "It also stops redirects, `rm` and `sed -i`, but not a script.")
	note(entry.List == permission.AskList && entry.Family.IsPath(), "Shell commands such as `cat` do not ask.")
	note(entry.Family == permission.PowerShell || entry.Family == permission.Directories, "Not measured: this follows the documentation.")
	return notes
}
