package checks

import (
	"maps"
	"slices"
	"strings"

	"permlens/analysis/config"
	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/validate"
	"permlens/analysis/workspace"
	"permlens/schema"
)

// mirrors reports whether a settings file should carry its configuration's errors, as nothing else would show them.
func (p *pass) mirrors() bool { return p.Config.Exists && !p.Reported(p.Config.Path) }

func (p *pass) inConfig(span jsondoc.Span, message string) []Related {
	return []Related{{span, p.Config.Path, p.Config.Doc, message}}
}

var invalidConfig = &Check{
	ID: "invalid-config", Summary: "A fault in `.claude/permlens.json`",
	onConfig: true, mandatory: true,
	file: func(p *pass) {
		if p.File == nil {
			p.reportConfigFaults()
		} else if p.mirrors() {
			own := newPass(Input{Project: p.Project, Config: p.Config})
			own.check = p.check
			if own.reportConfigFaults(); len(own.findings) > 0 {
				first := own.findings[0]
				p.report(Finding{Span: p.doc.Head(), Severity: Error, Message: "In `" + schema.ConfigName + "`: " + first.Message, Related: p.inConfig(first.Span, "The fault")})
			}
		}
	},
}

func (p *pass) reportConfigFaults() {
	const broken = "The configuration is broken"
	invalid := func(span jsondoc.Span, cause, advice string) {
		p.report(Finding{Span: span, Severity: Error, Message: broken + " because " + cause + ". " + advice})
	}
	unknown := func(span jsondoc.Span, name, kind string, known []string) {
		advice := "Remove it."
		if meant := nearest(name, known); meant != "" {
			advice = "Write " + prose.Code(meant) + "."
		}
		invalid(span, "there is no "+kind+" "+prose.Code(name), advice)
	}
	switch {
	case p.Config.Unreadable != nil:
		invalid(jsondoc.Span{}, "it cannot be read: "+p.Config.Unreadable.Error(), "Make it a readable file.")
	case p.doc.TooDeep:
		invalid(jsondoc.Span{}, "it is nested too deeply", "Start again from `{}`.")
	}
	p.reportSyntax(broken)
	for _, fault := range p.Config.Faults {
		switch fault.Kind {
		case validate.UnknownKey:
			unknown(fault.Node.Key.Span, fault.Node.Name(), "key", keyNames(fault.Shape))
		case validate.DuplicateKey:
			invalid(fault.Node.Key.Span, prose.Code(fault.Node.Name())+" is there twice", "Merge the two.")
		default:
			cause, advice, _ := p.describeValue(fault)
			invalid(fault.Node.Label(), cause, advice)
		}
	}
	for _, member := range p.doc.Root.Get("checks").Members() {
		if Find(member.Name()) == nil {
			unknown(member.Key.Span, member.Name(), "check", IDs())
		}
	}
	for _, entry := range p.doc.Root.Get("accept").Elements() {
		if id := entry.Get("check"); id.Is(jsondoc.String) && Find(id.Text) == nil {
			unknown(id.Span, id.Text, "check", IDs())
		}
		if reason := entry.Get("reason"); reason.Is(jsondoc.String) && strings.TrimSpace(reason.Text) == "" {
			invalid(reason.Span, "this reason is empty", "Say why the rule stays.")
		}
	}
	for _, expectation := range p.Config.Expect {
		if _, err := permission.ParseCall(expectation.Node.Text); err != nil {
			invalid(expectation.Node.Span, prose.Safe(err.Error()), "Write a command, or a call such as `Read(.env)`.")
		}
	}
}

var expectationFailed = &Check{
	ID: "expectation-failed", Summary: "The shared settings decide a call otherwise than `expect` says",
	onConfig: true,
	file: func(p *pass) {
		if p.File != nil && (!p.mirrors() || p.File.Path != p.Project.Workspace.SharedSettings(p.Config.Folder()).Path) {
			return
		}
		for _, expectation := range p.Config.Expect {
			if call, err := permission.ParseCall(expectation.Node.Text); err == nil {
				p.checkExpectation(expectation, call)
			}
		}
	},
}

var outcomes = map[permission.Decision][2]string{
	permission.Deny: {"be denied", "is denied"}, permission.Ask: {"ask", "asks"}, permission.Allow: {"run unasked", "runs unasked"},
	permission.Classifier: {1: "goes to the classifier"}, permission.Unknown: {1: "cannot be decided"},
}

func (p *pass) checkExpectation(expectation config.Expectation, call permission.Call) {
	shared, wanted := p.Project.Shared(), expectation.List.Decision()
	verdict := shared.Decide(call, inDefaultMode)
	if verdict.Decision == wanted {
		return
	}
	finding := Finding{Span: expectation.Node.Content(), Severity: Error}
	why := ": " + verdict.Reason
	if verdict.By != nil {
		why, finding.Related = ", because of "+prose.Code(verdict.By.Text), relatedTo(verdict.By, "This rule decides")
	}
	finding.Message = prose.Code(expectation.Node.Text) + " should " + outcomes[wanted][0] + ", but " + outcomes[verdict.Decision][1] + why + "."
	decider := verdict.By
	if file := p.Project.File(p.Project.Workspace.SharedSettings(p.Config.Folder()).Path); file != nil && file.Ignored() {
		finding.Message += " Claude Code ignores the shared settings file."
	} else if near := nearMiss(shared, expectation.List, call); near != nil && verdict.Decision != permission.Deny {
		finding.Message += " " + prose.Code(near.Text) + " does not match this spelling."
		finding.Related, decider = append(finding.Related, relatedTo(near, "This rule misses it")...), near
	}
	if p.Project.Policy.Decide(call, inDefaultMode).Decision == verdict.Decision {
		finding.Witness = p.witness(call)
	}
	if p.File != nil {
		finding.Related, finding.Span = p.inConfig(finding.Span, "The expectation"), p.doc.Head()
		if decider != nil {
			finding.Span = decider.Node.Content()
		}
	}
	p.report(finding)
}

// nearMiss returns the rule of a list that starts most like a command, if one shares more than the program with it.
func nearMiss(policy *permission.Policy, list permission.List, call permission.Call) *permission.Entry {
	var best *permission.Entry
	program, _, _ := strings.Cut(call.Subject, " ")
	longest := len(program) + 1
	for i := range policy.Entries {
		if entry := &policy.Entries[i]; call.Tool == "Bash" && entry.List == list && entry.Family == permission.Commands {
			shared := jsondoc.Difference(entry.Head(), call.Subject).Start
			if shared > longest && !entry.Matches(call.Subject) {
				best, longest = entry, shared
			}
		}
	}
	return best
}

var unusedAccept = &Check{
	ID: "unused-accept", Summary: "An `accept` entry that silences nothing",
	onConfig: true,
	file: func(p *pass) {
		if p.File != nil || len(p.Config.Accept) == 0 {
			return
		}
		used := map[*config.Acceptance]bool{}
		for _, target := range p.governed() {
			project := p.Project.Workspace.Project(target)
			if file := project.File(target.Path); file != nil {
				other := newPass(Input{Project: project, File: file, Config: p.Config, SkipWitnesses: true})
				other.silenced = used
				other.run()
			}
		}
		for i, entry := range p.Config.Accept {
			if !used[&p.Config.Accept[i]] && (entry.Check == "" || Find(entry.Check) != nil) {
				p.report(Finding{Span: entry.Node.Get("rule").Span, Severity: Info, fixes: removes(entry.Node, "the entry", false),
					Message: "This entry silences nothing: no rule " + prose.Code(entry.Rule) + " has such a finding. Remove it."})
			}
		}
	},
}

// governed returns the settings files that the configuration applies to.
func (p *pass) governed() []workspace.Target {
	w, targets := p.Project.Workspace, map[string]workspace.Target{}
	for _, file := range p.Project.Files {
		targets[file.Path] = w.As(file.Path, file.Scope)
	}
	// A home folder is too large to search, and a project without files of its own is a repository of dotfiles.
	if folder := p.Config.Folder(); folder != w.Home && (p.doc.Root.Get("scopes") != nil || !w.Exists(w.SharedSettings(folder).Path)) {
		for _, target := range w.Search(folder) {
			targets[target.Path] = target
		}
	}
	maps.DeleteFunc(targets, func(_ string, target workspace.Target) bool {
		return target.IsConfig() || target.Config != p.Config.Path
	})
	return slices.Collect(maps.Values(targets))
}
