package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"time"

	"permlens/analysis/recording"
)

// Where the two programs are mounted.
const (
	recorderInSandbox = "/opt/permlens-record"
	claudeInSandbox   = "/opt/claude"
)

// runSandboxed runs this program again, with nothing of the machine but /usr, and only its own loopback.
func runSandboxed(claude string, scenario recording.Scenario) (*outcome, error) {
	self, selfErr := os.Executable()
	claude, claudeErr := filepath.Abs(claude)
	input, inputErr := json.Marshal(scenario)
	if err := errors.Join(selfErr, claudeErr, inputErr); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "bwrap",
		"--unshare-all", "--die-with-parent", "--clearenv", "--uid", "1000", "--gid", "1000",
		"--ro-bind", "/usr", "/usr", "--symlink", "usr/bin", "/bin", "--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64",
		"--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--setenv", "PATH", "/usr/bin:/bin",
		"--ro-bind", claude, claudeInSandbox, "--ro-bind", self, recorderInSandbox, recorderInSandbox)
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", scenario.Name, err, &complaints)
	}
	var result outcome
	return &result, json.Unmarshal(output, &result)
}

func runInside(input io.Reader, output io.Writer) error {
	var scenario recording.Scenario
	if err := json.NewDecoder(input).Decode(&scenario); err != nil {
		return err
	}
	if err := layOut(&scenario); err != nil {
		return err
	}
	result, err := converse(&scenario)
	if err != nil {
		return err
	}
	return json.NewEncoder(output).Encode(result)
}

func layOut(scenario *recording.Scenario) error {
	files := scenario.Layout()
	files["/etc/passwd"] = []byte("alice:x:1000:1000::" + recording.Home + ":/bin/bash\n")
	files[recording.Home+"/.claude.json"] = fmt.Appendf(nil,
		`{"hasCompletedOnboarding":true,"projects":{%q:{"hasTrustDialogAccepted":%t}}}`, recording.Project, !scenario.Untrusted)
	errs := []error{os.MkdirAll(recording.Absolute(scenario.Cwd), 0o755), exec.Command("git", "init", "-q", recording.Project).Run()}
	for name, content := range files {
		errs = append(errs, os.MkdirAll(path.Dir(name), 0o755), os.WriteFile(name, content, 0o644))
	}
	for name, target := range scenario.Links {
		name = recording.Absolute(name)
		errs = append(errs, os.MkdirAll(path.Dir(name), 0o755), os.Symlink(target, name))
	}
	return errors.Join(errs...)
}
