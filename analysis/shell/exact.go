package shell

import (
	"slices"
	"strings"

	"permlens/schema"
)

// MayNeedExactRule reports whether NeedsExactRule has anything to say about some use of a program.
func MayNeedExactRule(program string) bool {
	return program == "env" || schema.NeedExactRuleOptions[program] != "" || schema.NeedExactRule.Has(program)
}

// NeedsExactRule says why no wildcard approves a command, or returns "" if one can.
func NeedsExactRule(words []Word) string {
	name := Name(words)
	if schema.NeedExactRule.Has(name) {
		return "`" + name + "` can run other commands"
	}
	if isIntricateEnv(words) {
		return "with these options `env` can change what a command means"
	}
	options, ok := schema.NeedExactRuleOptions[name]
	if !ok {
		return ""
	}
	risky := hasWord(words, options) || slices.ContainsFunc(words, func(word Word) bool {
		return name == "find" && word.Glob || name != "find" && hidesOption(name, word, options) ||
			slices.ContainsFunc(schema.NeedExactRuleText[name], func(text string) bool { return strings.Contains(word.Value, text) })
	})
	if risky {
		return "with these arguments `" + name + "` can run commands or change files"
	}
	return ""
}

func isIntricateEnv(words []Word) bool {
	for i := 1; Name(words) == "env" && i < len(words); i++ {
		switch value := words[i].Value; {
		case !strings.HasPrefix(value, "-") && !IsAssignment(value):
			return false
		case value[0] == '-' && !schema.PlainEnvOptions.Has(value):
			return true
		case schema.TakesValue("env", value):
			if i++; i == len(words) {
				return true
			}
		}
	}
	return false
}

// hidesOption reports whether a word is one of the options in a cluster, with its value attached, or, for awk, cut short.
func hidesOption(program string, word Word, options schema.Words) bool {
	if !isOption(word) {
		return false
	}
	if start, _, _ := strings.Cut(word.Value, "="); strings.HasPrefix(start, "--") {
		return strings.HasSuffix(program, "awk") && start != "--" && options.HasOneStarting(start)
	}
	for _, letter := range word.Value[1:] {
		if option := "-" + string(letter); options.Has(option) || schema.FileCommands[program].Valued.Has(option) {
			return options.Has(option)
		}
	}
	return false
}
