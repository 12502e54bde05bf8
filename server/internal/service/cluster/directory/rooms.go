package directory

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"glimwick/server/internal/lease"
)

const roomPrefix = "room."

// ErrTaken means that another node has the room.
var ErrTaken = errors.New("another node has the room")

// Listing is a room's place in the public list. The zero value keeps it out.
type Listing struct {
	// Rank puts the highest first.
	Rank    int             `json:"rank,omitempty"`
	Details json.RawMessage `json:"details,omitempty"`
}

// Listed returns the details of the first rooms in the public list.
func (d *Directory) Listed(limit int) []json.RawMessage {
	d.mu.RLock()
	defer d.mu.RUnlock()
	list := make([]json.RawMessage, 0, min(limit, len(d.mirror.listed)))
	for _, r := range d.mirror.listed[:cap(list)] {
		list = append(list, r.Details)
	}
	return list
}

// Details returns those of one room in the public list, or nil.
func (d *Directory) Details(code string) json.RawMessage {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if r := d.mirror.rooms[code]; r != nil {
		return r.Details
	}
	return nil
}

// Size returns how many rooms the directory has.
func (d *Directory) Size() int {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return len(d.mirror.rooms)
}

// Owner returns the id of the node that has a room, or "" if it is in nobody's name. gone says that the node has left it.
func (d *Directory) Owner(ctx context.Context, code string) (id string, gone bool) {
	d.mu.RLock()
	r := d.mirror.rooms[code]
	d.mu.RUnlock()
	if r == nil && d.Trouble() == nil {
		r, _ = d.get(ctx, code) // it may be newer than the mirror
	}
	if r == nil {
		return "", false
	}
	return r.Node, d.orphaned(r)
}

func (d *Directory) orphaned(r *room) bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.mirror.orphaned(r)
}

// Orphans returns the codes of the rooms that any node may take.
func (d *Directory) Orphans() []string {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.mirror.orphans()
}

// get asks NATS, and returns nil for no room. A replica may answer with an old value, so whatever is done about it is a compare-and-set.
func (d *Directory) get(ctx context.Context, code string) (r *room, err error) {
	err = d.call(ctx, func(ctx context.Context, b *bucket) error {
		entry, err := b.Get(ctx, roomPrefix+code)
		if err == nil {
			r = roomOf(entry, b.base)
		}
		return err
	})
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil, nil
	}
	return r, err
}

// A Claim is this node's hold on one room. It belongs to one goroutine at a time.
type Claim struct {
	// Lease has a revision that is higher than that of any earlier claim to the code.
	lease.Lease

	directory *Directory
	value     room
	written   time.Time
	// handed is when the room came, if that was by an offer.
	handed time.Time
}

// Claim makes a room this node's, if it is nobody's, this node's already, or its owner is gone.
func (d *Directory) Claim(ctx context.Context, code string) (*Claim, error) {
	before, err := d.get(ctx, code)
	if err != nil {
		return nil, err
	}
	if before != nil && before.Node != d.config.Self && !d.orphaned(before) {
		return nil, ErrTaken
	}
	return d.claim(ctx, code, before)
}

// ClaimNew is Claim for a code that must be nobody's.
func (d *Directory) ClaimNew(ctx context.Context, code string) (*Claim, error) {
	return d.claim(ctx, code, nil)
}

func (d *Directory) claim(ctx context.Context, code string, before *room) (*Claim, error) {
	c := &Claim{Lease: lease.Lease{Code: code}, directory: d, value: room{Node: d.config.Self, Claim: rand.Text()[:10]}}
	var listing Listing
	if before != nil {
		c.value.Hangs = before.Hangs
		if before.Hung {
			c.value.Hangs++
		}
		if before.Offered {
			c.handed, listing = time.Now(), before.Listing
		}
	}
	err := c.write(ctx, before, listing)
	if outrun(err) {
		return nil, ErrTaken
	} else if err != nil {
		return nil, err
	}
	c.Revision = c.value.revision
	return c, nil
}

// write is the compare-and-set. With no before, the key must be free.
func (c *Claim) write(ctx context.Context, before *room, listing Listing) error {
	next := c.value
	next.Listing = listing
	value, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return c.directory.call(ctx, func(ctx context.Context, b *bucket) (err error) {
		var revision uint64
		if before == nil {
			revision, err = b.Create(ctx, roomPrefix+c.Code, value)
		} else {
			revision, err = b.Update(ctx, roomPrefix+c.Code, value, b.local(before.revision))
		}
		if err == nil {
			next.revision = b.base + int64(revision)
			c.value, c.written = next, time.Now()
		}
		return err
	})
}

// local is a revision without the base. One from an earlier bucket matches nothing in this one.
func (b *bucket) local(revision int64) uint64 {
	if revision <= b.base {
		return 1 << 62
	}
	return uint64(revision - b.base)
}

// Keep is called on every beat. It writes the room if its listing has changed, it is due, or the
// directory has lost it. It returns ErrTaken once another node has claimed it.
func (c *Claim) Keep(ctx context.Context, listing Listing) error {
	d := c.directory
	d.mu.RLock()
	seen := d.mirror.rooms[c.Code]
	d.mu.RUnlock()
	same := listing.Rank == c.value.Rank && bytes.Equal(listing.Details, c.value.Details)
	if same && seen != nil && seen.Claim == c.value.Claim && !seen.Hung && time.Since(c.written) < refreshBeats*d.config.Beat {
		return nil
	}
	return c.overOwn(ctx, func(before *room) error { return c.write(ctx, before, listing) })
}

// Release takes the room out of the directory, unless it has been claimed again.
func (c *Claim) Release(ctx context.Context) error {
	err := c.overOwn(ctx, func(before *room) error {
		if before == nil {
			return nil
		}
		return c.directory.call(ctx, func(ctx context.Context, b *bucket) error {
			return b.Delete(ctx, roomPrefix+c.Code, jetstream.LastRevision(b.local(before.revision)))
		})
	})
	if errors.Is(err, ErrTaken) {
		return nil
	}
	return err
}

// overOwn makes a change over this claim's last write. If the key has moved on, that may be by a
// write whose answer was lost, or by age, and then it tries again over what is there.
func (c *Claim) overOwn(ctx context.Context, change func(before *room) error) error {
	err := change(&c.value)
	if !outrun(err) {
		return err
	}
	now, failure := c.directory.get(ctx, c.Code)
	switch {
	case failure != nil:
		return failure
	case now == nil || now.Claim == c.value.Claim:
		return change(now)
	case now.revision > c.Revision:
		return ErrTaken
	}
	return err // a stale replica answered
}

// outrun reports whether a compare-and-set found the key changed. It goes by the server's two codes
// for that, since the library's Create leaves one of them unnamed when it writes over a deleted key.
func outrun(err error) bool {
	refusal, is := errors.AsType[*jetstream.APIError](err)
	return is && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant)
}
