package checks

import (
	"permlens/analysis/examples"
	"permlens/analysis/permission"
	"permlens/analysis/secret"
)

// memo is what a suspect rule's findings need, as far as it follows from the rule and the disk.
// It lives as long as the rule's catalog, which ends when the disk changes.
type memo struct {
	example   once[*permission.Call]
	exposures once[[]exposure]
	spelling  once[string]
	detours   once[detours]
	abuse     once[abuse]
	wholePipe once[bool]
	secrets   once[[]secret.Span]
	flaw      *mendedFlaw
}

type once[T any] struct {
	value T
	known bool
}

func (o *once[T]) get(compute func() T) T {
	if !o.known {
		o.value, o.known = compute(), true
	}
	return o.value
}

func memoOf(rule *permission.Rule) *memo {
	m, ok := rule.Memo.(*memo)
	if !ok {
		m = new(memo)
		rule.Memo = m
	}
	return m
}

// example returns the most typical call that a rule matches.
func (p *pass) example(rule *permission.Rule) (permission.Call, bool) {
	call := memoOf(rule).example.get(func() *permission.Call {
		if call, ok := examples.One(rule, p.policy.Machine); ok {
			return &call
		}
		return nil
	})
	if call == nil {
		return permission.Call{}, false
	}
	return *call, true
}
