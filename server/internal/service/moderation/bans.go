// Package moderation is what the server's operator does about people: bans from the whole server, players'
// reports, sanctions in rooms, and the audit log of it all.
package moderation

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

// MaxBans bounds those in force. Past it, a new one is refused.
const MaxBans = 10_000

// Why a change to the bans fails.
var (
	ErrTooManyBans = errors.New("too many bans")
	ErrNoSuchBan   = errors.New("no such ban")
)

// BannedError is somebody who is banned from the whole server.
type BannedError struct {
	// Left is 0 for a ban that lasts until it is lifted. Reason may be empty.
	Left   time.Duration
	Reason string
}

func (*BannedError) Error() string { return "banned from the server" }

// Bans is the stored bans, in memory, where a tick can ask about them with no lock and no query.
type Bans struct {
	store *store.Store
	now   func() time.Time
	// changing is held from the start of a change to the database until index shows it.
	changing sync.Mutex
	index    atomic.Pointer[banIndex]
}

// A banIndex is replaced, never changed.
type banIndex struct {
	all       []store.Ban // newest first
	byProfile map[string][]store.Ban
	// profileOfKey has the browsers of banned profiles, so that a ban holds with no look-up, and with the profile gone.
	profileOfKey map[store.Key]string
	byNetwork    map[netip.Prefix][]store.Ban
	// widths are the prefix lengths in byNetwork, so that an address takes a few look-ups however many bans there are.
	widths []int
}

// LoadBans reads the stored bans.
func LoadBans(ctx context.Context, db *store.Store, now func() time.Time) (*Bans, error) {
	b := &Bans{store: db, now: now}
	return b, b.Reload(ctx)
}

// Reload reads the bans again, since another node may have changed them.
func (b *Bans) Reload(ctx context.Context) error {
	b.changing.Lock()
	defer b.changing.Unlock()
	bans, err := b.store.Moderation.Bans(ctx)
	if err != nil {
		return err
	}
	keys, err := b.store.Moderation.BannedKeys(ctx)
	if err == nil {
		b.set(bans, keys)
	}
	return err
}

// Add puts a ban in force, once the database has taken it. Operator.ExpelBanned removes those who are in rooms.
func (b *Bans) Add(ctx context.Context, ban store.Ban) error {
	b.changing.Lock()
	defer b.changing.Unlock()
	bans := b.InForce()
	if len(bans) >= MaxBans {
		return ErrTooManyBans
	}
	if err := b.store.Moderation.AddBan(ctx, ban); err != nil {
		return err
	}
	keys, err := b.store.Moderation.BannedKeys(ctx)
	if err != nil {
		keys = b.index.Load().profileOfKey // the ban is stored, and holds by the profile's id until the next reload
	}
	b.set(slices.Insert(bans, 0, ban), keys)
	return nil
}

// Lift ends a ban, and returns it.
func (b *Bans) Lift(ctx context.Context, id string) (store.Ban, error) {
	b.changing.Lock()
	defer b.changing.Unlock()
	bans := b.InForce()
	i := slices.IndexFunc(bans, func(ban store.Ban) bool { return ban.ID == id })
	if i < 0 {
		return store.Ban{}, ErrNoSuchBan
	}
	if err := b.store.Moderation.RemoveBan(ctx, id); err != nil {
		return store.Ban{}, err
	}
	lifted := bans[i]
	b.set(slices.Delete(bans, i, i+1), b.index.Load().profileOfKey)
	return lifted, nil
}

// Overlapping returns the bans in force that may hold the same person as one does: by profile, address or name.
func (b *Bans) Overlapping(one store.Ban) []store.Ban {
	network, _ := ParseNetwork(one.Address) // with no address it is zero, and overlaps nothing
	return slices.DeleteFunc(b.InForce(), func(other store.Ban) bool {
		otherNetwork, _ := ParseNetwork(other.Address)
		sameProfile, sameName := one.Profile != "" && one.Profile == other.Profile, one.Name != "" && one.Name == other.Name
		return other.ID == one.ID || !sameProfile && !sameName && !network.Overlaps(otherNetwork)
	})
}

func (b *Bans) set(bans []store.Ban, keys map[store.Key]string) {
	index := &banIndex{all: bans, profileOfKey: keys, byProfile: map[string][]store.Ban{}, byNetwork: map[netip.Prefix][]store.Ban{}}
	for _, ban := range bans {
		if ban.Profile != "" {
			index.byProfile[ban.Profile] = append(index.byProfile[ban.Profile], ban)
		}
		if network, err := ParseNetwork(ban.Address); err == nil {
			index.byNetwork[network] = append(index.byNetwork[network], ban)
			if !slices.Contains(index.widths, network.Bits()) {
				index.widths = append(index.widths, network.Bits())
			}
		}
	}
	b.index.Store(index)
}

// InForce returns a copy of the bans that have not expired, newest first.
func (b *Bans) InForce() []store.Ban {
	now := b.now()
	return slices.DeleteFunc(append([]store.Ban{}, b.index.Load().all...), func(ban store.Ban) bool { return expired(ban, now) })
}

func expired(ban store.Ban, now time.Time) bool {
	return ban.ExpiresAt != 0 && ban.ExpiresAt <= now.UnixMilli()
}

// Check returns a *BannedError for the ban on somebody that ends last, or nil. It is room.Options.Barred: since a room
// asks inside the tick, nobody can slip in between a ban and the expulsion that follows it.
func (b *Bans) Check(who room.Identity) error {
	index, now := b.index.Load(), b.now()
	var longest *store.Ban
	consider := func(bans []store.Ban) {
		for i, ban := range bans {
			if !expired(ban, now) && (longest == nil || outlasts(ban, *longest)) {
				longest = &bans[i]
			}
		}
	}
	consider(index.byProfile[who.Profile])
	if key := store.Key(who.Key); key != "" && len(index.byProfile) > 0 {
		consider(index.byProfile[index.profileOfKey[key]])
		consider(index.byProfile[key.ProfileID()])
	}
	if from, err := ParseNetwork(who.Address); err == nil {
		for _, width := range index.widths {
			consider(index.byNetwork[netip.PrefixFrom(from.Addr(), width).Masked()])
		}
	}
	switch {
	case longest == nil:
		return nil
	case longest.ExpiresAt == 0:
		return &BannedError{Reason: longest.Reason}
	}
	return &BannedError{Left: time.UnixMilli(longest.ExpiresAt).Sub(now), Reason: longest.Reason}
}

func outlasts(a, b store.Ban) bool {
	return a.ExpiresAt == 0 || b.ExpiresAt != 0 && a.ExpiresAt > b.ExpiresAt
}

// Roughly names the length of a ban. It rounds up, so that whoever comes back after that long gets in.
func Roughly(d time.Duration) text.Message {
	in := func(unit time.Duration) int { return int((d + unit - 1) / unit) }
	switch {
	case d > 47*time.Hour:
		return text.Msg("{count, plural, one {# day} other {# days}}", "count", in(24*time.Hour))
	case d > 119*time.Minute:
		return text.Msg("{count, plural, one {# hour} other {# hours}}", "count", in(time.Hour))
	}
	return text.Msg("{count, plural, one {# minute} other {# minutes}}", "count", in(time.Minute))
}
