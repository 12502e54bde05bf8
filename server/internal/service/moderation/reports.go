package moderation

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

// Limits on open reports. One past them is refused, so that none which is open need ever be deleted for space.
const (
	maxOpenByPerson = 20
	// maxOpenByAddress lets each of a school of 200 make one.
	maxOpenByAddress = 250
	// The last fifth of store.MaxReports is kept for addresses that have fewer than fewOpen.
	crowdedAt = store.MaxReports * 4 / 5
	fewOpen   = 3
	// maxWaitingReports bounds those on their way to the database.
	maxWaitingReports = 1000
)

// recountEvery is how soon a node sees the reports that other nodes have taken or resolved.
const recountEvery = 10 * time.Second

// Reports takes players' reports from the rooms to the database, and limits how many anybody has open.
type Reports struct {
	store   *store.Moderation
	log     *slog.Logger
	now     func() time.Time
	backlog backlog[store.Report]

	// mu is taken inside a tick, so it is never held over a query.
	mu sync.Mutex
	// open counts the stored reports that are open, and those in the backlog.
	open openReports
}

type openReports struct {
	all                 int
	byPerson, byAddress map[string]int
}

func (o *openReports) count(by store.Reporter) {
	o.all++
	o.byPerson[by.ID]++
	o.byAddress[by.Address]++
}

// LoadReports counts the open reports, and subscribes to the rooms' new ones, which wait until Run.
func LoadReports(ctx context.Context, db *store.Store, events *room.Events, log *slog.Logger, now func() time.Time) (*Reports, error) {
	r := &Reports{store: db.Moderation, log: log, now: now, backlog: backlog[store.Report]{
		write: db.Moderation.AddReports, wake: make(chan struct{}, 1),
		outage: outage.Watch{Log: log, Down: "players' reports cannot be stored, and are being retried", Up: "players' reports are being stored again"},
	}}
	events.ReportMade.Subscribe(r.take)
	return r, r.Recount(ctx)
}

func reporterOf(made room.Report) store.Reporter {
	return store.Reporter{ID: cmp.Or(made.Reporter.Profile, made.ReporterKey), Address: made.Reporter.Address}
}

// Allow is room.Options.MayReport: it returns why a report would not be taken, or nil.
func (r *Reports) Allow(made room.Report) error {
	by := reporterOf(made)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch fromAddress := r.open.byAddress[by.Address]; {
	case r.open.byPerson[by.ID] >= maxOpenByPerson:
		return text.Refuse("This report was not sent: {count} of yours are still waiting for the operator.", "count", maxOpenByPerson)
	case fromAddress >= maxOpenByAddress:
		return text.Refuse("This report was not sent: {count} from your network are still waiting for the operator.", "count", maxOpenByAddress)
	case r.open.all >= store.MaxReports, r.open.all >= crowdedAt && fromAddress >= fewOpen:
		return text.Refuse("This report was not sent: too many are still waiting for the operator.")
	case r.backlog.len() >= maxWaitingReports:
		return text.Refuse("This report was not sent: the server cannot reach its database. Try again soon.")
	}
	return nil
}

// take runs inside a tick, after Allow.
func (r *Reports) take(made room.Report) {
	report := store.Report{
		CreatedAt: r.now().UnixMilli(), Room: made.Room, From: made.From, About: made.About, Profile: made.Profile, Address: made.Address,
		Reason: made.Reason, Said: strings.Join(made.Lines, "\n"), Reporter: reporterOf(made),
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open.count(report.Reporter)
	r.backlog.add(report)
}

// ReportMap stores a report about a map, under the limits of all reports. It does nothing if the reporter has one open about it.
func (r *Reports) ReportMap(ctx context.Context, by room.Identity, report store.Report) error {
	made := room.Report{Reporter: by}
	report.CreatedAt, report.Reporter = r.now().UnixMilli(), reporterOf(made)
	// One at a time, and not during a recount, so that the checks still hold when it is stored.
	r.backlog.flushing.Lock()
	defer r.backlog.flushing.Unlock()
	if has, err := r.store.HasReportedMap(ctx, report.Reporter, report.Map); has || err != nil {
		return err
	}
	if err := r.Allow(made); err != nil {
		return err
	}
	if err := r.store.AddReports(ctx, []store.Report{report}); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.open.count(report.Reporter)
	return nil
}

// Recount reads afresh who has reports open. Call it when one has been resolved or reopened.
func (r *Reports) Recount(ctx context.Context) error {
	// No report may move from the backlog to the database meanwhile, or it would be counted twice or not at all.
	r.backlog.flushing.Lock()
	defer r.backlog.flushing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	stored, err := r.store.OpenReporters(ctx)
	if err != nil {
		return err
	}
	open := openReports{byPerson: map[string]int{}, byAddress: map[string]int{}}
	for _, by := range stored {
		open.count(by)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, waiting := range r.backlog.records() {
		open.count(waiting.Reporter)
	}
	r.open = open
	return nil
}

// Run stores reports until the context ends, and then tries once more for those that are still waiting.
func (r *Reports) Run(ctx context.Context) {
	var recounting sync.WaitGroup
	defer recounting.Wait()
	recounting.Go(func() {
		for sleep.For(ctx, recountEvery) {
			_ = r.Recount(ctx) // the counts stay as they are until the next turn
		}
	})
	if unwritten := r.backlog.run(ctx); unwritten > 0 {
		r.log.Error("players' reports could not be stored, and are only in this log", "reports", unwritten)
	}
}
