package permission

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// perShare is how many items a goroutine takes at a time.
const perShare = 32

// How many rules it takes for another core to save more than waking it costs.
const (
	newRulesPerCore   = 100
	knownRulesPerCore = 500
)

// workAhead yields the numbers below count in order, each once work is done for it. Other cores work ahead meanwhile.
func workAhead(count, perCore int, work func(int)) iter.Seq[int] {
	return func(yield func(int) bool) {
		c := crew{count: count, work: work, shares: make([]share, (count+perShare-1)/perShare)}
		defer c.stop()
		for range min(runtime.GOMAXPROCS(0), count/perCore) - 1 {
			c.helpers.Go(c.help)
		}
		for i := range count {
			if i%perShare == 0 {
				c.await(i / perShare)
			}
			if !yield(i) {
				return
			}
		}
	}
}

type crew struct {
	count   int
	work    func(int)
	shares  []share
	taken   atomic.Int64
	helpers sync.WaitGroup
}

type share struct {
	sync.Mutex
	done atomic.Bool
}

func (c *crew) do(n int) {
	s := &c.shares[n]
	s.Lock()
	defer s.Unlock()
	for i := n * perShare; !s.done.Load() && i < min((n+1)*perShare, c.count); i++ {
		c.work(i)
	}
	s.done.Store(true)
}

// workUntil takes share after share until the nth is done, or none is left.
func (c *crew) workUntil(n int) {
	for !c.shares[n].done.Load() {
		next := int(c.taken.Add(1)) - 1
		if next >= len(c.shares) {
			return
		}
		c.do(next)
	}
}

func (c *crew) help() {
	// A panic here would end the process. await meets it again, where it can be survived.
	defer func() { _ = recover() }()
	c.workUntil(len(c.shares) - 1)
}

func (c *crew) await(n int) {
	c.workUntil(n)
	c.do(n)
}

func (c *crew) stop() {
	c.taken.Store(int64(len(c.shares)))
	c.helpers.Wait()
}
