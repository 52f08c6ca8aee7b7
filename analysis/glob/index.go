package glob

import (
	"encoding/binary"
	"math/bits"
)

// Index finds, among many globs, the few that may match a text. It files each glob under the
// rarest stretch of its literal text, so shared prefixes and leading wildcards cost nothing extra.
type Index struct {
	shift    int
	heads    []int32  // by hash: the first glob filed there, plus one
	present  []uint64 // a bit for each of eight times as many hashes: small enough to stay in the cache
	next     []int32
	stretch  []uint64
	unfiled  []int32 // globs with too little literal text
	hasShort bool
}

// Stretches are eight bytes long, or four in a shorter run of text.
const (
	longStretch  = 8
	shortStretch = 4
	stride       = 3
	shortMask    = 1<<(8*shortStretch) - 1
)

// NewIndex indexes globs by their position in the slice.
func NewIndex(globs []Glob) *Index {
	size := bits.Len(uint(len(globs))) + 2
	x := &Index{
		shift: 64 - size, heads: make([]int32, 1<<size), present: make([]uint64, 1<<size/8+1),
		next: make([]int32, len(globs)), stretch: make([]uint64, len(globs)),
	}
	counts := make([]uint16, 1<<size)
	var buffer []uint64
	for _, g := range globs {
		buffer = g.stretches(buffer[:0])
		for _, stretch := range buffer {
			if count := &counts[x.slot(stretch)]; *count < 1<<16-1 {
				*count++
			}
		}
	}
	for i, g := range globs {
		if buffer = g.stretches(buffer[:0]); len(buffer) == 0 {
			x.unfiled = append(x.unfiled, int32(i))
			continue
		}
		rarest, least := buffer[0], counts[x.slot(buffer[0])]
		for _, stretch := range buffer[1:] {
			if count := counts[x.slot(stretch)]; count <= least {
				rarest, least = stretch, count
			}
		}
		slot := x.slot(rarest)
		x.stretch[i], x.next[i], x.heads[slot] = rarest, x.heads[slot], int32(i+1)
		bit := x.bit(rarest)
		x.present[bit/64] |= 1 << (bit % 64)
		x.hasShort = x.hasShort || rarest <= shortMask
	}
	return x
}

func (x *Index) bit(stretch uint64) uint64  { return stretch * 0x9e3779b97f4a7c15 >> (x.shift - 3) }
func (x *Index) slot(stretch uint64) uint64 { return x.bit(stretch) >> 3 }

func (x *Index) mayHave(stretch uint64) bool {
	bit := x.bit(stretch)
	return x.present[bit/64]&(1<<(bit%64)) != 0
}

// stretches are enough of a glob's to take in all of its literal text. Any one of them finds it.
func (g Glob) stretches(into []uint64) []uint64 {
	for run := range g.Literals {
		if len(run) < longStretch {
			for at := 0; at+shortStretch <= len(run); at++ {
				into = append(into, uint64(binary.BigEndian.Uint32([]byte(run[at:at+shortStretch]))))
			}
			continue
		}
		into = append(into, binary.BigEndian.Uint64([]byte(run[:longStretch])))
		for at := len(run) - longStretch; at > 0; at -= stride {
			into = append(into, binary.BigEndian.Uint64([]byte(run[at:at+longStretch])))
		}
	}
	return into
}

// Candidates appends the positions of all globs that match text, and of a few that do not, some more than once.
func (x *Index) Candidates(into []int32, text string) []int32 {
	into = append(into, x.unfiled...)
	var window uint64
	for i := range len(text) {
		window = window<<8 | uint64(text[i])
		if i >= longStretch-1 && x.mayHave(window) {
			into = x.filedUnder(into, window)
		}
		if x.hasShort && i >= shortStretch-1 && x.mayHave(window&shortMask) {
			into = x.filedUnder(into, window&shortMask)
		}
	}
	return into
}

func (x *Index) filedUnder(into []int32, stretch uint64) []int32 {
	for i := x.heads[x.slot(stretch)]; i != 0; i = x.next[i-1] {
		if x.stretch[i-1] == stretch {
			into = append(into, i-1)
		}
	}
	return into
}
