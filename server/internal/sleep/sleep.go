// Package sleep is time.Sleep that a context can interrupt.
package sleep

import (
	"context"
	"time"
)

// For waits, and reports false if the context ends first.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
