package replay

import (
	"context"
	"io"
	"slices"
	"time"

	"glimwick/server/internal/store"
)

// A database is a backend that every node of a cluster shares. Blocks are buffered, and a commit writes them in one transaction.
type database struct {
	store *store.Store
	// pieces wait for the commit, and each comes from the recorder of the same index.
	pieces    []store.ReplayPiece
	recorders []*Recorder
}

func (d *database) append(r *Recorder, block []byte) error {
	piece := store.ReplayPiece{Lease: r.owner, Replay: r.id, Data: slices.Clone(block)}
	if r.file.size == 0 || r.file.broken {
		piece.Head = fileHead()
	}
	r.file.size += int64(len(block))
	d.pieces, d.recorders = append(d.pieces, piece), append(d.recorders, r)
	return nil
}

// commit does not retry, since a transaction that seemed to fail may have been stored. Starting a new segment is right either way.
func (d *database) commit(ctx context.Context) error {
	sizes, err := d.store.Replays.AppendReplays(ctx, d.pieces)
	for i, r := range d.recorders {
		r.file.size = sizes[i]
		if sizes[i] == 0 {
			r.markBroken()
		}
	}
	d.pieces, d.recorders = nil, nil
	return err
}

func (d *database) open(ctx context.Context, id string) (File, error) {
	reader, err := d.store.Replays.OpenReplay(ctx, id)
	return File{reader, io.NopCloser(nil)}, err
}

func (d *database) sweep(ctx context.Context, before time.Time, maxBytes int64) error {
	return d.store.Replays.SweepReplays(ctx, before, maxBytes)
}
