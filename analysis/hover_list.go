package analysis

import (
	"strconv"

	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/schema"
)

// maxListed is how many rules of each file a list's hover shows.
const maxListed = 6

func (v *View) hoverList(p *page, list permission.List) {
	permissions := schema.Settings.Key("permissions").Shape
	p.paragraph(p.strong(prose.Code(list.String())), permissions.Key(list.String()).Doc)
	p.paragraph(order(p, list))
	var items []string
	for _, file := range v.Project.Files {
		entries := v.Project.Draft(file).EntriesOf(&file.Source, list)
		if len(entries) == 0 {
			continue
		}
		var rules []string
		for _, entry := range entries[:min(len(entries), maxListed)] {
			rules = append(rules, prose.Code(entry.Text))
		}
		if rest := len(entries) - len(rules); rest > 0 {
			rules = append(rules, prose.Count(rest, "other"))
		}
		name := file.Scope.String()
		if file == v.File {
			name += " (this file)"
		}
		if file.Ignored() || entries[0].Off {
			name += ", not in force"
		}
		items = append(items, p.strong(name+":")+" "+prose.List(rules, "and"))
	}
	p.list(items)
	if list == permission.DenyList {
		p.table(v.riskTable())
	}
}

// riskTable tries a few calls of each risk. It says which were tried, as other spellings may still get through.
func (v *View) riskTable() [][]string {
	rows := [][]string{{"Risk", "Stopped by a rule", "No rule stops"}}
	policy := v.Project.Policy
	for _, starter := range schema.Starters {
		var stopped, open []string
		for _, probe := range starter.Probes {
			call, _ := permission.ParseCall(probe)
			if verdict := policy.Decide(call, permission.Session{Mode: schema.Default}); verdict.Stopped() {
				stopped = append(stopped, probe)
			} else {
				open = append(open, probe)
			}
		}
		count := prose.Count(len(starter.Probes), "test call")
		rows = append(rows, []string{starter.Risk.String(), strconv.Itoa(len(stopped)) + " of " + count, prose.Codes(open, "and", 1)})
	}
	return rows
}
