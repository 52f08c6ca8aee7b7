package permission

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/git-pkgs/gitignore"
	"pgregory.net/rapid"

	"permlens/analysis/glob"
	"permlens/analysis/jsondoc"
	"permlens/analysis/shell"
	"permlens/schema"
)

func TestMain(m *testing.M) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var machine = &Machine{Home: "/home/alice", Start: "/home/alice/project", ConfigDir: "/home/alice/.claude",
	Resolve: func(path string) string { return path }, SkillAsks: func(string) shell.Certainty { return shell.Maybe }}

func parse(text string, list List) *Rule {
	return ParseRule(text, list, machine.Anchors(schema.Project))
}

func policyOf(allow, ask, deny []string) *Policy {
	empty := NewPolicy(machine, NewCatalog(machine.Home, machine.Start), nil)
	return empty.With(AllowList, allow...).With(AskList, ask...).With(DenyList, deny...)
}

func joined(parts []string, separator string, most int) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, most), func(drawn []string) string { return strings.Join(drawn, separator) })
}

func wrapped(prefixes []string, inner *rapid.Generator[string], suffixes ...string) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(prefixes).Draw(t, "prefix") + inner.Draw(t, "inner") + rapid.SampledFrom(suffixes).Draw(t, "suffix")
	})
}

var (
	pathPatterns = joined([]string{"src", "a.ts", "*", "*.ts", "a*", "?", "**", "[a-b]"}, "/", 3)
	ruleKinds    = map[string]*rapid.Generator[string]{
		"command": wrapped([]string{"Bash("}, joined([]string{"zig", "build", "-f", "*", "b*", "*d"}, " ", 3), ")", ")", ":*)"),
		"path":    wrapped([]string{"Edit(", "Edit(/", "Edit(./", "Edit(~/project/", "Edit(//**/"}, pathPatterns, ")", "/**)", "/)"),
		"domain":  wrapped([]string{"WebFetch(domain:"}, joined([]string{"example", "com", "*", "ex*"}, ".", 3), ")"),
		"tool":    wrapped([]string{"mcp__"}, joined([]string{"git", "hub", "*", "__", "get"}, "", 4), ""),
	}
)

// TestCoversAndOverlap holds both to the engine: a rule matches a call if, alone in deny, it refuses it.
func TestCoversAndOverlap(t *testing.T) {
	for kind, rules := range ruleKinds {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) {
			a, b, other := parse(rules.Draw(t, "a"), DenyList), parse(rules.Draw(t, "b"), DenyList), parse(rules.Draw(t, "c"), DenyList)
			matches := func(rule *Rule, call Call) bool {
				return policyOf(nil, nil, []string{rule.Text}).Decide(call, Session{}).By != nil
			}
			isRealistic := func(call Call) bool { // the comparison does not know that . is no name, nor what the shell makes of a star
				return !strings.Contains(call.Subject+"/", "/./") && !strings.Contains(call.Subject, "/..") && !strings.Contains(call.Subject, "  ") &&
					!strings.Contains(call.Subject, ". ") && (kind != "domain" || !strings.Contains(call.Subject, " ") && strings.Count(call.Subject, "/") == 3)
			}
			if a.Family == Inert || a.Family != b.Family {
				t.Skip()
			}
			covers, missed := Covers(a, b)
			if !covers && isRealistic(missed) && (matches(a, missed) || !matches(b, missed)) {
				t.Fatalf("%s does not show that a misses part of b", missed)
			}
			both, overlap := Overlap(a, b)
			if overlap && isRealistic(both) && (!matches(a, both) || !matches(b, both)) {
				t.Fatalf("%s is not in both", both)
			}
			if call, ok := Overlap(b, other); ok && isRealistic(call) && (covers && !matches(a, call) || !overlap && matches(a, call)) {
				t.Fatalf("covers=%v overlap=%v, but see %s", covers, overlap, call)
			}
		}))
	}
}

// Apart from the changes that are recorded, path rules are gitignore patterns.
func TestPathsAgreeWithGitignore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pattern, name := pathPatterns.Draw(t, "pattern"), joined([]string{"src", "a.ts", "a", "b", "lib"}, "/", 4).Draw(t, "path")
		if strings.HasSuffix(pattern, "/**") || pattern == "*" {
			t.Skip() // Claude Code matches the folder itself, at any depth; a lone star is the whole tool
		}
		reference := gitignore.New("")
		reference.AddPatterns([]byte(pattern), "")
		if got := parse("Read("+pattern+")", DenyList).Matches(machine.Start + "/" + name); got != reference.Match(name) {
			t.Fatalf("%s on %s: %v", pattern, name, got)
		}
	})
}

// The catalog, with its index and its memory of earlier edits, must find what comparing all pairs does.
func TestCoverersAfterEdits(t *testing.T) {
	disguised := wrapped([]string{"Bash(", "Bash(sudo ", "Bash(/bin/", "Bash(A=1 ", "Bash(cd a&&", "Bash(cd a; time "},
		joined([]string{"zig", "zig", `z"i"g`, "'zig'", `\zig`, "zig.exe", "build", `"build"`, "$A", ">a", "-f"}, " ", 3), ")", " *)")
	anyRule := rapid.OneOf(disguised, ruleKinds["command"], ruleKinds["path"], ruleKinds["domain"], ruleKinds["tool"])
	texts := func(entries []*Entry) (all []string) {
		for _, entry := range entries {
			all = append(all, entry.List.String()+entry.Text)
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	for seed := range 200 {
		policy := policyOf(nil, nil, nil)
		for edit, count := range []int{50, 1, 40, 3} {
			policy = policy.With(Lists[(seed+edit)%3], rapid.SliceOfN(anyRule, count, count).Example(seed*10+edit)...)
			for i := range policy.Entries {
				entry, want := &policy.Entries[i], []*Entry{}
				for j := range policy.Entries {
					if other := &policy.Entries[j]; overrides(other.Rule, entry.Rule, entry.aliases(), new(glob.Meter)) {
						want = append(want, other)
					}
				}
				got := slices.DeleteFunc(policy.Coverers(entry), func(other *Entry) bool { return other.Rule == entry.Rule })
				if !slices.Equal(texts(got), texts(want)) {
					t.Fatalf("%s: got %q, want %q", entry.Text, texts(got), texts(want))
				}
			}
		}
	}
}

func TestNarrowestAllow(t *testing.T) {
	policy := policyOf([]string{"Bash(make *)"}, []string{"Bash(ssh *)"}, nil)
	for text, want := range map[string][]string{
		"timeout 5 go test ./... && make": {"Bash(go test ./...)"},
		"zig build > out[1].log":          nil,
		"zig build > out.log":             {"Edit(/out.log)", "Bash(zig build)"},
		"cat /srv/a.md":                   {"Read(//srv/a.md)"},
		"watch ls":                        {"Bash(watch ls)"},
		"Write(/srv/a)":                   {"Edit(//srv/a)"},
		"WebFetch(example.com/a)":         {"WebFetch(domain:example.com)"},
		"mcp__github__get_issue":          {"mcp__github__get_issue"},
		"ssh host":                        nil,
		"Write(.git/config)":              nil,
	} {
		call, _ := ParseCall(text)
		if got := policy.NarrowestAllow(call, Session{}); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// These follow the documentation: they cannot be recorded on Linux.
func TestUnmeasuredTools(t *testing.T) {
	policy := policyOf([]string{"PowerShell(Get-ChildItem *)", "PowerShell(git commit:*)", "Cd(~/code/*)", "Cd(//srv/**)"}, nil,
		[]string{"PowerShell(Remove-Item *)", "Cd(**/node_modules)", "Read(secrets/**)"})
	for text, want := range map[string]Decision{
		"PowerShell(gci -Recurse)": Allow, "PowerShell(DIR; git commit -m 'a; rm x')": Allow, "PowerShell(ls | del -Force)": Deny,
		"PowerShell(ls && other)": Unknown,
		"Cd(~/code/app)":          Allow, "Cd(~/code/app/src)": Deny, "Cd(~/code)": Deny, "Cd(/srv)": Allow, "Cd(a/node_modules)": Deny,
		"Grep(secrets)": Deny, "Glob": Allow, "NotebookEdit(secrets/a.ipynb)": Ask,
	} {
		call, _ := ParseCall(text)
		if verdict := policy.Decide(call, Session{}); verdict.Decision != want || !verdict.Unmeasured {
			t.Errorf("%s: got %s, unmeasured %v; want %s", text, verdict.Decision, verdict.Unmeasured, want)
		}
	}
}

func TestARuleTooLongToReadLeavesCallsUnknown(t *testing.T) {
	doc := jsondoc.Parse(`{"permissions": {"deny": ["Bash(` + strings.Repeat("*", MaxRuleLength) + `)"]}}`)
	policy := NewPolicy(machine, NewCatalog(machine.Home, machine.Start), []*Source{{Scope: schema.Project, Doc: doc}})
	if got := policy.Decide(Bash("ls"), Session{}).Decision; got != Unknown {
		t.Errorf("got %s", got)
	}
}

func FuzzRule(f *testing.F) {
	for _, seed := range [][2]string{
		{"Bash(git * main)", "git push origin main"}, {`Bash(a \* \(b\):*)`, "time a | b > c"}, {"Read(~/[a-z]*/**/\\?)", "Read(~/a)"},
		{"Edit(!./x/)", "for i in a; do rm $i; done"}, {"WebFetch(domain:*.é.com)", "WebFetch(http://[::1]/)"}, {"mcp__a__b(c:*)", "mcp__a__b(c:d)"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, text, line string) {
		for _, list := range Lists {
			if rule := parse(strings.ToValidUTF8(text, ""), list); rule.Family != Inert && !rule.Negated && rule.Glob.Match(rule.sample) {
				if covers, missed := Covers(rule, rule); !covers {
					t.Errorf("%q does not cover itself: %s", text, missed)
				}
			}
		}
		if call, err := ParseCall(line); err == nil {
			allowed, denied := policyOf([]string{text}, nil, nil), policyOf([]string{text}, nil, []string{text})
			if allowed.NarrowestAllow(call, Session{}); allowed.Decide(call, Session{}).Decision == Deny {
				t.Errorf("the allow rule %q refuses %q", text, line)
			}
			if verdict := denied.Decide(call, Session{Mode: schema.Bypass}); verdict.Decision == "" {
				t.Errorf("%q has no decision", line)
			}
		}
	})
}
