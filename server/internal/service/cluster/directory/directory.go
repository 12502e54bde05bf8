// Package directory says which nodes there are, and which of them has which room. It knows nothing of the game.
//
// It is one key-value bucket of NATS JetStream, which does all the agreeing. A node renews its lease
// under node.ID, and owns a room by compare-and-set on room.CODE. Every node watches the whole bucket
// into a mirror, so reading is quick, and goes on from what was last known while NATS is away.
package directory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Times are counted in beats, so that a test can hurry them all.
const (
	// DefaultBeat is how often a node renews its lease.
	DefaultBeat = time.Second
	// A node that has missed quietBeats is sent nobody. After leaseBeats its rooms may be taken.
	quietBeats = 3
	leaseBeats = 8
	// An owner writes each room again after refreshBeats, and NATS drops what is keptBeats old.
	refreshBeats = 30
	keptBeats    = 120

	// maxBucketBytes is enough for 100,000 public rooms. Hosted accounts may refuse a bucket that has no limit.
	maxBucketBytes = 64 << 20

	// callTimeout bounds one call to NATS.
	callTimeout = 2 * time.Second
)

// ErrAway means that NATS does not answer, or has no leader.
var ErrAway = errors.New("the directory does not answer")

// Config says where the directory is, and who is asking.
type Config struct {
	NATS
	// Bucket is the same for all the nodes of one game.
	Bucket string
	// Self is this node's id, which no other process has ever had.
	Self string
	// Beat is DefaultBeat but in tests.
	Beat time.Duration
}

// Directory is safe from any goroutine.
type Directory struct {
	config Config
	conn   *nats.Conn
	js     jetstream.JetStream
	bucket atomic.Pointer[bucket]
	// cut is true while no server is connected. The connection is then left alone: it holds its lock
	// through each try at a server that hangs, so even asking it would take seconds.
	cut atomic.Bool
	// trouble is why the last call to NATS failed.
	trouble atomic.Pointer[error]

	mu     sync.RWMutex
	mirror *mirror
}

type bucket struct {
	jetstream.KeyValue
	// base is added to the bucket's revisions, which would start again from 1 if NATS lost its disks.
	// It is the microsecond in which the bucket was made, so a later bucket's are higher than any before.
	base int64
}

// Open connects to NATS. Nothing is known or can be written until Run has begun.
func Open(config Config) (d *Directory, err error) {
	config.Beat = cmp.Or(config.Beat, DefaultBeat)
	d = &Directory{config: config, mirror: newMirror(config.Self, config.Beat)}
	d.conn, err = config.connect(config.Self, &d.cut)
	if err != nil {
		return nil, err
	}
	d.js, err = jetstream.New(d.conn)
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close hangs up, and does not wait for that. Every write has had its answer, or has been given up.
func (d *Directory) Close() { go d.conn.Close() }

// Beat is how often Renew must be called.
func (d *Directory) Beat() time.Duration { return d.config.Beat }

// Run keeps the mirror up to date until the context ends. While NATS hangs, it may return seconds after that.
func (d *Directory) Run(ctx context.Context) {
	for ctx.Err() == nil {
		if err := d.watch(ctx); err != nil {
			d.trouble.Store(&err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(d.config.Beat / 2):
		}
	}
}

// watch reads the whole bucket into a new mirror, and follows it until it falls silent. Since this
// node's own lease comes back on every beat, silence means a broken watcher and never a quiet night.
func (d *Directory) watch(ctx context.Context) error {
	b, err := d.openBucket(ctx)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	timeout := max(quietBeats*d.config.Beat, callTimeout)
	silence := time.AfterFunc(timeout, stop)
	defer silence.Stop()
	watcher, err := b.WatchAll(ctx)
	if err != nil {
		return err
	}
	d.bucket.Store(b)

	next, loaded := newMirror(d.config.Self, d.config.Beat), false
	for entry := range watcher.Updates() {
		silence.Reset(timeout)
		if entry == nil {
			loaded = true
			continue
		}
		d.mu.Lock()
		if next.apply(entry, b.base, loaded) {
			d.mirror = next // until now the old one knew more
		}
		d.mu.Unlock()
	}
	return nil
}

// openBucket uses a bucket that exists as it is: an earlier release or the operator may have made it, with another limit or none.
func (d *Directory) openBucket(ctx context.Context) (*bucket, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	kv, err := d.js.KeyValue(ctx, d.config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		// The age limit is the bucket's: one for each key would be lost on the key's first update.
		kv, err = d.js.CreateKeyValue(ctx, jetstream.KeyValueConfig{
			Bucket: d.config.Bucket, Description: "Glimwick's nodes and rooms",
			TTL: keptBeats * d.config.Beat, MaxBytes: maxBucketBytes, Replicas: d.config.replicas(d.conn),
		})
	}
	if err != nil {
		return nil, fmt.Errorf("opening the bucket %s: %w", d.config.Bucket, err)
	}
	status, err := kv.Status(ctx)
	if err != nil {
		return nil, err
	}
	return &bucket{kv, status.(*jetstream.KeyValueBucketStatus).StreamInfo().Created.UnixMicro()}, nil
}

// call makes one bounded call. Any failure but a lost compare-and-set or a missing key is ErrAway.
func (d *Directory) call(ctx context.Context, do func(context.Context, *bucket) error) error {
	b := d.bucket.Load()
	if b == nil || d.cut.Load() {
		return ErrAway
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	err := do(ctx, b)
	if err == nil || outrun(err) || errors.Is(err, jetstream.ErrKeyNotFound) {
		return err
	}
	d.trouble.Store(&err)
	return fmt.Errorf("%w: %w", ErrAway, err)
}

// Trouble returns nil while this node's lease is coming back, and otherwise the likeliest reason why not.
func (d *Directory) Trouble() error {
	d.mu.RLock()
	heard := d.mirror.heard
	d.mu.RUnlock()
	switch last := d.trouble.Load(); {
	case d.cut.Load():
		return fmt.Errorf("%w: no NATS server can be reached", ErrAway)
	case time.Since(heard) < quietBeats*d.config.Beat:
		return nil
	case last != nil:
		return fmt.Errorf("%w: %w", ErrAway, *last)
	}
	return ErrAway
}
