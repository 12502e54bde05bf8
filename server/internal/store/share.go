package store

// This file shares a bounded table fairly, so that nobody can push other people's rows out of it. While all fit,
// nobody is limited. Past the bound, rows go from the network that has the most, and within it from the party that has the most.

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"
	"strings"

	"glimwick/server/internal/scoresheet"
)

// shareBuckets is how many networks or parties are told apart. It is so few that a bucket does not say whose it is.
const shareBuckets = 1 << 16

// A share is whom a row counts against: the networks that had a part in it, and the profiles. Each goes by the whole set,
// so somebody who floods a server alone does not put at risk what they have played with others.
type share struct{ network, party int64 }

func shareOf(standings []scoresheet.Standing) share {
	var networks, profiles []string
	for _, s := range standings {
		networks, profiles = append(networks, s.Person.Address), append(profiles, s.Person.Profile)
	}
	return share{bucketOf(networks...), bucketOf(profiles...)}
}

func bucketOf(members ...string) int64 {
	slices.Sort(members)
	set := strings.TrimSpace(strings.Join(slices.Compact(members), " "))
	return int64(crc32.ChecksumIEEE([]byte(set)) % shareBuckets)
}

// trimFairly calls remove for rows until no more than most are left, and sums what it returns in the transactions that were
// committed. rows is a query for a label that remove needs beside the id, and then the id, the network, the party and a time.
func (s *database) trimFairly(ctx context.Context, most int, rows string, args []any, remove func(tx querier, label, id string) (int64, error)) (removed int64, err error) {
	var count int
	if err := s.read(ctx).row(`SELECT count(*) FROM (`+rows+`) AS counted`, args...).scan(&count); err != nil || count <= most {
		return 0, err
	}
	all, err := list(s.read(ctx), (*sharedRow).fields, rows, args...)
	if err != nil {
		return 0, err
	}
	orderToKeep(all)
	for batch := range slices.Chunk(all[min(most, len(all)):], expiryBatch) {
		var inBatch int64
		err := s.write(ctx, func(tx querier) error {
			inBatch = 0
			for _, row := range batch {
				n, err := remove(tx, row.label, row.id)
				if err != nil {
					return err
				}
				inBatch += n
			}
			return nil
		})
		if err != nil {
			return removed, err
		}
		removed += inBatch
	}
	return removed, nil
}

type sharedRow struct {
	label, id string
	share
	madeAt int64
	// turn is the row's place among those of its party, and then of its network.
	turn int
}

func (r *sharedRow) fields() []any { return []any{&r.label, &r.id, &r.network, &r.party, &r.madeAt} }

// orderToKeep is a round robin, newest first: a network's parties take turns, and so do the networks. It sorts here,
// since SQLite would want a temporary file for it.
func orderToKeep(rows []sharedRow) {
	sort := func() {
		slices.SortFunc(rows, func(a, b sharedRow) int { return cmp.Or(a.turn-b.turn, cmp.Compare(b.madeAt, a.madeAt)) })
	}
	takeTurns := func(groupOf func(sharedRow) share) {
		taken := map[share]int{}
		for i, row := range rows {
			rows[i].turn = taken[groupOf(row)]
			taken[groupOf(row)]++
		}
		sort()
	}
	sort()
	takeTurns(func(r sharedRow) share { return r.share })
	takeTurns(func(r sharedRow) share { return share{network: r.network} })
}
