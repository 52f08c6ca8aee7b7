package shell

import (
	"slices"
	"strings"

	"permlens/schema"
)

// Certainty is an answer that may not be known.
type Certainty uint8

// The answers.
const (
	No Certainty = iota
	Yes
	Maybe
)

func certain(yes bool) Certainty {
	if yes {
		return Yes
	}
	return No
}

func isOption(word Word) bool { return len(word.Value) > 1 && word.Value[0] == '-' }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// readOptions checks the option at the head of words, and returns how many words it takes.
func readOptions(program string, known schema.ReadOnly, words []Word) (taken int, allowed Certainty) {
	option := words[0].Value
	name, value, joined := strings.Cut(option, "=")
	switch {
	case known.Texts.Has(name) || known.Numbers.Has(name):
		taken = 1
		if !joined {
			if len(words) == 1 {
				return 1, No
			}
			taken, value = 2, words[1].Value
		}
		if known.Numbers.Has(name) {
			return taken, certain(isNumber(value))
		}
		if program == "git" && (name == "--format" || name == "--pretty") {
			return taken, certain(schema.GitFormats.Has(value) || strings.Contains(value, "%") && !strings.Contains(value, "%G"))
		}
		return taken, certain(!strings.HasPrefix(value, "-") || program == "git" && name == "--sort")
	case known.Switches.Has(name):
		return 1, certain(!joined)
	case strings.HasPrefix(option, "--"):
		if known.Refused.Has(name) || known.Refused == "" {
			return 1, No
		}
		return 1, Maybe
	case program == "git" && isNumber(option[1:]),
		known.JoinedNumbers && known.Numbers.Has(option[:2]) && isNumber(option[2:]):
		return 1, Yes
	}
	return 1, certain(!strings.ContainsFunc(option[1:], func(letter rune) bool { return !known.Switches.Has("-" + string(letter)) }))
}

// withinOptions reports whether arguments keep to what is known to be read-only.
func withinOptions(program string, known schema.ReadOnly, arguments []Word) Certainty {
	answer := Yes
	var operands []string
	for rest, ended := arguments, false; len(rest) > 0; {
		taken := 1
		switch {
		case rest[0].Value == "--" && !ended:
			ended = true
		case ended || !isOption(rest[0]):
			operands = append(operands, rest[0].Value)
		default:
			var allowed Certainty
			if taken, allowed = readOptions(program, known, rest); allowed == No {
				return No
			}
			answer = max(answer, allowed)
		}
		rest = rest[taken:]
	}
	if slices.ContainsFunc(arguments, func(word Word) bool { return isRisky(word, program, known.Globs) }) ||
		!operandsFit(known.Operands, operands, arguments) {
		return No
	}
	return answer
}

// isRisky reports whether a word could turn into an option, or hide one.
func isRisky(word Word, program string, globs bool) bool {
	return word.Glob && !globs || strings.ContainsAny(word.Value, "$\n") && (program != "find" || word.Unknown) ||
		strings.Contains(word.Value, "{") && (strings.Contains(word.Value, ",") || strings.Contains(word.Value, "..") && program != "docker")
}

func operandsFit(kind schema.Operands, operands []string, arguments []Word) bool {
	switch kind {
	case schema.NoOperands:
		return len(operands) == 0
	case schema.OperandsWithList:
		return len(operands) == 0 || hasWord(arguments, "-l --list --merged --no-merged")
	case schema.FormatOperands:
		return !slices.ContainsFunc(operands, func(operand string) bool { return !strings.HasPrefix(operand, "+") })
	case schema.NameOperands:
		return !slices.ContainsFunc(operands, func(operand string) bool { return strings.Contains(operand, "/") })
	}
	return true
}

func hasWord(words []Word, among schema.Words) bool {
	return slices.ContainsFunc(words, func(word Word) bool {
		name, _, _ := strings.Cut(word.Value, "=")
		return among.Has(name)
	})
}
