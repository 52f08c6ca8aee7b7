package glob

import (
	"strings"
)

// Match reports whether the glob matches the whole text. It never backtracks.
func (g Glob) Match(text string) bool { return new(Meter).Match(g, text) }

// Meter counts the work that goes through it, in moves of one state.
type Meter int64

// Match is Glob.Match.
func (m *Meter) Match(g Glob, text string) bool {
	prefix := g.Prefix()
	*m += Meter(1 + len(g)/16)
	text, ok := strings.CutPrefix(text, prefix)
	if g = g[len(prefix):]; !ok || g == "" {
		return ok && text == ""
	}
	*m += Meter(len(text) / 16)
	// Between two Anys, the first place where a literal fits is as good as any. After the last, only the end is.
	for strings.HasPrefix(string(g), string(Any)) {
		*m += 3
		run := g[1:].Prefix()
		if rest := g[1+len(run):]; rest == "" {
			return strings.HasSuffix(text, run)
		} else if rest[:1] != Any {
			break
		}
		if _, text, ok = strings.Cut(text, run); !ok {
			return false
		}
		g = g[1+len(run):]
	}
	if !g.LiteralsAreIn(text) {
		return false
	}
	var one, other [16]state
	current, spare := g.enter(one[:0], 0), other[:0]
	for _, r := range text {
		if len(current) == 0 || g.acceptsAll(current) {
			break
		}
		*m += Meter(len(current))
		current, spare = g.step(spare[:0], current, r), current
	}
	return g.accepts(current)
}
