package glob

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A state is the offset of the next thing to match. Two kinds lie outside the glob:
// everything, and, as negative numbers, being part-way through a name inside Folders.
type state int32

// everything is the state that accepts whatever follows.
func (g Glob) everything() state { return state(len(g) + 1) }

// next returns the offset after the character or operator at offset.
func (g Glob) next(offset int) int {
	switch c := g[offset]; {
	case c == classMark:
		return offset + 2 + strings.IndexByte(string(g[offset+1:]), classMark)
	case c >= firstOperator:
		return offset + 1
	}
	_, size := utf8.DecodeRuneInString(string(g[offset:]))
	return offset + size
}

// enter adds a state, and those that it reaches without input.
func (g Glob) enter(states []state, s state) []state {
	for {
		if s < 0 || int(s) >= len(g) {
			return append(states, s)
		}
		switch g[s : s+1] {
		case Any:
			if int(s) == len(g)-1 {
				s = g.everything()
				continue
			}
			fallthrough
		case Segment, Label, Folders, MoreWords, Below:
			states = append(states, s)
			s++
		default:
			return append(states, s)
		}
	}
}

// step adds to into the states that r leads to.
func (g Glob) step(into, from []state, r rune) []state {
	for _, s := range g.withoutDominated(from) {
		if target, ok := g.move(s, r); ok {
			into = g.enter(into, target)
		}
	}
	if len(into) < 2 {
		return into
	}
	slices.Sort(into)
	return slices.Compact(into)
}

// withoutDominated drops the states before an Any that has been reached: all that they
// could match passes through it. This keeps patterns of many stars cheap.
func (g Glob) withoutDominated(states []state) []state {
	latest := state(0)
	for _, s := range states {
		if s > latest && int(s) < len(g) && g[s] == Any[0] {
			latest = s
		}
	}
	if latest == 0 {
		return states
	}
	return slices.DeleteFunc(states, func(s state) bool { return s >= 0 && s < latest })
}

func (g Glob) move(s state, r rune) (state, bool) {
	switch {
	case s < 0 && r == '/':
		return -s - 1, true
	case s < 0 || s == g.everything():
		return s, true
	case int(s) == len(g):
		return 0, false
	}
	switch g[s : s+1] {
	case Any:
		return s, true
	case Segment:
		return s, r != '/'
	case Label:
		return s, r != '.'
	case One:
		return s + 1, r != '/'
	case Folders:
		return g.move(-s-1, r)
	case MoreWords:
		return g.everything(), r == ' '
	case Below:
		return g.everything(), r == '/'
	}
	end := g.next(int(s))
	if g[s] == classMark {
		return state(end), r != '/' && inClass(string(g[s+1:end-1]), r)
	}
	literal, _ := utf8.DecodeRuneInString(string(g[s:]))
	return state(end), literal == r
}

func inClass(set string, r rune) bool {
	members := []rune(set)
	for i := 0; i < len(members); i++ {
		low, high := members[i], members[i]
		if i+2 < len(members) && members[i+1] == '-' {
			high = members[i+2]
			i += 2
		}
		if r == low || low <= r && r <= high {
			return true
		}
	}
	return false
}

func (g Glob) acceptsAll(states []state) bool { return slices.Contains(states, g.everything()) }

func (g Glob) accepts(states []state) bool {
	return g.acceptsAll(states) || slices.Contains(states, state(len(g)))
}

// distinguished adds the characters that the states treat differently from most.
func (g Glob) distinguished(runes []rune, states []state) []rune {
	for _, s := range states {
		if s < 0 || int(s) >= len(g) || g[s] > classMark {
			continue
		}
		if g[s] != classMark {
			literal, _ := utf8.DecodeRuneInString(string(g[s:]))
			runes = append(runes, literal)
			continue
		}
		for _, bound := range string(g[s+1 : g.next(int(s))-1]) {
			runes = append(runes, bound, bound+1)
		}
	}
	return runes
}
