package schema

var readOnlyGit = map[string]ReadOnly{
	"git log": {
		Switches: `--abbrev-commit --all --ancestry-path --author-date-order --boundary --branches --cherry-mark
			--cherry-pick --color --date-order --decorate --dense --first-parent --follow --full-history --graph
			--left-right --merges --name-only --name-status --no-color --no-decorate --no-ext-diff --no-merges
			--no-patch --no-walk --numstat --oneline --patch --pickaxe-all --pickaxe-regex --relative-date
			--remotes --reverse --shortstat --simplify-merges --source --sparse --stat --tags --topo-order
			--walk-reflogs -p -s`,
		Texts: `--after --author --before --committer --date --diff-filter --grep --since --until -G -S --format
			--pretty`,
		Numbers: `--max-count --skip -n`,
		Refused: `--abbrev --all-match --binary --cached --check --children --color-moved --color-words
			--compact-summary --count --diff-algorithm --dirstat --dry-run --exit-code --extended-regexp
			--find-copies --find-copies-harder --find-renames --fixed-strings --force --full-index
			--function-context --help --histogram --ignore-all-space --ignore-blank-lines --ignore-space-at-eol
			--ignore-space-change --inter-hunk-context --invert-grep --json --max-parents --merge-base
			--min-parents --minimal --no-index --no-notes --no-prefix --no-renames --no-textconv --not --notes
			--objects --output --parents --patch-with-stat --patience --quiet --raw --regexp-ignore-case
			--relative --show-signature --simplify-by-decoration --staged --submodule --summary --text --unified
			--verbose --version --word-diff --word-diff-regex`,
	},
	"git show": {
		Switches: `--abbrev-commit --color --color-words --decorate --first-parent --graph --name-only --name-status
			--no-color --no-decorate --no-ext-diff --no-patch --numstat --oneline --patch --quiet --raw
			--relative-date --shortstat --stat --word-diff -m -p -s`,
		Texts: `--date --diff-filter --word-diff-regex --format --pretty`,
		Refused: `--abbrev --after --all --all-match --ancestry-path --author --author-date-order --before --binary
			--boundary --branches --cached --check --cherry-mark --cherry-pick --children --color-moved
			--committer --compact-summary --count --date-order --dense --diff-algorithm --dirstat --dry-run
			--exit-code --extended-regexp --find-copies --find-copies-harder --find-renames --fixed-strings
			--follow --force --full-history --full-index --function-context --grep --help --histogram
			--ignore-all-space --ignore-blank-lines --ignore-space-at-eol --ignore-space-change
			--inter-hunk-context --invert-grep --json --left-right --max-count --max-parents --merge-base
			--merges --min-parents --minimal --no-index --no-merges --no-notes --no-prefix --no-renames
			--no-textconv --no-walk --not --notes --objects --output --parents --patch-with-stat --patience
			--pickaxe-all --pickaxe-regex --regexp-ignore-case --relative --remotes --reverse --show-signature
			--simplify-by-decoration --simplify-merges --since --skip --source --sparse --staged --submodule
			--summary --tags --text --topo-order --unified --until --verbose --version --walk-reflogs`,
	},
	"git diff": {
		Switches: `--binary --cached --check --color --color-words --dirstat --exit-code --find-copies
			--find-copies-harder --find-renames --full-index --function-context --histogram --ignore-all-space
			--ignore-blank-lines --ignore-space-at-eol --ignore-space-change --minimal --name-only --name-status
			--no-color --no-ext-diff --no-index --no-renames --numstat --patch-with-stat --patience
			--pickaxe-all --pickaxe-regex --quiet --shortstat --staged --stat --summary --word-diff -B -C -D -M
			-R -l -p -s -u`,
		Texts:   `--diff-algorithm --diff-filter --relative --word-diff-regex -G -O -S`,
		Numbers: `--abbrev --inter-hunk-context`,
		Refused: `--all --color-moved --compact-summary --dry-run --force --help --json --merge-base --no-patch
			--no-prefix --no-textconv --output --patch --raw --submodule --text --unified --verbose --version`,
	},
	"git rev-list": {
		Switches: `--abbrev-commit --all --ancestry-path --branches --count --dense --first-parent --full-history
			--graph --merges --no-merges --oneline --remotes --reverse --source --sparse --tags --walk-reflogs`,
		Texts:   `--after --author --before --committer --grep --since --until`,
		Numbers: `--abbrev --max-count --max-parents --min-parents --skip -n`,
		Refused: `--all-match --author-date-order --boundary --cherry-mark --cherry-pick --children --color --date
			--date-order --decorate --dry-run --extended-regexp --fixed-strings --follow --force --format --help
			--invert-grep --json --left-right --no-decorate --no-notes --no-walk --not --notes --objects
			--output --parents --pretty --quiet --regexp-ignore-case --relative-date --show-signature
			--simplify-by-decoration --simplify-merges --topo-order --verbose --version`,
	},
	"git reflog": {
		Operands: NoOperands,
		Switches: `--all --branches --decorate --graph --no-decorate --oneline --relative-date --remotes --tags`,
		Texts:    `--after --author --before --committer --date --grep --since --until`,
		Numbers:  `--max-count -n`,
		Refused: `--abbrev --abbrev-commit --all-match --ancestry-path --author-date-order --boundary --cherry-mark
			--cherry-pick --children --color --count --date-order --dense --dry-run --extended-regexp
			--first-parent --fixed-strings --follow --force --format --full-history --help --invert-grep --json
			--left-right --max-parents --merges --min-parents --no-merges --no-notes --no-walk --not --notes
			--objects --output --parents --pretty --quiet --regexp-ignore-case --reverse --show-signature
			--simplify-by-decoration --simplify-merges --skip --source --sparse --topo-order --verbose --version
			--walk-reflogs`,
	},
	"git stash list": {
		Switches: `--all --branches --decorate --graph --no-decorate --oneline --relative-date --remotes --tags`,
		Texts:    `--date`,
		Numbers:  `--max-count -n`,
		Refused: `--abbrev --abbrev-commit --after --all-match --ancestry-path --author --author-date-order --before
			--binary --boundary --cached --check --cherry-mark --cherry-pick --children --color --color-moved
			--color-words --committer --compact-summary --count --date-order --dense --diff-algorithm
			--diff-filter --dirstat --dry-run --exit-code --extended-regexp --find-copies --find-copies-harder
			--find-renames --first-parent --fixed-strings --follow --force --format --full-history --full-index
			--function-context --grep --help --histogram --ignore-all-space --ignore-blank-lines
			--ignore-space-at-eol --ignore-space-change --inter-hunk-context --invert-grep --json --left-right
			--max-parents --merge-base --merges --min-parents --minimal --name-only --name-status --no-color
			--no-ext-diff --no-index --no-merges --no-notes --no-patch --no-prefix --no-renames --no-textconv
			--no-walk --not --notes --numstat --objects --output --parents --patch --patch-with-stat --patience
			--pickaxe-all --pickaxe-regex --pretty --quiet --raw --regexp-ignore-case --relative --reverse
			--shortstat --show-signature --simplify-by-decoration --simplify-merges --since --skip --source
			--sparse --staged --stat --submodule --summary --text --topo-order --unified --until --verbose
			--version --walk-reflogs --word-diff --word-diff-regex`,
	},
	"git stash show": {
		Switches: `--color --name-only --name-status --no-color --no-ext-diff --no-patch --numstat --patch --shortstat
			--stat --word-diff -p -s`,
		Texts:   `--diff-filter --word-diff-regex`,
		Numbers: `--abbrev`,
		Refused: `--all --binary --cached --check --color-moved --color-words --compact-summary --diff-algorithm
			--dirstat --dry-run --exit-code --find-copies --find-copies-harder --find-renames --force
			--full-index --function-context --help --histogram --ignore-all-space --ignore-blank-lines
			--ignore-space-at-eol --ignore-space-change --inter-hunk-context --json --merge-base --minimal
			--no-index --no-prefix --no-renames --no-textconv --output --patch-with-stat --patience
			--pickaxe-all --pickaxe-regex --quiet --raw --relative --staged --submodule --summary --text
			--unified --verbose --version`,
	},
	"git shortlog": {
		Switches: `--all --branches --committer --email --no-merges --numbered --remotes --summary --tags -c -e -n -s`,
		Texts:    `--after --author --before --group --since --until`,
		Refused: `--abbrev --abbrev-commit --all-match --ancestry-path --author-date-order --boundary --cherry-mark
			--cherry-pick --children --color --count --date --date-order --decorate --dense --dry-run
			--extended-regexp --first-parent --fixed-strings --follow --force --format --full-history --graph
			--grep --help --invert-grep --json --left-right --max-count --max-parents --merges --min-parents
			--no-decorate --no-notes --no-walk --not --notes --objects --oneline --output --parents --pretty
			--quiet --regexp-ignore-case --relative-date --reverse --show-signature --simplify-by-decoration
			--simplify-merges --skip --source --sparse --topo-order --verbose --version --walk-reflogs`,
	},
	"git rev-parse": {
		Switches: `--abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir
			--is-inside-work-tree --is-shallow-repository --show-cdup --show-prefix --show-toplevel --symbolic
			--symbolic-full-name --verify`,
		Texts: `--short`,
		Refused: `--all --color --dry-run --force --git-path --help --json --output --quiet
			--show-superproject-working-tree --verbose --version`,
	},
	"git config --get": {
		Switches: `--bool --bool-or-int --expiry-date --global --int --local --name-only --null --path --show-origin
			--show-scope --system --worktree -z`,
		Texts: `--default --type`,
		Refused: `--add --all --blob --bool-or-str --color --dry-run --edit --file --fixed-value --force --get
			--get-all --get-color --get-colorbool --get-regexp --get-urlmatch --help --includes --json --list
			--output --quiet --remove-section --rename-section --replace-all --unset --unset-all --verbose
			--version`,
	},
	"git worktree list": {
		Switches: `--porcelain --verbose -v`,
		Texts:    `--expire`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --version`,
	},
	"git remote": {
		Operands: NoOperands,
		Switches: `--verbose -v`,
		Refused:  `--all --color --dry-run --force --help --json --output --quiet --version`,
	},
	"git status": {
		Switches: `--ahead-behind --branch --column --ignored --long --no-renames --porcelain --short --verbose -b -s
			-v`,
		Texts:   `--find-renames --ignore-submodules --untracked-files -M -u`,
		Refused: `--all --color --dry-run --force --help --json --null --output --quiet --show-stash --version`,
	},
	"git blame": {
		Switches: `--color --incremental --line-porcelain --porcelain --root --score-debug --show-email --show-name
			--show-number --show-stats -C -M -e -f -l -n -p -s -t -w`,
		Texts:   `--ignore-rev --ignore-revs-file -L`,
		Numbers: `--abbrev`,
		Refused: `--all --color-by-age --color-lines --contents --dry-run --force --help --json --minimal --output
			--progress --quiet --verbose --version`,
	},
	"git ls-files": {
		Switches: `--cached --debug --deleted --directory --eol --error-unmatch --exclude-standard --full-name
			--ignored --killed --modified --others --recurse-submodules --stage --unmerged -c -d -f -i -k -m -o
			-s -t -u -v -z`,
		Texts:   `--exclude --exclude-from --exclude-per-directory -X -x`,
		Numbers: `--abbrev`,
		Refused: `--all --color --deduplicate --dry-run --empty-directory --force --format --help --json --output
			--quiet --resolve-undo --sparse --verbose --version --with-tree`,
	},
	"git ls-remote": {
		Operands: NoOperands,
		Switches: `--exit-code --get-url --heads --quiet --refs --symref --tags -b -h -q -t`,
		Texts:    `--sort`,
		Refused: `--all --color --dry-run --force --help --json --output --server-option --upload-pack --verbose
			--version`,
	},
	"git describe": {
		Switches: `--always --broken --contains --dirty --exact-match --long --tags`,
		Texts:    `--exclude --match`,
		Numbers:  `--abbrev --candidates`,
		Refused: `--all --color --debug --dry-run --first-parent --force --help --json --output --quiet --verbose
			--version`,
	},
	"git cat-file": {
		Switches: `--batch-check -e -p -s -t`,
		Refused: `--all --allow-unknown-type --batch --batch-all-objects --batch-command --buffer --color --dry-run
			--filters --follow-symlinks --force --help --json --mailmap --output --path --quiet --textconv
			--unordered --use-mailmap --verbose --version`,
	},
	"git for-each-ref": {
		Texts:   `--contains --merged --no-contains --no-merged --points-at --sort`,
		Numbers: `--count`,
		Refused: `--all --color --dry-run --force --format --help --ignore-case --json --output --perl --python
			--quiet --shell --tcl --verbose --version`,
	},
	"git grep": {
		Switches: `--and --basic-regexp --break --cached --color --count --extended-regexp --files-with-matches
			--files-without-match --fixed-strings --full-name --heading --ignore-case --invert-match
			--line-number --no-index --not --only-matching --or --perl-regexp --quiet --recurse-submodules
			--untracked --word-regexp -E -F -G -H -L -P -c -h -i -l -n -o -q -v -w`,
		Texts:   `-e`,
		Numbers: `--after-context --before-context --context --max-depth --threads -A -B -C`,
		Refused: `--all --all-match --column --dry-run --exclude-standard --ext-grep --force --function-context --help
			--json --max-count --name-only --null --open-files-in-pager --output --recursive --show-function
			--text --textconv --verbose --version`,
	},
	"git merge-base": {
		Switches: `--all --fork-point --independent --is-ancestor --octopus`,
		Refused:  `--color --dry-run --force --help --json --output --quiet --verbose --version`,
	},
	"git branch": {
		Operands: OperandsWithList,
		Switches: `--all --color --column --ignore-case --list --merged --no-merged --remotes --show-current --verbose
			-a -i -l -r -v`,
		Texts: `--contains --no-contains --points-at --sort`,
		Refused: `--abbrev --copy --create-reflog --delete --dry-run --edit-description --force --format --help --json
			--move --output --quiet --recurse-submodules --set-upstream-to --track --unset-upstream --version`,
	},
	"git tag": {
		Operands: OperandsWithList,
		Switches: `--column --ignore-case --list --no-column -i -l`,
		Texts:    `--contains --merged --no-contains --no-merged --points-at --sort`,
		Numbers:  `-n`,
		Refused: `--all --annotate --cleanup --color --create-reflog --delete --dry-run --edit --file --force --format
			--help --json --local-user --message --output --quiet --sign --verbose --verify --version`,
	},
}
