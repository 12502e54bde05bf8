package store

// Beside SQLite a replay is a file in the data folder. In PostgreSQL it is the same bytes in
// pieces, which any node can read and a room's next owner can add to.

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"time"

	"glimwick/server/internal/lease"
)

const (
	// piecesAtOnce is how much of a replay a reader holds: about half a minute of play.
	piecesAtOnce = 32
	// replaysAtOnce is how many are deleted in one transaction.
	replaysAtOnce = 10
)

// KeepsReplays reports whether replays belong in the database, and Store.Replays may be used.
func (s *database) KeepsReplays() bool { return s.config.URL != "" }

// ReplayPiece is bytes for the end of a replay.
type ReplayPiece struct {
	Lease  lease.Lease
	Replay string
	Data   []byte
	// Head is what the replay begins with, if there is none yet. With no Head, the piece is then left out.
	Head []byte
}

// AppendReplays stores pieces in one transaction. For each it returns its replay's size afterwards,
// or 0 if it was left out, as those of a room that has moved are.
//
// A call that fails may have been committed all the same. So the next must have the same pieces, and again
// must be true: the replays that end in them already are then left as they are.
func (s *Replays) AppendReplays(ctx context.Context, pieces []ReplayPiece, again bool) (sizes []int64, err error) {
	const begin = `WITH given AS (SELECT * FROM unnest($1::text[], $2::bytea[]) AS given (id, data)),
		changed AS (INSERT INTO replays (id, size, written_at) SELECT id, length(data), $3 FROM given ON CONFLICT DO NOTHING RETURNING id, size)`
	const extend = `WITH given AS (SELECT * FROM unnest($1::text[], $2::bytea[]) AS given (id, data)),
		changed AS (UPDATE replays SET size = size + length(data), written_at = $3 FROM given
			WHERE replays.id = ANY ($1) AND replays.id = given.id RETURNING replays.id, size)`
	owners := make([]lease.Lease, len(pieces))
	for i, p := range pieces {
		owners[i] = p.Lease
	}
	var moved []lease.Lease
	var grown map[string]int64
	err = s.write(ctx, func(tx querier) (err error) {
		moved, err = s.fence(tx, owners)
		if err != nil {
			return err
		}
		heads, tails := map[string][]byte{}, map[string][]byte{}
		for _, p := range pieces {
			if slices.Contains(moved, p.Lease) {
				continue
			}
			if p.Head != nil && tails[p.Replay] == nil {
				heads[p.Replay] = p.Head
			}
			tails[p.Replay] = append(tails[p.Replay], p.Data...)
		}
		if _, err := s.addPieces(tx, begin, heads); err != nil {
			return err
		}
		grown = map[string]int64{}
		if again {
			if err := skipStored(tx, tails, grown); err != nil {
				return err
			}
		}
		extended, err := s.addPieces(tx, extend, tails)
		maps.Copy(grown, extended)
		return err
	})
	sizes = make([]int64, len(pieces))
	for i, p := range pieces {
		if err == nil && !slices.Contains(moved, p.Lease) {
			sizes[i] = grown[p.Replay]
		}
	}
	return sizes, err
}

// skipStored removes the tails that their replays end in already, and notes those replays' sizes.
func skipStored(tx querier, tails map[string][]byte, sizes map[string]int64) error {
	ids := slices.Sorted(maps.Keys(tails))
	// The lock waits for the earlier transaction, if that is still being committed.
	if err := tx.exec(`SELECT FROM replays WHERE id = ANY ($1) ORDER BY id FOR UPDATE`, ids); err != nil {
		return err
	}
	type lastPiece struct {
		id string
		piece
	}
	const query = `SELECT id, ends_at, data FROM replays JOIN replay_pieces ON replay_id = id AND ends_at = size WHERE id = ANY ($1)`
	pieces, err := list(tx, func(p *lastPiece) []any { return []any{&p.id, &p.endsAt, &p.data} }, query, ids)
	for _, last := range pieces {
		if bytes.Equal(last.data, tails[last.id]) {
			sizes[last.id] = last.endsAt
			delete(tails, last.id)
		}
	}
	return err
}

// addPieces stores a piece for each replay that the start of a statement has changed, and returns their sizes.
func (s *Replays) addPieces(tx querier, change string, pieces map[string][]byte) (map[string]int64, error) {
	if len(pieces) == 0 {
		return nil, nil
	}
	ids, data := slices.Sorted(maps.Keys(pieces)), make([][]byte, len(pieces))
	for i, id := range ids {
		data[i] = pieces[id]
	}
	type replay struct {
		id   string
		size int64
	}
	const insert = ` INSERT INTO replay_pieces (replay_id, ends_at, data) SELECT id, size, data FROM changed JOIN given USING (id) RETURNING replay_id, ends_at`
	changed, err := list(tx, func(r *replay) []any { return []any{&r.id, &r.size} }, change+insert, ids, data, s.now())
	sizes := map[string]int64{}
	for _, r := range changed {
		sizes[r.id] = r.size
	}
	return sizes, err
}

// OpenReplay returns as much of a replay as there is now, or fs.ErrNotExist. The context holds for its reads too.
func (s *Replays) OpenReplay(ctx context.Context, id string) (*io.SectionReader, error) {
	var size int64
	switch err := s.read(ctx).row(`SELECT size FROM replays WHERE id = $1`, id).scan(&size); {
	case errors.Is(err, sql.ErrNoRows):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	}
	return io.NewSectionReader(&replayReader{from: s.read(ctx), id: id}, 0, size), nil
}

// A replayReader holds no connection between reads, so a slow download keeps nobody waiting. It is for one goroutine.
type replayReader struct {
	from querier
	id   string
	// held are the pieces that were fetched last.
	held []piece
}

type piece struct {
	endsAt int64
	data   []byte
}

func (r *replayReader) ReadAt(into []byte, offset int64) (n int, err error) {
	const query = `SELECT ends_at, data FROM replay_pieces WHERE replay_id = $1 AND ends_at > $2 ORDER BY ends_at LIMIT $3`
	for {
		for _, p := range r.held {
			if at, begins := offset+int64(n), p.endsAt-int64(len(p.data)); begins <= at && at < p.endsAt {
				n += copy(into[n:], p.data[at-begins:])
			}
		}
		if n == len(into) {
			return n, nil
		}
		r.held, err = list(r.from, func(p *piece) []any { return []any{&p.endsAt, &p.data} }, query, r.id, offset+int64(n), piecesAtOnce)
		if err != nil {
			return n, err
		}
		if len(r.held) == 0 || r.held[0].endsAt-int64(len(r.held[0].data)) > offset+int64(n) {
			return n, fs.ErrNotExist // it has been deleted meanwhile
		}
	}
}

// SweepReplays deletes those last written before a time, and the oldest of the rest until they fit. A maxBytes of 0 is no limit.
func (s *Replays) SweepReplays(ctx context.Context, before time.Time, maxBytes int64) error {
	const query = `SELECT id FROM (SELECT id, written_at, sum(size) OVER (ORDER BY written_at DESC, id) AS total FROM replays) AS sums
		WHERE written_at < $1 OR $2::bigint > 0 AND total > $2::bigint`
	ids, err := list(s.read(ctx), only[string], query, before.UnixMilli(), maxBytes)
	if err != nil {
		return err
	}
	return s.DeleteReplays(ctx, ids)
}

// ReplaySize is how much space a replay takes.
type ReplaySize struct {
	ID    string
	Bytes int64
}

// ReplaySizes lists those last written at a time or since, newest first.
func (s *Replays) ReplaySizes(ctx context.Context, since time.Time) ([]ReplaySize, error) {
	fields := func(r *ReplaySize) []any { return []any{&r.ID, &r.Bytes} }
	return list(s.read(ctx), fields, `SELECT id, size FROM replays WHERE written_at >= $1 ORDER BY written_at DESC, id`, since.UnixMilli())
}

// DeleteReplays passes over any that is being written or deleted just now.
func (s *Replays) DeleteReplays(ctx context.Context, ids []string) error {
	for some := range slices.Chunk(ids, replaysAtOnce) {
		// Every node sweeps, and none need wait for another.
		const remove = `DELETE FROM replays WHERE id IN (SELECT id FROM replays WHERE id = ANY ($1) FOR UPDATE SKIP LOCKED)`
		if err := s.write(ctx, func(tx querier) error { return tx.exec(remove, some) }); err != nil {
			return err
		}
	}
	return nil
}
