package httpd

import (
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"glimwick/shared/protocol"
)

// allowance is how often one network may do something: burst times at once, then once each refill.
type allowance struct {
	what   string
	burst  int
	refill time.Duration
}

// The limits are sized for a school, where 200 players share an address, arrive in the same minute and mistype.
var (
	joinAllowance     = allowance{"connections", 1000, 100 * time.Millisecond}
	creationAllowance = allowance{"new rooms", 120, 2 * time.Second}
	codeAllowance     = allowance{"wrong room codes", 100, 2 * time.Second}
	passwordAllowance = allowance{"wrong passwords", 40, 5 * time.Second} // for each room
	profileAllowance  = allowance{"new profiles", 600, 10 * time.Second}
	changeAllowance   = allowance{"changes to profiles", 1000, 500 * time.Millisecond}
	recoveryAllowance = allowance{"wrong recovery codes", 40, 15 * time.Second}
	filmAllowance     = allowance{"replays", 60, 2 * time.Second}
	tokenAllowance    = allowance{"wrong admin tokens", 20, 5 * time.Second}
)

const (
	// maxSockets is the most that one network may hold open.
	maxSockets = 1000
	// maxTracked bounds each table here. Past it, whoever has been quiet the longest is forgotten.
	maxTracked = 20_000
	// knownCodeAge is how long a network may use a code that it has got right without that being a guess.
	knownCodeAge = 24 * time.Hour
	// missedCodeAge is the same for a wrong one: a class that copies a mistake from the board has made one guess.
	missedCodeAge = 5 * time.Minute
)

// limits is what each network has used up. It is safe from any goroutine.
type limits struct {
	joins, creations, codes, passwords, tokens *limiter
	profiles, changes, recoveries, films       *limiter

	now   func() time.Time
	tried *lru.Cache[[2]string, time.Time] // by network and code, until when asking again is free

	mu      sync.Mutex
	sockets map[string]int // open, by network
}

func newLimits(now func() time.Time) *limits {
	of := func(a allowance) *limiter {
		return &limiter{allowance: a, now: now, buckets: newTable[string, *rate.Limiter]()}
	}
	return &limits{
		joins: of(joinAllowance), creations: of(creationAllowance), codes: of(codeAllowance),
		passwords: of(passwordAllowance), tokens: of(tokenAllowance),
		profiles: of(profileAllowance), changes: of(changeAllowance), recoveries: of(recoveryAllowance), films: of(filmAllowance),
		now: now, tried: newTable[[2]string, time.Time](), sockets: map[string]int{},
	}
}

func newTable[K comparable, V any]() *lru.Cache[K, V] {
	table, _ := lru.New[K, V](maxTracked) // fails only on a size below 1
	return table
}

// networkOf returns whom a limit applies to: an IPv4 address, or an IPv6 /64, since one home has all of that.
func networkOf(c echo.Context) string {
	address, _ := netip.ParseAddr(c.RealIP())
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func (l *limits) remember(network, code string, age time.Duration) {
	l.tried.Add([2]string{network, code}, l.now().Add(age))
}

// miss charges a wrong code, and only once however many ask for it side by side.
func (l *limits) miss(network, code string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.hasTried(network, code) {
		l.codes.charge(network)
		l.remember(network, code, missedCodeAge)
	}
}

func (l *limits) hasTried(network, code string) bool {
	until, _ := l.tried.Get([2]string{network, code})
	return l.now().Before(until)
}

// openSocket reports whether the network may hold one more. If so, closeSocket must follow.
func (l *limits) openSocket(network string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sockets[network] >= maxSockets {
		return false
	}
	l.sockets[network]++
	return true
}

func (l *limits) closeSocket(network string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sockets[network]--; l.sockets[network] == 0 {
		delete(l.sockets, network)
	}
}

// limiter keeps one allowance for many keys.
type limiter struct {
	allowance
	now     func() time.Time
	buckets *lru.Cache[string, *rate.Limiter]
}

func (l *limiter) bucket(key string) *rate.Limiter {
	bucket, found := l.buckets.Get(key)
	if !found {
		bucket = rate.NewLimiter(rate.Every(l.refill), l.burst)
		if rival, lost, _ := l.buckets.PeekOrAdd(key, bucket); lost {
			return rival
		}
	}
	return bucket
}

// take uses up one try, if there is one.
func (l *limiter) take(key string) bool { return l.bucket(key).AllowN(l.now(), 1) }

// charge counts a try that turned out to be wrong. Tries made side by side can all pass wait before
// any is charged; they run up a debt, and so gain nothing in the long run.
func (l *limiter) charge(key string) { l.bucket(key).ReserveN(l.now(), 1) }

// wait returns the whole seconds until the next try: 0 for now.
func (l *limiter) wait(key string) int {
	bucket, found := l.buckets.Get(key)
	if !found {
		return 0
	}
	return int(math.Ceil(max(0, 1-bucket.TokensAt(l.now())) * l.refill.Seconds()))
}

// overLimit tells the operator and returns what to tell the sender.
func (s *Server) overLimit(l *limiter, key string) *protocol.Goodbye {
	s.advise("an address has reached its limit of "+l.what, "who", key)
	text := fmt.Sprintf("Too many %s from your network. Try again in %d s.", l.what, max(1, l.wait(key)))
	return &protocol.Goodbye{Reason: protocol.ReasonTooMany, Text: text}
}

// tooMany is overLimit for an HTTP reply.
func (s *Server) tooMany(c echo.Context, l *limiter, key string) error {
	c.Response().Header().Set("Retry-After", strconv.Itoa(max(1, l.wait(key))))
	return s.overLimit(l, key)
}
