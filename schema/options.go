package schema

import "strings"

// Options are those that a program or subcommand takes before its operands.
type Options struct {
	Valued   Words // followed by a value
	Switches Words // of a program with subcommands: the others that leave the subcommand to run
}

const (
	composeOptions   Words = "-f --file -p --project-name --profile --env-file --project-directory"
	containerOptions Words = "-e --env --env-file -u --user -w --workdir --index --name -v --volume -p --publish"
	kubectlOptions   Words = "-n --namespace --context --kubeconfig --cluster"
	uvOptions        Words = "-p --python --with --with-editable --with-requirements --project --directory --env-file --index"
)

var leadingOptions = map[string]Options{
	"git":            {"-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix", "--no-pager -P --no-optional-locks"},
	"docker":         {Valued: "--context -H --host --config"},
	"docker compose": {Valued: composeOptions},
	"docker-compose": {Valued: composeOptions},
	"kubectl":        {Valued: kubectlOptions},
	"helm":           {Valued: "-n --namespace --kube-context --kubeconfig"},
	"terraform":      {Valued: "-chdir"},
	"tofu":           {Valued: "-chdir"},
	"aws":            {"--profile --region --output --endpoint-url", "--no-cli-pager"},
	"gcloud":         {"--project --account --configuration", "--quiet -q"},
	"npm":            {"--prefix -w --workspace", "--workspaces --silent"},
	"pnpm":           {"-C --dir --filter -F", "-r --recursive -w --silent"},
	"yarn":           {"--cwd", "--silent"},
	"poetry":         {Valued: "-C --directory -P --project"},
	"uv":             {"--directory --project", "--quiet -q --offline"},

	"docker exec":         {Valued: containerOptions},
	"podman exec":         {Valued: containerOptions},
	"docker compose exec": {Valued: containerOptions},
	"docker compose run":  {Valued: containerOptions},
	"docker-compose exec": {Valued: containerOptions},
	"docker-compose run":  {Valued: containerOptions},
	"kubectl exec":        {Valued: kubectlOptions + " -c --container"},
	"ssh":                 {Valued: "-i -p -l -o -F -J"},
	"uv run":              {Valued: uvOptions + " --package --extra --group"},
	"uvx":                 {Valued: uvOptions + " --from"},
	"conda run":           {Valued: "-n --name -p --prefix --cwd"},
	"pixi run":            {Valued: "-e --environment --manifest-path"},
	"npx":                 {Valued: "-p --package"},
	"npm exec":            {Valued: "--package -w --workspace --prefix"},
	"psql":                {Valued: "-h --host -p --port -U --username -d --dbname"},
	"mysql":               {Valued: "-h -P -u -D"},
	"redis-cli":           {Valued: "-h -p -n"},
	"curl":                {Valued: "-X --request"},
	"python":              {Valued: "-X -W"},
}

// TakesValue reports whether the word after an option of a command is its value.
func TakesValue(command, option string) bool {
	if wrapper := Wrappers[command]; wrapper != nil {
		return wrapper.Valued.Has(option)
	}
	return leadingOptions[command].Valued.Has(option)
}

// MayPrecedeSubcommand reports whether a word is an option that is known to leave a command's subcommand to run.
func MayPrecedeSubcommand(command, word string) bool {
	option, _, _ := strings.Cut(word, "=")
	return leadingOptions[command].Valued.Has(option) || leadingOptions[command].Switches.Has(option)
}
