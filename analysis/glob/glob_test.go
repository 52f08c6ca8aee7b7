package glob

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1500"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type piece struct {
	glob   Glob
	regexp string
}

var pieces = []piece{
	{"a", "a"}, {"b", "b"}, {"é", "é"}, {"/", "/"}, {".", `\.`}, {" ", " "}, {Any, ".*"}, {Segment, "[^/]*"},
	{Label, "[^.]*"}, {One, "[^/]"}, {Folders, "(.*/)?"}, {Class("a-b"), "[a-b]"},
}

var endings = []piece{{}, {}, {MoreWords, "( .*)?"}, {Below, "(/.*)?"}}

func drawGlob(t *rapid.T, label string) (Glob, *regexp.Regexp) {
	var whole piece
	for _, p := range append(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, label), rapid.SampledFrom(endings).Draw(t, label)) {
		whole = piece{whole.glob + p.glob, whole.regexp + p.regexp}
	}
	return whole.glob, regexp.MustCompile("(?s)^" + whole.regexp + "$")
}

// allTexts has every text of up to four characters.
var allTexts = func() []string {
	texts := []string{""}
	for i := 0; len([]rune(texts[i])) < 4; i++ {
		for _, r := range "abéx/. " {
			texts = append(texts, texts[i]+string(r))
		}
	}
	return texts
}()

func isTidy(text string) bool { return text != "" && !strings.Contains(text+"/", "//") }

func TestMatchAgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, reference := drawGlob(t, "glob")
		for _, text := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("abéx/. \n")), 0, 8, -1), 30, 30).Draw(t, "texts") {
			if g.Match(text) != reference.MatchString(text) {
				t.Fatalf("%s on %q", reference, text)
			}
		}
		if !g.Match(g.Fill("x")) {
			t.Fatalf("%s misses its own sample %q", reference, g.Fill("x"))
		}
	})
}

func TestCoversAndOverlapAgreeWithTheMatcher(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, _ := drawGlob(t, "a")
		b, _ := drawGlob(t, "b")
		covers, missed := new(Meter).Covers(a, b, '/')
		both, overlap := new(Meter).Overlap(a, b, '/')
		if !covers && (a.Match(missed) || !b.Match(missed)) {
			t.Fatalf("%q does not show that a misses part of b", missed)
		}
		if overlap && (!a.Match(both) || !b.Match(both) || !isTidy(both)) {
			t.Fatalf("%q is not in both", both)
		}
		for _, text := range allTexts {
			if isTidy(text) && b.Match(text) && (covers && !a.Match(text) || !overlap && a.Match(text)) {
				t.Fatalf("covers=%v overlap=%v, but see %q", covers, overlap, text)
			}
		}
	})
}

func TestIndexFindsEveryMatch(t *testing.T) {
	part := rapid.SampledFrom([]Glob{"git push ", "main", "--force", "a", "bc", "\x00", "/secrets/", Any, Segment, Class("ab")})
	rapid.Check(t, func(t *rapid.T) {
		globs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) (g Glob) {
			for _, p := range rapid.SliceOfN(part, 1, 4).Draw(t, "parts") {
				g += p
			}
			return g
		}), 1, 20).Draw(t, "globs")
		text := rapid.SampledFrom(globs).Draw(t, "source").Fill("main")
		index := NewIndex(len(globs))
		index.Add(len(globs), func(i int) Glob { return globs[i] })
		found := index.Candidates(nil, text)
		for i, g := range globs {
			if g.Match(text) && !slices.Contains(found, int32(i)) {
				t.Fatalf("%q is not found for %q", g, text)
			}
		}
	})
}

// With backtracking, or a plain subset construction, neither would ever end.
func TestFiftyStars(t *testing.T) {
	for _, star := range []Glob{Any, Segment} {
		wide, narrow := Stars(strings.Repeat("*a", 50)+"*", star), Stars(strings.Repeat("*ab", 50), star)
		if (wide + "b").Match(strings.Repeat("a", 5000) + "bx") {
			t.Error("it matched a text that ends otherwise")
		}
		if covers, _ := new(Meter).Covers(narrow, wide, '/'); covers {
			t.Error("the narrow pattern covers the wide one")
		}
		if covers, _ := new(Meter).Covers(wide, narrow, '/'); !covers && star == Any {
			t.Error("the wide pattern does not cover the narrow one")
		}
	}
}
