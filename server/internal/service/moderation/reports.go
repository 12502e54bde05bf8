package moderation

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
)

const (
	// maxWaitingReports bounds those on their way to the database. One past it is only in the server's log.
	maxWaitingReports = 256
	// reportTimeout bounds the write of one report, and so how long it can hold up a stop.
	reportTimeout = 4 * time.Second
)

// Reports takes players' reports from the rooms to the database.
type Reports struct {
	store   *store.Store
	log     *slog.Logger
	waiting chan store.Report
	// overflowed is set inside a tick, which must not wait for the log. Run logs it, at most once a minute.
	overflowed atomic.Bool
	warning    rate.Sometimes
}

// NewReports subscribes to the rooms' reports, which wait until Run.
func NewReports(db *store.Store, events *room.Events, log *slog.Logger) *Reports {
	r := &Reports{store: db, log: log, waiting: make(chan store.Report, maxWaitingReports), warning: rate.Sometimes{Interval: time.Minute}}
	events.ReportMade.Subscribe(r.queue)
	return r
}

func (r *Reports) queue(made room.Report) {
	report := store.Report{
		Room: made.Room, From: made.From, About: made.About, Profile: made.Profile, Address: made.Address,
		Reason: made.Reason, Said: strings.Join(made.Lines, "\n"),
	}
	select {
	case r.waiting <- report:
	default:
		r.overflowed.Store(true)
	}
}

// Run stores reports until the context ends, and then those that are still waiting, unless the database fails.
func (r *Reports) Run(ctx context.Context) {
	for ctx.Err() == nil || len(r.waiting) > 0 {
		select {
		case report := <-r.waiting:
			stored := r.write(context.WithoutCancel(ctx), report)
			if !stored && ctx.Err() != nil {
				return
			}
		case <-ctx.Done():
		}
	}
}

func (r *Reports) write(ctx context.Context, report store.Report) (stored bool) {
	overflowed := r.overflowed.Swap(false)
	if overflowed {
		r.warning.Do(func() {
			r.log.Warn("players' reports come faster than the database takes them, so some are only in this log")
		})
	}
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	err := r.store.Moderation.AddReport(ctx, report)
	if err != nil {
		r.log.Error("a player's report could not be stored, and is only in this log", "error", err)
	}
	return err == nil
}
