package permission

import (
	"path"
	"slices"
	"strings"

	"permlens/schema"
)

// spellings returns a path and, if links lead elsewhere, its target.
func (j *judge) spellings(name string) []string {
	if target := j.Resolve(name); target != name {
		return []string{name, target}
	}
	return []string{name}
}

// pathRules returns the deny and ask rules that match any spelling, and an allow rule if all spellings have one.
func (j *judge) pathRules(family Family, spellings []string) []*Entry {
	entries := j.throughLinks(family, spellings)
	allAllowed := true
	for _, name := range spellings {
		matching := j.matching(family, foldPath(name))
		allAllowed = allAllowed && firstOf(AllowList, matching) != nil
		entries = append(entries, matching...)
	}
	return slices.DeleteFunc(entries, func(entry *Entry) bool { return entry.List == AllowList && !allAllowed })
}

// throughLinks returns the deny and ask rules that match because their own folder is a link to one of the paths.
func (j *judge) throughLinks(family Family, names []string) []*Entry {
	if !family.IsPath() {
		return nil
	}
	var entries []*Entry
	for _, link := range j.linkedRules() {
		for _, name := range names {
			if rest, ok := Under(link.target, name); ok && link.entry.Family == family && link.entry.Matches(path.Join(link.folder, rest)) {
				entries, j.matched = append(entries, link.entry), append(j.matched, link.entry)
			}
		}
	}
	return entries
}

type linkedRule struct {
	entry          *Entry
	folder, target string
}

func (p *Policy) linkedRules() []linkedRule {
	if p.links != nil {
		return p.links
	}
	p.links = []linkedRule{}
	for i := 0; i < len(p.Entries) && p.Entries[i].List != AllowList; i++ {
		if entry := &p.Entries[i]; entry.Family.IsPath() && !entry.Relative && !entry.Off {
			if folder := entry.LiteralPath(); p.Resolve(folder) != folder {
				p.links = append(p.links, linkedRule{entry, folder, p.Resolve(folder)})
			}
		}
	}
	return p.links
}

func (j *judge) inWorkingDirectories(spellings []string) bool {
	within := func(folder, name string) bool {
		_, ok := Under(folder, name)
		return ok
	}
	return !slices.ContainsFunc(spellings, func(name string) bool {
		return !within(j.Start, name) && !slices.ContainsFunc(j.directories, func(d directory) bool {
			return (!d.needsTrust || !j.untrusted) && (within(d.path, name) || within(j.Resolve(d.path), name))
		})
	})
}

// isClaudesOwn reports whether Claude Code keeps its notes or transcripts at this path, and so needs no approval.
func (j *judge) isClaudesOwn(spellings []string, writing bool) bool {
	project := path.Join(j.ConfigDir, "projects", strings.ReplaceAll(schema.ServerInToolName(j.Start), "_", "-"))
	if writing {
		project += "/memory"
	}
	return !slices.ContainsFunc(spellings, func(name string) bool {
		_, inProject := Under(project, name)
		_, inAgentMemory := Under(j.Start+"/.claude/agent-memory", name)
		return !inProject && !inAgentMemory
	})
}

// ProtectedPart returns the part of a path that makes writing to it need approval, or "".
func ProtectedPart(name string) string {
	for rest := strings.ToLower(name); rest != ""; {
		var segment string
		segment, rest, _ = strings.Cut(rest, "/")
		next, _, _ := strings.Cut(rest, "/")
		switch {
		case rest == "" && !strings.Contains(segment, "*") && schema.ProtectedFiles.Has(segment):
			return segment
		case !strings.HasPrefix(segment, "."):
		case segment == ".claude" && (schema.UnprotectedInClaude.Has(next) || next == "projects" && strings.Contains(rest+"/", "/memory/")):
		case schema.ProtectedFolders.Has(segment):
			return segment
		case segment == ".config" && schema.ProtectedFolders.Has(segment+"/"+next):
			return segment + "/" + next
		}
	}
	return ""
}

func protectedStep(spellings []string) (Step, bool) {
	for _, name := range spellings {
		if part := ProtectedPart(name); part != "" {
			return Step{Decision: Ask, Reason: "`" + part + "` is a protected path", prompt: protected}, true
		}
	}
	return Step{}, false
}

func (j *judge) read(name string) Step {
	spellings := j.spellings(name)
	inside := j.inWorkingDirectories(spellings)
	step, decided := j.byRules(j.pathRules(Reads, spellings))
	switch {
	case step.Decision == Deny:
		return step
	case j.blockReads && !inside:
		return Step{Decision: Deny, Reason: "blockReadsOutsideWorkingDirectories is set"}
	case decided:
		return step
	case inside:
		return Step{Decision: Allow, Reason: "it is inside the working directories"}
	case j.isClaudesOwn(spellings, false):
		return Step{Decision: Allow, Reason: "it is one of Claude Code's own files"}
	case j.classifies():
		return Step{Decision: Allow, Reason: "auto mode reads anywhere"}
	}
	if edit, decided := j.byRules(j.pathRules(Edits, spellings)); decided && edit.Decision == Allow && ProtectedPart(name) == "" {
		return edit
	}
	return Step{Decision: Ask, Reason: "it is outside the working directories"}
}

func (j *judge) write(tool, name string) Step {
	spellings := j.spellings(name)
	inside := j.inWorkingDirectories(spellings)
	step, decided := j.byRules(j.pathRules(Edits, spellings))
	if step.Decision != Deny && tool != "NotebookEdit" {
		if entry := firstOf(DenyList, j.denying(ToolNames, "Read"), j.denying(Reads, spellings...)); entry != nil {
			return by(entry)
		}
	}
	guarded, isProtected := protectedStep(spellings)
	switch {
	case step.Decision != Deny && j.blockWrites && !inside:
		return Step{Decision: Deny, Reason: "blockWritesOutsideWorkingDirectories is set"}
	case decided && step.Decision != Allow:
		return step
	case j.isClaudesOwn(spellings, true):
		return Step{Decision: Allow, Reason: "it is one of Claude Code's own files"}
	case isProtected:
		return guarded
	case j.mode == schema.Plan:
		return Step{Decision: Ask, Reason: "plan mode holds edits back", prompt: firm}
	case decided:
		return step
	case inside && j.acceptsEdits():
		return Step{Decision: Allow, Reason: "this mode accepts edits in the working directories"}
	}
	return unmatched
}

// denying returns only the deny rules that match, so that the others do not count as having lost.
func (j *judge) denying(family Family, texts ...string) []*Entry {
	entries := slices.DeleteFunc(j.throughLinks(family, texts), func(entry *Entry) bool { return entry.List != DenyList })
	for _, text := range texts {
		if family.IsPath() {
			text = foldPath(text)
		}
		for _, entry := range j.Matching(family, text) {
			if entry.List == DenyList && !entry.Off {
				entries = append(entries, entry)
			}
		}
	}
	j.matched = append(j.matched, entries...)
	return entries
}

func (j *judge) acceptsEdits() bool { return j.mode == schema.AcceptEdits || j.mode == schema.Auto }

// changeDirectory decides the user's /cd. One allow rule turns the others into an allow list.
func (j *judge) changeDirectory(name string) Step {
	if step, decided := j.byRules(j.pathRules(Directories, j.spellings(name))); decided {
		return step
	}
	for i := range j.Entries {
		if entry := &j.Entries[i]; entry.Family == Directories && entry.List == AllowList && j.setAside(entry) == "" {
			return Step{Decision: Deny, Reason: "there are Cd allow rules, and none matches"}
		}
	}
	return Step{Decision: Unknown, Reason: "/cd asks only about folders that you have not trusted"}
}
