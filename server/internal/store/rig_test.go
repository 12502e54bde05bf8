package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"glimwick/server/internal/testkit/logtest"
	"glimwick/server/internal/testkit/must"
)

// A subject is an engine as the tests that both must pass see it.
type subject struct {
	// newDatabase returns a Config's Dir or URL.
	newDatabase func(*testing.T) (dir, url string)
	// obstacles each keep a result from being written until what they return is called. The key is in the error.
	obstacles map[string]func(*rig) func()
	// holds reports whether a text is anywhere in a store's database.
	holds func(r *rig, text string) bool
}

// tested is SQLite, but under the build tag infra, where postgres_test.go replaces it.
var tested = onSQLite

// open opens a store for the length of a test, on a new database unless the config names one.
func open(t *testing.T, config Config) *Store {
	t.Helper()
	if config.Dir == "" && config.URL == "" {
		config.Dir, config.URL = tested.newDatabase(t)
	}
	s, err := Open(t.Context(), config)
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, s.Close()) })
	return s
}

func count(t *testing.T, db *sql.DB, from string) (n int) {
	t.Helper()
	must.Succeed(t, db.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// withNext returns today's migrations and one more.
func withNext(statement string) fstest.MapFS {
	files := fstest.MapFS{"migrations/99999_next.sql": {Data: []byte("-- +goose Up\n" + statement)}}
	for _, entry := range must.Get(migrations.ReadDir("migrations")) {
		name := "migrations/" + entry.Name()
		files[name] = &fstest.MapFile{Data: must.Get(migrations.ReadFile(name))}
	}
	return files
}

// wednesday is when tests begin: noon in UTC.
var wednesday = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

// A rig is a store on a clock that stands still until told.
type rig struct {
	*Store
	t        *testing.T
	elapsed  atomic.Int64
	receipts chan Receipt

	log logtest.Buffer
}

func newRig(t *testing.T) *rig { return rigOn(t, Config{BusyTimeout: 10 * time.Millisecond}) }

func rigOn(t *testing.T, config Config) *rig {
	t.Helper()
	r := &rig{t: t, receipts: make(chan Receipt, 1000)}
	config.Log = slog.New(slog.NewTextHandler(&r.log, nil))
	config.Now = func() time.Time { return wednesday.Add(time.Duration(r.elapsed.Load())) }
	r.Store = open(t, config)
	return r
}

func (r *rig) advance(d time.Duration) { r.elapsed.Add(int64(d)) }

func (r *rig) logged(text string) int {
	return strings.Count(r.log.String(), text)
}

// run starts the writer, and returns what stops it.
func (r *rig) run() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		r.Run(ctx, func(receipts []Receipt) {
			for _, receipt := range receipts {
				r.receipts <- receipt
			}
		})
	})
	stop = func() { cancel(); running.Wait() }
	r.t.Cleanup(stop)
	return stop
}

func (r *rig) expectReceipt(want Outcome) Receipt {
	r.t.Helper()
	select {
	case got := <-r.receipts:
		if got.Outcome != want {
			r.t.Fatalf("got %+v, want outcome %d", got, want)
		}
		return got
	case <-time.After(time.Minute):
		r.t.Fatal("no receipt came")
		return Receipt{}
	}
}

// store writes entries at once, with no writer running.
func (r *rig) store(entries ...Entry) (receipts []Receipt) {
	r.t.Helper()
	for _, e := range entries {
		r.Results.Record(e)
	}
	if !r.Results.drain(r.t.Context(), anyEntry, r.retryFor, func(more []Receipt) { receipts = append(receipts, more...) }) {
		r.t.Fatal(r.Results.Stats().LastError)
	}
	return receipts
}

// played is a new, finished round in a hostless room. A player's secret is their name.
func played(name string, score int) Entry {
	return Entry{Key: KeyOf(name), Name: name, Result: Result{
		Round: rand.Text(), Mode: "solo", Finished: true, Ranked: true, Place: 2, Sides: 6, Score: score, Banked: score, XP: 10,
	}}
}

func (r *rig) profile(secret string) Profile {
	return must.Get(r.Profiles.Profile(r.t.Context(), KeyOf(secret)))
}

// skipSyncs is for a test with hundreds of commits. The tests' PostgreSQL never syncs.
func (r *rig) skipSyncs() {
	if e, is := r.engine.(*sqlite); is {
		must.Get(e.writer.Exec("PRAGMA synchronous = off"))
	}
}
