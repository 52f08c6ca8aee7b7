package checks

import (
	"strings"

	"permlens/analysis/permission"
	"permlens/analysis/shell"
	"permlens/schema"
)

// reading holds the literal start of a rule against one danger of its program, word by word.
type reading struct {
	*schema.Danger
	family  permission.Family
	head    string
	rest    string // of head, unread
	options string // those read so far
	value   string // what the last option still lacks, with a space in front
}

func (r *reading) peek() string {
	word, _, _ := strings.Cut(r.rest, " ")
	return word
}

func (r *reading) next() (word string) {
	word, r.rest, _ = strings.Cut(r.rest, " ")
	return word
}

// completed is the rule's start with the words that make it do harm.
func (r *reading) completed(words ...string) []exposure {
	return []exposure{{r.Danger, r.head + r.value + " " + strings.Join(strings.Fields(strings.Join(words, " ")), " ")}}
}

// exposures reads the danger's subcommands, and the options that may stand before each.
func (r *reading) exposures() []exposure {
	for _, missing, _ := strings.Cut(r.Command, " "); missing != ""; {
		command := r.Command[:len(r.Command)-len(missing)-1]
		for strings.HasPrefix(r.rest, "-") && schema.MayPrecedeSubcommand(command, r.peek()) {
			r.readOption(command)
		}
		if r.rest == "" {
			return r.completed(missing, r.Operand, r.Arguments)
		}
		var subcommand string
		if subcommand, missing, _ = strings.Cut(missing, " "); r.next() != subcommand {
			return nil
		}
	}
	return r.arguments()
}

func (r *reading) readOption(command string) (option string) {
	option = r.next()
	r.options += " " + option
	if schema.TakesValue(command, option) && r.next() == "" && !strings.HasPrefix(r.Arguments, option+" ") {
		if typical, ok := strings.CutPrefix(schema.GlobalOptions[command], option+" "); ok {
			r.value = " " + typical
		} else {
			r.value = " 1"
		}
	}
	return option
}

// arguments reads what the rule gives to the dangerous command itself.
func (r *reading) arguments() []exposure {
	operand := r.Operand
	for r.rest != "" {
		switch {
		case r.rest[0] == '-':
			option := r.readOption(r.Command)
			if r.Harmless.Has(option) || schema.InformationOptions.Has(option) && !schema.TakesValue(r.Command, option) {
				return nil
			}
		case operand != "" && (!isDuration(operand) || isDuration(r.peek())):
			if operand = ""; r.Harmless.Has(r.next()) {
				return nil
			}
		case r.Runner && shell.IsAssignment(r.rest):
			r.next()
		case r.Runner:
			inner := exposuresAfter(r.rest, r.family)
			for i := range inner {
				inner[i].command = strings.TrimSuffix(r.head, r.rest) + inner[i].command
			}
			return inner
		case r.rest == "'" || r.rest == `"`: // python -c ' *
			return r.completed("payload" + r.rest)
		default:
			return nil
		}
	}
	return r.completed(operand, r.missingArguments())
}

func isDuration(word string) bool {
	number := strings.TrimRight(word, "smhd")
	return strings.ContainsAny(number, "0123456789") && strings.Trim(number, "0123456789.") == ""
}

// missingArguments fits the danger's arguments to the options that the rule already has.
func (r *reading) missingArguments() string {
	last := r.options[strings.LastIndexByte(r.options, ' ')+1:]
	if r.Risk == schema.RunsAnything && !r.Runner && r.Command != "git" && schema.Words("-c -e -E -p -r -m --eval").Has(last) {
		return "payload"
	}
	// Leave out what is there already, as in `rm -rf` and `git push --force`, unless its value is too.
	first, rest, _ := strings.Cut(r.Arguments, " ")
	if schema.Words(r.options).Has(first) && (!schema.TakesValue(r.Command, first) || strings.HasSuffix(r.head, " "+first)) {
		return rest
	}
	return r.Arguments
}
