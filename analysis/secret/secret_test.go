package secret

import (
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	const value = "n7Qv2LxW9pZr"
	for _, form := range []string{
		"PGPASSWORD=% psql", `API_KEY="%" make`, "deploy --token %", "deploy --password=%", "Bash(DB_PASS=%:*)",
		"psql postgres://app:%@db/app", "curl -u app:% https://example.com", `curl -H "Authorization: Bearer %"`,
		`curl -H \"X-Api-Key: %\"`, `"ANTHROPIC_AUTH_TOKEN": "%",`, `-d '{\"password\":\"%\"}'`, "mysql -uapp -p% db",
		"sshpass -p % ssh host", "https://example.com/?access_token=%&a=b", "docker login -u app -p %",
	} {
		if got, want := Mask(strings.Replace(form, "%", value, 1)), strings.Replace(form, "%", "************", 1); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, prefix := range []string{"ghp_", "sk-ant-", "xoxb-", "AKIA"} {
		if got := Mask("echo " + prefix + value + value); strings.Contains(got, value) {
			t.Errorf("%s is not masked", got)
		}
	}
	for _, harmless := range []string{
		"PGPASSWORD=$PASSWORD psql", "TOKEN=* make", "npm run token:refresh", "Read(./secrets/**)", "http://localhost:3000/@me",
		"ssh git@example.com:22", "mkdir -p build", "mysql -p", "gh auth token", "--password-stdin", `"MAX_OUTPUT_TOKENS": "32000"`,
		"sk-learn-examples-for-people", "docker run -u 1000:1000 app", "--token-file ~/.token",
	} {
		if Find(harmless) != nil {
			t.Errorf("%s became %s", harmless, Mask(harmless))
		}
	}
}
