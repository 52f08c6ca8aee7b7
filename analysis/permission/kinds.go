package permission

// List is the list that a rule stands in.
type List uint8

// The lists, in the order of evaluation.
const (
	DenyList List = iota
	AskList
	AllowList
)

// Lists has them in the order of evaluation.
var Lists = []List{DenyList, AskList, AllowList}

func (l List) String() string { return [...]string{"deny", "ask", "allow"}[l] }

// Decision is what a rule of this list decides.
func (l List) Decision() Decision { return [...]Decision{Deny, Ask, Allow}[l] }

// ParseList is the inverse of String.
func ParseList(name string) (List, bool) {
	for _, list := range Lists {
		if list.String() == name {
			return list, true
		}
	}
	return 0, false
}

// Family is the kind of text that a rule is held against.
type Family uint8

// The families. Claude Code skips an Inert rule, or never consults it.
const (
	Inert Family = iota
	ToolNames
	Parameters
	Commands
	PowerShell
	Reads
	Edits
	Directories
	Domains
	Agents
	Skills
)

var families = map[string]Family{
	"Bash": Commands, "PowerShell": PowerShell, "Read": Reads, "Edit": Edits, "Cd": Directories,
	"WebFetch": Domains, "Agent": Agents, "Skill": Skills,
}

// IsPath reports whether the family's rules are path patterns.
func (f Family) IsPath() bool { return f == Reads || f == Edits || f == Directories }

// IsCommand reports whether the family's rules are command patterns.
func (f Family) IsCommand() bool { return f == Commands || f == PowerShell }

func (f Family) separator() rune {
	switch {
	case f.IsPath():
		return '/'
	case f == Domains:
		return '.'
	}
	return ' '
}
