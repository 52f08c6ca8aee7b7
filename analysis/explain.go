package analysis

import (
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/workspace"
)

// Explanation is the whole story of one call.
type Explanation struct {
	permission.Verdict
	Call    permission.Call
	Policy  *permission.Policy
	Session permission.Session
	// Allow has the narrowest rules that would let it run, if it asks and rules can change that.
	Allow []string
	Notes []string
}

// Explain decides a call and gathers what a person needs to understand the answer.
func Explain(project *workspace.Project, call permission.Call, session permission.Session) Explanation {
	policy := project.Policy
	e := Explanation{Verdict: policy.Decide(call, session), Call: call, Policy: policy, Session: session, Notes: IgnoredFiles(project)}
	if e.Decision != permission.Allow && !e.Stopped() {
		e.Allow = policy.NarrowestAllow(call, session)
	}
	if policy.HasGuardHooks && e.Decision != permission.Deny {
		e.Notes = append(e.Notes, "Hooks may still stop or approve it; permlens does not run them.")
	}
	if e.Unmeasured {
		e.Notes = append(e.Notes, "Not measured: for this tool or system, permlens follows Claude Code's documentation.")
	}
	return e
}

// IgnoredFiles says which of a project's files are not in force.
func IgnoredFiles(project *workspace.Project) []string {
	var notes []string
	for _, file := range project.Files {
		if name := prose.Code(project.Policy.Short(file.Path)); file.Unreadable != nil {
			notes = append(notes, name+" cannot be read: "+file.Unreadable.Error()+".")
		} else if file.Ignored() {
			notes = append(notes, name+" is not in force; `permlens check` says why.")
		}
	}
	return notes
}
