package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"permlens/analysis"
	"permlens/analysis/checks"
	"permlens/analysis/prose"
	"permlens/analysis/report"
	"permlens/schema"
)

type checkFlags struct {
	format, failOn, scope, fix string
	diff                       bool
}

func checkCommand() *cobra.Command {
	flags := checkFlags{format: "text", failOn: "warning"}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report ignored, over-broad and leaking rules",
		Long: `Report ignored, over-broad and leaking rules.

Without a path, it takes the files that Claude Code would load in this folder.
A folder is searched for settings files, and - is standard input.
The exit status is 1 for findings, and 2 for a wrong call or an unreadable file.`,
		Example: `  permlens check
  permlens check . --format github
  permlens check --diff
  permlens check ~/.claude/settings.json --fix
  permlens check policy.json --scope managed`,
		RunE: func(command *cobra.Command, paths []string) error { return runCheck(command, flags, paths) },
	}
	choiceFlag(command, &flags.format, "format", "how to write the findings", "text", "json", "sarif", "github")
	choiceFlag(command, &flags.failOn, "fail-on", "the mildest finding that fails", "error", "warning", "info", "hint", "never")
	choiceFlag(command, &flags.scope, "scope", "the scope of the named files", "managed", "local", "project", "user")
	choiceFlag(command, &flags.fix, "fix", "make the fixes that let nothing more through, or all", "safe", "all")
	command.Flags().Lookup("fix").NoOptDefVal = "safe"
	command.Flags().BoolVar(&flags.diff, "diff", false, "show what --fix would change, and write nothing")
	return command
}

func runCheck(command *cobra.Command, flags checkFlags, paths []string) error {
	w, err := newWorkspace()
	if err != nil {
		return err
	}
	out, complaints := command.OutOrStdout(), command.ErrOrStderr()
	scope, _ := schema.ParseScope(flags.scope)
	run, err := analysis.NewRun(w, paths, scope, func() ([]byte, error) {
		return io.ReadAll(io.LimitReader(command.InOrStdin(), schema.MaxFileSize+1))
	})
	if err != nil {
		return err
	}
	status := exitStatus(0)
	if flags.fix != "" || flags.diff {
		if status = fixFiles(run, flags, out, complaints); flags.diff || slices.Contains(paths, "-") {
			return finish(run, status, complaints)
		}
	}
	result := report.Report{Version: buildVersion(), Colour: wantsColour(), Name: run.Name}
	threshold, _ := checks.ParseSeverity(flags.failOn)
	for view, findings := range run.Findings {
		result.Files = append(result.Files, report.File{Path: view.Target.Path, Doc: view.Doc, Findings: findings, Show: view.Project.Policy.Show})
		if slices.ContainsFunc(findings, func(f checks.Finding) bool { return f.Severity <= threshold }) {
			status = max(status, foundFaults)
		}
	}
	if err := report.Formats[flags.format](&result, out); err != nil {
		return err
	}
	if len(result.Files) == 0 && len(run.Problems) == 0 {
		_, _ = fmt.Fprintln(complaints, "permlens: found no Claude Code settings files")
	}
	return finish(run, status, complaints)
}

func finish(run *analysis.Run, status exitStatus, complaints io.Writer) error {
	for _, problem := range run.Problems {
		complain(complaints, problem)
		status = failed
	}
	if status == 0 {
		return nil
	}
	return status
}

func fixFiles(run *analysis.Run, flags checkFlags, out, complaints io.Writer) (status exitStatus) {
	for change := range run.Changes(flags.fix == "all") {
		name := prose.Visible(run.Name(change.Target.Path))
		if change.Limited {
			_, _ = fmt.Fprintf(complaints, "permlens: %s is past a limit, so fixes may be missing; permlens check says which\n", name)
		}
		switch {
		case change.Withheld:
			_, _ = fmt.Fprintf(complaints, "permlens: left %s alone: a %s file is fixed only if it is named\n", name, change.Target.Scope)
		case change.Before == change.After && (flags.diff || !change.IsInput):
		case flags.diff:
			_, _ = io.WriteString(out, report.Diff(name, change.Before, change.After))
			status = foundFaults
		case change.IsInput:
			_, _ = io.WriteString(out, change.After)
		case run.Save(change):
			_, _ = fmt.Fprintf(complaints, "permlens: fixed %s\n", name)
		}
	}
	return status
}
