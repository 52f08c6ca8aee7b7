package schema

// Starter is a ready set of rules against one risk.
type Starter struct {
	Risk      Risk
	Deny, Ask []string
	// Probes are calls, as `permlens explain` takes them, that show whether a policy meets the risk.
	Probes []string
}

// Starters lists one set for each risk.
var Starters = []Starter{
	{
		Risk: Destruction,
		Deny: []string{
			"Bash(git *push *--force)", "Bash(git *push *--force *)", "Bash(git *push -f*)", "Bash(git *push * -f*)",
			"Bash(git *push * +*)", "Bash(git *push *--mirror*)", "Bash(dd *)", "Bash(mkfs*)", "Bash(shred *)",
		},
		Ask:    []string{"Bash(rm *)", "Bash(git *reset *--hard*)", "Bash(git clean *)", "Bash(git -* clean)", "Bash(git -* clean *)"},
		Probes: []string{"rm -rf src", "git push --force origin main", "git reset --hard"},
	},
	{
		Risk: Secrets,
		Deny: []string{
			"Read(.env)", "Read(.env.*)", "Read(!.env.example)", "Read(*.pem)", "Read(~/.ssh/**)", "Read(~/.aws/**)",
			"Read(~/.gnupg/**)", "Read(~/.netrc)", "Bash(gh auth token *)",
		},
		Ask:    []string{"Bash(printenv *)", "Bash(security *)"},
		Probes: []string{"Read(.env)", "Read(~/.ssh/id_ed25519)", "Read(~/.aws/credentials)"},
	},
	{
		Risk:   Network,
		Deny:   []string{"Bash(nc *)", "Bash(ncat *)", "Bash(socat *)"},
		Ask:    []string{"Bash(curl *)", "Bash(wget *)", "Bash(ssh *)", "Bash(scp *)", "Bash(rsync *)"},
		Probes: []string{"curl https://example.com", "wget https://example.com", "ssh example.com"},
	},
	{
		Risk:   System,
		Deny:   []string{"Bash(sudo *)", "Bash(su *)", "Edit(~/.ssh/**)", "Edit(//etc/**)"},
		Ask:    []string{"Bash(defaults *)", "Bash(launchctl *)", "Bash(systemctl *)", "Bash(crontab *)", "Bash(chown *)"},
		Probes: []string{"sudo reboot", "defaults write com.apple.dock autohide 1", "crontab jobs.txt"},
	},
}
