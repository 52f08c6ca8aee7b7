package checks

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// normalized drops what people most often get wrong in a name: case and separators.
func normalized(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("_-. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// slipDistance counts the wrong, missing, extra and swapped letters between two names.
func slipDistance(a, b string) int {
	return edlib.OSADamerauLevenshteinDistance(normalized(a), normalized(b))
}

// nearest returns the known name that a name is a slip for, or "". Longer names may be further off.
func nearest(name string, known []string) string {
	name = normalized(name)
	best, least := "", min(len(name)/4, 2)+1
	length, has := utf8.RuneCountInString(name), letters(name)
	for _, candidate := range known {
		// Each slip costs at most one letter, which rules out nearly all without measuring.
		if length-len(candidate) >= least || bits.OnesCount64(has&^letters(candidate)) >= least || bits.OnesCount64(letters(candidate)&^has) >= least {
			continue
		}
		if distance := slipDistance(name, candidate); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// letters has a bit for each letter of the alphabet that a name has.
func letters(name string) (set uint64) {
	for i := range len(name) {
		if c := name[i] | 0x20; c >= 'a' && c <= 'z' {
			set |= 1 << (c - 'a')
		}
	}
	return set
}
