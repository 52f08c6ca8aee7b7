// Package recording is the format of scenarios: settings, calls, and what Claude Code decided.
// The recorder fills in the decisions, and this package's test holds the engine to them.
package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"permlens/analysis/permission"
)

// Where a scenario takes place. The project is a git repository.
const (
	Home    = "/home/alice"
	Project = Home + "/project"
)

var settingsPaths = map[string]string{
	"managed": "/etc/claude-code/managed-settings.json",
	"local":   Project + "/.claude/settings.local.json",
	"project": Project + "/.claude/settings.json",
	"user":    Home + "/.claude/settings.json",
}

// Scenario is one line of a file of scenarios.
type Scenario struct {
	Name string `json:"name"`
	// Settings and Files hold a JSON value, or a string with the file's exact text.
	Settings  map[string]json.RawMessage `json:"settings,omitempty"`
	Encoding  string                     `json:"encoding,omitempty"` // of the settings: utf-16le or utf-16be, with a mark
	PadTo     int                        `json:"padTo,omitempty"`    // their size in bytes, reached with spaces
	Mode      string                     `json:"mode,omitempty"`     // "settings" leaves it to them
	Untrusted bool                       `json:"untrusted,omitempty"`
	Cwd       string                     `json:"cwd,omitempty"`
	Touch     []string                   `json:"touch,omitempty"` // empty files
	Files     map[string]json.RawMessage `json:"files,omitempty"`
	Links     map[string]string          `json:"links,omitempty"`
	MCP       map[string][]string        `json:"mcp,omitempty"`
	StartedIn string                     `json:"startedIn,omitempty"` // recorded only where it is not Mode
	Calls     []Call                     `json:"calls,omitempty"`
}

// Call is written as "deny rm -rf x" or "ask Read(.env)", or, where that cannot say it all, as an object.
type Call struct {
	Decision string         `json:"decision"`
	Tool     string         `json:"tool"`
	Input    map[string]any `json:"input"`
	short    string
}

type longCall Call

// UnmarshalJSON reads either form.
func (c *Call) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*longCall)(c))
	}
	c.Decision, c.short, _ = strings.Cut(text, " ")
	call, err := permission.ParseCall(c.short)
	if call.Tool == "Read" || call.Tool == "Write" {
		call.Subject = Absolute(call.Subject)
	}
	c.Tool, c.Input = call.Tool, call.Input()
	return err
}

// MarshalJSON keeps the form that was read.
func (c Call) MarshalJSON() ([]byte, error) {
	if c.short != "" {
		return marshal(c.Decision + " " + c.short)
	}
	return marshal(longCall(c))
}

func (c Call) String() string { return permission.NewCall(c.Tool, c.Input).String() }

// Absolute resolves a path of a scenario.
func Absolute(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(Project, name)
}

// Layout returns the content of every file in the scenario, by absolute path.
func (s *Scenario) Layout() map[string][]byte {
	files := map[string][]byte{}
	for _, call := range s.Calls {
		if name, ok := call.Input["file_path"].(string); ok && call.Tool == "Read" && !s.isBehindLink(name) {
			files[name] = []byte("text\n")
		}
	}
	for _, name := range s.Touch {
		files[Absolute(name)] = nil
	}
	for name, content := range s.Files {
		files[Absolute(name)] = textOf(content)
	}
	for scope, content := range s.Settings {
		text := textOf(content)
		text = append(text, bytes.Repeat([]byte(" "), max(s.PadTo-len(text), 0))...)
		if order, ok := map[string]unicode.Endianness{"utf-16le": unicode.LittleEndian, "utf-16be": unicode.BigEndian}[s.Encoding]; ok {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text)
		}
		files[settingsPaths[scope]] = text
	}
	return files
}

func (s *Scenario) isBehindLink(name string) bool {
	for link := range s.Links {
		if _, ok := permission.Under(Absolute(link), name); ok {
			return true
		}
	}
	return false
}

func textOf(content json.RawMessage) []byte {
	var text string
	if json.Unmarshal(content, &text) == nil {
		return []byte(text)
	}
	return bytes.Clone(content)
}

// Load reads a file of scenarios.
func Load(file string) ([]Scenario, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var scenarios []Scenario
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		decoder.DisallowUnknownFields()
		scenarios = append(scenarios, Scenario{})
		if err := decoder.Decode(&scenarios[len(scenarios)-1]); err != nil {
			return nil, fmt.Errorf("%s, scenario %d: %w", file, len(scenarios), err)
		}
	}
	return scenarios, nil
}

// Save writes a file of scenarios.
func Save(file string, scenarios []Scenario) error {
	var data []byte
	for _, scenario := range scenarios {
		line, err := marshal(scenario)
		if err != nil {
			return err
		}
		data = append(data, line...)
	}
	return os.WriteFile(file, data, 0o644)
}

func marshal(value any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return data.Bytes(), err
}
