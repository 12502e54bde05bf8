package transport

import (
	"time"

	"golang.org/x/time/rate"
)

// lumpsInBurst makes a lump so small a part of the burst that a flood is noticed hardly later.
const lumpsInBurst = 32

// A limit is a rate limiter that is charged in lumps, since each charge takes a lock and arithmetic on times.
type limit struct {
	uncharged, lump int
	limiter         *rate.Limiter
}

func newLimit(perSecond, burst int) limit {
	return limit{lump: max(burst/lumpsInBurst, 1), limiter: rate.NewLimiter(rate.Limit(perSecond), burst)}
}

// allow counts n more, and reports whether the client is within its rate. The time is since opened.
func (l *limit) allow(n int, opened time.Time, now time.Duration) bool {
	l.uncharged += n
	if l.uncharged < l.lump {
		return true
	}
	n, l.uncharged = l.uncharged, 0
	return l.limiter.AllowN(opened.Add(now), n)
}
