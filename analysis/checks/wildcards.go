package checks

import (
	"slices"
	"strings"

	"permlens/analysis/examples"
	"permlens/analysis/glob"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/shell"
	"permlens/schema"
)

var wildcardBeforeEnd = &Check{
	ID: "wildcard-before-end", Summary: "A `*` before the subcommand lets any option, or any program, in",
	suspects: func(rule *permission.Rule) bool { return earlyStar(rule) >= 0 },
	rule: func(p *pass, entry *permission.Entry) *Finding {
		worst := abuseOf(entry.Rule)
		if worst.command == "" {
			return nil
		}
		call := permission.Call{Tool: entry.Name, Subject: worst.command}
		verdict, verb := p.decide(call), "Also allows "
		if verdict.Stopped() {
			return nil
		} else if verdict.Decision != permission.Allow {
			verb = "Also matches "
		}
		advice := "Put the `*` after the subcommand."
		if program, _, _ := strings.Cut(entry.Head(), " "); schema.GlobalOptions[program] == "" {
			advice = "Spell that part out."
		}
		finding := p.overBroad(entry, call, verb+worst.phrase+". "+advice)
		star := strings.IndexByte(entry.Text, '*')
		finding.Span = p.within(entry.Node, star, star+1)
		return finding
	},
}

// earlyStar returns the place of a star that stands before anything has said what the command does, or -1.
func earlyStar(rule *permission.Rule) int {
	if !isCommandGrant(rule) || rule.IsExact() || rule.IsOpenEnded() {
		return -1
	}
	pattern := rule.Pattern()
	star := strings.IndexByte(pattern, '*')
	before := strings.Fields(pattern[:strings.LastIndexByte(pattern[:star], ' ')+1])
	_, after, _ := strings.Cut(pattern[star:], " ")
	hasWordAfter := strings.Trim(after, "* ") != ""
	switch {
	case len(before) == 0 && (star == 0 || hasWordAfter),
		len(before) == 1 && pattern[star-1] == ' ' && schema.GlobalOptions[before[0]] != "",
		len(before) > 0 && hasWordAfter && !slices.ContainsFunc(before[1:], func(word string) bool { return word[0] != '-' }):
		return star
	}
	return -1
}

// abuse is the worst command that gets in through a rule's early star, if one is known.
type abuse struct{ command, phrase string }

func abuseOf(rule *permission.Rule) abuse {
	return memoOf(rule).abuse.get(func() abuse {
		if command, effect := abuseOfStar(rule.Pattern()); rule.Matches(command) {
			return abuse{command, prose.Code(command) + effect}
		}
		return abuse{}
	})
}

// abuseOfStar fills a pattern's first star with the worst that is known to fit there.
func abuseOfStar(pattern string) (command, effect string) {
	before, after, _ := strings.Cut(pattern, "*")
	program, _, _ := strings.Cut(before, " ")
	fill := func(filler string) string {
		if !strings.HasSuffix(before, " ") && before != "" {
			filler = "x " + filler
		}
		if !strings.HasPrefix(after, " ") {
			filler += " "
		}
		return examples.FillCommand(before + filler + strings.TrimLeft(after, "*"))
	}
	dangers := dangersByProgram[shell.Unversioned(program)]
	switch {
	case before == "" || shell.IsAssignment(program) && !strings.Contains(before, " "):
		return fill("sh payload.sh"), ", which runs any program"
	case program == "git" && strings.Contains(before, " "):
		filler, next := "-c core.pager=sh", strings.Fields(strings.Trim(after, "* ") + " x")[0]
		if strings.HasSuffix(before, "-C ") {
			filler = ". " + filler
		}
		if !slices.ContainsFunc(schema.EverydayCommands, func(e schema.Everyday) bool { return e.Command == "git "+next }) && !strings.Contains(before, " -") {
			filler += " diff"
		}
		return fill(filler), ", which runs any program"
	case len(dangers) > 0 && strings.Contains(before, " "):
		_, arguments, _ := strings.Cut(dangers[0].Example(), " ")
		if words := strings.Fields(before); strings.HasPrefix(words[len(words)-1], "--") {
			arguments = "1 " + arguments // the option's own value
		}
		return fill(strings.TrimSpace(arguments)), ", which " + dangers[0].Effect
	}
	if strings.HasPrefix(after, "/") || strings.HasPrefix(after, ".") {
		return examples.FillCommand(before + ".env src" + after), ", as a `*` spans any number of words"
	}
	return fill("--any-option"), ", as a `*` spans any number of words"
}

var noWordBoundary = &Check{
	ID: "no-word-boundary", Summary: "`ls*` also matches `lsof`",
	suspects: func(rule *permission.Rule) bool {
		prefix := rule.Prefix()
		if !isCommandGrant(rule) || rule.Glob[len(prefix):] != glob.Any || prefix == "" || strings.Contains(prefix, " run ") {
			return false // test* is how one matches the scripts test and test:unit
		}
		last := prefix[strings.LastIndexByte(prefix, ' ')+1:]
		return last != "" && last[0] != '-' && last[len(last)-1] != '-' && strings.Count(prefix, " ") < 3 &&
			!strings.ContainsFunc(last, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') })
	},
	rule: func(p *pass, entry *permission.Entry) *Finding {
		head := entry.Head()
		call := permission.Call{Tool: entry.Name, Subject: schema.LookAlikes[head]}
		also := prose.Code(call.Subject)
		if call.Subject == "" {
			call.Subject = head + "-all"
			also = "any longer word, such as " + prose.Code(call.Subject)
		}
		if !p.allowedBy(entry, call) {
			return nil
		}
		meant, star := permission.Write(entry.Name, head+" *"), strings.IndexByte(entry.Text, '*')
		return &Finding{Span: p.within(entry.Node, star, star+1), Severity: Info, Witness: p.witness(call),
			Message: "Also allows " + also + ", as no space comes before the `*`. Write " + prose.Code(meant) + ".",
			fixes:   func() []Fix { return []Fix{change("Add the space", true, p.doc.ReplaceWithStrings(entry.Node, meant))} }}
	},
}

var needsExactRule = &Check{
	ID: "needs-exact-rule", Summary: "Commands such as `watch` still ask, whatever wildcard allows them",
	discourages: true,
	suspects:    func(rule *permission.Rule) bool { return whyExactRuleIsNeeded(rule) != "" },
	rule: func(p *pass, entry *permission.Entry) *Finding {
		command := entry.Head()
		if !strings.Contains(command, " ") {
			command += " ./run.sh"
		}
		if call := permission.Bash(command); p.decide(call).Decision != permission.Allow {
			return &Finding{Severity: Info, Witness: p.witness(call),
				Message: prose.Code(command) + " still asks: " + whyExactRuleIsNeeded(entry.Rule) + ", so no wildcard approves it. Allow each line exactly."}
		}
		return nil
	},
}

func whyExactRuleIsNeeded(rule *permission.Rule) string {
	if !isAllow(rule) || rule.Family != permission.Commands || rule.IsExact() {
		return ""
	}
	if program, _, _ := strings.Cut(rule.Head(), " "); !shell.MayNeedExactRule(program) {
		return ""
	}
	return shell.NeedsExactRule(shell.SplitAtSpaces(rule.Head()).Words)
}

var droppedInAutoMode = &Check{
	ID: "dropped-in-auto-mode", Summary: "An allow rule that auto mode sets aside",
	suspects: (*permission.Rule).DroppedInAutoMode,
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if p.policy.Mode(permission.Session{Mode: schema.Auto}) != schema.Auto {
			return nil
		}
		if entry.ToolName() == "Agent" {
			return &Finding{Severity: Info, Message: "Subagents need no allow rule, and auto mode, which reviews them, sets this one aside."}
		}
		finding := &Finding{Severity: Info, Message: "Auto mode sets this rule aside, as it could run arbitrary code. A rule for each script or command stays in force."}
		finding.Witness = p.exampleWitness(entry.Rule)
		return finding
	},
}

var broadAsk = &Check{
	ID: "broad-ask", Summary: "An ask rule that also stops harmless commands",
	suspects: func(rule *permission.Rule) bool { return innocentMatch(rule) != "" },
	rule: func(p *pass, entry *permission.Entry) *Finding {
		call := permission.Bash(innocentMatch(entry.Rule))
		if verdict := p.decide(call); verdict.By == nil || verdict.By.Rule != entry.Rule {
			return nil
		}
		return &Finding{Severity: Info, Witness: p.witness(call),
			Message: "Also stops " + p.show(call) + ", and needless prompts teach people to click yes. Start the rule with the command that you mean."}
	},
}

// innocentMatch returns a harmless command that an ask rule catches through a star in front of a word.
func innocentMatch(rule *permission.Rule) string {
	if rule.List != permission.AskList || rule.Family != permission.Commands || rule.IsExact() || rule.IsOpenEnded() {
		return ""
	}
	if i := slices.IndexFunc(schema.Innocents, rule.Matches); i >= 0 {
		return schema.Innocents[i]
	}
	word := strings.Trim(rule.Specifier, "* ")
	if search := "grep -rn " + word + " docs"; rule.Head() == "" && isToolName(word) && word[0] != '-' && !strings.Contains(word, "*") && rule.Matches(search) {
		return search
	}
	return ""
}
