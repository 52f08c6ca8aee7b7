package checks

import (
	"permlens/analysis/permission"
	"permlens/analysis/secret"
	"permlens/schema"
)

var inDefaultMode = permission.Session{Mode: schema.Default}

// trial is a call with its verdict.
type trial struct {
	call permission.Call
	permission.Verdict
}

// try answers as if this file were in force.
func (p *pass) try(call permission.Call) trial {
	if p.latest.Decision == "" || !p.latest.call.Equal(call) {
		p.latest = trial{call, p.policy.Decide(call, inDefaultMode)}
	}
	return p.latest
}

func (p *pass) decide(call permission.Call) permission.Verdict { return p.try(call).Verdict }

// witness answers for the files really in force. It returns nil for a call that could not be tried.
func (p *pass) witness(call permission.Call) *Witness {
	if p.SkipWitnesses || !canBeTried(call) {
		return nil
	}
	verdict := p.decide(call)
	if p.policy != p.Project.Policy {
		verdict = p.Project.Policy.Decide(call, inDefaultMode)
	}
	if verdict.Decision == permission.Unknown {
		return nil
	}
	return &Witness{call, verdict.Decision}
}

// witnessTools are those that every session has.
const witnessTools schema.Words = "Bash Read Edit Write WebFetch WebSearch Agent"

func canBeTried(call permission.Call) bool {
	tool := schema.FindTool(call.Tool)
	return tool != nil && (tool.Subject == "" || call.Subject != "") && witnessTools.Has(tool.Name) && secret.Find(call.Subject) == nil
}

// exampleWitness is the witness for a rule's most typical call.
func (p *pass) exampleWitness(rule *permission.Rule) *Witness {
	if p.SkipWitnesses {
		return nil
	}
	if call, ok := p.example(rule); ok {
		return p.witness(call)
	}
	return nil
}
