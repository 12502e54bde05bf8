package httpd

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
	"glimwick/shared/protocol"
)

// The widest ranges that may be banned. A slip of the finger must not shut everybody out.
const widestIPv4, widestIPv6 = 8, 24

// A banList is the stored bans, in memory, where the loop can ask about them with no lock and no query.
type banList struct {
	// changing is held from the start of a change to the database until index shows it.
	changing sync.Mutex
	index    atomic.Pointer[banIndex]
}

// A banIndex is replaced, never changed.
type banIndex struct {
	all       []store.Ban // newest first
	byProfile map[string][]store.Ban
	byNetwork map[netip.Prefix][]store.Ban
	// widths are the prefix lengths in byNetwork, so that an address takes a few look-ups however many bans there are.
	widths []int
}

func (s *Server) loadBans(ctx context.Context) error {
	list := &s.admin.bans
	list.changing.Lock()
	defer list.changing.Unlock()
	bans, err := s.Store.Moderation.Bans(ctx)
	if err == nil {
		list.set(bans)
	}
	return err
}

func (l *banList) set(bans []store.Ban) {
	index := &banIndex{all: bans, byProfile: map[string][]store.Ban{}, byNetwork: map[netip.Prefix][]store.Ban{}}
	for _, ban := range bans {
		if ban.Profile != "" {
			index.byProfile[ban.Profile] = append(index.byProfile[ban.Profile], ban)
		}
		if network, err := parseNetwork(ban.Address); err == nil {
			index.byNetwork[network] = append(index.byNetwork[network], ban)
			if !slices.Contains(index.widths, network.Bits()) {
				index.widths = append(index.widths, network.Bits())
			}
		}
	}
	l.index.Store(index)
}

// inForce returns a copy of the bans that have not expired.
func (l *banList) inForce(now time.Time) []store.Ban {
	return slices.DeleteFunc(append([]store.Ban{}, l.index.Load().all...), func(b store.Ban) bool { return expired(b, now) })
}

func expired(b store.Ban, now time.Time) bool {
	return b.ExpiresAt != 0 && b.ExpiresAt <= now.UnixMilli()
}

// longest returns, of the bans on somebody, the one that ends last.
func (l *banList) longest(who room.Identity, now time.Time) (longest store.Ban, banned bool) {
	index := l.index.Load()
	consider := func(bans []store.Ban) {
		for _, b := range bans {
			if !expired(b, now) && (!banned || b.ExpiresAt == 0 || longest.ExpiresAt != 0 && b.ExpiresAt > longest.ExpiresAt) {
				longest, banned = b, true
			}
		}
	}
	consider(index.byProfile[who.Profile])
	if from, err := parseNetwork(who.Address); err == nil {
		for _, width := range index.widths {
			consider(index.byNetwork[netip.PrefixFrom(from.Addr(), width).Masked()])
		}
	}
	return longest, banned
}

// barred is room.Options.Barred. Asked on the loop, it leaves no moment between a ban and a join for anybody to slip through.
func (s *Server) barred(who room.Identity) error {
	now := s.config.Now()
	ban, banned := s.admin.bans.longest(who, now)
	if !banned {
		return nil
	}
	text := "You are banned from this server."
	if ban.ExpiresAt != 0 {
		text = "You are banned from this server for " + roughly(time.UnixMilli(ban.ExpiresAt).Sub(now)) + "."
	}
	if ban.Reason != "" {
		text += " The reason given: " + ban.Reason
	}
	return &protocol.Goodbye{Reason: protocol.ReasonBanned, Text: text}
}

// roughly rounds up, so that whoever comes back after that long gets in.
func roughly(d time.Duration) string {
	unit, name := time.Minute, "minute"
	switch {
	case d > 47*time.Hour:
		unit, name = 24*time.Hour, "day"
	case d > 119*time.Minute:
		unit, name = time.Hour, "hour"
	}
	if n := (d + unit - 1) / unit; n != 1 {
		return fmt.Sprintf("%d %ss", n, name)
	}
	return "1 " + name
}

// parseNetwork reads an address or a range. As for networkOf, an IPv6 address stands for its /64.
func parseNetwork(text string) (netip.Prefix, error) {
	network, err := netip.ParsePrefix(text)
	if address, single := netip.ParseAddr(text); single == nil {
		network, err = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen()), nil
	}
	if err != nil {
		return network, fmt.Errorf("%.60q is neither an address, as in 203.0.113.7, nor a range, as in 203.0.113.0/24", text)
	}
	widest := widestIPv4
	if network.Addr().Is6() {
		widest, network = widestIPv6, netip.PrefixFrom(network.Addr(), min(network.Bits(), 64))
	}
	if network.Bits() < widest {
		return network, fmt.Errorf("%s is too wide a range: /%d is the widest", text, widest)
	}
	return network.Masked(), nil
}
