package schema

// Mode is a permission mode: what happens to calls that no rule matches.
type Mode string

// The permission modes.
const (
	Default     Mode = "default"
	AcceptEdits Mode = "acceptEdits"
	Plan        Mode = "plan"
	Auto        Mode = "auto"
	DontAsk     Mode = "dontAsk"
	Bypass      Mode = "bypassPermissions"
)

// ModeDocs says what each mode does.
var ModeDocs = map[Mode]string{
	Default:     "Reads in the working directories and read-only commands run; everything else asks.",
	AcceptEdits: "Like `default`, but edits and simple file commands in the working directories run too.",
	Plan:        "Claude looks around and proposes. Edits and MCP calls ask, even with an allow rule.",
	Auto:        "A classifier judges what no rule decides. Allow rules that run arbitrary code are set aside.",
	DontAsk:     "Whatever would ask is refused.",
	Bypass:      "Everything runs, except what deny and ask rules stop and the removal of critical folders.",
}

// ParseMode accepts a mode's name, and "manual" for the default.
func ParseMode(name string) (Mode, bool) {
	if name == "manual" {
		return Default, true
	}
	_, known := ModeDocs[Mode(name)]
	return Mode(name), known
}

// SettableIn gives the files whose defaultMode may be this mode.
func (m Mode) SettableIn() Scope {
	if m == Auto || m == Bypass {
		return Managed | User
	}
	return Managed | Local | Project | User
}

// DroppedPrograms are those whose open-ended allow rules auto mode sets aside.
const DroppedPrograms Words = `python node nodejs deno tsx ruby perl php lua npx bunx bun pnpx
	bash sh zsh fish dash ksh csh pwsh ssh sudo doas su xargs env eval exec osascript`

// DroppedSubcommands are set aside likewise, though a rule for their whole program is not.
var DroppedSubcommands = []string{
	"npm run", "npm exec", "yarn run", "yarn dlx", "pnpm run", "pnpm exec", "pnpm dlx", "bun run", "bun x", "deno run",
}
