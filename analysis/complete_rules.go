package analysis

import (
	"path"
	"slices"
	"strings"

	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/secret"
	"permlens/schema"
)

// How many specifiers are offered at once. Editors ask again as the user types.
const (
	maxOffers         = 100
	maxCommandsAtOnce = 12
)

// ruleCompleter gathers the offers for one half-written rule.
type ruleCompleter struct {
	*View
	list   permission.List
	tool   string
	typed  string // the tool's name so far, or its specifier
	offers []offer
	inHook bool
}

func (v *View) ruleOffers(s slot, list permission.List) []offer {
	c := &ruleCompleter{View: v, list: list}
	c.complete(s)
	if c.tool == "" && (s.token == nil || !strings.Contains(s.token.Text, "(")) {
		c.starters(s)
	}
	return c.offers
}

func (v *View) conditionOffers(s slot) []offer {
	c := &ruleCompleter{View: v, list: permission.DenyList, inHook: true}
	c.complete(s)
	return c.offers
}

func (c *ruleCompleter) complete(s slot) {
	name, specifier, open := strings.Cut(s.typed, "(")
	tool := schema.FindTool(name)
	switch {
	case secret.Find(s.typed) != nil:
	case !open:
		existing := ""
		if s.token != nil && strings.Contains(s.token.Text, "(") {
			existing = s.token.Text[strings.IndexByte(s.token.Text, '('):]
		}
		c.typed = name
		c.tools(existing)
	case tool != nil:
		c.tool, c.typed = name, specifier
		c.specifiers(tool)
	default:
		c.tool = name
	}
}

func (c *ruleCompleter) fits(text string) bool {
	return len(c.offers) < maxOffers && len(text) >= len(c.typed) && strings.EqualFold(text[:len(c.typed)], c.typed)
}

// isWelcome reports whether a whole rule would work here, and is not there yet.
func (c *ruleCompleter) isWelcome(text string) bool {
	if !c.inHook && c.draft().Has(&c.File.Source, c.list, text) || slices.ContainsFunc(c.offers, func(o offer) bool { return o.head+o.tail == text }) {
		return false
	}
	return checks.Recommendable(c.Input, permission.ParseRule(text, c.list, c.anchors()))
}

// rule offers a whole specifier.
func (c *ruleCompleter) rule(specifier, detail string, kind CompletionKind) {
	if text := permission.Write(c.tool, specifier); c.fits(specifier) && c.isWelcome(text) {
		c.offers = append(c.offers, offer{label: prose.Safe(specifier), detail: detail, kind: kind, head: text})
	}
}

// opening offers the start of a specifier.
func (c *ruleCompleter) opening(specifier, detail string, kind CompletionKind) {
	if c.fits(specifier) && specifier != c.typed {
		c.offers = append(c.offers, offer{label: specifier, detail: detail, kind: kind, head: c.tool + "(" + specifier, tail: ")", continues: true})
	}
}

var specifierForms = [...]string{
	schema.CommandSpecifier: "(command)", schema.PathSpecifier: "(path)", schema.DomainSpecifier: "(domain:host)", schema.NameSpecifier: "(name)",
}

// tools offers names. If the rule has its parentheses already, they are kept.
func (c *ruleCompleter) tools(existing string) {
	whole := func(name, detail string) {
		if c.fits(name) && c.isWelcome(name+existing) {
			c.offers = append(c.offers, offer{label: name, detail: detail, kind: ToolCompletion, head: name + existing})
		}
	}
	allow := c.list == permission.AllowList
	for _, tool := range schema.Tools {
		if form := specifierForms[tool.Specifier]; form != "" && existing == "" && c.fits(tool.Name) {
			head := tool.Name + "("
			if tool.Specifier == schema.DomainSpecifier {
				head += "domain:"
			}
			c.offers = append(c.offers, offer{label: tool.Name + form, detail: tool.Doc, kind: ToolCompletion, head: head, tail: ")", continues: true})
		}
	}
	for _, server := range c.Project.Servers() {
		whole(schema.MCPPrefix+schema.ServerInToolName(server), "Every tool of this MCP server.")
	}
	lead := ""
	if existing == "" {
		lead = "Every use. "
	}
	for _, tool := range schema.Tools {
		// In allow, a bare name is pointless for a tool that never asks, and too broad for one that takes a specifier.
		useful := !allow || existing != "" || tool.Asks && tool.Subject == ""
		if tool.SameAs == "" && useful && tool.Name != "EndConversation" {
			whole(tool.Name, lead+tool.Doc)
		}
	}
	whole(schema.MCPPrefix+"*", "Every tool of every MCP server.")
}

func (c *ruleCompleter) specifiers(tool *schema.Tool) {
	switch tool.Name {
	case "Bash":
		c.commands()
	case "Read", "Edit", "Cd":
		c.paths()
	case "WebFetch":
		c.opening("domain:", "A host's name; `*.` in front matches its subdomains.", ValueCompletion)
		for _, domain := range schema.CommonDomains.All() {
			c.rule("domain:"+domain, "", ValueCompletion)
		}
	case "Agent":
		for _, name := range c.Project.Agents() {
			if c.list == permission.AskList {
				name = "subagent_type:" + name
			}
			c.rule(name, "A subagent.", ValueCompletion)
		}
	case "Skill":
		for _, name := range c.Project.Skills() {
			c.rule(name, "A skill.", ValueCompletion)
		}
	}
	for _, parameter := range tool.Parameters.All() {
		if name, value, _ := strings.Cut(parameter, ":"); c.list != permission.AllowList && value != "text" && value != "1" {
			c.rule(parameter, "Calls with this value of "+name+".", ValueCompletion)
		}
	}
}

func (c *ruleCompleter) commands() {
	tasks := func() {
		for _, task := range c.Project.Tasks() {
			c.rule(task+" *", "A task of this project.", ValueCompletion)
		}
	}
	if c.list == permission.AllowList {
		tasks()
	} else {
		for _, danger := range schema.Dangers {
			if danger.Risk != schema.RunsAnything && (c.typed != "" || len(c.offers) < maxCommandsAtOnce) || c.typed != "" && danger.Command != "git" {
				c.rule(danger.Command+" *", "Such as "+danger.Command+" "+danger.Arguments+", which "+danger.Effect, ValueCompletion)
			}
		}
	}
	room := len(c.offers) + maxCommandsAtOnce
	for _, everyday := range schema.EverydayCommands {
		if c.typed == "" && (c.list != permission.AllowList || len(c.offers) == room) {
			break
		}
		if c.fits(everyday.Command + " *") {
			rule := permission.ParseRule(permission.Write(c.tool, everyday.Command+" *"), c.list, c.anchors())
			if !checks.IsOverBroad(rule) {
				c.rule(rule.Specifier, "Such as "+everyday.Command+" "+everyday.Arguments, ValueCompletion)
			}
		}
	}
	tasks()
}

var anchorMeanings = [][2]string{
	{"./", "Where Claude Code starts"}, {"/", "This file's own base"}, {"~/", "Your home folder"}, {"//", "The root of the file system"},
}

func (c *ruleCompleter) paths() {
	for _, anchor := range anchorMeanings {
		c.opening(anchor[0], anchor[1]+": "+prose.Visible(c.anchors().Folder(anchor[0])), FolderCompletion)
	}
	anchor, pattern := permission.SplitAnchor(c.typed)
	folder := pattern[:strings.LastIndexByte(pattern, '/')+1]
	if c.typed == "" || strings.Contains(folder, "*") {
		return
	}
	entries := c.Project.Workspace.List(path.Join(c.anchors().Folder(anchor), strings.ReplaceAll(folder, `\`, "")))
	for _, wantFolders := range []bool{true, false} {
		for _, entry := range entries {
			specifier := anchor + folder + permission.EscapePath(entry.Name())
			if !c.fits(specifier) || c.Project.Workspace.IsFolder(path.Join(c.anchors().Folder(anchor), folder, entry.Name())) != wantFolders {
				continue
			}
			if text := permission.Write(c.tool, specifier+"/**"); wantFolders && c.isWelcome(text) {
				c.offers = append(c.offers, offer{label: prose.Safe(entry.Name()) + "/", detail: "Everything in this folder.", kind: FolderCompletion,
					head: strings.TrimSuffix(text, "**)"), tail: "**)", continues: true, complete: true})
			} else if before := len(c.offers); !wantFolders && c.tool != "Cd" {
				if c.rule(specifier, "", FileCompletion); len(c.offers) > before {
					c.offers[before].label = prose.Safe(entry.Name())
				}
			}
		}
	}
}

func (c *ruleCompleter) starters(s slot) {
	gap := " "
	if before := c.Doc.Text[s.container.Start:s.offset]; strings.Contains(before, "\n") {
		gap = c.Doc.Newline() + c.Doc.Indent(s.offset)
	}
	for _, starter := range schema.Starters {
		label, rules := "starter: "+starter.Risk.String(), c.starterRules(starter, c.list)
		if len(rules) == 0 || !c.fits(label) {
			continue
		}
		detail := prose.Count(len(rules), "rule") + " against " + starterName(starter) + ": " + strings.Join(rules, ", ")
		for i, rule := range rules {
			rules[i] = jsondoc.Quote(rule)
		}
		c.offers = append(c.offers, offer{label: label, detail: detail, kind: SetCompletion, head: strings.Join(rules, ","+gap), raw: true})
	}
}
