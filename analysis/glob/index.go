package glob

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Index finds, among many globs, the few that may match a text. It files each glob under the
// rarest stretch of its literal text, so shared prefixes and leading wildcards cost nothing extra.
type Index struct {
	shift   int
	buckets []bucket // by hash
	present []uint64 // a bit for each of eight times as many hashes: small enough to stay in the cache
	filed   []filing
	unfiled []int32 // globs without literal text
	lengths uint    // a bit for each length of stretch that something is filed under
}

// stretch is eight bytes of a run of literal text, four of a shorter run, or all of one that is shorter still.
type stretch uint64

const (
	longStretch  = 8
	shortStretch = 4
	stride       = 3
)

type bucket struct {
	latest int32 // the last glob filed here, plus one
	seen   int32 // how many globs could have been
}

type filing struct {
	under    stretch
	previous int32 // in the bucket, plus one
}

// NewIndex makes an index that is fast for about that many globs.
func NewIndex(expected int) *Index {
	size := bits.Len(uint(expected)) + 2
	return &Index{shift: 64 - size, buckets: make([]bucket, 1<<size), present: make([]uint64, 1<<size/8+1), filed: make([]filing, 0, expected)}
}

// Len is the number of globs, and so the position of the next.
func (x *Index) Len() int { return len(x.filed) }

// HasRoomFor reports whether the index stays fast with that many globs in all.
func (x *Index) HasRoomFor(count int) bool { return count <= len(x.buckets)/2 }

// Add files count globs at the next positions. An empty one is never found.
func (x *Index) Add(count int, nth func(int) Glob) {
	var buffer []stretch
	for i := range count {
		buffer = nth(i).stretches(buffer[:0])
		for _, s := range buffer {
			x.bucket(s).seen++
		}
	}
	for i := range count {
		if buffer = nth(i).stretches(buffer[:0]); len(buffer) > 0 {
			x.file(x.rarest(buffer))
			continue
		}
		if nth(i) != "" {
			x.unfiled = append(x.unfiled, int32(x.Len()))
		}
		x.filed = append(x.filed, filing{})
	}
}

func (x *Index) rarest(stretches []stretch) (rarest stretch) {
	least := int32(math.MaxInt32)
	for _, s := range stretches {
		cost := x.bucket(s).seen
		if s.length() < shortStretch {
			cost += 16 // each further length slows every search, so it has to pay
		}
		if cost <= least {
			rarest, least = s, cost
		}
	}
	return rarest
}

func (x *Index) file(under stretch) {
	b, bit := x.bucket(under), x.bit(under)
	x.filed = append(x.filed, filing{under, b.latest})
	b.latest = int32(x.Len())
	x.present[bit/64] |= 1 << (bit % 64)
	x.lengths |= 1 << under.length()
}

// length leaves out zero bytes in front, which makes no difference to the number.
func (s stretch) length() int { return (bits.Len64(uint64(s)) + 7) / 8 }

func (s stretch) hash(shift int) uint64   { return uint64(s) * 0x9e3779b97f4a7c15 >> (shift & 63) }
func (x *Index) bit(s stretch) uint64     { return s.hash(x.shift - 3) }
func (x *Index) bucket(s stretch) *bucket { return &x.buckets[x.bit(s)>>3] }

// stretches are enough of a glob's to take in all of its literal text. Any one of them finds it.
func (g Glob) stretches(into []stretch) []stretch {
	for run := range g.Literals {
		if len(run) >= longStretch {
			into = append(into, stretch(binary.BigEndian.Uint64([]byte(run[:longStretch]))))
			for at := len(run) - longStretch; at > 0; at -= stride {
				into = append(into, stretch(binary.BigEndian.Uint64([]byte(run[at:at+longStretch]))))
			}
			continue
		}
		var window uint32
		for i := range len(run) {
			if window = window<<8 | uint32(run[i]); i+1 >= min(shortStretch, len(run)) {
				into = append(into, stretch(window))
			}
		}
	}
	return into
}

// Candidates appends the positions of all globs that match text, and of a few that do not, some more than once.
func (x *Index) Candidates(into []int32, text string) []int32 {
	into = append(into, x.unfiled...)
	present, shift := x.present, x.shift-3
	for lengths := x.lengths & (2<<min(len(text), longStretch) - 1); lengths != 0; lengths &= lengths - 1 {
		var window stretch
		var crowded map[stretch]bool
		mask := ^stretch(0) >> (64 - 8*bits.TrailingZeros(lengths))
		for i := range len(text) {
			window = (window<<8 | stretch(text[i])) & mask
			if bit := window.hash(shift); present[bit/64]&(1<<(bit%64)) == 0 || crowded[window] {
				continue
			}
			before := len(into)
			// A text that repeats itself must not fetch a long list again and again.
			if into = x.filedUnder(into, window); len(into)-before > 8 {
				if crowded == nil {
					crowded = map[stretch]bool{}
				}
				crowded[window] = true
			}
		}
	}
	return into
}

func (x *Index) filedUnder(into []int32, s stretch) []int32 {
	for i := x.bucket(s).latest; i != 0; i = x.filed[i-1].previous {
		if x.filed[i-1].under == s {
			into = append(into, i-1)
		}
	}
	return into
}
