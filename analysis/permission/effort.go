package permission

import "permlens/analysis/glob"

// maxEffort is a second or two of comparing. Thousands of rules that all resemble each other reach it;
// 30,000 rules of the kinds that people write stay far below.
const maxEffort = 100_000_000

// ordinaryEffort is not worth counting, which would have the cores wait for each other.
const ordinaryEffort = 500

func (c *Catalog) spend(meter glob.Meter) {
	if meter > ordinaryEffort {
		c.effort.Add(int64(meter))
	}
}

// Overworked reports whether it is time to stop asking about rule after rule. It cuts no single answer short.
func (p *Policy) Overworked() bool { return p.catalog.effort.Load() > maxEffort }

// Rest starts the count for Overworked afresh.
func (p *Policy) Rest() { p.catalog.effort.Store(0) }
