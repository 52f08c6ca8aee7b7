package checks

import (
	"fmt"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

var limit = &Check{
	ID: "limit", Summary: "A file, a rule or a count of findings past a stated limit",
	file: func(p *pass) {
		switch {
		case p.File.TooBig:
			p.report(Finding{Severity: Error, Message: fmt.Sprintf("%s because it is larger than %d MiB. Cut it down.", p.fileIsLost(), schema.MaxFileSize>>20)})
		case p.doc.TooDeep:
			p.report(Finding{Severity: Error, Message: fmt.Sprintf("permlens cannot check this file: it is nested more than %d levels deep.", jsondoc.MaxDepth)})
		}
		for _, list := range permission.Lists {
			nodes := p.File.List(list).Elements()
			for i := 0; len(nodes) > len(p.entries(list)) && i < len(nodes); i++ {
				if nodes[i].Is(jsondoc.String) && len(nodes[i].Text) > permission.MaxRuleLength {
					p.report(Finding{Span: nodes[i].Span, Severity: Warning, fixes: removes(nodes[i], "the rule", false),
						Message: fmt.Sprintf("permlens does not read this rule: it is longer than %d bytes. Shorten it or remove it.", permission.MaxRuleLength)})
				}
			}
		}
	},
}

// TooAlike is why an overworked policy is left alone.
const TooAlike = "the rules are too many and too alike to compare"

// stopsAt reports whether checking has to stop before a rule, and says so in a finding.
func (p *pass) stopsAt(next *permission.Entry) bool {
	var why string
	switch {
	case p.Limit > 0 && len(p.findings) >= p.Limit:
		why = fmt.Sprintf("after %d findings. Mend some, or run `permlens check` for all.", len(p.findings))
	case p.policy.Overworked():
		why = "as " + TooAlike + ". Replace them with fewer, broader ones."
	default:
		return false
	}
	p.check = Find("limit")
	p.report(Finding{Span: next.Node.Span, Severity: Warning, Message: "Checking stopped here, " + why})
	return true
}

var otherFileIgnored = &Check{
	ID: "other-file-ignored", Summary: "Another settings file in force here is broken or unreadable",
	file: func(p *pass) {
		for _, other := range p.Project.Files {
			if other == p.File || !other.Ignored() || p.Reported(other.Path) {
				continue
			}
			finding := Finding{Span: p.doc.Head(), Severity: Info}
			why := "it has an error"
			if other.Unreadable != nil {
				why = "it cannot be read: " + other.Unreadable.Error()
			} else {
				finding.Related = []Related{{other.Doc.Head(), other.Path, other.Doc, "This file has the error"}}
			}
			finding.Message = "The rules in " + prose.Code(p.policy.Short(other.Path)) + " are not in force, because " + why + ". Findings here leave them out."
			p.report(finding)
		}
	},
}
