// Command permlens checks Claude Code's permission rules, in editors and from the command line.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"permlens/analysis/prose"
	"permlens/analysis/workspace"
	"permlens/schema"
)

// version is set by release builds.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "dev")
	}
	return cmp.Or(version, "dev")
}

// exitStatus ends the program with a status, and no further message.
type exitStatus int

// The statuses besides 0.
const (
	foundFaults exitStatus = 1
	failed      exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	tuneCollector()
	err := rootCommand().Execute()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	} else if err != nil {
		complain(os.Stderr, err)
		os.Exit(int(failed))
	}
}

// tuneCollector trades a few megabytes for fewer collections: nearly all that an edit allocates dies with the next.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(150)
	}
}

func complain(out io.Writer, err error) {
	_, _ = fmt.Fprintln(out, "permlens:", prose.Safe(err.Error()))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "permlens",
		Short: "See what Claude Code's permission rules really do",
		Example: `  permlens check                    the settings in force in this folder
  permlens explain 'git push -f'    would this run?
  permlens rules                    every rule, in the order of evaluation`,
		SilenceErrors: true, SilenceUsage: true, DisableSuggestions: true,
	}
	// Cobra's own flag would take a template, which keeps the linker from dropping unused methods and slows every start.
	wantsVersion := root.Flags().BoolP("version", "v", false, "version for permlens")
	root.RunE = func(command *cobra.Command, _ []string) error {
		if !*wantsVersion {
			return command.Help()
		}
		_, err := fmt.Fprintf(command.OutOrStdout(), "permlens %s, measured against Claude Code %s\n", buildVersion(), schema.Release)
		return err
	}
	root.AddCommand(checkCommand(), explainCommand(), rulesCommand(), checksCommand(), scopeCommand(), lspCommand())
	return root
}

func newWorkspace() (*workspace.Workspace, error) {
	host, err := workspace.ThisHost()
	return workspace.New(host), err
}

func wantsColour() bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(os.Stdout.Fd()))
}
