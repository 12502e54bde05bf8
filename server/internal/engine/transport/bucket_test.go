package transport

import (
	"testing"
	"time"

	"golang.org/x/time/rate"
	"pgregory.net/rapid"
)

func TestABucketAllowsWhatARateLimiterDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Eighths of a second are exact in the limiter's floats.
		ours, theirs, now := newBucket(8, 20), rate.NewLimiter(8, 20), time.Duration(0)
		for range 50 {
			now += time.Duration(rapid.IntRange(0, 30).Draw(t, "wait")) * time.Second / 8
			tokens := rapid.IntRange(0, 25).Draw(t, "tokens")
			if got := ours.take(tokens, now); got != theirs.AllowN(time.Unix(1e9, 0).Add(now), tokens) {
				t.Fatalf("taking %d at %v gave %v", tokens, now, got)
			}
		}
	})
}
