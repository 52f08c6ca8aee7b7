package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"permlens/analysis/permission"
	"permlens/analysis/report"
	"permlens/analysis/workspace"
	"permlens/schema"
)

// sessionFlags are those of the commands that ask about the policy in force here.
type sessionFlags struct {
	mode, format string
	untrusted    bool
}

func (f *sessionFlags) register(command *cobra.Command) {
	f.format = "text"
	choiceFlag(command, &f.mode, "mode", "the permission mode; else the one that the settings start in",
		"default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
	choiceFlag(command, &f.format, "format", "how to write the answer", "text", "json")
	command.Flags().BoolVar(&f.untrusted, "untrusted", false, "as before the folder's trust dialog is accepted")
}

func (f *sessionFlags) session() permission.Session {
	mode, _ := schema.ParseMode(f.mode)
	return permission.Session{Mode: mode, Untrusted: f.untrusted}
}

// withProject answers from the files that can be read, and then fails if one cannot.
func withProject(answer func(*workspace.Project, *report.Narrator) error) error {
	w, err := newWorkspace()
	if err != nil {
		return err
	}
	project := w.Project(workspace.Target{Folder: w.Folder})
	if err := answer(project, &report.Narrator{Policy: project.Policy, Colour: wantsColour()}); err != nil {
		return err
	}
	for _, file := range project.Files {
		if file.Unreadable != nil {
			return fmt.Errorf("%s cannot be read: %w", w.Native(file.Path), file.Unreadable)
		}
	}
	return nil
}
