package replay

// This file holds the parts of replays from when the loop hands them over until they are written. What
// cannot be written yet is kept, within a bound, and what is lost is counted and logged.

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

const (
	// defaultMaxBacklog bounds the bytes that wait to be written.
	defaultMaxBacklog = 64 << 20
	// worldBytes is what the copy of a world counts as, until it is packed.
	worldBytes = 64 << 10
	// logLossEvery is the least time between two lines about lost play, while writes keep failing.
	logLossEvery = time.Minute
)

var (
	errBacklogFull = errors.New("too much was waiting for the disk or the database")
	errTooLarge    = errors.New("a replay has reached the limit of its size")
	errLeftOut     = errors.New("a replay was deleted, or its room moved to another node, before it was written")
	errBadID       = errors.New("a saved room has a round whose id is not a replay's")
	errStopped     = errors.New("the server stopped before it could be written")
)

// A part is about a second of one replay, which is written as one block.
type part struct {
	recorder *Recorder
	// header is set for a part that begins a segment, at world.
	header *Header
	world  *game.World
	// data is the records, and after pack their block.
	data []byte
	// steps is how many steps of play it holds.
	steps int

	// delayed is true once a flush has left it unwritten. done is set by a backend when the part needs no more
	// tries, and dropped then says why it was not stored, or is nil.
	delayed, done bool
	dropped       error
}

// spareParts pools the parts that have been written, which would otherwise be most of a busy server's garbage.
var spareParts = sync.Pool{New: func() any { return new(part) }}

func (p *part) size() int {
	if p.world != nil {
		return len(p.data) + worldBytes
	}
	return len(p.data)
}

// pack turns a part's records into its block.
func (p *part) pack(with *packer) {
	records := p.data
	if p.header != nil {
		records = append(appendRecord(appendRecord(nil, tagHeader, mustJSON(p.header)), tagWorld, mustJSON(p.world)), records...)
	}
	p.data, p.world = append(p.data[:0], with.pack(records)...), nil
}

// admit reports whether a part should be written now, and drops one that its replay cannot take.
func (p *part) admit() bool {
	file := &p.recorder.file
	switch {
	case p.done:
	case !idShape.MatchString(p.recorder.id):
		p.done, p.dropped = true, errBadID
	case file.size > MaxFileBytes-maxBlockBytes:
		p.done, p.dropped = true, errTooLarge
	case file.broken && p.header == nil:
		p.done, p.dropped = true, errLeftOut
	default:
		file.broken = false
	}
	return !p.done
}

// leaveOut drops a part that has nothing to be added to, so that its replay goes on in a new segment.
func (p *part) leaveOut() {
	p.done, p.dropped = true, errLeftOut
	p.recorder.file = fileState{broken: true}
	p.recorder.restart.Store(true)
}

// A backlog is the parts that have not been written. Its lock is never held over I/O, since the loop takes it.
type backlog struct {
	limit int

	mu sync.Mutex
	// fresh are the parts that the writer has not taken yet. bytes counts them, and those that it has.
	fresh []*part
	bytes int
	// lost counts steps, and cause is why the latest were lost.
	lost  int
	cause error
}

// add reports false, and counts the part as lost, if there is no space for it.
func (b *backlog) add(p *part) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bytes+p.size() > cmp.Or(b.limit, defaultMaxBacklog) {
		b.lost, b.cause = b.lost+p.steps, errBacklogFull
		return false
	}
	b.fresh, b.bytes = append(b.fresh, p), b.bytes+p.size()
	return true
}

func (b *backlog) take() []*part {
	b.mu.Lock()
	defer b.mu.Unlock()
	fresh := b.fresh
	b.fresh = nil
	return fresh
}

func (b *backlog) resize(by int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.bytes += by
}

func (b *backlog) lose(steps int, cause error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lost, b.cause = b.lost+steps, cause
}

// release frees the parts that are done, and returns the rest.
func (b *backlog) release(parts []*part) []*part {
	return slices.DeleteFunc(parts, func(p *part) bool {
		if !p.done {
			if !p.delayed {
				p.delayed, p.data = true, slices.Clone(p.data) // to let go of a pooled buffer's spare capacity
			}
			return false
		}
		// A part that is left out at its first try is no loss: its room plays on elsewhere, or its replay was deleted on purpose.
		if p.dropped != nil && (p.delayed || !errors.Is(p.dropped, errLeftOut)) {
			b.lose(p.steps, p.dropped)
		}
		b.resize(-p.size())
		*p = part{data: p.data[:0]}
		spareParts.Put(p)
		return true
	})
}

// Stats is what waits to be written, and what has been lost since the start.
type Stats struct {
	WaitingBytes int
	// LostSeconds is of play, summed over all replays. Cause is why the latest was lost.
	LostSeconds float64
	Cause       error
}

// Stats is safe from any goroutine. A nil Store has none.
func (s *Store) Stats() Stats {
	if s == nil {
		return Stats{}
	}
	b := &s.backlog
	b.mu.Lock()
	defer b.mu.Unlock()
	return Stats{WaitingBytes: b.bytes, LostSeconds: float64(b.lost) / motion.StepsPerSecond, Cause: b.cause}
}

// logLoss logs what has been lost since its last line. Unless it is urgent, it waits for logLossEvery to pass.
func (s *Store) logLoss(urgent bool) {
	stats, now := s.Stats(), s.config.Now()
	if stats.LostSeconds > s.loggedLoss && (urgent || now.Sub(s.loggedLossAt) >= logLossEvery) {
		lost := time.Duration((stats.LostSeconds - s.loggedLoss) * float64(time.Second)).Round(time.Millisecond)
		s.config.Log.Error("parts of replays are lost", "play", lost, "cause", stats.Cause)
		s.loggedLoss, s.loggedLossAt = stats.LostSeconds, now
	}
}
