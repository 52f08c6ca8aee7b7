package checks_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"permlens/analysis"
	"permlens/analysis/checks"
	"permlens/analysis/jsondoc"
	"permlens/analysis/workspace"
	"permlens/docs"
)

var update = flag.Bool("update", false, "rewrite the results in the archives")

const home, project = "/home/alice", "/home/alice/project"

func absolute(name string) string {
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		return home + rest
	}
	if path.IsAbs(name) {
		return name
	}
	return path.Join(project, name)
}

func workspaceOf(files []txtar.File) *workspace.Workspace {
	disk := fstest.MapFS{}
	for _, file := range files {
		disk[absolute(file.Name)[1:]] = &fstest.MapFile{Data: file.Data}
		if string(file.Data) == "\n" {
			disk[absolute(file.Name)[1:]].Data = nil // an archive cannot hold an empty file
		}
	}
	return workspace.New(workspace.NewHost(disk, "linux", project, func(name string) string { return map[string]string{"HOME": home}[name] }))
}

func open(w *workspace.Workspace, name string) *analysis.View {
	if target, ok := w.Locate(absolute(name)); ok {
		return analysis.Open(w, target)
	}
	return nil
}

func lineOf(doc *jsondoc.Document, offset int) int { return strings.Count(doc.Text[:offset], "\n") + 1 }

func describe(view *analysis.View, name string, f checks.Finding) string {
	fault := view.Doc.Source(f.Span)
	if f.Check.ID == "credential" {
		fault = fmt.Sprint(len(fault), " characters")
	}
	text := fmt.Sprintf("%s:%d %s %s %q\n  %s\n", name, lineOf(view.Doc, f.Start), f.Severity, f.Check.ID, fault, f.Message)
	if f.Witness != nil {
		text += fmt.Sprintf("  witness: %s -> %s\n", view.Project.Policy.Show(f.Witness.Call), f.Witness.Decision)
	}
	for _, related := range f.Related {
		text += fmt.Sprintf("  related: %s:%d\n", view.Project.Policy.Short(related.Path), lineOf(related.Doc, related.Start))
	}
	return text
}

func isResult(file txtar.File) bool {
	return file.Name == "findings" || strings.HasPrefix(file.Name, "after ")
}

// TestArchives runs testdata/ID.txtar. Files under ../quiet are near misses, which must not get
// that check's finding. The rest is followed by its findings, and by what --fix and --fix=all leave.
func TestArchives(t *testing.T) {
	for _, check := range checks.All {
		archives, _ := filepath.Glob("testdata/" + check.ID + "*.txtar")
		if len(archives) == 0 {
			t.Errorf("%s has no archive", check.ID)
		}
		for _, name := range archives {
			t.Run(filepath.Base(name), func(t *testing.T) { testArchive(t, check, name) })
		}
	}
}

func testArchive(t *testing.T, check *checks.Check, name string) {
	want, _ := os.ReadFile(name)
	archive := txtar.Parse(want)
	archive.Files = slices.DeleteFunc(archive.Files, isResult)
	w := workspaceOf(archive.Files)
	_, only, alone := strings.Cut(strings.TrimSpace(string(archive.Comment)), "only: ")
	findings, fixed := "", []txtar.File{}
	for _, file := range archive.Files {
		view := open(w, file.Name)
		if view == nil || alone && !strings.HasSuffix(file.Name, only) {
			continue
		}
		view.Reported = func(string) bool { return !alone }
		quiet := strings.HasPrefix(file.Name, "../quiet/")
		for _, f := range view.Diagnose() {
			if !quiet {
				findings += describe(view, file.Name, f)
			} else if f.Check == check || f.Severity <= checks.Warning && !strings.HasPrefix(check.ID, "other") {
				t.Errorf("false alarm: %s", describe(view, file.Name, f))
			}
		}
		if !quiet {
			fixed = append(fixed, fixResults(t, w, view, file.Name)...)
		}
	}
	if !strings.Contains(findings, " "+check.ID+" ") {
		t.Error("the check found nothing")
	}
	archive.Files = append(append(archive.Files, txtar.File{Name: "findings", Data: []byte(findings)}), fixed...)
	if got := txtar.Format(archive); *update {
		_ = os.WriteFile(name, got, 0o644)
	} else if string(got) != string(want) {
		t.Error(udiff.Unified("want", "got", string(want), string(got)))
	}
}

func fixResults(t *testing.T, w *workspace.Workspace, view *analysis.View, name string) (results []txtar.File) {
	previous := view.Doc.Text
	for _, option := range []string{"--fix", "--fix=all"} {
		all := option == "--fix=all"
		text := open(w, name).Fixed(all)
		if len(view.Doc.Faults) == 0 && len(jsondoc.Parse(text).Faults) > 0 {
			t.Errorf("%s broke the JSON:\n%s", option, text)
		}
		restore := w.KeepBuffer(absolute(name))
		if w.SetBuffer(absolute(name), text); open(w, name).Fixed(all) != text {
			t.Errorf("a second %s changed more", option)
		}
		if restore(); text != previous {
			results, previous = append(results, txtar.File{Name: "after " + option + ": " + name, Data: []byte(text)}), text
		}
	}
	return results
}

var example = regexp.MustCompile("(?s)In `([^`]+)`:\n\n```json\n(.*?)```")

func examplesIn(section string) (files []txtar.File) {
	for _, match := range example.FindAllStringSubmatch(section, -1) {
		files = append(files, txtar.File{Name: match[1], Data: []byte(match[2])})
	}
	return files
}

func countFindings(files []txtar.File, check *checks.Check) (count int) {
	w := workspaceOf(files)
	for _, file := range files {
		if view := open(w, file.Name); view != nil {
			view.Reported = func(name string) bool { return path.Base(name) == "permlens.json" }
			for _, f := range view.Diagnose() {
				if check == nil || f.Check == check {
					count++
				}
			}
		}
	}
	return count
}

// TestPages runs each page's examples: the check fires before, and no check fires after.
func TestPages(t *testing.T) {
	for _, check := range checks.All {
		page := docs.Page(check.ID)
		if !strings.HasPrefix(page, "# "+check.ID+"\n") || !strings.HasPrefix(docs.SourceOf(check.ID), "https://") {
			t.Errorf("%s has no page with a source", check.ID)
		}
		before, after, hasExamples := strings.Cut(page, "## After")
		if !hasExamples {
			if check.ID != "limit" {
				t.Errorf("%s has no examples", check.ID)
			}
			continue
		}
		if countFindings(examplesIn(before), check) == 0 {
			t.Errorf("%s finds nothing in its own example", check.ID)
		}
		if count := countFindings(examplesIn(after), nil); count > 0 {
			t.Errorf("the mended example of %s has %d findings", check.ID, count)
		}
	}
}
