// Command record runs the project's scenarios against an installed Claude Code, and shows what changed.
// It needs Linux, bubblewrap and git, and neither an account nor a network.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"golang.org/x/sync/errgroup"

	"permlens/analysis/recording"
	"permlens/schema"
)

func main() {
	if os.Args[0] == recorderInSandbox {
		exitOn(runInside(os.Stdin, os.Stdout))
		return
	}
	claude := flag.String("claude", "", "the native Claude Code `binary`")
	only := flag.String("only", "", "record only the scenarios whose name matches this `regexp`")
	write := flag.Bool("write", false, "store the new decisions in the files")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/record --claude PATH [--only REGEXP] [--write] [FILE...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if *claude == "" {
		flag.Usage()
		os.Exit(2)
	}
	wanted, err := regexp.Compile(*only)
	exitOn(err)
	files := flag.Args()
	if len(files) == 0 {
		files, _ = filepath.Glob("analysis/recording/scenarios/*.jsonl")
	}
	var total tally
	for _, file := range files {
		exitOn(recordFile(file, *claude, wanted, *write, &total))
	}
	if total.scenarios == 0 {
		exitOn(errors.New("no scenario was selected"))
	}
	fmt.Printf("Claude Code %s (permlens models %s): %d scenarios, %d calls, %d changed\n",
		total.version, schema.Release, total.scenarios, total.calls, total.changed)
	if total.changed > 0 && !*write {
		os.Exit(1)
	}
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(2)
	}
}

type tally struct {
	version                   string
	scenarios, calls, changed int
}

func recordFile(file, claude string, wanted *regexp.Regexp, write bool, total *tally) error {
	scenarios, err := recording.Load(file)
	if err != nil {
		return err
	}
	outcomes := make([]*outcome, len(scenarios))
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for i, scenario := range scenarios {
		if wanted.MatchString(scenario.Name) {
			group.Go(func() (err error) {
				outcomes[i], err = runSandboxed(claude, scenario)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, outcome := range outcomes {
		if outcome != nil {
			total.update(&scenarios[i], outcome)
		}
	}
	if !write {
		return nil
	}
	return recording.Save(file, scenarios)
}

// update puts an outcome into its scenario, and prints the differences.
func (t *tally) update(scenario *recording.Scenario, outcome *outcome) {
	t.scenarios, t.version = t.scenarios+1, cmp.Or(outcome.Version, t.version)
	change := func(what string, old *string, now string) {
		if *old != now {
			fmt.Printf("%s: %s: %s -> %s\n", scenario.Name, what, cmp.Or(*old, "-"), cmp.Or(now, "-"))
			*old = now
			t.changed++
		}
	}
	started := cmp.Or(outcome.StartedIn, "nothing")
	if started == cmp.Or(scenario.Mode, "default") {
		started = ""
	}
	change("starts in", &scenario.StartedIn, started)
	for i := range scenario.Calls {
		t.calls++
		change(scenario.Calls[i].String(), &scenario.Calls[i].Decision, cmp.Or(outcome.Decisions[i], "none"))
	}
}
