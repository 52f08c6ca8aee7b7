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
)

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
