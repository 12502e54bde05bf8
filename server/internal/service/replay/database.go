package replay

import (
	"context"
	"io"
	"time"

	"glimwick/server/internal/store"
)

// batchBytes is about the most that one transaction writes, so that a long backlog does not outlast its timeout.
const batchBytes = 1 << 20

// A database is a backend that every node of a cluster shares.
type database struct {
	store *store.Store
	// batch is the parts of one transaction. It is kept after a failure, since the store must be given the same again.
	batch []*part
}

func (d *database) write(ctx context.Context, parts []*part) error {
	for {
		again := len(d.batch) > 0
		for size := 0; !again && size < batchBytes && len(parts) > 0; parts = parts[1:] {
			if p := parts[0]; p.admit() {
				d.batch, size = append(d.batch, p), size+len(p.data)
			}
		}
		if len(d.batch) == 0 {
			return nil
		}
		if err := d.commit(ctx, again); err != nil {
			return err
		}
	}
}

func (d *database) commit(ctx context.Context, again bool) error {
	pieces := make([]store.ReplayPiece, len(d.batch))
	for i, p := range d.batch {
		pieces[i] = store.ReplayPiece{Lease: p.recorder.owner, Replay: p.recorder.id, Data: p.data}
		if p.header != nil {
			pieces[i].Head = fileHead()
		}
	}
	sizes, err := d.store.Replays.AppendReplays(ctx, pieces, again)
	if err != nil {
		return err
	}
	for i, p := range d.batch {
		p.done, p.recorder.file.size = true, sizes[i]
		if sizes[i] == 0 {
			p.leaveOut()
		}
	}
	d.batch = nil
	return nil
}

func (d *database) open(ctx context.Context, id string) (File, error) {
	reader, err := d.store.Replays.OpenReplay(ctx, id)
	return File{reader, io.NopCloser(nil)}, err
}

func (d *database) sweep(ctx context.Context, before time.Time, maxBytes int64) error {
	return d.store.Replays.SweepReplays(ctx, before, maxBytes)
}

func (d *database) sizes(ctx context.Context, since time.Time) ([]store.ReplaySize, error) {
	return d.store.Replays.ReplaySizes(ctx, since)
}

func (d *database) remove(ctx context.Context, ids []string) error {
	return d.store.Replays.DeleteReplays(ctx, ids)
}
