package examples

import (
	"strings"

	"permlens/analysis/permission"
	"permlens/schema"
)

// EverydayLike returns the common commands of the rule's program, or all if the rule leaves that open.
func EverydayLike(rule *permission.Rule) []schema.Everyday {
	program, _, _ := strings.Cut(rule.Head(), " ")
	var like []schema.Everyday
	for _, everyday := range schema.EverydayCommands {
		if strings.HasPrefix(everyday.Command, program) {
			like = append(like, everyday)
		}
	}
	return like
}

func commandsFor(rule *permission.Rule, around Surroundings) []string {
	if rule.IsExact() {
		return []string{rule.Specifier}
	}
	head := rule.Head()
	candidates := append([]string{}, around.Tasks...)
	for _, everyday := range EverydayLike(rule) {
		candidates = append(candidates, everyday.Command+" "+everyday.Arguments)
	}
	for _, spelling := range schema.Spellings {
		if spelling.Operands != "" && strings.HasPrefix(head, spelling.Command+" -") {
			candidates = append(candidates, head+" "+spelling.Operands)
		}
	}
	if strings.HasSuffix(head, "sh -c") && rule.IsOpenEnded() {
		return append(candidates, head+` "make test"`)
	}
	candidates = append(candidates, FillCommand(rule.Pattern()), schema.LookAlikes[head])
	if rule.IsOpenEnded() && head != "" {
		candidates = append(candidates, head, head+" --help")
	}
	return candidates
}

// FillCommand turns a command pattern into a command, with something plausible for each star.
func FillCommand(pattern string) string {
	if head, ok := strings.CutSuffix(pattern, " *"); ok && !strings.Contains(head, "*") {
		return head
	}
	words := strings.Split(pattern, " ")
	for i, word := range words {
		switch option := schema.GlobalOptions[words[0]]; {
		case !strings.Contains(word, "*"):
		case word == "-*" && option != "":
			words[i] = option
		case word == "*" && i > 0 && strings.Trim(words[i-1], "&|;") == "":
			words[i] = "make test"
		case word == "*" && i == 0 && len(words) > 1 && strings.Trim(words[1], "&|;<>") == "":
			words[i] = "make"
		case word == "*" && i == 0:
			words[i] = "node"
		case word == "*" && i == 1 && option != "" && len(words) > 2:
			words[i] = option
		case word == "*" && i == len(words)-1:
			words[i] = "--verbose"
		case word == "*" && words[i-1] == "-C":
			words[i] = "."
		case word == "*" && i == 1 && everydayArguments(words[0]) != "":
			words[i] = everydayArguments(words[0])
		case word == "*" && words[0] == "git":
			words[i] = "origin"
		case strings.HasPrefix(word, "*:") && words[0] == "git":
			words[i] = "origin HEAD" + strings.ReplaceAll(word, "*", "")
		default:
			words[i] = fillName(word, "src")
		}
	}
	return strings.Join(words, " ")
}

func everydayArguments(command string) string {
	for _, everyday := range schema.EverydayCommands {
		if everyday.Command == command {
			return everyday.Arguments
		}
	}
	return ""
}

func commandsNear(rule *permission.Rule, typical string, around Surroundings) []string {
	head := rule.Head()
	program, rest, _ := strings.Cut(typical, " ")
	var candidates []string
	if rule.IsExact() {
		candidates = append(candidates, typical+" --verbose")
	}
	if rule.List != permission.AllowList {
		for _, detour := range Respell(rule) {
			candidates = append(candidates, detour.Command)
		}
	}
	candidates = append(candidates, schema.LookAlikes[head])
	for _, task := range around.Tasks {
		if strings.HasPrefix(task, head) {
			candidates = append(candidates, task)
		}
	}
	if option := schema.GlobalOptions[program]; option != "" && rest != "" {
		candidates = append(candidates, program+" "+option+" "+rest)
	}
	if rule.Family == permission.Commands && rule.List == permission.AllowList {
		candidates = append(candidates, "DEBUG=1 "+typical)
	} else if rule.Family == permission.Commands && !strings.Contains(typical, "'") && !strings.Contains(typical, "sh -c") {
		candidates = append(candidates, "bash -c '"+typical+"'")
	}
	return candidates
}
