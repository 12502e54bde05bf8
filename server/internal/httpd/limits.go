package httpd

import (
	"net/http"
	"net/netip"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/text"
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

// Limits is what each network has used up. It is safe from any goroutine.
type Limits struct {
	MapLookups, MapPictures, MapChanges, Boards *Limiter

	Joins, Lookups, Creations, Codes, Passwords, Tokens *Limiter
	MapTexts, Playtests                                 *Limiter
	Profiles, Changes, Recoveries, Devices, Replays     *Limiter
	Sheets                                              *Limiter
	Tournaments, Brackets, Entries                      *Limiter

	now    func() time.Time
	advice *Advice
	tried  *lru.Cache[[2]string, time.Time] // by network and code, until when asking again is free

	mu      sync.Mutex
	sockets map[string]int // open, by network
}

// The limits are sized for a school, where 200 players share an address, arrive in the same minute and mistype.
func newLimits(now func() time.Time, advice *Advice) *Limits {
	allow := limiterMaker(now, advice)
	return &Limits{
		MapLookups:  allow("look-ups of maps", 1000, 100*time.Millisecond, text.Msg("Too many look-ups of maps from your network.")),
		MapPictures: allow("pictures of maps", 300, 500*time.Millisecond, text.Msg("Too many pictures of maps from your network.")),
		MapChanges:  allow("changes to maps", 400, 2*time.Second, text.Msg("Too many changes to maps from your network.")),
		Boards:      allow("look-ups of the daily garden", 600, 200*time.Millisecond, text.Msg("Too many look-ups of the daily garden from your network.")),

		Joins:     allow("connections", 1000, 100*time.Millisecond, text.Msg("Too many connections from your network.")),
		Lookups:   allow("room look-ups", 1000, 100*time.Millisecond, text.Msg("Too many room look-ups from your network.")),
		Creations: allow("new rooms", 120, 2*time.Second, text.Msg("Too many new rooms from your network.")),
		Codes:     allow("wrong room codes", 100, 2*time.Second, text.Msg("Too many wrong room codes from your network.")),
		MapTexts:  allow("maps sent", 300, 200*time.Millisecond, text.Msg("Too many maps from your network.")),
		Playtests: allow("playtests", 30, 10*time.Second, text.Msg("Too many playtests from your network.")),
		// This one is counted for each room.
		Passwords:  allow("wrong passwords", 40, 5*time.Second, text.Msg("Too many wrong passwords from your network.")),
		Tokens:     allow("wrong admin tokens", 20, 5*time.Second, text.Msg("Too many wrong admin tokens from your network.")),
		Profiles:   allow("new profiles", 600, 10*time.Second, text.Msg("Too many new profiles from your network.")),
		Changes:    allow("changes to profiles", 1000, 500*time.Millisecond, text.Msg("Too many changes to profiles from your network.")),
		Recoveries: allow("wrong recovery codes", 40, 15*time.Second, text.Msg("Too many wrong recovery codes from your network.")),
		Devices:    allow("recovered profiles", 600, 10*time.Second, text.Msg("Too many profiles have been recovered from your network.")),
		Replays:    allow("replays", 60, 2*time.Second, text.Msg("Too many replays from your network.")),
		Sheets:     allow("look-ups of results", 1000, 100*time.Millisecond, text.Msg("Too many look-ups of results from your network.")),

		Tournaments: allow("new tournaments", 20, time.Minute, text.Msg("Too many new tournaments from your network.")),
		Brackets:    allow("look-ups of tournaments", 4000, 2*time.Millisecond, text.Msg("Too many look-ups of tournaments from your network.")),
		Entries:     allow("changes to tournaments", 1000, 200*time.Millisecond, text.Msg("Too many changes to tournaments from your network.")),

		now: now, advice: advice, tried: newTable[[2]string, time.Time](), sockets: map[string]int{},
	}
}

func newTable[K comparable, V any]() *lru.Cache[K, V] {
	table, _ := lru.New[K, V](maxTracked) // fails only on a size below 1
	return table
}

// NetworkOf returns whom a limit applies to: an IPv4 address, or an IPv6 /64, since one home has all of that.
func NetworkOf(c echo.Context) string {
	address, _ := netip.ParseAddr(c.RealIP())
	address = address.Unmap()
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// Remember notes that a network knows a code, so that asking for it again is no guess.
func (l *Limits) Remember(network, code string) {
	l.tried.Add([2]string{network, code}, l.now().Add(knownCodeAge))
}

// Miss charges a wrong room code, and only once however many ask for it side by side.
func (l *Limits) Miss(network, code string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.HasTried(network, code) {
		l.Codes.Charge(network)
		l.rememberMiss(network, code)
	}
}

func (l *Limits) rememberMiss(network, code string) {
	l.tried.Add([2]string{network, code}, l.now().Add(missedCodeAge))
}

// HasTried reports whether Remember or Miss has lately had the code from the network.
func (l *Limits) HasTried(network, code string) bool {
	until, _ := l.tried.Get([2]string{network, code})
	return l.now().Before(until)
}

// OpenSocket refuses a network that holds too many. Otherwise CloseSocket must follow.
func (l *Limits) OpenSocket(network string) error {
	l.mu.Lock()
	full := l.sockets[network] >= maxSockets
	if !full {
		l.sockets[network]++
	}
	l.mu.Unlock()
	if !full {
		return nil
	}
	l.advice.Warn("an address has reached its limit of open sockets", "who", network)
	return refusal.New(http.StatusTooManyRequests, "Your network already has {count} connections to this server.", "count", maxSockets)
}

// CloseSocket undoes OpenSocket.
func (l *Limits) CloseSocket(network string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sockets[network]--
	if l.sockets[network] == 0 {
		delete(l.sockets, network)
	}
}
