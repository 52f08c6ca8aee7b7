package checks

import (
	"slices"

	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/shell"
)

// Deny does not always come first: an exact ask rule comes before a deny rule with a wildcard,
// and what is decided for the commands of a pipe comes before a deny rule on the whole pipe.

func isExactAsk(rule *permission.Rule) bool {
	return rule.List == permission.AskList && rule.HasExactText()
}

func isPipeDeny(rule *permission.Rule) bool {
	return rule.List == permission.DenyList && rule.Family == permission.Commands && rule.HasAny("|") && !rule.IsExact()
}

// undercut is the part of deny-bypass for those cases.
func (p *pass) undercut(entry *permission.Entry) *Finding {
	call := permission.Bash(entry.Prefix())
	ok := isExactAsk(entry.Rule) && slices.ContainsFunc(p.policy.Matching(permission.Commands, call.Subject), func(other *permission.Entry) bool {
		return other.List == permission.DenyList
	})
	if isPipeDeny(entry.Rule) {
		call, ok = p.example(entry.Rule)
	}
	if !ok {
		return nil
	}
	verdict := p.decide(call)
	if verdict.Decision == permission.Allow && isPipeDeny(entry.Rule) && slices.Contains(verdict.Matched, entry) {
		return &Finding{Severity: Warning, Witness: p.witness(call),
			Message: p.show(call) + " runs unasked: a rule on a whole pipe does not stop one whose commands are all allowed. Deny one of them instead."}
	}
	if verdict.By == nil || verdict.By.List != permission.AskList || verdict.Matched[0].List != permission.DenyList || verdict.Matched[0].Off {
		return nil
	}
	ask, deny, finding := verdict.By, verdict.Matched[0], &Finding{Severity: Info, Witness: p.witness(call)}
	switch {
	case entry.Rule == deny.Rule:
		finding.Message = p.show(call) + " only asks: " + prose.Code(ask.Text) + p.where(ask) +
			" comes before a rule on the whole pipe. Deny one of its commands instead."
		finding.Related = relatedTo(ask, "This rule comes first")
	case entry.Rule == ask.Rule && !isPipeDeny(deny.Rule):
		finding.Message = p.show(call) + " asks instead of being refused: an exact ask rule comes before " + prose.Code(deny.Text) + p.where(deny) +
			". Remove it, unless you mean it as an exception."
		finding.Related, finding.fixes = relatedTo(deny, "It gets past this rule"), removes(entry.Node, "the rule", false)
	default:
		return nil
	}
	return finding
}

// wouldUndercut reports whether one of these new rules could turn a refusal into a prompt.
func (p *pass) wouldUndercut(list permission.List, texts []string) bool {
	return list == permission.AskList && slices.ContainsFunc(texts, func(text string) bool {
		ask := p.parse(text, list)
		return isExactAsk(ask) && p.decide(permission.Bash(ask.Prefix())).Decision == permission.Deny ||
			ask.Family == permission.Commands && slices.ContainsFunc(p.pipedCommands.get(p.commandsOfDeniedPipes), func(piped *permission.Rule) bool {
				_, overlap := permission.Overlap(ask, piped)
				return overlap
			})
	})
}

func (p *pass) commandsOfDeniedPipes() (commands []*permission.Rule) {
	for i := 0; i < len(p.policy.Entries) && p.policy.Entries[i].List == permission.DenyList; i++ {
		if deny := p.policy.Entries[i].Rule; isPipeDeny(deny) {
			for _, command := range shell.Parse(deny.Pattern()).Commands {
				commands = append(commands, p.parse(permission.Write("Bash", command.Text), permission.DenyList))
			}
		}
	}
	return commands
}

// holdsOffExactAsk reports whether an exact deny rule is all that keeps an ask rule from undercutting a broader deny.
func (p *pass) holdsOffExactAsk(entry *permission.Entry) bool {
	return entry.List == permission.DenyList && entry.HasExactText() &&
		slices.ContainsFunc(p.policy.Matching(permission.Commands, entry.Prefix()), func(other *permission.Entry) bool { return isExactAsk(other.Rule) })
}
