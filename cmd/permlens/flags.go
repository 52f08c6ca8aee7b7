package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permlens/analysis/prose"
)

// choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	options []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.options, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.options, value) {
		return errors.New("it must be " + prose.List(c.options, "or"))
	}
	*c.value = value
	return nil
}

// choiceFlag takes its default from what value holds.
func choiceFlag(command *cobra.Command, value *string, name, usage string, options ...string) {
	command.Flags().Var(choice{value, options}, name, usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}
