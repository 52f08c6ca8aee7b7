package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"permlens/analysis/workspace"
	"permlens/lsp"
)

func lspCommand() *cobra.Command {
	var logFile string
	command := &cobra.Command{
		Use:     "lsp",
		Short:   "Serve an editor over standard input and output",
		Example: "  permlens lsp --log-file /tmp/permlens.log",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			host, _ := workspace.ThisHost() // the editor names its own folder
			logs := os.Stderr
			if logFile != "" {
				var err error
				if logs, err = os.OpenFile(logFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
					return err
				}
			}
			log := zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.Lock(logs), zap.InfoLevel))
			stream := struct {
				io.Reader
				io.WriteCloser
			}{os.Stdin, os.Stdout}
			if err := lsp.Serve(command.Context(), stream, lsp.Options{Host: host, Log: log, Version: buildVersion()}); err != nil {
				log.Warn("ended", zap.Error(err))
				return exitStatus(1)
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", true, "use standard input and output, the only transport")
	command.Flags().StringVar(&logFile, "log-file", "", "append the log to this `file` instead of standard error")
	return command
}
