package shell

import (
	"strings"

	"permlens/schema"
)

// operands returns the arguments that Claude Code takes for paths.
func operands(name string, known *schema.FileCommand, arguments []Word) []Word {
	var paths []Word
	switch {
	case name == "find":
		return findOperands(arguments)
	case name == "cd" && len(arguments) == 0:
		return []Word{{Raw: "~", Value: "~"}}
	case name == "jq":
		arguments, paths = withoutJqVariables(arguments)
	}
	skipProgram, ended := known.Program && !hasWord(arguments, known.GiveProgram), false
	for i := 0; i < len(arguments); i++ {
		word := arguments[i]
		if ended || !isOption(word) {
			if !skipProgram && word.Value != "-" && word.Value != "/dev/stdin" {
				paths = append(paths, word)
			}
			skipProgram = false
			continue
		}
		option, value, joined := splitOption(known, word.Value)
		// Any option of sed with one of these letters passes for -e or -f, even --quiet.
		skipProgram = skipProgram && !known.GiveProgram.Has(option) && (name != "sed" || !strings.ContainsAny(word.Value, "ef"))
		switch {
		case word.Value == "--":
			ended = true
		case known.PathOptions.Has(option) && joined:
			paths = append(paths, Word{Raw: value, Value: value})
		case known.PathOptions.Has(option) && i+1 < len(arguments):
			i++
			paths = append(paths, arguments[i])
		case known.Valued.Has(option) && !joined:
			i++
		}
	}
	return paths
}

func splitOption(known *schema.FileCommand, word string) (option, value string, joined bool) {
	switch {
	case len(word) > 2 && known.Attached.Has(word[:2]):
		return word[:2], word[2:], true
	case known.Program && known.Attached.Has("-f") && strings.HasSuffix(word, "f") && !strings.ContainsAny(word[1:], "-0123456789"): // grep -rf
		return "-f", "", false
	}
	return strings.Cut(word, "=")
}

// withoutJqVariables takes out the options that set variables, and returns the files that some are read from.
func withoutJqVariables(arguments []Word) (kept, files []Word) {
	for i := 0; i < len(arguments); i++ {
		switch arguments[i].Value {
		case "--rawfile", "--slurpfile":
			files = append(files, arguments[min(i+2, len(arguments)):min(i+3, len(arguments))]...)
			i += 2
		case "--arg", "--argjson", "--args", "--jsonargs":
			i += 2
		default:
			kept = append(kept, arguments[i])
		}
	}
	return kept, files
}

// findOperands returns where find starts, and the paths that its tests name.
func findOperands(arguments []Word) []Word {
	var paths []Word
	inTests := false
	for i, word := range arguments {
		switch {
		case isOption(word):
			inTests = inTests || !strings.Contains("-H -L -P", word.Value)
		case word.Value == "(" || word.Value == "!":
		case !inTests || schema.Words("-newer -anewer -cnewer -samefile -path -wholename -iwholename -lname -ilname").Has(arguments[i-1].Value):
			paths = append(paths, word)
		}
	}
	return paths
}
