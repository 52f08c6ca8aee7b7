package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"permlens/analysis"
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

func explainCommand() *cobra.Command {
	var flags sessionFlags
	var batch bool
	command := &cobra.Command{
		Use:   "explain CALL | --batch",
		Short: "Say what Claude Code does with a call, and why",
		Example: `  permlens explain 'git push -f'
  permlens explain 'Read(.env)' --mode auto
  permlens explain mcp__github__get_issue --format json
  echo '{"tool":"Bash","input":{"command":"ls"}}' | permlens explain --batch`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, words []string) error {
			if batch == (len(words) > 0) {
				return errors.New("give one call, such as 'git push -f' or 'Read(.env)', or --batch")
			}
			return withProject(func(project *workspace.Project, narrator *report.Narrator) error {
				if batch {
					return explainBatch(project, narrator, flags.session(), command.InOrStdin(), command.OutOrStdout())
				}
				call, err := permission.ParseCall(strings.Join(words, " "))
				if err != nil {
					return err
				}
				explanation := analysis.Explain(project, call, flags.session())
				if flags.format == "json" {
					return narrator.ExplainJSON(command.OutOrStdout(), &explanation)
				}
				_, err = io.WriteString(command.OutOrStdout(), narrator.Explain(&explanation))
				return err
			})
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&batch, "batch", false, `read {"tool","input"} a line, and write one decision a line`)
	return command
}

// explainBatch answers every line, a faulty one with "unknown", so that answers stay in step with calls.
func explainBatch(project *workspace.Project, narrator *report.Narrator, session permission.Session, in io.Reader, out io.Writer) error {
	reader, writer := bufio.NewReaderSize(in, 1<<16), bufio.NewWriterSize(out, 1<<16)
	var fault error
	for number, readErr := 1, error(nil); readErr == nil; number++ {
		var line []byte
		if line, readErr = reader.ReadBytes('\n'); readErr != nil && !errors.Is(readErr, io.EOF) {
			return readErr
		}
		if line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte("\uFEFF")); len(line) == 0 {
			continue
		}
		var call struct {
			Tool  string         `json:"tool"`
			Input map[string]any `json:"input"`
		}
		explanation := analysis.Explanation{Session: session}
		if json.Unmarshal(line, &call, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil || call.Tool == "" {
			fault = fmt.Errorf(`line %d is not of the form {"tool": ..., "input": {...}}`, number)
			explanation.Decision, explanation.Reason = permission.Unknown, fault.Error()
		} else {
			explanation.Verdict = project.Policy.Decide(permission.NewCall(call.Tool, call.Input), session)
		}
		if err := narrator.ExplainJSON(writer, &explanation); err != nil {
			return err
		}
		if reader.Buffered() == 0 { // the caller may be waiting for this answer
			if err := writer.Flush(); err != nil {
				return err
			}
		}
	}
	return errors.Join(writer.Flush(), fault)
}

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
