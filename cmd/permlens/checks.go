package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"permlens/analysis/checks"
	"permlens/docs"
)

func checksCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "checks [ID]",
		Short:     "List the checks, or print one check's page",
		Example:   "  permlens checks\n  permlens checks deny-bypass",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: checks.IDs(),
		RunE: func(command *cobra.Command, ids []string) error {
			var text strings.Builder
			switch {
			case len(ids) == 0:
				for _, check := range checks.All {
					fmt.Fprintf(&text, "%-21s %s\n", check.ID, check.Summary)
				}
			case checks.Find(ids[0]) == nil:
				return fmt.Errorf("there is no check %q; `permlens checks` lists them", ids[0])
			default:
				text.WriteString(docs.Page(ids[0]))
			}
			_, err := io.WriteString(command.OutOrStdout(), text.String())
			return err
		},
	}
}
