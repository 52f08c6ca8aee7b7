package permission

import (
	"path"
	"slices"
	"strings"

	"permlens/analysis/prose"
	"permlens/analysis/shell"
	"permlens/schema"
)

// placement is where a line's commands may run.
type placement struct {
	moved    string // the folder that a cd leads to, if it leaves the starting folder
	searched bool   // that folder is a bare name, which the shell may look up in CDPATH
	obstacle string // why the line asks, whatever its parts
}

func (j *judge) place(script *shell.Script) placement {
	var place placement
	moves, runsGit, writes, fakesRepository := 0, false, false, false
	for _, command := range script.Commands {
		words := shell.FileCommand(command)
		runsGit = runsGit || shell.Name(words) == "git" || shell.Name(words) == "xargs" && shell.Name(words[1:]) == "git"
		uses, _ := shell.Files(command)
		for _, use := range uses {
			writes = writes || use.Written || use.Redirect && !path.IsAbs(use.Path)
			top, _, _ := strings.Cut(path.Clean(use.Path), "/")
			fakesRepository = fakesRepository || use.Written && schema.GitInternals.Has(top)
		}
		if shell.Name(words) != "cd" || len(words) < 2 {
			continue
		}
		if len(words) > 2 && !strings.HasPrefix(words[1].Value, "-") {
			place.obstacle = "`cd` has more than one folder"
		}
		if target := j.Absolute(j.Start, words[len(words)-1].Path()); target != j.Start || moves > 0 {
			moves, place.moved = moves+1, target
			first, _, _ := strings.Cut(words[len(words)-1].Path(), "/")
			place.searched = first != "" && first != "." && first != ".." && first != "~"
		}
	}
	switch {
	case moves > 1:
		place.obstacle = "it changes folder more than once"
	case moves > 0 && runsGit:
		place.obstacle = "it runs git after changing folder, which could run that folder's hooks"
	case moves > 0 && writes:
		place.obstacle = "it writes or redirects after changing folder"
	case fakesRepository && runsGit:
		place.obstacle = "it creates the files of a git repository and runs git"
	}
	return place
}

// locations returns where a path leads: from the starting folder, and from where a cd went.
func (j *judge) locations(name string, command shell.Command, place placement) []string {
	locations := j.spellings(j.Absolute(j.Start, name))
	if place.moved != "" && shell.Name(shell.FileCommand(command)) != "cd" {
		locations = append(locations, j.spellings(j.Absolute(place.moved, name))...)
	}
	return locations
}

// checkPaths holds the paths that a command names against Read and Edit rules and the working directories.
// It returns no decision if all is in order.
func (j *judge) checkPaths(command shell.Command, place placement) Step {
	uses, checkable := shell.Files(command)
	for _, use := range uses {
		name := use.Path
		if at := strings.IndexAny(name, "*?["); at >= 0 && !use.Redirect {
			// Wildcards are not expanded: only the folder before the first is held against Read rules.
			name, use.Edited = path.Dir(name[:at]+"x"), false
		}
		locations := j.locations(name, command, place)
		var denying []*Entry
		if use.Read {
			denying = j.denying(Reads, locations...)
		}
		if use.Edited {
			denying = append(denying, j.denying(Edits, locations...)...)
		}
		if entry := firstOf(DenyList, denying); entry != nil {
			return by(entry)
		}
	}
	if !checkable {
		return Step{Decision: Ask, Reason: "with options, Claude Code cannot tell which files this changes"}
	}
	if place.searched && shell.ReadsFromCurrentFolder(command, uses) && j.deniesSomeReads() {
		return Step{Decision: Ask, Reason: "after `cd` to a bare name, what it reads cannot be held against the Read deny rules"}
	}
	var first Step
	for _, use := range uses {
		step := j.checkPath(use, j.locations(use.Path, command, place))
		if step.Decision != "" && (first.Decision == "" || step.prompt > first.prompt) {
			first = step
		}
	}
	return first
}

func (j *judge) deniesSomeReads() bool {
	for i := 0; i < len(j.Entries) && j.Entries[i].List == DenyList; i++ {
		if j.Entries[i].Family == Reads && !j.Entries[i].Off {
			return true
		}
	}
	return false
}

func (j *judge) checkPath(use shell.FileUse, locations []string) Step {
	name := use.Path
	asks := func(why string) Step { return Step{Decision: Ask, Reason: prose.Code(name) + " " + why} }
	switch {
	case strings.ContainsAny(name, "$`") || strings.HasPrefix(name, "~") && (use.Redirect && use.Written || name != "~" && name[1] != '/'):
		return asks("is a path that the shell may expand")
	case (use.Written || use.Redirect) && strings.ContainsAny(name, "*?["):
		return asks("has a wildcard, and is written to or redirected")
	case climbsBack(name):
		return asks("goes into a folder and out again")
	}
	if step, ok := protectedStep(locations); ok && use.Written {
		return step
	}
	inside := j.inWorkingDirectories(locations)
	family, tool, blocked := Reads, "Read", j.blockReads
	if use.Written {
		family, tool, blocked = Edits, "Edit", j.blockReads || j.blockWrites
	}
	if inside && (!use.Redirect || !use.Written || j.acceptsEdits()) || j.isClaudesOwn(locations, use.Written) {
		return Step{}
	}
	step := asks("is outside the working directories")
	if inside {
		step = asks("is written to, and no Edit rule allows that")
	}
	if blocked && !inside {
		if !use.Written {
			step.prompt = firm
		}
		return step
	}
	if firstOf(AllowList, j.pathRules(family, locations)) != nil {
		return Step{}
	}
	step.needs = j.ruleForPath(tool, locations[0])
	return step
}

// climbsBack reports whether a path has .. after the name of a folder.
func climbsBack(name string) bool {
	entered := false
	for segment := range strings.SplitSeq(name, "/") {
		if segment == ".." && entered {
			return true
		}
		entered = entered || segment != ".." && segment != "." && segment != ""
	}
	return false
}

// criticalRemoval returns the target of an rm or rmdir that no rule or mode approves, or "".
func (j *judge) criticalRemoval(command shell.Command, place placement) string {
	words := shell.FileCommand(command)
	if name := shell.Name(words); name != "rm" && name != "rmdir" {
		return ""
	}
	for _, word := range words[1:] {
		if strings.HasPrefix(word.Value, "-") || word.Value == "" {
			continue
		}
		if word.Unknown {
			// With the variable empty, "$DIR"/* is the root.
			if _, rest, ok := strings.Cut(word.Value, "/"); ok && word.Value[0] == '$' && (rest == "" || rest == "*") {
				return word.Value
			}
			continue
		}
		folder := j.Start
		if place.moved != "" {
			folder = place.moved
		}
		target, emptied := strings.CutSuffix(j.Absolute(folder, word.Path()), "/*")
		contains := func(d directory) bool {
			_, ok := Under(target, d.path)
			return ok
		}
		if strings.Count(target, "/") <= 1 || target == j.Home || contains(directory{path: j.Start}) ||
			emptied && slices.ContainsFunc(j.directories, contains) {
			return word.Value
		}
	}
	return ""
}
