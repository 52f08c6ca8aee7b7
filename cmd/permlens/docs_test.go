package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"mvdan.cc/sh/v3/shell"

	"permlens/analysis/checks"
	"permlens/schema"
)

const root = "../../"

func matchFile(t *testing.T, name, got string) {
	t.Helper()
	if want, _ := os.ReadFile(name); *update {
		_ = os.WriteFile(name, []byte(got), 0o644)
	} else if string(want) != got {
		t.Error(udiff.Unified(name, "got", string(want), got))
	}
}

// exampleProject is a scratch copy of docs/example, which also holds one under that name.
func exampleProject(t *testing.T) string {
	project := filepath.Join(t.TempDir(), "home/project")
	for _, folder := range []string{project, filepath.Join(project, "docs/example")} {
		if err := os.CopyFS(folder, os.DirFS(root+"docs/example")); err != nil {
			t.Fatal(err)
		}
	}
	return project
}

func commandIn(project string, words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = project, append(scratchEnvironment(filepath.Join(project, "../..")), "PATH="+os.Getenv("PATH"))
	return command
}

var block = regexp.MustCompile("(?s)In `([^`]+)`:\n\n```json\n(.*?)```|```console\n(.*?)```\n")

// TestManual follows each page from the top: it writes the files that the page shows, and runs its commands.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob(root + "docs/*.md")
	for _, name := range append(pages, root+"README.md") {
		page, _ := os.ReadFile(name)
		project := exampleProject(t)
		matchFile(t, name, block.ReplaceAllStringFunc(string(page), func(text string) string {
			match := block.FindStringSubmatch(text)
			if match[1] == "" {
				return "```console\n" + session(t, project, match[3]) + "```\n"
			}
			file := filepath.Join(project, strings.Replace(match[1], "~", "..", 1))
			_, _ = os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(match[2]), 0o644)
			return text
		}))
	}
}

func session(t *testing.T, project, shown string) (transcript string) {
	for line := range strings.Lines(shown) {
		if typed, ok := strings.CutPrefix(line, "$ "); ok {
			words, err := shell.Fields(strings.TrimPrefix(typed, "go run ./cmd/"), func(string) string { return "" })
			if err != nil {
				t.Fatal(err)
			}
			output, _ := commandIn(project, words...).CombinedOutput()
			transcript += line + string(output)
		}
	}
	return transcript
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(root + "docs/*.md")
	for _, name := range append(pages, root+"README.md", root+"docs/checks/README.md") {
		page, _ := os.ReadFile(name)
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), string(link[1]))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestHookExample(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	page, _ := os.ReadFile(root + "docs/ci.md")
	var hook string
	_ = json.Unmarshal(regexp.MustCompile(`"command": (".*")`).FindSubmatch(page)[1], &hook)
	for edited, want := range map[string]int{".claude/settings.json": 2, "main.go": 0} {
		project := exampleProject(t)
		command := commandIn(project, "sh", "-c", hook)
		command.Env, command.Stdin = append(command.Env, "CLAUDE_PROJECT_DIR="+project), strings.NewReader(`{"tool_input": {"file_path": "`+edited+`"}}`)
		if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != want || bytes.Contains(output, []byte("Edit(.env)")) != (want == 2) {
			t.Errorf("%s: %v: %s", edited, command.ProcessState, output)
		}
	}
}

func TestIndexOfChecks(t *testing.T) {
	index := "# Checks\n\nAn error is a protection that is not in force. A warning is a grant or key that does nothing, or far more than it seems to.\n" +
		"Info is true and worth knowing, and a hint is clutter.\n\n| Check | Finds |\n|---|---|\n"
	for _, check := range checks.All {
		index += fmt.Sprintf("| [%s](%[1]s.md) | %s |\n", check.ID, check.Summary)
	}
	matchFile(t, root+"docs/checks/README.md", index)
}

func jsonSchemaOf(shape *schema.Shape) map[string]any {
	out := map[string]any{"type": map[schema.Type]string{schema.String: "string", schema.Array: "array", schema.Object: "object"}[shape.Type]}
	switch {
	case shape.Enum != nil:
		out["enum"] = shape.Enum
	case shape.Type == schema.Array:
		out["items"] = jsonSchemaOf(shape.Items)
	case shape.Items != nil:
		out["additionalProperties"] = jsonSchemaOf(shape.Items)
	case shape.Keys != nil:
		properties, required := map[string]any{}, []string{}
		for _, key := range shape.Keys {
			property := jsonSchemaOf(key.Shape)
			if properties[key.Name], property["description"] = property, key.Doc; key.Required {
				required = append(required, key.Name)
			}
		}
		out["properties"], out["required"], out["additionalProperties"] = properties, required, false
	}
	return out
}

func TestConfigurationSchema(t *testing.T) {
	const name = root + "docs/permlens.schema.json"
	whole := jsonSchemaOf(schema.Config)
	whole["$schema"], whole["title"] = "https://json-schema.org/draft/2020-12/schema", schema.ConfigName
	text, _ := json.MarshalIndent(whole, "", "  ")
	matchFile(t, name, string(text)+"\n")

	compiled := jsonschema.NewCompiler().MustCompile(name)
	for config, valid := range map[string]bool{
		`{"expect": {"deny": ["ls"]}, "accept": [{"rule": "Bash", "reason": "why"}], "checks": {"shadowed": "off"}}`: true,
		`{"expect": {"denied": []}}`: false, `{"accept": [{"rule": "Bash"}]}`: false, `{"scopes": {"a": "b"}}`: false,
	} {
		value, _ := jsonschema.UnmarshalJSON(strings.NewReader(config))
		if err := compiled.Validate(value); (err == nil) != valid {
			t.Errorf("%s: %v", config, err)
		}
	}
}
