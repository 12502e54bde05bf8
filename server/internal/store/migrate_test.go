package store

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open opens a store for the length of a test, in a new folder unless the config names one.
func open(t *testing.T, config Config) *Store {
	t.Helper()
	if config.Dir == "" {
		config.Dir = t.TempDir()
	}
	s, err := Open(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func count(t *testing.T, db *sql.DB, from string) (n int) {
	t.Helper()
	check(t, db.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// withNext returns today's migrations and one more.
func withNext(statement string) fstest.MapFS {
	files := fstest.MapFS{"migrations/99999_next.sql": {Data: []byte("-- +goose Up\n" + statement)}}
	for _, entry := range must(migrations.ReadDir("migrations")) {
		name := "migrations/" + entry.Name()
		files[name] = &fstest.MapFile{Data: must(migrations.ReadFile(name))}
	}
	return files
}

func TestTheFirstStartMakesAPrivateDatabaseInAFolderOfAnyName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my data #1 100%", "é")
	s := open(t, Config{Dir: dir})
	if n := count(t, s.reader, "profiles"); n != 0 {
		t.Errorf("%d profiles", n)
	}
	for _, entry := range must(os.ReadDir(dir)) {
		if mode := must(entry.Info()).Mode(); !strings.HasPrefix(entry.Name(), FileName) || mode.Perm() != 0o600 {
			t.Errorf("%s is there, with mode %v", entry.Name(), mode)
		}
	}
}

func TestADatabaseIsBackedUpBeforeItIsMigrated(t *testing.T) {
	s := open(t, Config{})
	must(s.writer.Exec(`INSERT INTO profiles (id, created_at, used_at) VALUES ('a', 1, 1)`))
	check(t, s.migrate(t.Context(), withNext("DELETE FROM profiles;")))

	backup := must(sql.Open("sqlite", must(filepath.Glob(filepath.Join(s.config.Dir, "backups", "glimwick-format-*.db")))[0]))
	defer backup.Close()
	if before, after := count(t, backup, "profiles"), count(t, s.reader, "profiles"); before != 1 || after != 0 {
		t.Errorf("%d profiles in the backup and %d in the database, want 1 and 0", before, after)
	}
}

func TestADatabaseThatCannotBeBackedUpIsNotMigrated(t *testing.T) {
	s := open(t, Config{})
	check(t, os.WriteFile(filepath.Join(s.config.Dir, "backups"), nil, 0o600))
	err := s.migrate(t.Context(), withNext("DROP TABLE standings;"))
	if err == nil || !strings.Contains(err.Error(), "could not be backed up") || count(t, s.reader, "standings") != 0 {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeOpenedIsRefusedUntouched(t *testing.T) {
	for want, prepare := range map[string]func(dir string){
		"version 99999, from a newer Glimwick": func(dir string) {
			s := open(t, Config{Dir: dir})
			check(t, s.migrate(t.Context(), withNext("CREATE TABLE later (id TEXT);")))
			check(t, s.Close())
		},
		"not a Glimwick database": func(dir string) {
			db := must(sql.Open("sqlite", filepath.Join(dir, FileName)))
			must(db.Exec("CREATE TABLE recipes (id TEXT)"))
			check(t, db.Close())
		},
		"file is not a database": func(dir string) {
			check(t, os.WriteFile(filepath.Join(dir, FileName), bytes.Repeat([]byte("text "), 100), 0o600))
		},
	} {
		dir := t.TempDir()
		prepare(dir)
		path := filepath.Join(dir, FileName)
		before := must(os.ReadFile(path))
		if _, err := Open(t.Context(), Config{Dir: dir}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

// The fixture was written by the first version of the format, and is never made again.
func TestADatabaseOfTheFirstFormatOpensWithAllThatItHeld(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, FileName), must(os.ReadFile("testdata/format-1.db")), 0o600))
	r := newRig(t, dir)
	want := Profile{
		ID: "aca7c7daa60b5e19f904", Name: "Ada", Look: 1, XP: 80, Rounds: 1, Wins: 1, BestScore: 120, Banked: 129, Stolen: 14, Moths: 2,
		Recoverable: true, CreatedAt: 1772625600000, UsedAt: 1772629200000, ExpiresAt: 1835701200000,
	}
	if got := r.profile("Ada"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if history := must(r.History(t.Context(), want.ID, 9)); len(history) != 2 || history[0].Finished || !history[1].Won {
		t.Errorf("got %+v", history)
	}
	check(t, r.Recover(t.Context(), "BCZFA-996Y5-KTB4D-BZA9F", KeyOf("Adele")))
	r.store(played("Adele", 1))
	const board = "Adele 121, Zoë 🏮 80"
	r.expectBoards(board, board, board)
}
