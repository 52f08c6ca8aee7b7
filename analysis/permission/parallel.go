package permission

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// rulesPerShare is how many rules a goroutine takes at a time.
const rulesPerShare = 64

// inParallel does work, which must bear repeating, for each rule.
func inParallel(rules []*Rule, work func(*Rule)) {
	var taken atomic.Int64
	drain := func() {
		for from := 0; from < len(rules); {
			from = int(taken.Add(rulesPerShare)) - rulesPerShare
			for i := from; i < min(from+rulesPerShare, len(rules)); i++ {
				work(rules[i])
			}
		}
	}
	var helpers sync.WaitGroup
	var panicked atomic.Bool
	defer helpers.Wait()
	for range min(runtime.GOMAXPROCS(0), len(rules)/rulesPerShare) - 1 {
		helpers.Go(func() {
			defer func() { panicked.CompareAndSwap(false, recover() != nil) }()
			drain()
		})
	}
	drain()
	// A panic in a helper would end the process. Met again here, it can be survived.
	if helpers.Wait(); panicked.Load() {
		taken.Store(0)
		drain()
	}
}
