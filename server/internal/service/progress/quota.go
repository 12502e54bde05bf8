package progress

// This file bounds how many results and replays one person and one address can have stored. Every limit is
// above what a school of 200 behind one address brings by playing whole rounds.

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"glimwick/server/internal/engine/room"
)

// maxTracked bounds each table here. Past it, whatever has been unused for longest is forgotten.
const maxTracked = 50_000

const day = 24 * time.Hour

// A limit allows burst at once, and then one each refill.
type limit struct {
	burst  int
	refill time.Duration
}

var (
	// The shortest round that runs its time takes 30 s, so only rounds that are cut short reach this.
	roundsOfPerson   = []limit{{30, 20 * time.Second}}
	resultsOfAddress = []limit{{1000, time.Second / 7}, {100_000, day / 100_000}}
	replaysOfAddress = []limit{{600, time.Second / 2}, {20_000, day / 20_000}}
)

// buckets are the token buckets of each person or each address, one for each limit.
type buckets struct {
	limits []limit
	byKey  *simplelru.LRU[string, []*rate.Limiter]
}

func newTable[K comparable, V any]() *simplelru.LRU[K, V] {
	table, _ := simplelru.NewLRU[K, V](maxTracked, nil) // fails only on a size below 1
	return table
}

func newBuckets(limits []limit) buckets { return buckets{limits, newTable[string, []*rate.Limiter]()} }

func (b buckets) of(key string) []*rate.Limiter {
	all, found := b.byKey.Get(key)
	if !found {
		for _, l := range b.limits {
			all = append(all, rate.NewLimiter(rate.Every(l.refill), l.burst))
		}
		b.byKey.Add(key, all)
	}
	return all
}

// takeFromAll takes a token from every bucket or from none, so that one person's refused tries cost their address nothing.
func takeFromAll(now time.Time, person, address []*rate.Limiter) bool {
	all := slices.Concat(person, address)
	if slices.ContainsFunc(all, func(b *rate.Limiter) bool { return b.TokensAt(now) < 1 }) {
		return false
	}
	for _, b := range all {
		b.AllowN(now, 1)
	}
	return true
}

// Quota says what may be stored. It is asked inside a tick, from any of its workers.
type Quota struct {
	now func() time.Time

	mu                            sync.Mutex
	personResults, addressResults buckets
	personReplays, addressReplays buckets
	// charged are the rounds and profiles that have been let in. A result is handed over many times as it grows.
	charged *simplelru.LRU[[2]string, struct{}]
	// exempt are the addresses of the operator's load tests, and until when.
	exempt *simplelru.LRU[string, time.Time]
	// refused is an address that has been refused since takeRefused was last called.
	refused string
}

// NewQuota returns one of which nobody has used anything.
func NewQuota(now func() time.Time) *Quota {
	return &Quota{
		now: now, charged: newTable[[2]string, struct{}](), exempt: newTable[string, time.Time](),
		personResults: newBuckets(roundsOfPerson), addressResults: newBuckets(resultsOfAddress),
		personReplays: newBuckets(roundsOfPerson), addressReplays: newBuckets(replaysOfAddress),
	}
}

// Exempt lifts an address's limits for a day. It is for one that has joined with the admin token, as a load test does.
func (q *Quota) Exempt(address string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.exempt.Add(address, q.now().Add(day))
}

// ofAddress returns an address's buckets in a table, or none if it is exempt.
func (q *Quota) ofAddress(table buckets, address string) []*rate.Limiter {
	if until, _ := q.exempt.Get(address); q.now().Before(until) {
		return nil
	}
	return table.of(address)
}

func (q *Quota) allowResult(r room.Result) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	key := [2]string{r.Round, r.Profile.ID}
	if _, charged := q.charged.Get(key); charged {
		return true
	}
	// A round that was saved by the first release has no addresses.
	address := cmp.Or(r.Address, "room "+r.Code)
	if !takeFromAll(q.now(), q.personResults.of(r.Profile.ID), q.ofAddress(q.addressResults, address)) {
		q.refused = address
		return false
	}
	q.charged.Add(key, struct{}{})
	return true
}

// AllowReplay reports whether a round of these people may be recorded. It is enough that one of them is within the
// limits, so that nobody can cost the others their replay. Those with no profile count as one person for each room.
func (q *Quota) AllowReplay(code string, people []room.Identity) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, allowed := q.now(), len(people) == 0
	charged := map[string]bool{}
	for _, who := range people {
		person := cmp.Or(who.Profile, "room "+code)
		if charged[person] {
			continue
		}
		var address []*rate.Limiter
		if !charged[who.Address] {
			address = q.ofAddress(q.addressReplays, who.Address)
		}
		if takeFromAll(now, q.personReplays.of(person), address) {
			allowed, charged[person], charged[who.Address] = true, true, true
		}
	}
	if !allowed {
		q.refused = people[0].Address
	}
	return allowed
}

// takeRefused returns an address that has been refused since the last call, or "".
func (q *Quota) takeRefused() (address string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	address, q.refused = q.refused, ""
	return address
}
