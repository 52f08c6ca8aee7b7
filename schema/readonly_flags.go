package schema

var readOnlyWithFlags = map[string]ReadOnly{
	"rg": {
		JoinedNumbers: true,
		Switches: `--column --count --debug --files-with-matches --files-without-match --fixed-strings --follow
			--heading --help --hidden --ignore-case --invert-match --json --line-number --no-heading --no-ignore
			--only-matching --quiet --smart-case --stats --text --type-list --version --word-regexp -F -H -L -S
			-a -c -h -i -l -n -o -q -u -v -w`,
		Texts:   `--color --glob --regexp --type --type-not -T -e -f -g -t`,
		Numbers: `--after-context --before-context --context --max-count --max-depth -d -m -A -B -C`,
		Refused: `--all --case-sensitive --count-matches --dry-run --file --files --force --iglob --line-regexp
			--max-columns --multiline --multiline-dotall --no-filename --no-ignore-vcs --no-line-number
			--no-messages --null --output --pcre2 --pretty --replace --sort --trim --type-add --unrestricted
			--verbose --vimgrep --with-filename`,
	},
	"fd": {
		Switches: `--absolute-path --case-sensitive --fixed-strings --follow --full-path --glob --help --hidden
			--ignore-case --no-ignore --no-ignore-vcs --print0 --prune --quiet --regex --strip-cwd-prefix
			--version -1 -F -H -I -L -V -a -g -h -i -p -q -s`,
		Texts: `--base-directory --changed-before --changed-within --color --exclude --extension --owner
			--search-path --size --type -E -S -c -e -o -t`,
		Numbers: `--exact-depth --max-depth --max-results --min-depth --threads -d -j`,
		Refused: `--all --dry-run --force --json --list-details --output --unrestricted --verbose`,
	},
	"tree": {
		Switches: `--device --dirsfirst --du --filesfirst --gitignore --help --ignore-case --inodes --matchdirs
			--noreport --prune --si --version -A -C -D -F -J -N -Q -S -U -X -a -c -d -f -g -h -i -l -n -p -q -r
			-s -t -u -v -x`,
		Texts:   `--charset --sort --timefmt -H -I -P -T`,
		Numbers: `--filelimit -L`,
		Refused: `--all --color --dry-run --force --json --output --quiet --verbose`,
	},
	"docker logs": {
		Switches: `--details --follow --timestamps -f -t`,
		Texts:    `--since --tail --until -n`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"docker inspect": {
		Switches: `--size -s`,
		Texts:    `--format --type -f`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"lsof": {
		Switches: `-C -E -F -H -K -L -N -O -P -Q -R -S -T -U -V -X -a -b -g -h -i -l -n -o -r -s -t -v -x`,
		Texts:    `-A -c -d -e -k -p -u`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"netstat": {
		Switches: `-L -a -g -i -l -m -n -r -s -v`,
		Texts:    `-I -f`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"man": {
		Operands: NameOperands,
		Switches: `--all -a -d -h -w`,
		Texts:    `-S -s`,
		Refused:  `--color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"tput": {
		Switches: `-V -x`,
		Texts:    `-T`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"help": {
		Switches: `-d`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"grep": {
		Globs:         true,
		JoinedNumbers: true,
		Switches: `--basic-regexp --binary --byte-offset --count --dereference-recursive --extended-regexp
			--files-with-matches --files-without-match --fixed-strings --help --ignore-case --initial-tab
			--invert-match --line-buffered --line-number --line-regexp --no-filename --no-group-separator
			--no-ignore-case --no-messages --null --null-data --only-matching --perl-regexp --quiet --recursive
			--silent --text --version --with-filename --word-regexp -E -F -G -H -I -L -P -R -T -U -V -Z -a -b -c
			-h -i -l -n -o -q -r -s -u -v -w -x -z`,
		Texts: `--binary-files --color --colour --devices --directories --exclude --exclude-dir --exclude-from
			--file --group-separator --include --label --regexp -D -d -e -f`,
		Numbers: `--after-context --before-context --context --max-count -m -A -B -C`,
		Refused: `--all --dry-run --force --json --output --verbose`,
	},
	"sort": {
		Switches: `--check --dictionary-order --general-numeric-sort --help --human-numeric-sort --ignore-case
			--ignore-leading-blanks --ignore-nonprinting --merge --month-sort --numeric-sort --random-sort
			--reverse --stable --unique --version --version-sort --zero-terminated -C -M -R -V -b -c -d -f -g -h
			-i -m -n -r -s -u -z`,
		Texts:   `--buffer-size --field-separator --key --sort -S -k -t`,
		Numbers: `--batch-size --parallel`,
		Refused: `--all --color --compress-program --debug --dry-run --files0-from --force --json --output --quiet
			--random-source --temporary-directory --verbose`,
	},
	"file": {
		Switches: `--apple --brief --dereference --help --keep-going --list --mime --mime-encoding --mime-type
			--no-buffer --no-dereference --preserve-date --print0 --raw --special-files --version -L -b -c -h -i
			-k -l -n -p -r -s -v`,
		Texts: `--exclude --exclude-quiet --separator -F`,
		Refused: `--all --checking-printout --color --compile --debug --dry-run --extension --files-from --force
			--json --magic-file --no-pad --no-sandbox --output --parameter --quiet --uncompress
			--uncompress-noreport --verbose`,
	},
	"date": {
		Operands: FormatOperands,
		Switches: `--debug --help --rfc-email --universal --utc --version -I -R -u`,
		Texts:    `--date --iso-8601 --reference --rfc-3339 -d -r`,
		Refused:  `--all --color --dry-run --file --force --json --output --quiet --resolution --set --verbose`,
	},
	"hostname": {
		Operands: NoOperands,
		Switches: `--alias --all-fqdns --all-ip-addresses --domain --fqdn --help --ip-address --long --short --verbose
			--version -A -I -V -a -d -f -h -i -s -v`,
		Refused: `--all --boot --color --dry-run --file --force --json --nis --output --quiet --yp`,
	},
	"ps": {
		Operands: NameOperands,
		Switches: `--deselect --forest --headers --help --no-headers --version -A -F -H -L -N -T -V -a -c -d -e -f -j
			-l -m -w -y`,
		Texts:   `--pid --quick-pid --sid --sort --tty --user -C -G -U -g -n -p -q -s -t -u`,
		Numbers: `--width`,
		Refused: `--all --color --cols --columns --context --cumulative --dry-run --force --format --group --json
			--lines --output --ppid --quiet --rows --verbose`,
	},
	"pgrep": {
		Switches: `--count --exact --full --help --ignore-case --inverse --lightweight --list-full --list-name
			--logpidfile --newest --oldest --version -L -V -a -c -f -i -l -n -o -v -w -x`,
		Texts: `--delimiter --euid --group --ns --nslist --older --parent --pgroup --pidfile --runstates --session
			--terminal --uid -F -G -O -P -U -d -g -r -s -t -u`,
		Refused: `--all --cgroup --color --dry-run --force --ignore-ancestors --json --output --quiet --verbose`,
	},
	"ss": {
		Operands: NoOperands,
		Switches: `--all --bpf --cgroup --context --contexts --dccp --events --extended --help --inet-sockopt --info
			--ipv4 --ipv6 --listening --memory --mptcp --no-header --numeric --oneline --options --packet
			--processes --raw --sctp --summary --tcp --tipc --tipcinfo --tos --udp --unix --version --vsock -E
			-H -M -O -S -V -Z -a -b -d -e -h -i -l -m -n -o -p -s -t -u -w -x -z`,
		Texts: `--family --query --socket -A -f`,
		Refused: `--color --diag --dry-run --filter --force --json --kill --net --output --quiet --resolve --threads
			--verbose --xdp`,
	},
	"base64": {
		Switches: `--decode --help --ignore-garbage --version -D -d -h`,
		Texts:    `-i`,
		Numbers:  `--wrap -b -w`,
		Refused:  `--all --color --dry-run --force --json --output --quiet --verbose`,
	},
	"sha256sum": {
		Globs: true,
		Switches: `--binary --check --help --ignore-missing --quiet --status --strict --tag --text --version --warn
			--zero -b -c -t -w -z`,
		Refused: `--all --color --dry-run --force --json --output --verbose`,
	},
	"md5sum": {
		Globs: true,
		Switches: `--binary --check --help --ignore-missing --quiet --status --strict --tag --text --version --warn
			--zero -b -c -t -w -z`,
		Refused: `--all --color --dry-run --force --json --output --verbose`,
	},
}
