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
	Attached    Words // short options that are understood with their value attached too
}

var (
	reads  = &FileCommand{}
	writes = &FileCommand{Access: Writes}
	tabs   = &FileCommand{Valued: "-t --tabs"}
	greps  = &FileCommand{Program: true, GiveProgram: "-e --regexp -f --file", PathOptions: "-f --file --exclude-from", Attached: "-e -f",
		Valued: "-e --regexp -m --max-count -A -B -C --after-context --before-context --context --include --exclude --exclude-dir"}
	awks = &FileCommand{Program: true, GiveProgram: "-f --file -E --exec -e --source", PathOptions: "-f --file -E --exec",
		Valued: "-F --field-separator -v --assign -e --source"}
)

// FileCommands lists them by name.
var FileCommands = map[string]*FileCommand{
	"cat": reads, "head": reads, "tail": reads, "ls": reads, "cd": reads, "find": reads, "uniq": reads,
	"stat": reads, "strings": reads, "od": reads, "nl": reads, "rev": reads, "tsort": reads, "man": reads,
	"md5sum": reads, "sha1sum": reads, "sha256sum": reads, "git diff": reads,
	"grep": greps, "egrep": greps, "fgrep": greps,
	"awk": awks, "gawk": awks, "mawk": awks, "nawk": awks,
	"expand": tabs, "unexpand": tabs,
	"wc":      {PathOptions: "--files0-from"},
	"sort":    {PathOptions: "--files0-from"},
	"diff":    {PathOptions: "--from-file --to-file -X --exclude-from", Attached: "-X"},
	"file":    {PathOptions: "-f --files-from -m --magic-file", Attached: "-f -m"},
	"hexdump": {PathOptions: "-f --format-file", Attached: "-f"},
	"base64":  {PathOptions: "-i", Attached: "-i"},
	"cmp":     {Valued: "--bytes --ignore-initial"},
	"comm":    {Valued: "--output-delimiter"},
	"tac":     {Valued: "-s --separator"},
	"fold":    {Valued: "-w --width"},
	"fmt":     {Valued: "-w --width -g --goal --prefix"},
	"cut":     {Valued: "-d --delimiter -f --fields -c --characters -b --bytes --output-delimiter"},
	"paste":   {Valued: "-d --delimiters"},
	"pr":      {Valued: "-D --date-format -N --first-line-number -W --page-width -h --header -l --length -o --indent -w --width --columns"},
	"numfmt":  {Valued: "-d --delimiter --field --format --from --from-unit --invalid --padding --round --suffix --to --to-unit"},
	"column": {Valued: `-s --separator -o --output-separator -c --output-width -N --table-columns -l --table-columns-limit -H --table-hide
		--table-name -E --table-noextreme -O --table-order -R --table-right -T --table-truncate -W --table-wrap -r --tree -i --tree-id -p --tree-parent`},
	"git grep": {Program: true, GiveProgram: greps.GiveProgram, PathOptions: greps.PathOptions, Attached: greps.Attached,
		Valued: greps.Valued + " --max-depth --threads"},
	"rg": {Program: true, GiveProgram: greps.GiveProgram, PathOptions: "-f --file --ignore-file", Attached: greps.Attached,
		Valued: greps.Valued + " -t -T -g --type --type-not --glob --max-depth -r --replace"},
	"jq":    {Program: true, GiveProgram: "-f --from-file", Valued: "--indent -L"},
	"sed":   {Access: Edits, Program: true, GiveProgram: "-e --expression -f --file", Valued: "-e --expression"},
	"touch": writes, "mkdir": writes, "rm": writes, "rmdir": writes, "tee": writes,
	"cp": {Access: Copies},
	"mv": {Access: Moves},
}

// AcceptedEdits gives the commands that acceptEdits mode runs, and whether they may have options.
var AcceptedEdits = map[string]bool{"mkdir": true, "rm": true, "rmdir": true, "touch": false, "cp": false}

// AcceptedOnlyUnwrapped are those of the AcceptedEdits that ask behind a wrapper such as timeout.
const AcceptedOnlyUnwrapped Words = "touch"
