package checks

import (
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/shell"
	"permlens/schema"
)

func isLive(rule *permission.Rule) bool { return rule.Family != permission.Inert }

// accompanies reports whether another rule is in force wherever this one is. A teammate has
// neither your user file nor your local one, and your other projects lack this one's.
func accompanies(other, entry *permission.Entry) bool {
	return other.Source == entry.Source || entry.Source.Scope == schema.Local
}

// Winner returns the deny or ask rule that keeps an entry from ever being used, or nil.
func Winner(policy *permission.Policy, entry *permission.Entry) *permission.Entry {
	if coverers := policy.Coverers(entry); len(coverers) > 0 && coverers[0].List < entry.List {
		return coverers[0]
	}
	return nil
}

var shadowed = &Check{
	ID: "shadowed", Summary: "A rule that is never used, as an earlier list or managed settings overrule it",
	suspects: isLive,
	rule: func(p *pass, entry *permission.Entry) *Finding {
		if entry.Off && entry.Source.Scope != schema.Managed {
			return p.turnedOff(entry)
		}
		winner := Winner(p.policy, entry)
		if winner == nil {
			return nil
		}
		finding := &Finding{Severity: Warning, Related: relatedTo(winner, "This rule wins")}
		subject := "everything that it matches"
		if call, ok := p.example(entry.Rule); ok && canBeTried(call) {
			subject, finding.Witness = p.show(call), p.witness(call)
		}
		verb, kind := " is denied first by ", "A deny rule"
		if winner.List == permission.AskList {
			verb, kind = " asks first, because of ", "An ask rule"
		}
		advice := kind + " cannot have exceptions; narrow it."
		if winner.Glob == entry.Glob {
			advice = "Remove one of the two."
		}
		finding.Message = "Never used: " + subject + verb + prose.Code(winner.Text) + p.where(winner) + ". " + advice
		finding.fixes = removes(entry.Node, "the rule", accompanies(winner, entry))
		return finding
	},
}

func (p *pass) turnedOff(entry *permission.Entry) *Finding {
	managed := p.policy.ManagedOnly
	finding := &Finding{
		Severity: Warning, fixes: removes(entry.Node, "the rule", false),
		Message: "Never used: managed settings turn off the rules of every other file. Ask your administrator to add it there.",
		Related: []Related{{managed.Doc.Root.Get("allowManagedPermissionRulesOnly").Key.Span, managed.Path, managed.Doc, "This turns it off"}},
	}
	if entry.List == permission.DenyList {
		finding.Severity = Error
	}
	finding.Witness = p.exampleWitness(entry.Rule)
	return finding
}

var redundant = &Check{
	ID: "redundant", Summary: "A duplicate, or a rule that a broader one of its list covers",
	suspects: isLive,
	rule: func(p *pass, entry *permission.Entry) *Finding {
		for _, other := range p.policy.Coverers(entry) {
			if other.List != entry.List || !accompanies(other, entry) || !p.replaces(other, entry) {
				continue
			}
			what := "Already covered by " + prose.Code(other.Text)
			if other.Text == entry.Text {
				what = "A duplicate of an earlier rule"
				if other.Source != entry.Source {
					what = "The same rule is"
				}
			}
			finding := &Finding{Severity: Hint, Message: what + p.where(other) + ". Remove it.",
				Related: relatedTo(other, "This rule covers it"), fixes: removes(entry.Node, "the rule", true)}
			finding.Witness = p.exampleWitness(entry.Rule)
			return finding
		}
		return nil
	},
}

// replaces reports whether nothing changes, in any mode, if entry goes and a rule that covers it stays.
func (p *pass) replaces(other, entry *permission.Entry) bool {
	if mutual, _ := permission.Covers(entry.Rule, other.Rule); mutual && other.Source == entry.Source && other.Order > entry.Order {
		return false // of two equal rules, the first stays
	}
	switch {
	case other.Text == entry.Text:
		return true
	case other.Family == permission.ToolNames && (entry.Family.IsPath() || entry.Family == permission.Domains):
		return false // paths also bind shell commands, and domains the sandbox
	case p.holdsOffExactAsk(entry):
		return false
	case !isAllow(entry.Rule):
		return entry.Family != permission.Commands || entry.Specifier != "timeout:*" && (other.Family == permission.ToolNames || !entry.IsExact() || isOneCommand(entry.Specifier))
	case other.DroppedInAutoMode() && !entry.DroppedInAutoMode():
		return false
	}
	return entry.Family != permission.Commands || !entry.IsExact() || other.Family == permission.ToolNames || isOneCommand(entry.Specifier)
}

// isOneCommand reports whether wildcards see a line as it is written. An exact rule for any other line does more than they do.
func isOneCommand(line string) bool {
	script := shell.Parse(line)
	return script.Opaque == "" && !script.Background && len(script.Commands) == 1 && script.Commands[0].Text == line &&
		shell.NeedsExactRule(shell.FileCommand(script.Commands[0])) == ""
}
