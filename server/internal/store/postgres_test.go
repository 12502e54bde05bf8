//go:build infra

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/testbed"
)

var server *testbed.Postgres

// TestMain has every test that names no engine run on PostgreSQL.
func TestMain(m *testing.M) {
	var err error
	server, err = testbed.StartPostgres(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	tested = subject{
		newDatabase: func(t *testing.T) (dir, url string) { return "", newURL(t) },
		obstacles:   map[string]func(*rig) func(){"lock timeout": (*rig).lockResults},
		holds:       (*rig).tablesHold,
	}
	m.Run()
}

func newURL(t *testing.T) string { return must.Get(server.NewDatabase(t.Context())) }

// outsider connects as another program would.
func outsider(t *testing.T, url string) *sql.DB {
	db := must.Get(sql.Open("pgx", url))
	t.Cleanup(func() { db.Close() })
	return db
}

func tablesOf(t *testing.T, db *sql.DB) []string {
	return must.Get(list(querier{ctx: t.Context(), on: db}, only[string], `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`))
}

func (r *rig) lockResults() (unlock func()) {
	tx := must.Get(outsider(r.t, r.config.URL).Begin())
	must.Get(tx.Exec("LOCK results IN EXCLUSIVE MODE"))
	return func() { must.Succeed(r.t, tx.Rollback()) }
}

func (r *rig) tablesHold(text string) bool {
	db, found := outsider(r.t, r.config.URL), 0
	for _, table := range tablesOf(r.t, db) {
		found += count(r.t, db, fmt.Sprintf("%s AS t WHERE strpos(t::text, '%s') > 0", table, text))
	}
	return found > 0
}

func twoNodes(t *testing.T) (a, b *rig) {
	config := Config{URL: newURL(t), Shared: true}
	return rigOn(t, config), rigOn(t, config)
}

// together runs a function so many times at once, and fails the test with their errors.
func together(t *testing.T, n int, do func(i int) error) {
	t.Helper()
	errs := make([]error, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { errs[i] = do(i) })
	}
	running.Wait()
	must.Succeed(t, errors.Join(errs...))
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: ", what)
		}
	}
}

func expectRefusal(t *testing.T, config Config, want string) (text string) {
	t.Helper()
	s, err := Open(t.Context(), config)
	if err == nil {
		must.Succeed(t, s.Close())
	}
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	return fmt.Sprint(err)
}

func TestNodesThatStartTogetherMigrateOnceAndAgreeOnASecret(t *testing.T) {
	config, ctx := Config{URL: newURL(t), Shared: true}, t.Context()
	nodes, secrets := make([]*Store, 6), make([]string, 6)
	together(t, len(nodes), func(i int) (err error) {
		nodes[i], err = Open(ctx, config)
		if err == nil {
			t.Cleanup(func() { nodes[i].Close() })
			secrets[i], err = nodes[i].Secret(ctx, "key")
		}
		return err
	})
	if strings.Join(secrets, "") != strings.Repeat(secrets[0], len(nodes)) {
		t.Errorf("got %q", secrets)
	}
	next := withNext("SELECT pg_sleep(0.2); INSERT INTO secrets VALUES (random()::text, 'migrated');")
	together(t, len(nodes), func(i int) error { return nodes[i].engine.migrate(ctx, next) })
	if n := count(t, nodes[0].reader, "secrets WHERE value = 'migrated'"); n != 1 {
		t.Errorf("the migration ran %d times", n)
	}
	expectRefusal(t, config, "version 99999, from a newer Glimwick")
}

func TestADatabaseOfSomethingElseOrOfAnotherEncodingIsRefusedUntouched(t *testing.T) {
	foreign := newURL(t)
	db := outsider(t, foreign)
	must.Get(db.Exec("CREATE TABLE recipes (id TEXT)"))
	expectRefusal(t, Config{URL: foreign}, "not a Glimwick database")
	if tables := tablesOf(t, db); len(tables) != 1 {
		t.Errorf("it has %v", tables)
	}
	expectRefusal(t, Config{URL: must.Get(server.NewDatabase(t.Context(), "ENCODING LATIN1 TEMPLATE template0"))}, "its encoding is LATIN1")
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	host := must.Get(url.Parse(server.URL)).Host
	for text, want := range map[string]string{
		"postgres://glimwick:hunter2@HOST/postgres":                                "password authentication failed",
		"postgres://glimwick@HOST/postgres?password=hunter2":                       "password authentication failed",
		"postgres://glimwick:hunter2@HOST/postgres?sslmode=sometimes":              "sslmode",
		"postgres://glimwick@HOST/postgres?password=hunter2&connect_timeout=never": "connect_timeout",
		"postgres://glimwick:12/hunter2@HOST/postgres":                             "%2F for /",
		"postgres://glimwick:hunter2%zz@HOST/postgres":                             "must have the form",
		"postgres://glimwick:hunter2#@HOST/postgres":                               "must have the form",
		"postgres://glimwick:hunter2/postgres":                                     "must have the form",
		"password=hunter2":                                                         "must have the form",
	} {
		if got := expectRefusal(t, Config{URL: strings.Replace(text, "HOST", host, 1)}, want); strings.Contains(got, "hunter2") {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestALoneServerHasItsDatabaseToItself(t *testing.T) {
	lone := Config{URL: newURL(t), BusyTimeout: 200 * time.Millisecond}
	node := lone
	node.Shared = true
	first := open(t, node)
	expectRefusal(t, lone, "--nats-url")
	must.Succeed(t, first.Close())

	r := rigOn(t, lone)
	expectRefusal(t, lone, "--nats-url")
	expectRefusal(t, node, "--nats-url")

	// A rival waits for the lock, and gets it when the holder's connection is cut.
	db := outsider(t, lone.URL)
	rival := must.Get(db.Conn(t.Context()))
	together(t, 2, func(i int) (err error) {
		if i == 0 {
			_, err = rival.ExecContext(t.Context(), `SELECT pg_advisory_lock($1)`, lockKey("server"))
			return err
		}
		const locks = `pg_locks WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
		eventually(t, "the rival waits", func() bool { return count(t, db, locks+" AND NOT granted") == 1 })
		_, err = db.Exec(`SELECT pg_terminate_backend(pid) FROM ` + locks + ` AND granted`)
		return err
	})
	eventually(t, "it notices", func() bool { return r.logged("nothing is saved until") == 1 })
	expectError(t, r.Profiles.SetLook(t.Context(), KeyOf("Ada"), 1), errInUse)
	must.Get(rival.ExecContext(t.Context(), `SELECT pg_advisory_unlock_all()`))
	must.Succeed(t, rival.Close())
	eventually(t, "it has the lock again", func() bool { return r.logged("has its database back\"\n") == 1 })
	must.Succeed(t, r.Profiles.SetLook(t.Context(), KeyOf("Ada"), 1))
	expectRefusal(t, lone, "--nats-url")
}

func TestTwoNodesThatWriteTheSameRowsLoseNothingAndCountNothingTwice(t *testing.T) {
	a, b := twoNodes(t)
	const players, rounds = 12, 10
	var shared [rounds][]Entry
	for round := range rounds {
		for player := range players {
			shared[round] = append(shared[round], played(fmt.Sprint(player), 100))
		}
	}
	together(t, 2, func(i int) error {
		node := []*rig{a, b}[i]
		for round := range rounds {
			// One round that both write, and one of each node's own, for profiles that neither has made yet.
			for _, e := range shared[round] {
				node.Results.Record(e)
				node.Results.Record(played(e.Name, 200+round+rounds*i))
			}
			if !node.Results.drain(t.Context(), anyEntry, node.retryFor, func([]Receipt) {}) {
				return errors.New(node.Results.Stats().LastError)
			}
			if err := errors.Join(node.Moderation.AddAuditEntries(t.Context(), []AuditEntry{{}}), node.Moderation.AddReports(t.Context(), []Report{{}})); err != nil {
				return err
			}
		}
		return nil
	})
	for player := range players {
		p := a.profile(fmt.Sprint(player))
		if own := must.Get(b.Leaderboards.Standing(t.Context(), Today, p.ID)); p.Rounds != 3*rounds || p.XP != 30*rounds || own.Score != 219+218+217+216+215 {
			t.Errorf("got %+v and %+v", p, own)
		}
	}
	if entries, reports := count(t, a.reader, "audit"), must.Get(a.Moderation.OpenReports(t.Context())); entries != 2*rounds || reports != 2*rounds {
		t.Errorf("%d entries and %d reports", entries, reports)
	}
}

func TestTheLoserOfADeadlockIsRunAgain(t *testing.T) {
	a, b := twoNodes(t)
	a.store(played("0", 1), played("1", 1))
	var holding sync.WaitGroup
	holding.Add(2)
	var tries [2]int
	together(t, 2, func(i int) error {
		node := []*rig{a, b}[i]
		return node.write(t.Context(), func(tx querier) error {
			_, err := node.Results.save(tx, played(fmt.Sprint(i), 1))
			tries[i]++
			if tries[i] == 1 {
				holding.Done()
				holding.Wait()
			}
			if err == nil {
				_, err = node.Results.save(tx, played(fmt.Sprint(1-i), 1))
			}
			return err
		})
	})
	if tries[0]+tries[1] < 3 || a.profile("0").Rounds != 3 || a.profile("1").Rounds != 3 {
		t.Errorf("after %v tries: %+v and %+v", tries, a.profile("0"), a.profile("1"))
	}
}

func TestWhoeverTakesARoomGetsTheLastCheckpointThatItsOwnerWasAllowed(t *testing.T) {
	a, b := twoNodes(t)
	for i := range 30 {
		owner := lease.Lease{Code: fmt.Sprint("ROOM", i), Revision: 1}
		must.Succeed(t, a.Rooms.NewRoom(t.Context(), owner))
		a.keep(owner, "0")
		var allowed int
		var taken SavedRoom
		together(t, 2, func(i int) (err error) {
			if i == 0 {
				taken, err = b.Rooms.TakeRoom(t.Context(), lease.Lease{Code: owner.Code, Revision: 2})
				return err
			}
			for !a.keep(owner, strconv.Itoa(allowed+1)) {
				allowed++
			}
			return nil
		})
		if string(taken.Data) != strconv.Itoa(allowed) {
			t.Fatalf("took checkpoint %s, and the owner was allowed to write %d", taken.Data, allowed)
		}
	}
}

func TestANodeThatFreezesInATransactionLosesItsLocksAndItsWrite(t *testing.T) {
	frozen, other := twoNodes(t)
	owner := lease.Lease{Code: "ROOM", Revision: 1}
	must.Succeed(t, frozen.Rooms.NewRoom(t.Context(), owner))
	frozen.keep(owner, "before")
	frozen.store(played("Ada", 1))

	// With no deadline and no further word, this is all that PostgreSQL sees of a process under SIGSTOP.
	open, on, err := frozen.engine.begin(context.Background())
	must.Succeed(t, err)
	tx := querier{ctx: context.Background(), on: on}
	must.Get(frozen.fence(tx, []lease.Lease{owner}))
	must.Get(frozen.Results.save(tx, played("Ada", 1)))
	must.Succeed(t, tx.exec(`UPDATE saved_rooms SET data = 'frozen'`))

	if taken := must.Get(other.Rooms.TakeRoom(t.Context(), lease.Lease{Code: "ROOM", Revision: 2})); string(taken.Data) != "before" {
		t.Errorf("took %q", taken.Data)
	}
	other.store(played("Ada", 1))
	if err := open.Commit(); err == nil || !frozen.keep(owner, "after") || frozen.profile("Ada").Rounds != 2 {
		t.Errorf("the thawed node committed with %v, and there is %+v", err, frozen.profile("Ada"))
	}
}

func TestNoQueryOfALeaderboardScansATableOfPostgreSQL(t *testing.T) {
	r := newRig(t)
	must.Get(outsider(t, r.config.URL).Exec(`
		INSERT INTO profiles (id, created_at, used_at) SELECT n, 1, 1 FROM generate_series(1, 10000) AS n;
		INSERT INTO standings SELECT id, 'all', 0, id::int % 1500, 5, id::int FROM profiles;
		INSERT INTO results SELECT id, n, n, '', true, true, true, 1, 1, n, 0, 0, 0, 0 FROM profiles, generate_series(1, 2) AS n;
		INSERT INTO sheets SELECT 'round', id, id, true, 1, 1, 1, '', '' FROM profiles;
		ANALYZE`))
	for query, args := range map[string][]any{
		topQuery: {AllTime, 0, 50}, ownQuery: {AllTime, 0, "7"}, aheadQuery: {AllTime, 0, 7, 7, MaxRank},
		rankStatement: {"7", AllTime, 0, 9, BestRounds}, historyQuery: {"7", 20},
	} {
		if plan := strings.Join(must.Get(list(r.read(t.Context()), only[string], "EXPLAIN "+query, args...)), "\n"); strings.Contains(plan, "Seq Scan") {
			t.Errorf("%s\nhas the plan\n%s", query, plan)
		}
	}
}

func TestWhilePostgreSQLIsAwayCallsFailAndResultsWait(t *testing.T) {
	restart := func() { must.Succeed(t, server.Start(context.Background())) }
	for name, outage := range map[string]struct{ begin, end func() }{
		"stopped": {func() { must.Succeed(t, server.Stop()) }, restart},
		"killed":  {server.Kill, restart},
		"frozen":  {server.Freeze, server.Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			r, ctx := rigOn(t, Config{}), t.Context()
			r.store(played("Ada", 7))
			r.run()
			end := sync.OnceFunc(outage.end)
			defer end()
			outage.begin()
			r.Results.Record(played("Ada", 9))
			together(t, 3*postgresWriters, func(i int) error {
				var err error
				switch i % 3 {
				case 0:
					err = r.Ping(ctx)
				case 1:
					_, err = r.Leaderboards.Leaderboard(ctx, Today, 10)
				case 2:
					err = r.take(lease.Lease{Code: "ROOM", Revision: 1})
				}
				expectError(t, err, ErrUnavailable)
				return nil
			})
			r.expectReceipt(Delayed)
			end()
			if got := r.expectReceipt(Saved); got.XP != 20 {
				t.Errorf("got %+v", got)
			}
			eventually(t, "reading works", func() bool { return r.Ping(ctx) == nil })
			eventually(t, "the database is claimed again", func() bool {
				return count(t, r.reader, "pg_locks WHERE locktype = 'advisory' AND granted") == 1
			})
			if password, _ := must.Get(url.Parse(server.URL)).User.Password(); r.logged(password) > 0 || r.logged("being retried") != 1 {
				t.Errorf("the log is %s", r.log.String())
			}
		})
	}
}
