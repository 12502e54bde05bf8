package store

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/must"
)

var onSQLite = subject{
	newDatabase: func(t *testing.T) (dir, url string) { return t.TempDir(), "" },
	obstacles:   map[string]func(*rig) func(){"locked": (*rig).lock, "full": (*rig).fill},
	holds:       (*rig).filesHold,
}

func (s *Store) writer() *sql.DB { return s.engine.(*sqlite).writer }

// lock takes the database's write lock, as another program would, and returns what gives it back.
func (r *rig) lock() (unlock func()) {
	other := must.Get(sql.Open("sqlite", r.String()+"?_txlock=immediate&_pragma=busy_timeout(60000)"))
	tx := must.Get(other.Begin())
	return func() { must.Succeed(r.t, tx.Rollback()); must.Succeed(r.t, other.Close()) }
}

// fill lets the database grow no more, which SQLite reports just as it does a full disk.
func (r *rig) fill() (free func()) {
	must.Get(r.writer().Exec("PRAGMA max_page_count = 1"))
	return func() { must.Get(r.writer().Exec("PRAGMA max_page_count = 1000000")) }
}

// filesHold looks in the database's files, their free pages included.
func (r *rig) filesHold(text string) bool {
	for _, path := range must.Get(filepath.Glob(filepath.Join(r.config.Dir, FileName+"*"))) {
		if bytes.Contains(must.Get(os.ReadFile(path)), []byte(text)) {
			return true
		}
	}
	return false
}

func TestTheFirstStartMakesAPrivateDatabaseInAFolderOfAnyName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my data #1 100%", "é")
	s := open(t, Config{Dir: dir})
	if n := count(t, s.reader, "profiles"); n != 0 {
		t.Errorf("%d profiles", n)
	}
	for _, entry := range must.Get(os.ReadDir(dir)) {
		if mode := must.Get(entry.Info()).Mode(); !strings.HasPrefix(entry.Name(), FileName) || mode.Perm() != 0o600 {
			t.Errorf("%s is there, with mode %v", entry.Name(), mode)
		}
	}
}

func TestADatabaseIsBackedUpBeforeItIsMigrated(t *testing.T) {
	s := open(t, Config{Dir: t.TempDir()})
	must.Get(s.writer().Exec(`INSERT INTO profiles (id, created_at, used_at) VALUES ('a', 1, 1)`))
	must.Succeed(t, s.engine.migrate(t.Context(), withNext("DELETE FROM profiles;")))

	backup := must.Get(sql.Open("sqlite", must.Get(filepath.Glob(filepath.Join(s.config.Dir, "backups", "glimwick-format-*.db")))[0]))
	defer backup.Close()
	if before, after := count(t, backup, "profiles"), count(t, s.reader, "profiles"); before != 1 || after != 0 {
		t.Errorf("%d profiles in the backup and %d in the database, want 1 and 0", before, after)
	}
}

func TestADatabaseThatCannotBeBackedUpIsNotMigrated(t *testing.T) {
	s := open(t, Config{Dir: t.TempDir()})
	must.Succeed(t, os.WriteFile(filepath.Join(s.config.Dir, "backups"), nil, 0o600))
	err := s.engine.migrate(t.Context(), withNext("DROP TABLE standings;"))
	if err == nil || !strings.Contains(err.Error(), "could not be backed up") || count(t, s.reader, "standings") != 0 {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeOpenedIsRefusedUntouched(t *testing.T) {
	for want, prepare := range map[string]func(dir string){
		"version 99999, from a newer Glimwick": func(dir string) {
			s := open(t, Config{Dir: dir})
			must.Succeed(t, s.engine.migrate(t.Context(), withNext("CREATE TABLE later (id TEXT);")))
			must.Succeed(t, s.Close())
		},
		"not a Glimwick database": func(dir string) {
			db := must.Get(sql.Open("sqlite", filepath.Join(dir, FileName)))
			must.Get(db.Exec("CREATE TABLE recipes (id TEXT)"))
			must.Succeed(t, db.Close())
		},
		"file is not a database": func(dir string) {
			must.Succeed(t, os.WriteFile(filepath.Join(dir, FileName), bytes.Repeat([]byte("text "), 100), 0o600))
		},
	} {
		dir := t.TempDir()
		prepare(dir)
		path := filepath.Join(dir, FileName)
		before := must.Get(os.ReadFile(path))
		if _, err := Open(t.Context(), Config{Dir: dir}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, must.Get(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

// The fixture was written by the first version of the format, and is never made again.
func TestADatabaseOfTheFirstFormatOpensWithAllThatItHeld(t *testing.T) {
	dir := t.TempDir()
	must.Succeed(t, os.WriteFile(filepath.Join(dir, FileName), must.Get(os.ReadFile("testdata/format-1.db")), 0o600))
	r := rigOn(t, Config{Dir: dir})
	want := Profile{
		ID: "aca7c7daa60b5e19f904", Name: "Ada", Look: 1, XP: 80, Rounds: 1, Wins: 1, BestScore: 120, Banked: 129, Stolen: 14, Moths: 2,
		Recoverable: true, CreatedAt: 1772625600000, UsedAt: 1772629200000, ExpiresAt: 1835701200000,
	}
	if got := r.profile("Ada"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if history := must.Get(r.Profiles.History(t.Context(), want.ID, 9)); len(history) != 2 || history[0].Finished || !history[1].Won {
		t.Errorf("got %+v", history)
	}
	must.Succeed(t, r.Profiles.Recover(t.Context(), "BCZFA-996Y5-KTB4D-BZA9F", KeyOf("Adele")))
	r.store(played("Adele", 1))
	const board = "Adele 121, Zoë 🏮 80"
	r.expectBoards(board, board, board)
}

func TestNoQueryOfALeaderboardScansOrSortsATable(t *testing.T) {
	r := rigOn(t, Config{Dir: t.TempDir()})
	for query, index := range map[string]string{
		topQuery: "standings_by_score", aheadQuery: "standings_by_score (period=? AND began_at=? AND score>?)",
		ownQuery: "(profile_id=? AND period=? AND began_at=?)", rankStatement: "results_by_score", historyQuery: "results_by_time",
	} {
		steps := must.Get(list(r.read(t.Context()), func(step *string) []any { return []any{new(int), new(int), new(int), step} },
			"EXPLAIN QUERY PLAN "+query, 1, 2, 3, 4, 5))
		// These two are subqueries with a limit.
		plan := strings.NewReplacer("SCAN best", "", "SCAN ahead", "").Replace(strings.Join(steps, "\n"))
		if !strings.Contains(plan, index) || strings.Contains(plan, "SCAN") || strings.Contains(plan, "TEMP B-TREE") {
			t.Errorf("%s\nwants %s, and has the plan\n%s", query, index, plan)
		}
	}
}
