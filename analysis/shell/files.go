package shell

import (
	"slices"
	"strings"

	"permlens/schema"
)

// FileUse is a path that a command names.
type FileUse struct {
	Path string
	// Read and Edited say which deny rules apply to it.
	Read, Edited bool
	// Written means that it must be a place where Claude may write.
	Written  bool
	Redirect bool
}

// Files returns the paths that Claude Code checks for a command. It returns
// checkable as false if options leave it unclear which files change.
func Files(command Command) (uses []FileUse, checkable bool) {
	for _, redirect := range command.Redirects {
		uses = append(uses, FileUse{Path: redirect.Target.Path(), Read: !redirect.Writes, Edited: redirect.Writes, Written: redirect.Writes, Redirect: true})
	}
	words := FileCommand(command)
	name, arguments := Name(words), words[min(1, len(words)):]
	if name == "git" {
		return append(uses, gitFiles(arguments)...), true
	}
	known := schema.FileCommands[name]
	if known == nil {
		return uses, true
	}
	paths := operands(name, known, arguments)
	for i, path := range paths {
		use, isTarget := FileUse{Path: path.Path(), Written: known.Access != schema.Reads}, i == len(paths)-1
		switch known.Access {
		case schema.Reads:
			use.Read = true
		case schema.Writes:
			use.Edited = true
		case schema.Copies:
			use.Read, use.Edited = !isTarget, isTarget
		case schema.Moves:
			use.Read, use.Edited = !isTarget, true
		case schema.Edits:
			use.Written = readSed(arguments) != sedPrints
			use.Read, use.Edited = true, use.Written
		}
		uses = append(uses, use)
	}
	copies := known.Access == schema.Copies || known.Access == schema.Moves
	return uses, !copies || !slices.ContainsFunc(arguments, isOption)
}

// ReadsFromCurrentFolder reports whether a command, with these uses, reads by a relative path or by none.
func ReadsFromCurrentFolder(command Command, uses []FileUse) bool {
	words := FileCommand(command)
	switch name := Name(words); {
	case name == "cd":
		return false
	case len(uses) == 0:
		recursive := slices.ContainsFunc(words, func(word Word) bool {
			return isOption(word) && strings.ContainsAny(word.Value[:min(4, len(word.Value))], "rR")
		})
		return name == "ls" || name == "find" || name == "rg" || name == "grep" && recursive
	}
	return slices.ContainsFunc(uses, func(use FileUse) bool {
		return use.Read && !strings.HasPrefix(use.Path, "/") && !strings.HasPrefix(use.Path, "~")
	})
}

// FileCommand returns a command without the wrappers that the checks on paths see through.
func FileCommand(command Command) []Word {
	words := command.Words
	for {
		inner, forAllow := Unwrap(words)
		if inner == nil || !forAllow && Name(words) != "env" || isIntricateEnv(words) {
			break
		}
		words = inner
	}
	if program := Program(Name(words)); program != Name(words) && (program == "rm" || program == "rmdir") {
		return append([]Word{{Raw: program, Value: program}}, words[1:]...)
	}
	return words
}
