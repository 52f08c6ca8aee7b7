package permission

import "testing"

func TestWorkAheadYieldsFinishedItemsInOrder(t *testing.T) {
	done, next := make([]int, 5000), 0
	for i := range workAhead(len(done), 100, func(i int) { done[i]++ }) {
		if i != next || done[i] != 1 {
			t.Fatalf("got %d, done %d times, instead of %d", i, done[i], next)
		}
		next++
	}
	if next != len(done) {
		t.Errorf("it ended at %d", next)
	}
}

func TestAPanicInWorkReachesTheCaller(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	for i := range workAhead(5000, 100, func(i int) {
		if i > 1000 {
			panic(i)
		}
	}) {
		if i > 1000 {
			t.Errorf("%d counts as done", i)
		}
	}
}
