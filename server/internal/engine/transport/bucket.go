package transport

import "time"

// A bucket limits a rate. It is asked twice for each message, so it is one sum where a rate.Limiter
// has a lock and floats; it belongs to whoever is reading the connection.
type bucket struct {
	// each is the time that earns one token, and depth that which earns a burst.
	each, depth time.Duration
	// fullAt is when all that has been taken will have been earned back.
	fullAt time.Duration
}

func newBucket(rate, burst int) bucket {
	each := time.Second / time.Duration(rate)
	return bucket{each: each, depth: time.Duration(burst) * each}
}

// take reports whether there were so many tokens.
func (b *bucket) take(tokens int, now time.Duration) bool {
	fullAt := max(b.fullAt, now) + time.Duration(tokens)*b.each
	if fullAt-now > b.depth {
		return false
	}
	b.fullAt = fullAt
	return true
}
