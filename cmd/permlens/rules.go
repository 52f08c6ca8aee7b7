package main

import (
	"io"

	"github.com/spf13/cobra"

	"permlens/analysis"
	"permlens/analysis/report"
	"permlens/analysis/workspace"
)

func rulesCommand() *cobra.Command {
	var flags sessionFlags
	command := &cobra.Command{
		Use:     "rules",
		Short:   "List the rules of all files, in the order of evaluation",
		Example: "  permlens rules\n  permlens rules --mode auto --untrusted",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return withProject(func(project *workspace.Project, narrator *report.Narrator) error {
				listed, err := analysis.Rules(project, flags.session())
				if err != nil {
					return err
				}
				if flags.format == "json" {
					return narrator.RulesJSON(command.OutOrStdout(), listed)
				}
				_, err = io.WriteString(command.OutOrStdout(), narrator.Rules(listed, analysis.IgnoredFiles(project)))
				return err
			})
		},
	}
	flags.register(command)
	return command
}
