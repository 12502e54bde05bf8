// Package backup copies a data folder's database on a schedule, and deletes the oldest of those copies.
//
// The files are all of its state: the next backup is due by the time in the newest one's name, so a restart
// neither puts it off nor brings it forward.
package backup

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"glimwick/server/internal/datadir"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
)

const (
	// retryAfter is the longest wait after a failure.
	retryAfter = 5 * time.Minute
	// lookEvery is the longest sleep between two looks at the folder. One long timer would not do: it stands still while the
	// machine is suspended, and would miss that backups have been deleted by hand.
	lookEvery = time.Minute
	// defaultReserve is the space that a backup must leave for the live database and the replays.
	defaultReserve = 64 << 20
)

// Config sets up a Schedule.
type Config struct {
	// Dir is the data folder, which this server has claimed.
	Dir string
	// Every is 0 for no backups.
	Every time.Duration
	// Keep is how many scheduled backups stay.
	Keep int
	// Reserve is the bytes that must be free after a backup: 64 MiB unless it is set.
	Reserve int64
	Log     *slog.Logger
	Now     func() time.Time
}

// A Schedule makes the backups, on the goroutine of Run. Its Status is safe from any.
type Schedule struct {
	config  Config
	started time.Time
	outage  outage.Watch
	// newest is the time of the newest scheduled backup, in Unix seconds, or 0.
	newest   atomic.Int64
	failedAt time.Time
}

// Status is how the backups have gone.
type Status struct {
	// EverySeconds is 0 if there is no schedule, and then so is the rest.
	EverySeconds int64 `json:"everySeconds"`
	// AgeSeconds is the age of the newest scheduled backup. While none Exists, it is counted from the server's start.
	AgeSeconds int64 `json:"ageSeconds"`
	Exists     bool  `json:"exists"`
	Failures   int64 `json:"failures"`
	// Error is why the last try failed, if it did.
	Error string `json:"error"`
}

// New does no I/O until Run.
func New(config Config) *Schedule {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Reserve, config.Keep = cmp.Or(config.Reserve, defaultReserve), max(config.Keep, 1)
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Schedule{config: config, started: config.Now(), outage: outage.Watch{
		Log: config.Log, Down: "the scheduled backup failed, and will be tried again", Up: "scheduled backups work again",
	}}
}

// Status says how the backups have gone. It may be called on a nil Schedule, and then returns the zero Status.
func (s *Schedule) Status() Status {
	if s == nil || s.config.Every == 0 {
		return Status{}
	}
	state, newest := s.outage.State(), s.newest.Load()
	status := Status{
		EverySeconds: int64(s.config.Every.Seconds()), Exists: newest != 0, Failures: state.Failures,
		AgeSeconds: max(s.config.Now().Unix()-cmp.Or(newest, s.started.Unix()), 0),
	}
	if state.Failing {
		status.Error = state.Cause
	}
	return status
}

// Run makes backups until the context ends, which interrupts one that is being made.
func (s *Schedule) Run(ctx context.Context) {
	for s.config.Every > 0 && ctx.Err() == nil {
		next := s.step(ctx)
		sleep.For(ctx, min(next.Sub(s.config.Now()), lookEvery))
	}
}

// step makes a backup if one is due, and returns when the next is.
func (s *Schedule) step(ctx context.Context) (next time.Time) {
	now, retry := s.config.Now(), min(s.config.Every, retryAfter)
	if since := now.Sub(s.failedAt); since >= 0 && since < retry {
		return s.failedAt.Add(retry)
	}
	older, err := s.list(now)
	if len(older) > 0 && now.Sub(older[0].Taken) < s.config.Every {
		return older[0].Taken.Add(s.config.Every)
	}
	if err == nil {
		err = s.backUp(ctx, now)
	}
	if ctx.Err() != nil { // a stop is no failure
		return now
	}
	s.outage.Note(err, now)
	if err != nil {
		s.failedAt = s.config.Now()
		return s.failedAt.Add(retry)
	}
	s.prune(older)
	return now.Truncate(time.Second).Add(s.config.Every)
}

// list returns the scheduled backups, newest first. It leaves out those dated later than now, by a clock that was wrong:
// they would hold up the schedule, and push out the newest.
func (s *Schedule) list(now time.Time) ([]store.BackupFile, error) {
	files, err := store.Backups(s.config.Dir)
	files = slices.DeleteFunc(files, func(f store.BackupFile) bool { return f.Kind != store.Scheduled || f.Taken.After(now) })
	if len(files) > 0 {
		s.newest.Store(files[0].Taken.Unix())
	} else if err == nil {
		s.newest.Store(0)
	}
	return files, err
}

func (s *Schedule) backUp(ctx context.Context, now time.Time) error {
	path := store.ScheduledBackupName(s.config.Dir, now)
	free, known := datadir.Free(filepath.Dir(path))
	if !known { // the folder has not been made yet
		free, known = datadir.Free(s.config.Dir)
	}
	if needed := uint64(store.DatabaseBytes(s.config.Dir) + s.config.Reserve); known && free < needed {
		return fmt.Errorf("the disk of %s has %d MiB free, and a backup needs %d MiB to leave room for the database: make space",
			filepath.Dir(path), free>>20, needed>>20)
	}
	if err := store.Backup(ctx, s.config.Dir, path); err != nil {
		return err
	}
	s.newest.Store(now.Unix())
	s.config.Log.Info("backed up", "file", path)
	return nil
}

// prune deletes the oldest backups after a new one has been made, so that no more than Keep remain.
func (s *Schedule) prune(older []store.BackupFile) {
	for _, file := range older[min(len(older), s.config.Keep-1):] {
		if err := os.Remove(file.Path); err != nil {
			s.config.Log.Warn("an old backup cannot be deleted", "error", err)
		}
	}
}
