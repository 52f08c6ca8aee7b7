package checks

import (
	"strings"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

var invalidJSON = &Check{
	ID: "invalid-json", Summary: "A comment, a trailing comma or other broken JSON turns the whole file off",
	file: func(p *pass) {
		if p.File.Unreadable != nil {
			p.report(Finding{Severity: Error, Message: "This file cannot be read: " + p.File.Unreadable.Error() + "."})
		}
		p.reportSyntax(p.fileIsLost())
	},
}

// fileIsLost starts the message of a fault that costs the whole file.
func (p *pass) fileIsLost() string {
	if p.File.Scope == schema.Managed {
		return "Claude Code refuses to start with this file"
	}
	for _, list := range []permission.List{permission.DenyList, permission.AskList} {
		if count := len(p.entries(list)); count > 0 {
			return "Claude Code ignores this whole file, with its " + prose.Count(count, list.String()+" rule") + ","
		}
	}
	return "Claude Code ignores this whole file"
}

func (p *pass) reportSyntax(consequence string) {
	faults := p.doc.Faults
	if len(faults) > 0 && strings.Contains(p.doc.Text, "\x00") {
		p.report(Finding{Severity: Error, Message: consequence + " because it is binary, or in an encoding that is not read. Save it as UTF-8."})
		return
	}
	for _, fault := range faults {
		finding := Finding{Span: fault.Span, Severity: Error, Message: consequence + " because " + fault.Cause + ". " + fault.Advice}
		if fault.Repair != nil {
			finding.fixes = func() []Fix { return syntaxFixes(fault, faults) }
		}
		// What follows a fault that was not understood is guesswork.
		if p.report(finding); !fault.Local || len(p.findings) == p.Limit {
			return
		}
	}
}

// syntaxFixes are never safe: they bring the file's allow rules back too.
func syntaxFixes(fault jsondoc.Fault, faults []jsondoc.Fault) []Fix {
	all := []Fix{{Title: strings.TrimSuffix(fault.Advice, "."), Patch: jsondoc.Patch{Edits: []jsondoc.Edit{*fault.Repair}}}}
	var repairs []jsondoc.Edit
	for _, other := range faults {
		if !other.Local {
			break
		}
		repairs = append(repairs, *other.Repair)
	}
	if len(repairs) > 1 {
		all = append(all, Fix{Title: "Mend all " + prose.Count(len(repairs), "JSON fault"), Patch: jsondoc.Patch{Edits: repairs}})
	}
	return all
}
