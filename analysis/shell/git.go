package shell

import (
	"cmp"
	"strings"

	"permlens/schema"
)

// gitFiles returns the paths that a git command reads. They count from the folder that its own options name.
func gitFiles(arguments []Word) (uses []FileUse) {
	folder := ""
	for ; len(arguments) > 0 && isOption(arguments[0]); arguments = arguments[1:] {
		option, value, joined := strings.Cut(arguments[0].Value, "=")
		if !joined && schema.TakesValue("git", option) && len(arguments) > 1 {
			arguments = arguments[1:]
			value = arguments[0].Path()
		}
		if value != "" && (option == "--work-tree" || option == "-C" && !joined) {
			folder = from(folder, value)
		}
	}
	name := "git " + Name(arguments)
	known := schema.FileCommands[name]
	if known == nil {
		return nil
	}
	if name == "git grep" { // with paths or without
		uses = append(uses, FileUse{Path: cmp.Or(folder, "."), Read: true})
	}
	for _, path := range operands(name, known, arguments[1:]) {
		uses = append(uses, FileUse{Path: from(folder, path.Path()), Read: true})
	}
	return uses
}

// from leaves a .. in place, as Claude Code asks about one that follows a folder.
func from(folder, path string) string {
	if folder == "" || strings.HasPrefix(path, "/") || strings.HasPrefix(path, "~") {
		return path
	}
	return folder + "/" + path
}
