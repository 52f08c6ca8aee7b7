package schema

// Access is what a command does to the files that it names.
type Access uint8

// The kinds of access.
const (
	Reads  Access = iota
	Writes        // creates, changes or removes each
	Copies        // reads all but the last, which it writes
	Moves         // as Copies, and also removes the sources
	Edits         // reads each and may write it
)

// FileCommand is a command whose operands Claude Code holds against Read and Edit rules
// and the working directories.
type FileCommand struct {
	Access      Access
	Program     bool  // the first operand is a pattern or a script
	GiveProgram Words // options that supply it instead
	Valued      Words // options followed by a value that is no path
	PathOptions Words // options whose value is a path
}

var (
	reads  = &FileCommand{}
	writes = &FileCommand{Access: Writes}
	greps  = &FileCommand{Program: true, GiveProgram: "-e --regexp -f --file", PathOptions: "-f --file --exclude-from",
		Valued: "-e --regexp -m --max-count -A -B -C --after-context --before-context --context --include --exclude --exclude-dir"}
)

// FileCommands lists them by name.
var FileCommands = map[string]*FileCommand{
	"cat": reads, "head": reads, "tail": reads, "ls": reads, "cd": reads, "find": reads, "sort": reads, "uniq": reads,
	"file": reads, "stat": reads, "cmp": reads, "comm": reads, "strings": reads, "hexdump": reads, "od": reads,
	"base64": reads, "nl": reads, "tac": reads, "rev": reads, "fold": reads, "fmt": reads, "pr": reads,
	"expand": reads, "unexpand": reads, "tsort": reads, "numfmt": reads, "man": reads,
	"md5sum": reads, "sha1sum": reads, "sha256sum": reads, "git diff": reads,
	"grep": greps, "egrep": greps, "fgrep": greps, "git grep": greps,
	"wc":     {PathOptions: "--files0-from"},
	"diff":   {PathOptions: "--from-file --to-file"},
	"cut":    {Valued: "-d -f -c -b"},
	"paste":  {Valued: "-d"},
	"column": {Valued: "-s -o -c"},
	"rg": {Program: true, GiveProgram: greps.GiveProgram, PathOptions: "-f --file",
		Valued: greps.Valued + " -t -T -g --type --type-not --glob --max-depth -r --replace"},
	"awk":   {Program: true, Valued: "-F -v"},
	"jq":    {Program: true, Valued: "--indent --arg --argjson"},
	"sed":   {Access: Edits, Program: true, GiveProgram: "-e --expression -f --file", Valued: "-e --expression", PathOptions: "-f --file"},
	"touch": writes, "mkdir": writes, "rm": writes, "rmdir": writes, "tee": writes,
	"cp": {Access: Copies},
	"mv": {Access: Moves},
}

// AcceptedEdits gives the commands that acceptEdits mode runs, and whether they may have options.
var AcceptedEdits = map[string]bool{"mkdir": true, "rm": true, "rmdir": true, "touch": false, "cp": false}

// AcceptedOnlyUnwrapped are those of the AcceptedEdits that ask behind a wrapper such as timeout.
const AcceptedOnlyUnwrapped Words = "touch"
