package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"regexp"
	"sync"
	"time"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/store"
)

const (
	// maxWaiting bounds the parts that wait to be written: a few seconds of the most rooms that one
	// loop can run. Past it a part is dropped, and its replay goes on in a new segment.
	maxWaiting = 2048
	// commitEvery is short enough for a replay to be whole before anybody has pressed "Watch replay".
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
	Log      *slog.Logger
	Now      func() time.Time
}

// A backend is where replays are: a folder, or a database. Only the Store's goroutine appends and commits.
type backend interface {
	// append adds a block to a recorder's replay, at once or with the next commit, and keeps its fileState's size.
	append(r *Recorder, block []byte) error
	// commit calls markBroken on each recorder whose blocks it could not store.
	commit(ctx context.Context) error
	open(ctx context.Context, id string) (File, error)
	// sweep deletes the replays last written before a time, and the oldest of the rest until they fit.
	sweep(ctx context.Context, before time.Time, maxBytes int64) error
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
	waiting chan *part

	// These belong to the goroutine. The two flags say what has happened since the last commit.
	packer           packer
	appended, failed bool
}

// fileState is what the Store knows of a replay that is being written.
type fileState struct {
	// size is 0 until a segment has been written.
	size int64
	// broken is true from a failed write until the next segment.
	broken bool
}

// NewStore does no I/O until Run or Flush.
func NewStore(config Config) *Store {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Store{config: config, backend: folder(config.Dir), waiting: make(chan *part, maxWaiting)}
	s.Outage = outage.Watch{Log: config.Log, Down: "replays cannot be written: play goes on, and they will have gaps", Up: "replays are being written again"}
	if config.Store != nil && config.Store.KeepsReplays() {
		s.backend = &database{store: config.Store}
	}
	return s
}

// Record begins a replay, or goes on with one from before a restart or from another node. The id is
// what crypto/rand.Text makes: unguessable, since it is all that a link needs. Once the room has a
// newer revision than this one, a database takes no more from the recorder.
func (s *Store) Record(id, room string, revision int64) *Recorder {
	return &Recorder{store: s, id: id, owner: lease.Lease{Code: room, Revision: revision}}
}

// Open returns a replay, or fs.ErrNotExist.
func (s *Store) Open(ctx context.Context, id string) (File, error) {
	if !idShape.MatchString(id) {
		return File{}, fs.ErrNotExist
	}
	return s.backend.open(ctx, id)
}

func (s *Store) enqueue(p *part) bool {
	select {
	case s.waiting <- p:
		return true
	default:
		s.report(errors.New("the disk or the database is not keeping up"))
		return false
	}
}

// Run writes and sweeps until the context ends, and then writes what is left.
func (s *Store) Run(ctx context.Context) {
	var sweeping sync.WaitGroup
	defer sweeping.Wait()
	sweeping.Go(func() {
		for ctx.Err() == nil {
			s.Sweep(ctx)
			select {
			case <-time.After(sweepEvery):
			case <-ctx.Done():
			}
		}
	})
	writing, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	context.AfterFunc(ctx, func() { time.AfterFunc(stopTimeout, abandon) })
	ticker := time.NewTicker(commitEvery)
	defer ticker.Stop()
	for {
		select {
		case p := <-s.waiting:
			s.write(p)
		case <-ticker.C:
			s.flush(writing)
		case <-ctx.Done():
			s.flush(writing)
			return
		}
	}
}

// Flush writes what is waiting. It must not run beside Run.
func (s *Store) Flush() { s.flush(context.Background()) }

func (s *Store) flush(ctx context.Context) {
	for range len(s.waiting) {
		s.write(<-s.waiting)
	}
	if s.appended {
		if err := s.backend.commit(ctx); err != nil || !s.failed {
			s.report(err)
		}
	}
	s.appended, s.failed = false, false
}

func (s *Store) write(p *part) {
	defer spareParts.Put(p)
	r := p.recorder
	if f := r.file; p.header == nil && (f.broken || f.size == 0) || f.size > MaxFileBytes-maxBlockBytes {
		return
	}
	if err := s.append(r, s.packer.pack(p.encode())); err != nil {
		s.failed = true
		r.markBroken()
		s.report(err)
		return
	}
	s.appended, r.file.broken = true, false
}

func (s *Store) append(r *Recorder, block []byte) error {
	if !idShape.MatchString(r.id) {
		return fmt.Errorf("%q is not a replay id", r.id)
	}
	return s.backend.append(r, block)
}

// markBroken notes that a block was not stored, so that the replay goes on in a new segment.
func (r *Recorder) markBroken() {
	r.file.broken = true
	r.lost.Store(true)
}

func (s *Store) report(err error) { s.Outage.Note(err, s.config.Now()) }

// Sweep deletes the replays that are too old, and the oldest of the rest until they fit.
func (s *Store) Sweep(ctx context.Context) {
	if err := s.backend.sweep(ctx, s.config.Now().Add(-s.config.MaxAge), s.config.MaxBytes); err != nil && ctx.Err() == nil {
		s.config.Log.Warn("old replays cannot be deleted", "error", err)
	}
}
