// Package checks finds what is ignored, over-broad or leaking in a settings file.
package checks

import (
	"slices"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
)

// Severity says how much a finding matters. Lower is worse.
type Severity uint8

// The severities.
const (
	Error   Severity = iota + 1 // a protection is not in force
	Warning                     // a grant or key does nothing, or far more than it seems to
	Info                        // true and worth knowing
	Hint                        // clutter
)

var severityNames = []string{"", "error", "warning", "info", "hint"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity is the inverse of String.
func ParseSeverity(name string) (Severity, bool) {
	i := slices.Index(severityNames, name)
	return Severity(max(i, 0)), i > 0
}

// Finding is one fault.
type Finding struct {
	jsondoc.Span
	Check    *Check
	Severity Severity
	Message  string
	Witness  *Witness
	Related  []Related
	Entry    *permission.Entry // the rule that it is about, if any
	fixes    func() []Fix
}

// Fixes returns the ways to mend the fault, the best first. They are worked out on demand.
func (f *Finding) Fixes() []Fix {
	if f.fixes == nil {
		return nil
	}
	return f.fixes()
}

// Witness is a concrete call, and its decision in default mode under all the files in force.
type Witness struct {
	Call     permission.Call
	Decision permission.Decision
}

// Related points to another place that bears on a finding.
type Related struct {
	jsondoc.Span
	Path    string
	Doc     *jsondoc.Document
	Message string
}

// Fix is a change to the finding's file.
type Fix struct {
	Title string
	// Safe means that it lets no call through that was stopped before, and overrules no deliberate choice.
	Safe bool
	// Manual keeps it from --fix=all too: it throws away something that was wanted, or rests on broken text.
	Manual bool
	Patch  jsondoc.Patch
}

// Check is one kind of fault. Its page is docs/checks/ID.md.
type Check struct {
	ID, Summary string

	// onConfig marks the checks of permlens's own configuration.
	onConfig bool
	// mandatory ones cannot be turned off or down.
	mandatory bool
	// stacks lets a deny or ask rule have a later check's finding too.
	stacks bool
	// discourages keeps completion from offering the rules that it suspects.
	discourages bool

	// file looks at the file as a whole.
	file func(*pass)
	// dead says why a rule does nothing, or returns nil. It is asked only about rules that suspects accepts,
	// and its answer is kept until the disk changes.
	dead func(*pass, *permission.Rule) *flaw
	// rule looks at one rule in its context, likewise.
	rule func(*pass, *permission.Entry) *Finding
	// suspects depends on the rule alone, so its answer is kept across edits.
	suspects func(*permission.Rule) bool
}

// All lists the checks. A rule gets the finding of the first that has one.
var All []*Check

func init() { // not an initializer, as some checks consult the list
	All = []*Check{
		invalidJSON, invalidValue, duplicateKey, unknownKey, wrongScope, hookNeverFires,
		credential, leftover,
		malformedRule, allowToolGlob, pathOnWrongTool, unknownTool, ignoredParameter, literalWildcard,
		unmatchablePath, wrongAnchor, unmatchableDomain,
		shadowed, protectedPath, needsExactRule,
		wildcardBeforeEnd, runsAnything, riskyAllow, denyBypass, redundant, noWordBoundary, droppedInAutoMode, broadAsk,
		expectationFailed, invalidConfig, unusedAccept, otherFileIgnored, limit,
	}
}

// Find returns the check with an ID, or nil.
func Find(id string) *Check {
	if i := slices.IndexFunc(All, func(check *Check) bool { return check.ID == id }); i >= 0 {
		return All[i]
	}
	return nil
}

// IDs lists the IDs of all checks.
func IDs() []string {
	ids := make([]string, len(All))
	for i, check := range All {
		ids[i] = check.ID
	}
	return ids
}
