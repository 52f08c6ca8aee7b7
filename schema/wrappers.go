package schema

// Wrapper is a command that runs the rest of its line. Deny and ask rules see through all of them.
type Wrapper struct {
	ForAllow bool  // allow rules see through it too
	Valued   Words // options followed by a value
	Operands int   // its own operands, before the command
	Script   Words // options whose value is the command
	DenyOnly Words // options that allow rules do not see past
	Blind    Words // patterns of options that no rule sees past
}

// Wrappers lists them by name.
var Wrappers = map[string]*Wrapper{
	"timeout":   {ForAllow: true, Valued: "-k -s --signal --kill-after", Operands: 1, DenyOnly: "--"},
	"time":      {ForAllow: true, DenyOnly: "-p", Blind: "-[^p]*"},
	"nice":      {ForAllow: true, Valued: "-n", Blind: "-n?* --a*"},
	"nohup":     {ForAllow: true, DenyOnly: "--"},
	"stdbuf":    {ForAllow: true, Blind: "-[ioe] --?*"},
	"command":   {ForAllow: true, Blind: "-[vV]"},
	"builtin":   {ForAllow: true},
	"noglob":    {ForAllow: true},
	"nocorrect": {},
	"env":       {Valued: "-u -C --unset --chdir", Script: "-S"},
	"sudo":      {Valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group"},
	"doas":      {Valued: "-u -C"},
	"pkexec":    {Valued: "--user"},
	"exec":      {Valued: "-a"},
	"xargs":     {Valued: "-I -n -P -L -s -d -E -a"},
	"watch":     {Valued: "-n --interval"},
	"setsid":    {},
	"flock":     {Valued: "-w -E --timeout", Operands: 1, Script: "-c"},
	"ionice":    {Valued: "-c -n"},
	"unshare":   {},
	"nsenter":   {Valued: "-t"},
	"taskset":   {Operands: 1},
	"chrt":      {Operands: 1},
	"strace":    {Valued: "-o -e -p -s"},
	"ltrace":    {Valued: "-o -e -p -s"},
	"script":    {Operands: 1, Script: "-c"},
}

// ReadOnlyWrappers leave a read-only command read-only, if they have no options.
const ReadOnlyWrappers Words = "timeout command builtin noglob"

// SafeVariables may be set in front of a command without hiding it from allow rules.
const SafeVariables Words = `GOEXPERIMENT GOOS GOARCH CGO_ENABLED GO111MODULE RUST_BACKTRACE RUST_LOG NODE_ENV
	PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG ANTHROPIC_API_KEY
	LANGUAGE LC_TIME CHARSET TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE TZ LS_COLORS LSCOLORS
	GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE BLOCK_SIZE BLOCKSIZE COLUMNS LINES CI GIT_TERMINAL_PROMPT
	DEBIAN_FRONTEND`

// LocaleVariables are safe when their value names a locale.
const LocaleVariables Words = "LANG LC_ALL LC_CTYPE"

// LookupVariables change what later commands mean, so a line that sets one cannot be analysed.
const LookupVariables Words = "PATH IFS HOME CDPATH ENV BASH_ENV LD_PRELOAD LD_LIBRARY_PATH"

// HarmlessInStrings are the variables that may appear inside a longer quoted string.
const HarmlessInStrings Words = "HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID TMPDIR RANDOM ? $ ! # 0 -"

// NeedExactRule are the programs that no wildcard approves: only a rule for the whole line does.
const NeedExactRule Words = `watch setsid flock ionice strace ltrace nsenter unshare chrt taskset script
	eval source . exec alias trap`

// PlainEnvOptions are the only ones of env with which wildcards approve it, and its command's paths are checked.
const PlainEnvOptions Words = "-i -0 -v -u"

// NeedExactRuleOptions need an exact rule for a program that wildcards otherwise approve.
var NeedExactRuleOptions = map[string]Words{
	"find": "-exec -execdir -ok -okdir -delete -fprint -fprint0 -fprintf -fls -files0-from",
	"awk":  awkLoaders, "gawk": awkLoaders, "mawk": awkLoaders, "nawk": awkLoaders,
	"jq": "-f --from-file -L --library-path --rawfile --slurpfile",
}

const awkLoaders Words = "-f --file -e --source -i --include -E --exec -l --load -W"

var awkRunners = []string{"system(", "system (", `| "`, `|"`, "| getline", "|getline"}

// NeedExactRuleText does the same for text inside a program's arguments.
var NeedExactRuleText = map[string][]string{
	"awk": awkRunners, "gawk": awkRunners, "mawk": awkRunners, "nawk": awkRunners,
	"jq": {"system(", `include "`, `import "`},
}

// PowerShellAliases maps aliases to their cmdlets, in lower case. It follows the documentation, unmeasured.
var PowerShellAliases = map[string]string{
	"ls": "get-childitem", "dir": "get-childitem", "gci": "get-childitem",
	"cat": "get-content", "type": "get-content", "gc": "get-content",
	"rm": "remove-item", "del": "remove-item", "ri": "remove-item", "rd": "remove-item", "rmdir": "remove-item", "erase": "remove-item",
	"cp": "copy-item", "copy": "copy-item", "cpi": "copy-item", "mv": "move-item", "move": "move-item", "mi": "move-item",
	"cd": "set-location", "sl": "set-location", "pwd": "get-location", "echo": "write-output", "ni": "new-item",
	"iwr": "invoke-webrequest", "irm": "invoke-restmethod", "iex": "invoke-expression",
	"ps": "get-process", "kill": "stop-process", "sls": "select-string",
}
