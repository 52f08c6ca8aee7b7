package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func scopeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "scope FILE",
		Short: "Say what a file is to Claude Code",
		Long: `Say what a file is to Claude Code: managed, local, project or user settings,
or config for permlens's own file. For any other file, the exit status is 1.`,
		Example: "  permlens scope ~/dotfiles/claude/settings.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			w, err := newWorkspace()
			if err != nil {
				return err
			}
			switch target, ok := w.Locate(w.Absolute(paths[0])); {
			case !ok:
				return exitStatus(1)
			case target.IsConfig():
				_, err = fmt.Fprintln(command.OutOrStdout(), "config")
			default:
				_, err = fmt.Fprintln(command.OutOrStdout(), target.Scope)
			}
			return err
		},
	}
}
