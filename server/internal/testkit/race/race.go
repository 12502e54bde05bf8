// Package race lets a test stay out of `make test-race`. It still runs in `make test`, which has no race detector.
package race

import "testing"

// SkipSimulation skips a test that plays whole rounds on one goroutine, which the detector would only make ten times slower.
func SkipSimulation(t testing.TB) {
	t.Helper()
	if detecting {
		t.Skip("a long simulation with no concurrency: it runs without -race")
	}
}

// SkipAllocationCount skips a test that counts allocations, as the detector adds some.
func SkipAllocationCount(t testing.TB) {
	t.Helper()
	if detecting {
		t.Skip("the race detector adds allocations: it runs without -race")
	}
}
