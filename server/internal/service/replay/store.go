package replay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"regexp"
	"runtime"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
)

const (
	// commitEvery is how long parts gather, to be written together.
	commitEvery = 250 * time.Millisecond
	sweepEvery  = time.Minute
	// stopTimeout is how long what is waiting gets when the server stops.
	stopTimeout = 3 * time.Second
)

var idShape = regexp.MustCompile(`^[A-Z2-7]{26}$`)

// Config says where replays are kept, and for how long.
type Config struct {
	// Dir is their folder, unless there is a Store and it keeps replays.
	Dir   string
	Store *store.Store
	// Past either limit, the oldest are deleted. A MaxBytes of 0 is no limit: recording is off, which must not delete what exists.
	MaxAge   time.Duration
	MaxBytes int64
	// MaxBacklog bounds the bytes that wait to be written: 64 MiB unless it is set.
	MaxBacklog int
	Log        *slog.Logger
	Now        func() time.Time
}

// A backend is where replays are: a folder, or a database.
type backend interface {
	// write stores packed parts in order, and marks those that are done. After an error it is given the rest again.
	write(ctx context.Context, parts []*part) error
	open(ctx context.Context, id string) (File, error)
	// sweep deletes the replays last written before a time, and the oldest of the rest until they fit.
	sweep(ctx context.Context, before time.Time, maxBytes int64) error
	// sizes lists the replays last written at a time or since, newest first.
	sizes(ctx context.Context, since time.Time) ([]store.ReplaySize, error)
	remove(ctx context.Context, ids []string) error
}

// File is as much of a replay as there was when it was opened.
type File struct {
	*io.SectionReader
	io.Closer
}

// Store keeps replays, in a folder or a database. One goroutine, Run, writes them.
type Store struct {
	Outage outage.Watch

	config  Config
	backend backend
	backlog backlog
	// charged has the address of each replay that was begun here.
	charged *lru.Cache[string, string]
	// ended wakes Run for the end of a recording, which would be lost for good by a kill, or by its room's move to another node.
	ended chan struct{}

	// flushing guards the rest, and the backend's writing.
	flushing sync.Mutex
	packer   packer
	// packed are the parts that have been taken from the backlog and are not written yet, oldest first.
	packed []*part
	// loggedLoss is the seconds of lost play that the log has been told of, last at loggedLossAt.
	loggedLoss   float64
	loggedLossAt time.Time
}

// fileState is what the Store knows of a replay that is being written.
type fileState struct {
	// size is 0 until a segment has been written.
	size int64
	// broken is true until the first segment, and from a part that was left out until the next.
	broken bool
}

// NewStore does no I/O until Run or Flush.
func NewStore(config Config) *Store {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Store{config: config, backend: folder(config.Dir), backlog: backlog{limit: config.MaxBacklog}, ended: make(chan struct{}, 1)}
	s.charged, _ = lru.New[string, string](maxCharged) // fails only on a size below 1
	s.Outage = outage.Watch{Log: config.Log, Down: "replays cannot be written: play goes on, and they wait in memory", Up: "replays are being written again"}
	if config.Store != nil && config.Store.KeepsReplays() {
		s.backend = &database{store: config.Store}
	}
	return s
}

// Record begins a replay, or goes on with one from before a restart or from another node. The id is
// what crypto/rand.Text makes: unguessable, since it is all that a link needs. Once the room has a
// newer revision than this one, a database takes no more from the recorder.
func (s *Store) Record(id, room string, revision int64) *Recorder {
	return &Recorder{store: s, id: id, owner: lease.Lease{Code: room, Revision: revision}, file: fileState{broken: true}}
}

// Open returns a replay, or fs.ErrNotExist.
func (s *Store) Open(ctx context.Context, id string) (File, error) {
	if !idShape.MatchString(id) {
		return File{}, fs.ErrNotExist
	}
	return s.backend.open(ctx, id)
}

// Run writes and sweeps until the context ends, and then writes what is left.
func (s *Store) Run(ctx context.Context) {
	var sweeping sync.WaitGroup
	defer sweeping.Wait()
	sweeping.Go(func() {
		for ctx.Err() == nil {
			s.Sweep(ctx)
			sleep.For(ctx, sweepEvery)
		}
	})
	writing, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	context.AfterFunc(ctx, func() { time.AfterFunc(stopTimeout, abandon) })
	ticker := time.NewTicker(commitEvery)
	defer ticker.Stop()
	for {
		// Flush logs its own errors.
		select {
		case <-ticker.C:
			_ = s.Flush(writing)
		case <-s.ended:
			_ = s.Flush(writing)
		case <-ctx.Done():
			_ = s.Flush(writing)
			s.giveUp()
			return
		}
	}
}

// Flush writes what is waiting. What it cannot write is kept for the next.
func (s *Store) Flush(ctx context.Context) error {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	for _, p := range s.backlog.take() {
		runtime.Gosched() // on one core, a batch would otherwise keep a tick waiting
		before := p.size()
		p.pack(&s.packer)
		s.backlog.resize(p.size() - before)
		s.packed = append(s.packed, p)
	}
	var err error
	wasFailing := s.Outage.State().Failing
	if len(s.packed) > 0 {
		err = s.backend.write(ctx, s.packed)
		s.packed = s.backlog.release(s.packed)
		s.Outage.Note(err, s.config.Now())
	}
	s.logLoss(wasFailing && err == nil)
	return err
}

// giveUp counts and logs what is still unwritten as the server stops.
func (s *Store) giveUp() {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	for _, p := range s.packed {
		p.done, p.dropped = true, errStopped
	}
	s.packed = s.backlog.release(s.packed)
	s.logLoss(true)
}

// Sweep deletes the replays that are too old, and the oldest of the rest until they fit: first those of an address past its share.
func (s *Store) Sweep(ctx context.Context) {
	before := s.config.Now().Add(-s.config.MaxAge)
	err := errors.Join(s.sweepExcess(ctx, before), s.backend.sweep(ctx, before, s.config.MaxBytes))
	if err != nil && ctx.Err() == nil {
		s.config.Log.Warn("old replays cannot be deleted", "error", err)
	}
}
