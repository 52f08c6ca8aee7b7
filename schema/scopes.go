package schema

// Scope is the role of a settings file. Several can be combined with |.
type Scope uint8

// The scopes, from the one that takes precedence.
const (
	Managed Scope = 1 << iota
	Local
	Project
	User
)

// Scopes lists the scopes, from the one that takes precedence.
var Scopes = []Scope{Managed, Local, Project, User}

var scopeNames = map[Scope]string{Managed: "managed", Local: "local", Project: "project", User: "user"}

// String names the scope, or the scopes as in "managed or user".
func (s Scope) String() string {
	names := ""
	for _, scope := range Scopes {
		if s&scope != 0 {
			if names != "" {
				names += " or "
			}
			names += scopeNames[scope]
		}
	}
	return names
}

// ParseScope is the inverse of String for a single scope.
func ParseScope(name string) (Scope, bool) {
	for scope, known := range scopeNames {
		if known == name {
			return scope, true
		}
	}
	return 0, false
}

// ManagedFolders gives the folder of the managed files by operating system. Only Linux is measured.
var ManagedFolders = map[string]string{
	"linux":   "/etc/claude-code",
	"darwin":  "/Library/Application Support/ClaudeCode",
	"windows": "/c/Program Files/ClaudeCode",
}

// DotfilesFolders are the folders in which dotfiles repositories keep the user file.
const DotfilesFolders Words = "claude claude-code dot_claude private_dot_claude dot-claude"

// OtherProgramsFolders hold a settings.json that is not Claude Code's.
const OtherProgramsFolders Words = ".vscode .zed zed User Machine .cursor .gemini .qwen .theia micro LocalState"
