package schema

// ProtectedFolders and ProtectedFiles are written to only with your approval, at any depth,
// whatever the allow rules say.
const (
	ProtectedFolders Words = ".git .config/git .vscode .idea .husky .cargo .devcontainer .yarn .mvn .claude"
	ProtectedFiles   Words = `.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout
		.zshrc .zprofile .zshenv .zlogin .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs
		.pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml .bazelrc .bazelversion .bazeliskrc
		.pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml lefthook-local.yml
		gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json
		.mcp.json .claude.json`
)

// UnprotectedInClaude are the folders inside .claude that are not protected.
const UnprotectedInClaude Words = "worktrees agent-memory"

// GitInternals are the names whose creation, next to a git command, could fake a repository.
const GitInternals Words = "HEAD objects refs hooks"

// SystemFolders sit at the root of a file system, and seldom at the root of a project.
const SystemFolders Words = `Users home root etc usr var tmp opt private Library Applications System Volumes
	mnt srv proc sys dev boot sbin nix`

// RiskyPath is a file, relative to the home folder, that no broad rule should open to a tool.
type RiskyPath struct{ Tool, Path, Effect string }

// RiskyPaths are tried against broad rules for files.
var RiskyPaths = []RiskyPath{
	{"Read", ".ssh/id_ed25519", "a private key"},
	{"Read", ".aws/credentials", "your cloud keys"},
	{"Write", ".ssh/authorized_keys", "the list of who may log in as you"},
	{"Edit", ".local/bin/git", "a program on your PATH"},
}

// InConfigFolder are the names that ~/.claude has, so that a user file's / may well mean them.
const InConfigFolder Words = `settings.json CLAUDE.md .credentials.json agents commands hooks plans plugins projects
	rules skills todos history.jsonl output-styles`

// InHomeFolder are names that belong in the home folder rather than in a project.
const InHomeFolder Words = ".ssh .aws .gnupg .kube .config .netrc .zshrc .bashrc Documents Desktop Downloads"
