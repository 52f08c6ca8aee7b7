package shell

import (
	"slices"
	"strings"

	"permlens/schema"
)

// ReadOnly reports whether Claude Code runs a command unasked because it changes nothing.
func ReadOnly(words []Word) Certainty {
	if len(words) == 0 || slices.ContainsFunc(words, func(word Word) bool { return word.Unknown }) {
		return No
	}
	name, arguments := Name(words), words[1:]
	if schema.ReadOnlyWrappers.Has(name) {
		if inner, _ := Unwrap(words); inner != nil && !isOption(arguments[0]) {
			return ReadOnly(inner)
		}
		return No
	}
	if schema.AlwaysReadOnly.Has(name) || len(words) <= 2 && slices.Contains(schema.ReadOnlyLines, Values(words)) {
		return Yes
	}
	if judge := ownRules[name]; judge != nil {
		if answer := judge(arguments); answer != Maybe {
			return answer
		}
	}
	longest := 1
	if name == "git" || name == "docker" {
		longest = min(4, len(words))
	}
	for n := longest; n > 0; n-- {
		if known, ok := schema.FindReadOnly(Values(words[:n])); ok {
			return withinOptions(name, known, words[n:])
		}
	}
	return No
}

// ownRules are for the commands that a list of options does not describe. Maybe hands on to the list.
var ownRules = map[string]func(arguments []Word) Certainty{
	"cd": func(a []Word) Certainty { return certain(len(a) <= 1) },
	"which": func(a []Word) Certainty {
		return certain(!slices.ContainsFunc(a, func(word Word) bool { return strings.HasPrefix(word.Value, "--") }))
	},
	"history":  func(a []Word) Certainty { return certain(len(a) == 0 || len(a) == 1 && isNumber(a[0].Value)) },
	"ifconfig": func(a []Word) Certainty { return certain(len(a) == 0 || len(a) == 1 && !isOption(a[0])) },
	"test": func(a []Word) Certainty {
		return certain(!hasWord(a, "-v -R -a -o") && !slices.ContainsFunc(a, isEquals))
	},
	"uniq": func(a []Word) Certainty {
		return certain(!slices.ContainsFunc(a, func(word Word) bool { return !isOption(word) && !isNumber(word.Value) }))
	},
	"find": func(a []Word) Certainty {
		return certain(!slices.ContainsFunc(a, func(word Word) bool { return word.Glob }) && !hasWord(a, schema.NeedExactRuleOptions["find"]))
	},
	"sed": func(a []Word) Certainty {
		kind := readSed(a)
		return certain((kind == sedPrints || kind == sedFilters) && !strings.Contains(Values(a), "$"))
	},
	"ps": func(a []Word) Certainty {
		if slices.ContainsFunc(a, func(word Word) bool { return !isOption(word) && strings.Contains(word.Value, "e") && len(a) == 1 }) {
			return No // prints environments
		}
		return Maybe
	},
	"docker": func(a []Word) Certainty {
		if hasWord(a, schema.DockerDaemonOptions) {
			return No
		}
		if Name(a) == "ps" || Name(a) == "images" {
			return Yes
		}
		return Maybe
	},
	"printf": printfIsReadOnly,
	"jq":     jqIsReadOnly,
	"xargs":  xargsIsReadOnly,
}

func isEquals(word Word) bool { return word.Raw == "=" }

func printfIsReadOnly(arguments []Word) Certainty {
	if len(arguments) == 0 {
		return Yes
	}
	format := arguments[0].Value
	numeric := strings.Contains(format, "%d") || strings.Contains(format, "%i")
	return certain(!isOption(arguments[0]) && !strings.Contains(format, "$") &&
		(!numeric || !slices.ContainsFunc(arguments[1:], func(word Word) bool { return !isNumber(word.Value) })))
}

func jqIsReadOnly(arguments []Word) Certainty {
	filter := slices.IndexFunc(arguments, func(word Word) bool { return !isOption(word) })
	return certain(filter >= 0 && !slices.ContainsFunc(arguments[filter:], func(word Word) bool {
		readsEnvironment := slices.ContainsFunc(strings.FieldsFunc(word.Value, isPunctuation), func(name string) bool {
			return name == "env" || name == "ENV"
		})
		return isOption(word) || word.Glob || readsEnvironment
	}))
}

func isPunctuation(r rune) bool {
	return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
}

func xargsIsReadOnly(arguments []Word) Certainty {
	for len(arguments) > 0 && isOption(arguments[0]) {
		taken, allowed := readOptions("xargs", schema.XargsOptions, arguments)
		if allowed != Yes {
			return No
		}
		arguments = arguments[taken:]
	}
	return certain(len(arguments) == 0 || schema.ReadOnlyUnderXargs.Has(Name(arguments)))
}

// IsAcceptedEdit reports whether acceptEdits mode runs a command, if its paths are in order.
func IsAcceptedEdit(words []Word, wrapped bool) bool {
	if wrapped && schema.AcceptedOnlyUnwrapped.Has(Name(words)) {
		return false
	}
	if Name(words) == "sed" {
		return readSed(words[1:]) != sedOther
	}
	takesOptions, ok := schema.AcceptedEdits[Name(words)]
	return ok && (takesOptions || !slices.ContainsFunc(words, isOption))
}
