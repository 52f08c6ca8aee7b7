package examples

import (
	"hash/crc32"
	"path"
	"strings"

	"permlens/analysis/permission"
)

// typicalContents gives a file for folders that everybody knows.
var typicalContents = map[string]string{
	".ssh": "id_ed25519", ".aws": "credentials", ".gnupg": "secring.gpg", ".kube": "config", ".docker": "config.json",
	"secrets": "api-key.txt", "hooks": "pre-commit", "workflows": "ci.yml", "node_modules": "left-pad/index.js", "etc": "hosts",
}

var newFiles = []string{"draft.md", "plan.md", "report.md", "todo.md", "summary.md", "output.txt", "ideas.md"}

func pathsFor(rule *permission.Rule, around Surroundings) []string {
	_, pattern := permission.SplitAnchor(rule.Specifier)
	pattern = strings.TrimSpace(strings.TrimPrefix(pattern, "!"))
	file := "notes.md"
	if rule.Family == permission.Edits { // a new file: Claude must read one that exists before it may write to it
		file = newFiles[crc32.ChecksumIEEE([]byte(rule.Text))%uint32(len(newFiles))]
	}
	typical := fillPath(pattern, "", file)
	candidates := append([]string{}, around.Files...)
	return append(candidates, path.Join(rule.Root, typical), path.Join(rule.Root, fillPath(pattern, "app", file)), path.Join(rule.Root, "app", typical))
}

// fillPath turns a pattern into a path, with folder for each ** in the middle, and file for an open end.
func fillPath(pattern, folder, file string) string {
	segments := strings.Split(pattern, "/")
	for i, segment := range segments {
		switch open := strings.Trim(segment, "*") == ""; {
		case open && i == len(segments)-1:
			segments[i] = file
			if i > 0 && typicalContents[segments[i-1]] != "" && file == "notes.md" {
				segments[i] = typicalContents[segments[i-1]]
			}
		case segment == "**":
			segments[i] = folder
		default:
			segments[i] = fillName(singles.Replace(segment), "app")
		}
	}
	return path.Join(segments...)
}

// fillName replaces the stars in one word or file name.
func fillName(name, whole string) string {
	if strings.Trim(name, "*") == "" {
		return whole
	}
	return stars.Replace(name)
}

var (
	singles = strings.NewReplacer("?", "1", `\`, "")
	stars   = strings.NewReplacer("**/", "", "*/", "app/", "/**", "/app", "/*", "/app", "*.", "app.", ".*", ".local",
		"=*", "=app", ":*", ":app", "-*", "-app", "_*", "_app", "*", "")
)

func pathsNear(rule *permission.Rule, typical string, machine *permission.Machine) []string {
	rest, _ := permission.Under(rule.Root, typical)
	folder, name := path.Split(typical)
	var candidates []string
	if rule.Root == machine.Start {
		candidates = append(candidates, path.Join(rule.Root, "packages/api", rest))
	}
	if name == ".env" {
		candidates = append(candidates, typical+".local")
	} else if strings.HasPrefix(name, ".env.") {
		candidates = append(candidates, folder+".env")
	}
	switch rule.Root {
	case machine.Start:
		candidates = append(candidates, path.Join(path.Dir(rule.Root), "other-project", rest))
	case machine.Home, machine.ConfigDir:
		candidates = append(candidates, path.Join(machine.Start, rest))
	}
	candidates = append(candidates, typical+".bak", path.Join(folder, "old", name))
	if above := path.Join(folder, ".."); above != "/" && above != machine.Home {
		candidates = append(candidates, path.Join(above, name))
	}
	return candidates
}
