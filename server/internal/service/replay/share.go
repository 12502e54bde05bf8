package replay

// This file keeps one address from pushing other people's replays out. While all fit, nobody is limited, so a
// school behind one address may have the whole space. Once they do not, whoever has more than a share gives way first.

import (
	"context"
	"slices"
	"time"
)

const (
	// shares is how many addresses can fill the space with what is safe from being deleted early.
	shares = 4
	// maxCharged bounds the replays whose address is remembered. It is kept in memory alone, so that no address is stored.
	maxCharged = 100_000
)

// Charge counts a replay towards an address's share. It does not block.
func (s *Store) Charge(id, address string) {
	if address != "" {
		s.charged.Add(id, address)
	}
}

// sweepExcess deletes the oldest replays of the addresses that have more than a share, until all fit.
// It does not count those last written before a time, which are about to go anyway.
func (s *Store) sweepExcess(ctx context.Context, before time.Time) error {
	if s.config.MaxBytes == 0 {
		return nil
	}
	replays, err := s.backend.sizes(ctx, before)
	if err != nil {
		return err
	}
	over, used := -s.config.MaxBytes, map[string]int64{}
	for _, r := range replays {
		address, _ := s.charged.Peek(r.ID)
		over += r.Bytes
		used[address] += r.Bytes
	}
	var excess []string
	for _, r := range slices.Backward(replays) {
		address, known := s.charged.Peek(r.ID)
		if over > 0 && known && used[address] > s.config.MaxBytes/shares {
			excess = append(excess, r.ID)
			over -= r.Bytes
			used[address] -= r.Bytes
		}
	}
	return s.backend.remove(ctx, excess)
}
