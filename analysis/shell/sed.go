package shell

import "strings"

// sedKind is what Claude Code can tell about a sed command.
type sedKind uint8

const (
	sedOther       sedKind = iota
	sedPrints              // sed -n 1,5p
	sedFilters             // sed s/a/b/, on its input
	sedSubstitutes         // the same on files, perhaps in place
)

func readSed(arguments []Word) sedKind {
	var operands []string
	quiet, inPlace := false, false
	for _, word := range arguments {
		switch word.Value {
		case "-n", "--quiet", "--silent":
			quiet = true
		case "-i", "--in-place":
			inPlace = true
		case "-E", "-r", "--regexp-extended":
		default:
			if isOption(word) || word.Glob {
				return sedOther
			}
			operands = append(operands, word.Value)
		}
	}
	switch {
	case len(operands) == 0:
		return sedOther
	case quiet && !inPlace && printsLines(operands[0]):
		return sedPrints
	case quiet || !isSubstitution(operands[0]):
		return sedOther
	case len(operands) == 1 && !inPlace:
		return sedFilters
	case len(operands) > 1 && arguments[0].Value == "-i" && !isOption(arguments[1]) && readsAsScript(operands[1]):
		return sedOther
	}
	return sedSubstitutes
}

// printsLines recognizes p, 5p and 1,5p, joined by semicolons.
func printsLines(script string) bool {
	for command := range strings.SplitSeq(script, ";") {
		lines, ok := strings.CutSuffix(strings.TrimSpace(command), "p")
		first, last, isRange := strings.Cut(lines, ",")
		if !ok || lines != "" && (!isNumber(first) || isRange && !isNumber(last)) {
			return false
		}
	}
	return true
}

var sedEscapes = strings.NewReplacer(`\\`, "", `\/`, "")

// isSubstitution recognizes a single s/from/to/ with flags that neither write nor run anything.
func isSubstitution(script string) bool {
	parts := strings.Split(sedEscapes.Replace(script), "/")
	return len(parts) == 4 && parts[0] == "s" && strings.Trim(parts[3], "gpiImM123456789") == "" && !strings.ContainsAny(script, ";{}\n")
}

// readsAsScript reports whether BSD sed, which takes the word after -i for a suffix,
// could read this file name as a script that appends, writes or runs something.
func readsAsScript(name string) bool {
	return name == "a" || name == "c" || name == "i" ||
		strings.HasPrefix(name, "w") || strings.HasPrefix(name, "e") || strings.HasSuffix(name, "/w") || strings.HasSuffix(name, "/e")
}
