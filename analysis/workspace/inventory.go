package workspace

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"permlens/analysis/jsondoc"
	"permlens/analysis/permission"
	"permlens/analysis/shell"
	"permlens/schema"
)

// maxGlobalConfig bounds ~/.claude.json, which grows with use.
const maxGlobalConfig = 64 << 20

// Servers returns the names of the configured MCP servers. Nothing else of their configuration is kept.
func (p *Project) Servers() []string {
	w := p.Workspace
	names, ok := w.servers[p.Folder]
	if ok {
		return names
	}
	type servers struct {
		Servers map[string]jsontext.Value `json:"mcpServers"`
	}
	root := w.repositoryRoot(p.Folder)
	for _, file := range []string{path.Join(p.Folder, ".mcp.json"), path.Join(root, ".mcp.json"), w.globalConfig} {
		var found struct {
			servers
			Projects map[string]servers `json:"projects"`
		}
		text := strings.TrimPrefix(w.readSaved(file, maxGlobalConfig).text, jsondoc.BOM)
		if json.UnmarshalRead(strings.NewReader(text), &found, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) != nil {
			continue
		}
		names = slices.AppendSeq(names, maps.Keys(found.Servers))
		for folder, project := range found.Projects {
			if folder = w.Absolute(folder); folder == p.Folder || folder == root {
				names = slices.AppendSeq(names, maps.Keys(project.Servers))
			}
		}
	}
	slices.Sort(names)
	w.servers[p.Folder] = slices.Compact(names)
	return w.servers[p.Folder]
}

func (p *Project) claudeFolders() []string {
	return []string{path.Join(p.Folder, ".claude"), p.Workspace.ConfigDir}
}

// Agents returns the names of the built-in subagents and of those on disk.
func (p *Project) Agents() []string {
	names := schema.BuiltInAgents.All()
	for _, folder := range p.claudeFolders() {
		for _, entry := range p.Workspace.List(path.Join(folder, "agents")) {
			if name, ok := strings.CutSuffix(entry.Name(), ".md"); ok {
				if declared, ok := frontMatter(p.Workspace.Text(path.Join(folder, "agents", entry.Name())), "name"); ok && declared != "" {
					name = declared
				}
				names = append(names, name)
			}
		}
	}
	return names
}

// Skills returns the names of the skills and commands on disk.
func (p *Project) Skills() []string {
	var names []string
	for _, folder := range p.claudeFolders() {
		for _, entry := range p.Workspace.List(path.Join(folder, "skills")) {
			if p.Workspace.Text(path.Join(folder, "skills", entry.Name(), "SKILL.md")) != "" {
				names = append(names, entry.Name())
			}
		}
		for _, entry := range p.Workspace.List(path.Join(folder, "commands")) {
			if name, ok := strings.CutSuffix(entry.Name(), ".md"); ok {
				names = append(names, name)
			}
		}
	}
	return names
}

func (p *Project) skillAsks(name string) shell.Certainty {
	for _, folder := range p.claudeFolders() {
		for _, file := range []string{path.Join(folder, "skills", name, "SKILL.md"), path.Join(folder, "commands", name+".md")} {
			if text := p.Workspace.Text(file); text != "" {
				_, bringsTools := frontMatter(text, "allowed-tools")
				if _, bringsHooks := frontMatter(text, "hooks"); bringsTools || bringsHooks {
					return shell.Yes
				}
				return shell.No
			}
		}
	}
	return shell.Maybe
}

// frontMatter returns the rest of the line after a top-level key in a Markdown file's header.
func frontMatter(text, key string) (string, bool) {
	header, opened := strings.CutPrefix(text, "---")
	header, _, closed := strings.Cut(header, "\n---")
	_, value, found := strings.Cut(header, "\n"+key+":")
	value, _, _ = strings.Cut(value, "\n")
	return strings.Trim(value, " \t\r\"'"), opened && closed && found
}

// Tasks returns the commands that run the project's npm scripts and make targets.
func (p *Project) Tasks() []string {
	if p.tasks == nil {
		p.tasks = p.readTasks()
	}
	return slices.Clip(p.tasks)
}

func (p *Project) readTasks() []string {
	w := p.Workspace
	runner := "npm run "
	for _, manager := range [][2]string{{"pnpm-lock.yaml", "pnpm run "}, {"yarn.lock", "yarn run "}, {"bun.lock", "bun run "}} {
		if w.Exists(path.Join(p.Folder, manager[0])) {
			runner = manager[1]
		}
	}
	tasks := []string{}
	add := func(runner, name string) {
		if shell.IsSimpleValue(name) && !strings.HasPrefix(name, ".") && !slices.Contains(tasks, runner+name) {
			tasks = append(tasks, runner+name)
		}
	}
	for _, script := range jsondoc.Parse(w.Text(path.Join(p.Folder, "package.json"))).Root.Get("scripts").Members() {
		add(runner, script.Name())
	}
	for line := range strings.Lines(w.Text(path.Join(p.Folder, "Makefile"))) {
		if name, rest, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, ":=") {
			add("make ", strings.TrimRight(name, " "))
		}
	}
	return tasks
}

// maxWalked bounds the search for example files.
const maxWalked = 200

// FilesIn returns some of the project's files in a folder and below, the nearest first.
func (p *Project) FilesIn(folder string) []string {
	if _, inside := permission.Under(p.Policy.Start, folder); !inside {
		return nil
	}
	var files []string
	for queue, walked := []string{folder}, 0; len(queue) > 0 && walked < maxWalked; queue = queue[1:] {
		for _, entry := range p.Workspace.List(queue[0]) {
			walked++
			if name := path.Join(queue[0], entry.Name()); !entry.IsDir() {
				files = append(files, name)
			} else if !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules" {
				queue = append(queue, name)
			}
		}
	}
	return files
}
