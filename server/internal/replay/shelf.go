package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"time"
)

const (
	extension = ".replay"
	// maxWaiting bounds the parts that wait for the disk: a few seconds of the most rooms that one
	// loop can run. Past it a part is dropped, and its replay goes on in a new segment.
	maxWaiting = 2048
	sweepEvery = time.Minute
)

var idShape = regexp.MustCompile(`^[A-Z2-7]{26}$`)

// Config says where replays are kept, and for how long.
type Config struct {
	Dir string
	// Past either limit, the oldest go. A MaxBytes of 0 is no limit: recording is off, which must not delete what exists.
	MaxAge   time.Duration
	MaxBytes int64
	Log      *slog.Logger
	Now      func() time.Time
}

// Shelf is the folder of replays, and the one goroutine that writes there.
type Shelf struct {
	config  Config
	waiting chan *part
	failing atomic.Bool
	packer  packer
}

// fileState is what the shelf knows of a replay that is being written.
type fileState struct {
	// size is 0 until a segment has been written.
	size int64
	// broken is true from a failed write until the next segment.
	broken bool
}

// NewShelf touches no file until Run or Flush.
func NewShelf(config Config) *Shelf {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Shelf{config: config, waiting: make(chan *part, maxWaiting)}
}

// Record begins a replay, or goes on with one from before a restart. The id is what crypto/rand.Text
// makes: unguessable, since it is all that a link needs.
func (s *Shelf) Record(id string) *Recorder { return &Recorder{shelf: s, id: id} }

// Path returns a replay's file, or fs.ErrNotExist for what cannot be an id.
func (s *Shelf) Path(id string) (string, error) {
	if !idShape.MatchString(id) {
		return "", fs.ErrNotExist
	}
	return filepath.Join(s.config.Dir, id+extension), nil
}

func (s *Shelf) offer(p *part) bool {
	select {
	case s.waiting <- p:
		return true
	default:
		s.report(errors.New("the disk is not keeping up"))
		return false
	}
}

// Run writes and sweeps until the context ends, and then writes what is left.
func (s *Shelf) Run(ctx context.Context) {
	s.Sweep()
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case p := <-s.waiting:
			s.write(p)
		case <-ticker.C:
			s.Sweep()
		case <-ctx.Done():
			s.Flush()
			return
		}
	}
}

// Flush writes what is waiting. It must not run beside Run.
func (s *Shelf) Flush() {
	for len(s.waiting) > 0 {
		s.write(<-s.waiting)
	}
}

func (s *Shelf) write(p *part) {
	defer spareParts.Put(p)
	f := &p.of.file
	if p.header == nil && (f.broken || f.size == 0) || f.size > maxFileBytes-maxBlockBytes {
		return
	}
	err := s.append(p.of.id, f, s.packer.pack(p.encode()))
	if f.broken = err != nil; f.broken {
		p.of.lost.Store(true)
	}
	s.report(err)
}

// report logs only the changes, since a full disk fails every write of every room.
func (s *Shelf) report(err error) {
	switch was := s.failing.Swap(err != nil); {
	case err != nil && !was:
		s.config.Log.Error("replays cannot be written: play goes on, and they will have gaps", "error", err)
	case err == nil && was:
		s.config.Log.Info("replays are being written again")
	}
}

// append opens the file each time, so that a thousand rooms do not hold a thousand descriptors.
func (s *Shelf) append(id string, f *fileState, block []byte) error {
	path, err := s.Path(id)
	if err != nil {
		return fmt.Errorf("%q is no replay's id", id)
	}
	flags := os.O_RDWR
	if f.size == 0 || f.broken {
		if err := os.MkdirAll(s.config.Dir, 0o700); err != nil {
			return err
		}
		flags |= os.O_CREATE
	}
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if flags&os.O_CREATE != 0 {
		// A kill or a full disk may have left half a block, which would hide all that came after it.
		f.size = wholeLength(file)
		if err := file.Truncate(f.size); err != nil {
			return err
		}
	}
	if f.size == 0 {
		block = append(fileHead(), block...)
	}
	if _, err := file.WriteAt(block, f.size); err != nil {
		return err
	}
	f.size += int64(len(block))
	return nil
}

func wholeLength(file *os.File) int64 {
	s, err := newScanner(file)
	if err != nil {
		return 0
	}
	for err == nil {
		_, err = s.next()
	}
	return s.good
}

// Sweep deletes the replays that are too old, and the oldest of the rest until they fit.
func (s *Shelf) Sweep() {
	entries, _ := os.ReadDir(s.config.Dir) // with no folder there is nothing to delete
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(info.Name()) == extension {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, info := range files {
		if total += info.Size(); s.config.MaxBytes > 0 && total > s.config.MaxBytes || s.config.Now().Sub(info.ModTime()) > s.config.MaxAge {
			if err := os.Remove(filepath.Join(s.config.Dir, info.Name())); err != nil {
				s.config.Log.Warn("old replays cannot be deleted", "error", err)
				return
			}
		}
	}
}
