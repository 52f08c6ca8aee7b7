package analysis

import (
	"errors"
	"slices"

	"permlens/analysis/checks"
	"permlens/analysis/permission"
	"permlens/analysis/prose"
	"permlens/analysis/workspace"
)

// Listed is a rule of the merged policy.
type Listed struct {
	*permission.Entry
	NotInForce string // why, or ""
}

// Rules lists every rule of every file, in the order of evaluation.
func Rules(project *workspace.Project, session permission.Session) ([]Listed, error) {
	var listed []Listed
	project.Policy.Rest()
	for _, list := range permission.Lists {
		for _, file := range project.Files {
			entries := project.Draft(file).EntriesOf(&file.Source, list)
			listed = slices.Grow(listed, len(entries))
			for i := range entries {
				if project.Policy.Overworked() {
					return nil, errors.New(checks.TooAlike)
				}
				listed = append(listed, Listed{&entries[i], whyNotInForce(project, file, &entries[i], session)})
			}
		}
	}
	return listed, nil
}

func whyNotInForce(project *workspace.Project, file *workspace.File, entry *permission.Entry, session permission.Session) string {
	if file.Ignored() {
		return "the whole file is ignored"
	}
	if why := project.Policy.SetAside(entry, session); why != "" {
		return why
	}
	if why := checks.WhyDead(checks.Input{Project: project, File: file}, entry.Rule); why != "" {
		return why
	}
	if winner := checks.Winner(project.Policy, entry); winner != nil {
		return prose.Code(winner.Text) + " in " + winner.List.String() + " comes first"
	}
	return ""
}
