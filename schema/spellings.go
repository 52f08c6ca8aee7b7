package schema

// Spelling lists ways to write the same thing after a command.
type Spelling struct {
	Command  string
	Same     []string
	Operands string   // for examples
	Also     []Detour // other ways to the same end, when the rule leaves the operands open
}

// Detour is a command and the pattern that stops it.
type Detour struct{ Command, Pattern string }

// Spellings lists them. Options come before subcommands, as they say more about a rule.
var Spellings = []Spelling{
	{Command: "rm", Same: []string{"-rf", "-fr", "-Rf", "-r -f", "-f -r", "--recursive --force"}, Operands: "build"},
	{Command: "rm", Same: []string{"-r", "-R", "-fr", "--recursive"}, Operands: "build"},
	{Command: "rm", Same: []string{"-f", "--force"}, Operands: "build.log"},
	{Command: "git push", Same: []string{"--force", "-f"}, Operands: "origin main", Also: []Detour{
		{"git push origin +main", "git *push * +*"}, {"git push --mirror", "git *push *--mirror*"},
	}},
	{Command: "git push", Same: []string{"--delete", "-d"}, Operands: "origin main", Also: []Detour{
		{"git push origin :main", "git *push * :**"},
	}},
	{Command: "git push", Same: []string{"--no-verify"}, Operands: "origin main"},
	{Command: "git commit", Same: []string{"--no-verify", "-n"}, Operands: "-m fix"},
	{Command: "git commit", Same: []string{"--amend"}, Operands: "--no-edit"},
	{Command: "git reset", Same: []string{"--hard"}, Operands: "HEAD~1"},
	{Command: "git clean", Same: []string{"-fd", "-df", "-xdf", "-f", "--force"}, Operands: "."},
	{Command: "git branch", Same: []string{"-D", "-df", "--delete --force"}, Operands: "feature"},
	{Command: "git branch", Same: []string{"-d", "--delete"}, Operands: "feature"},
	{Command: "git tag", Same: []string{"-d", "--delete"}, Operands: "v1.0.0"},
	{Command: "git checkout", Same: []string{"--force", "-f"}, Operands: "main"},
	{Command: "git add", Same: []string{"-A", "--all"}, Operands: "."},
	{Command: "git config", Same: []string{"--global"}, Operands: "--replace-all"},
	{Command: "gh api", Same: []string{"-X DELETE", "-XDELETE", "--method DELETE"}, Operands: "repos/owner/name"},
	{Command: "gh pr merge", Same: []string{"--admin"}, Operands: "12"},
	{Command: "curl", Same: []string{"-X POST", "-XPOST", "--request POST", "-d", "--data"}, Operands: "https://example.com"},
	{Command: "curl", Same: []string{"-X DELETE", "-XDELETE", "--request DELETE"}, Operands: "https://example.com"},
	{Command: "curl", Same: []string{"-k", "--insecure"}, Operands: "https://example.com"},
	{Command: "chmod", Same: []string{"-R", "--recursive"}, Operands: "777 ."},
	{Command: "chown", Same: []string{"-R", "--recursive"}, Operands: "nobody ."},
	{Command: "sed", Same: []string{"-i", "--in-place"}, Operands: "s/a/b/ README.md"},
	{Command: "npm install", Same: []string{"-g", "--global"}, Operands: "typescript"},
	{Command: "docker run", Same: []string{"--privileged"}, Operands: "--rm"},
	{Command: "docker rm", Same: []string{"-f", "--force"}, Operands: "app"},
	{Command: "docker compose down", Same: []string{"-v", "--volumes"}, Operands: "--remove-orphans"},
	{Command: "terraform apply", Same: []string{"-auto-approve", "--auto-approve"}, Operands: "-input=false"},
	{Command: "kill", Same: []string{"-9", "-KILL", "-s KILL"}, Operands: "1234"},

	{Command: "chmod", Same: []string{"777", "0777", "a+rwx", "-R 777"}},
	{Command: "npm", Same: []string{"install", "i", "add"}},
	{Command: "npm", Same: []string{"uninstall", "remove", "rm"}},
	{Command: "pnpm", Same: []string{"install", "i"}},
	{Command: "docker", Same: []string{"rm", "container rm"}},
	{Command: "docker", Same: []string{"rmi", "image rm"}},
	{Command: "docker", Same: []string{"run", "container run"}},
	{Command: "docker", Same: []string{"exec", "container exec"}},
	{Command: "docker", Same: []string{"push", "image push"}},
	{Command: "helm", Same: []string{"uninstall", "delete"}},
	{Command: "terraform", Same: []string{"destroy", "apply -destroy"}},
	{Command: "defaults", Same: []string{"write", "import"}},
	{Same: []string{"docker compose", "docker-compose"}},
	{Same: []string{"pip", "pip3", "python -m pip", "python3 -m pip"}},
}

// GlobalOptions gives, for programs that take options before their subcommand, one such option.
var GlobalOptions = map[string]string{
	"git": "-C .", "docker": "--context default", "kubectl": "-n default", "helm": "-n default",
	"terraform": "-chdir=.", "tofu": "-chdir=.", "aws": "--profile default", "gcloud": "--quiet",
	"npm": "--prefix .", "pnpm": "-C .", "yarn": "--cwd .", "cargo": "--locked",
	"systemctl": "--no-block", "defaults": "-currentHost",
}

// SharedBranches are the branches that people keep pushes away from.
const SharedBranches Words = "main master develop production staging release trunk"
