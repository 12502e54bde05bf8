package httpd

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A Limiter is how often each network may do something: burst times at once, then once each refill.
type Limiter struct {
	// what is for the log, and tooMany for the sender.
	what    string
	burst   int
	refill  time.Duration
	tooMany text.Message

	now     func() time.Time
	advice  *Advice
	buckets *lru.Cache[string, *rate.Limiter]
}

// limiterMaker returns the constructor of limiters that share a clock and a log.
func limiterMaker(now func() time.Time, advice *Advice) func(what string, burst int, refill time.Duration, tooMany text.Message) *Limiter {
	return func(what string, burst int, refill time.Duration, tooMany text.Message) *Limiter {
		return &Limiter{what, burst, refill, tooMany, now, advice, newTable[string, *rate.Limiter]()}
	}
}

func (l *Limiter) bucket(key string) *rate.Limiter {
	if bucket, found := l.buckets.Get(key); found {
		return bucket
	}
	bucket := rate.NewLimiter(rate.Every(l.refill), l.burst)
	rival, lost, _ := l.buckets.PeekOrAdd(key, bucket)
	if lost {
		return rival
	}
	return bucket
}

// Take uses up one try, or returns the refusal if there is none.
func (l *Limiter) Take(key string) error {
	allowed := l.bucket(key).AllowN(l.now(), 1)
	if allowed {
		return nil
	}
	return l.Refuse(key)
}

// Guard is a middleware that takes a try from the sender's network.
func (l *Limiter) Guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := l.Take(NetworkOf(c)); err != nil {
			return err
		}
		return next(c)
	}
}

// Charge counts a try that turned out to be wrong. Tries made side by side can all pass Exhausted before
// any is charged; they run up a debt, and so gain nothing in the long run.
func (l *Limiter) Charge(key string) { l.bucket(key).ReserveN(l.now(), 1) }

// Exhausted reports whether the next try must wait.
func (l *Limiter) Exhausted(key string) bool { return l.wait(key) > 0 }

// wait returns the whole seconds until the next try: 0 for now.
func (l *Limiter) wait(key string) int {
	bucket, found := l.buckets.Get(key)
	if !found {
		return 0
	}
	return int(math.Ceil(max(0, 1-bucket.TokensAt(l.now())) * l.refill.Seconds()))
}

// Refuse warns the operator, and returns what to tell the sender.
func (l *Limiter) Refuse(key string) error {
	l.advice.Warn("an address has reached its limit of "+l.what, "who", key)
	seconds := max(1, l.wait(key))
	// Translators: {why} is a whole sentence, such as "Too many connections from your network."
	refused := refusal.For(protocol.ReasonTooMany, "{why} Try again in {seconds} s.", "why", l.tooMany, "seconds", seconds)
	refused.RetryAfter = seconds
	return refused
}
