package glob

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The work of a search. Patterns that people write need a few hundred steps.
const (
	stepCost  = 20 // besides its moves
	maxSearch = 10_000 * stepCost
	// Past maxSearches, a meter allows none, so that one pattern can be held against any number of others.
	maxSearches = 100 * maxSearch
)

// Covers reports whether a matches every text that b does. If not, it returns a text that only b matches;
// that text is empty where the patterns are too intricate to compare. Only tidy texts count:
// those that neither end in the separator nor have it twice in a row.
func (m *Meter) Covers(a, b Glob, separator rune) (covers bool, missed string) {
	if sample := b.Fill("x"); !m.Match(a, sample) {
		return false, sample
	}
	if a == b || b.IsLiteral() || m.absorbs(a, b) {
		return true, ""
	}
	missed, found, complete := m.search(a, b, separator, false)
	return complete && !found, missed
}

// absorbs reports whether g, of literal text and Any alone, has an Any over each of other's wildcards.
// It settles the usual case without a search, however many stars there are.
func (m *Meter) absorbs(g, other Glob) bool {
	for run := range strings.SplitSeq(string(g), string(Any)) {
		if !Glob(run).IsLiteral() || strings.ContainsRune(run, utf8.RuneError) {
			return false
		}
	}
	// Read as text, each operator is a character that no literal of g has.
	return strings.IndexByte(string(other), classMark) < 0 && m.Match(g, string(other))
}

// Overlap returns a shortest tidy text that both globs match. Patterns that are too intricate
// to compare count as overlapping, with an empty example.
func (m *Meter) Overlap(a, b Glob, separator rune) (example string, overlap bool) {
	*m += Meter(1 + len(a)/16)
	if first, second := a.Prefix(), b.Prefix(); !strings.HasPrefix(first, second) && !strings.HasPrefix(second, first) {
		return "", false
	}
	example, overlap, complete := m.search(a, b, separator, true)
	return example, overlap || !complete
}

// position is where both globs stand after one text.
type position struct {
	inA  []state
	inB  state
	text string
}

// search looks, breadth first, for a text that b matches and that a matches or not, as wanted.
func (m *Meter) search(a, b Glob, separator rune, wantA bool) (text string, found, complete bool) {
	shared := sharedPrefix(a.Prefix(), b.Prefix())
	a, b = a[len(shared):], b[len(shared):]

	// An empty text is open too, unless it is to become an absolute path.
	open := func(text string) bool {
		return strings.HasSuffix(text, string(separator)) || text == "" && separator != '/'
	}
	var queue []position
	seen := map[string]bool{}
	visit := func(inA, inB []state, text string) {
		if wantA && len(inA) == 0 || !wantA && a.acceptsAll(inA) {
			return
		}
		inA = a.withoutDominated(inA)
		slices.Sort(inA)
		for _, s := range inB {
			if key := identify(inA, s, open(text)); !seen[key] {
				seen[key] = text != "" // the empty text is no answer, so it stands for no other
				queue = append(queue, position{inA, s, text})
			}
		}
	}
	visit(a.enter(nil, 0), b.enter(nil, 0), shared)
	for most := min(*m+maxSearch, maxSearches); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		inB := []state{at.inB}
		if b.accepts(inB) && a.accepts(at.inA) == wantA && at.text != "" && !open(at.text) {
			return at.text, true, true
		}
		for _, r := range alphabet(b.distinguished(a.distinguished(nil, at.inA), inB)) {
			if nextB := b.step(nil, inB, r); len(nextB) > 0 && (r != separator || !open(at.text)) {
				if *m += Meter(stepCost + len(at.inA)); *m > most {
					return "", false, false
				}
				visit(a.step(nil, at.inA, r), nextB, at.text+string(r))
			}
		}
	}
	return "", false, true
}

func sharedPrefix(a, b string) string {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return a[:n]
}

// alphabet returns one character for each way in which the next one can matter.
func alphabet(distinguished []rune) []rune {
	ordinary := 'x'
	for slices.Contains(distinguished, ordinary) {
		ordinary++
	}
	// The last two stand for what lies outside every class.
	letters := []rune{ordinary}
	for _, r := range append(distinguished, ' ', '/', '.', '0', '\U0010FFFF') {
		if !slices.Contains(letters, r) {
			letters = append(letters, r)
		}
	}
	return letters
}

func identify(inA []state, inB state, open bool) string {
	key := strconv.AppendBool(make([]byte, 0, 32), open)
	for _, s := range inA {
		key = binary.AppendVarint(key, int64(s))
	}
	return string(binary.AppendVarint(key, int64(inB)))
}
