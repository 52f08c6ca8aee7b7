package schema

// Everyday is a common command, with typical arguments.
type Everyday struct{ Command, Arguments string }

// EverydayCommands feed completion and the examples in hovers.
var EverydayCommands = []Everyday{
	{"git status", "--short"}, {"git diff", "--stat"}, {"git log", "--oneline"}, {"git show", "HEAD"},
	{"git add", "README.md"}, {"git commit", "-m \"Fix typo\""}, {"git push", "origin main"},
	{"git pull", "--rebase"}, {"git fetch", "origin"}, {"git checkout", "main"}, {"git switch", "main"},
	{"git branch", "-D feature"}, {"git merge", "main"}, {"git rebase", "main"}, {"git stash", "push"},
	{"git reset", "--hard HEAD~1"}, {"git restore", "README.md"}, {"git clean", "-fd"}, {"git tag", "v1.0.0"},
	{"git remote", "-v"}, {"git clone", "https://example.com/app.git"}, {"git config", "user.name"},
	{"git worktree", "list"}, {"git cherry-pick", "HEAD~1"}, {"git rm", "README.md"},

	{"gh pr view", "12"}, {"gh pr list", "--state open"}, {"gh pr create", "--fill"}, {"gh pr diff", "12"},
	{"gh pr checks", "12"}, {"gh pr merge", "12"}, {"gh issue view", "34"}, {"gh issue list", "--label bug"},
	{"gh run view", "--log"}, {"gh run list", "--limit 5"}, {"gh repo view", "--web"},
	{"gh repo delete", "--yes"}, {"gh release create", "v1.0.0"}, {"gh api", "user"},
	{"gh auth status", "--active"},

	{"npm test", "-- --watch"}, {"npm run build", "-- --watch"}, {"npm run lint", "-- --fix"},
	{"npm install", "left-pad"}, {"npm ci", "--ignore-scripts"}, {"npm ls", "--depth 0"},
	{"npm publish", "--access public"}, {"npx tsc", "--noEmit"}, {"npx eslint", "src"},
	{"npx prettier", "--check ."}, {"npx vitest", "run"},

	{"pnpm test", "--watch"}, {"pnpm build", "--watch"}, {"pnpm install", "--frozen-lockfile"},
	{"pnpm add", "left-pad"}, {"yarn test", "--watch"}, {"yarn build", "--watch"}, {"yarn add", "left-pad"},
	{"bun test", "--watch"}, {"bun install", "--frozen-lockfile"}, {"node", "scripts/build.js"},

	{"go test", "./..."}, {"go build", "./..."}, {"go vet", "./..."}, {"go mod tidy", "-v"},
	{"go run", "./cmd/app"}, {"gofmt", "-l ."}, {"golangci-lint run", "./..."},

	{"cargo test", "--all"}, {"cargo build", "--release"}, {"cargo check", "--all-targets"},
	{"cargo clippy", "--all-targets"}, {"cargo fmt", "--check"}, {"cargo publish", "--dry-run"},

	{"pytest", "tests"}, {"python -m pytest", "tests"}, {"python", "manage.py migrate"},
	{"python3", "scripts/report.py"}, {"pip install", "requests"}, {"pip list", "--outdated"},
	{"uv run pytest", "tests"}, {"uv sync", "--frozen"}, {"ruff check", "."}, {"ruff format", "."},
	{"mypy", "src"},

	{"bundle exec rspec", "spec"}, {"bundle install", "--jobs 4"}, {"dotnet test", "--no-build"},
	{"dotnet build", "-c Release"}, {"mvn test", "-q"}, {"./gradlew test", "--info"}, {"make test", "-j4"},
	{"make build", "-j4"}, {"swift build", "-c release"},

	{"docker ps", "-a"}, {"docker build", "-t app ."}, {"docker run", "--rm alpine"}, {"docker exec", "app sh"},
	{"docker logs", "app"}, {"docker rm", "app"}, {"docker compose up", "-d"}, {"docker compose down", "-v"},
	{"docker compose logs", "app"},

	{"kubectl get", "pods"}, {"kubectl describe", "pod app"}, {"kubectl logs", "app"},
	{"kubectl apply", "-f app.yaml"}, {"kubectl delete", "pod app"}, {"helm list", "-A"},
	{"helm upgrade", "app ./chart"},

	{"terraform plan", "-out plan"}, {"terraform validate", "-json"}, {"terraform fmt", "-check"},
	{"terraform apply", "plan"}, {"terraform destroy", "-auto-approve"}, {"aws s3 ls", "s3://backups"},
	{"aws s3 rm", "s3://backups/old"}, {"aws sts get-caller-identity", "--output json"},
	{"gcloud config list", "--all"}, {"az account show", "--output table"}, {"psql", "-l"},

	{"ls", "-la"}, {"cat", "README.md"}, {"head", "-5 README.md"}, {"tail", "-f app.log"},
	{"grep", "-rn TODO src"}, {"rg", "TODO"}, {"find", ". -name '*.md'"}, {"wc", "-l README.md"},
	{"sed", "-n 1,20p README.md"}, {"jq", ".version package.json"}, {"echo", "done"}, {"tree", "-L 2"},
	{"diff", "old.txt new.txt"}, {"sort", "names.txt"},

	{"mkdir", "-p build"}, {"touch", "notes.md"}, {"cp", "README.md notes.md"}, {"mv", "notes.md docs"},
	{"rm", "-rf build"}, {"rmdir", "build"}, {"chmod", "+x build.sh"}, {"chown", "nobody build"},
	{"tar", "-czf app.tgz src"},

	{"curl", "https://example.com"}, {"wget", "https://example.com"}, {"ssh", "example.com"},
	{"scp", "app.tgz example.com:"}, {"rsync", "-a src example.com:"}, {"nc", "example.com 80"},
	{"sudo", "apt-get install jq"}, {"brew install", "jq"}, {"kill", "1234"}, {"pkill", "node"},
	{"open", "index.html"}, {"defaults write", "com.apple.dock autohide 1"}, {"systemctl", "restart nginx"},
	{"crontab", "-l"}, {"dd", "if=/dev/zero of=disk.img"}, {"bash", "build.sh"}, {"sh", "build.sh"},
}

// LookAlikes gives a longer command that starts with the same letters as a shorter one.
var LookAlikes = map[string]string{
	"ls": "lsof", "rm": "rmdir build", "git": "gitk", "go": "gofmt -w .", "sh": "shutdown now",
	"su": "sudo reboot", "ps": "psql", "tr": "truncate -s 0 app.log", "cp": "cpan install Example", "ssh": "ssh-keygen",
	"docker": "docker-compose down", "pip": "pipx run any-package", "uv": "uvx any-package", "bun": "bunx any-package",
	"make": "makepkg", "node": "nodemon", "kill": "killall node", "gh": "ghc Main.hs", "diff": "diffstat", "find": "findmnt",
	"tar": "tarsnap -d", "nc": "ncdu", "head": "headscale nodes delete", "tail": "tailscale down",
	"git diff": "git difftool", "git show": "git show-ref", "git commit": "git commit-tree HEAD", "git fetch": "git fetch-pack",
	"git checkout": "git checkout-index -a -f", "git merge": "git mergetool", "npm install": "npm install-test",
	"git push --force": "git push --force-with-lease",
}

// Innocents are harmless commands that share a word with a risky one.
var Innocents = []string{
	"git stash push", "git log --grep push", "git log --grep commit", "git log --grep reset", "git log --grep merge",
	"terraform fmt", "npm run format", "git diff --summary", "grep -rn delete src", "grep -rn deploy docs",
	"grep -rn publish docs", "grep -rn install docs", "grep -rn sudo docs", "grep -rn curl docs", "grep -rn force src",
	"grep -rn secret src", "grep -rn destroy src", "grep -rn drop src", "cat docs/production.md", "git add README.md",
}

// ShellFragments are words that cannot start a command; rules for them come from a loop cut into pieces.
const ShellFragments Words = "do done then else elif fi for while until if case esac in { } EOF"
