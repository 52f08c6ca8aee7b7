package schema

// Operands says which operands leave a command read-only.
type Operands uint8

// The restrictions on operands.
const (
	AnyOperands Operands = iota
	NoOperands
	OperandsWithList // only beside -l or --list
	FormatOperands   // only +FORMAT
	NameOperands     // no paths
)

// ReadOnly gives the options with which a command runs unasked. Every one-letter option was
// tried, so one that is not listed asks; a long option that is not listed was never tried.
type ReadOnly struct {
	Switches      Words
	Texts         Words // take any value
	Numbers       Words // take a number
	Refused       Words // long options that ask
	Operands      Operands
	Globs         bool // unquoted wildcards are fine
	JoinedNumbers bool // -A3 is understood
}

// AlwaysReadOnly run unasked with any arguments.
const AlwaysReadOnly Words = `basename cal cat cmp column comm cut df diff dirname du echo expand expr false
	fmt fold free groups head hexdump id locale ls nl nproc numfmt od paste pr readlink realpath rev seq sleep
	stat strings tac tail tr true tsort type uname unexpand uptime wc`

// ReadOnlyLines run unasked exactly as written.
var ReadOnlyLines = []string{
	"pwd", "whoami", "arch", "arch --help", "ip addr", "node -v", "node --version", "python --version",
	"python3 --version", "claude -h", "claude --help",
}

// ReadOnlyUnderXargs are the commands that xargs may run unasked.
const ReadOnlyUnderXargs Words = "echo printf wc grep egrep fgrep head tail"

// XargsOptions are those that leave xargs read-only.
var XargsOptions = ReadOnly{Switches: "-0 -r -t -x", Texts: "-I -d -E", Numbers: "-n -P -L -s"}

// DockerDaemonOptions point docker at another daemon, which is never read-only.
const DockerDaemonOptions Words = "-H --host -c --context --config --url --connection"

// GitFormats are the values of --format and --pretty that need no placeholder.
const GitFormats Words = "oneline short medium full fuller reference email raw"

var sameOptions = map[string]string{
	"egrep": "grep", "fgrep": "grep", "fdfind": "fd", "sha1sum": "sha256sum",
}

// FindReadOnly returns the options of a command such as "sort" or "git stash list".
func FindReadOnly(command string) (ReadOnly, bool) {
	if other, ok := sameOptions[command]; ok {
		command = other
	}
	switch command {
	case "git reflog show":
		options := readOnlyGit["git reflog"]
		options.Operands = AnyOperands
		return options, true
	case "git remote show -n":
		return ReadOnly{Operands: NameOperands}, true
	}
	if options, ok := readOnlyGit[command]; ok {
		return options, true
	}
	options, ok := readOnlyWithFlags[command]
	return options, ok
}
