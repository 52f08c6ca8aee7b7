package permission

import (
	"iter"
	"slices"
	"strings"

	"permlens/analysis/glob"
	"permlens/analysis/shell"
	"permlens/schema"
)

// aliases returns what deny and ask rules see in the commands that this rule is for,
// where that differs from its text: `rm x` in `sudo rm x`, and each part of `a && b`.
func (r *Rule) aliases() []string {
	if r.knownAliases != nil {
		return *r.knownAliases
	}
	if !r.mayHaveAliases() {
		return nil
	}
	head := r.Head()
	var aliases []string
	for _, command := range shell.Parse(head).Commands {
		for _, view := range stoppingViews(command) {
			if view != head && !slices.Contains(aliases, view) {
				aliases = append(aliases, view)
			}
		}
	}
	r.knownAliases = &aliases
	return aliases
}

func (r *Rule) mayHaveAliases() bool {
	if rest := r.Glob[r.prefixLength:]; r.Family != Commands || r.List == DenyList || rest != "" && rest != glob.MoreWords {
		return false
	}
	first, _, _ := strings.Cut(r.Head(), " ")
	return r.HasAny(`"'&|;`) || strings.Contains(first, "/") || strings.Contains(first, "=") || schema.Wrappers[first] != nil
}

// keywords has the first and the last name that each deny and ask rule for commands spells out. A line has all
// the names that its aliases have, so one without such a pair need not be parsed, which is slow.
type keywords struct {
	// By hash, with zero for a name that is lacking.
	firsts map[uint32]bool
	pairs  map[[2]uint32]bool
	until  int // the id after the last such rule
}

func (k *keywords) add(rule *Rule) {
	if rule.Family != Commands || rule.List == AllowList {
		return
	}
	var pair [2]uint32
	place := 0
	for found := range namesIn(strings.TrimSuffix(string(rule.Glob), string(glob.MoreWords))) {
		if glob.Glob(found.source).IsLiteral() {
			pair[place], place = found.hash, 1
		}
	}
	if k.pairs == nil {
		k.firsts, k.pairs = map[uint32]bool{}, map[[2]uint32]bool{}
	}
	k.firsts[pair[0]], k.pairs[pair], k.until = true, true, int(rule.id)+1
}

// exposedAliases returns a rule's aliases, unless no rule from the given id on can cover one.
func (k *keywords) exposedAliases(rule *Rule, from int) []string {
	if k.until > from && rule.mayHaveAliases() && k.occurIn(rule.Head()) {
		return rule.aliases()
	}
	return nil
}

func (k *keywords) occurIn(line string) bool {
	const mostNames = 128 // past these, parsing is quicker than trying pairs
	hashes := make([]uint32, 1, mostNames)
	for found := range namesIn(line) {
		if len(hashes) == mostNames {
			return true
		}
		hashes = append(hashes, found.hash)
	}
	return slices.ContainsFunc(hashes, func(first uint32) bool {
		return k.firsts[first] && slices.ContainsFunc(hashes, func(second uint32) bool { return k.pairs[[2]uint32{first, second}] })
	})
}

// name is a run of text between punctuation. As in the shell, quoting neither ends nor changes it.
type name struct {
	source string
	hash   uint32
}

func namesIn(text string) iter.Seq[name] {
	return func(yield func(name) bool) {
		for start := 0; start < len(text); start++ {
			end, hash := start, uint32(0)
			for ; end < len(text); end++ {
				if c := text[end]; punctuationBits[c] == 0 {
					hash = hash*31 + uint32(c)
				} else if c != '"' && c != '\'' && c != '\\' {
					break
				}
			}
			if hash != 0 && !yield(name{text[start:end], hash}) {
				return
			}
			start = end
		}
	}
}
