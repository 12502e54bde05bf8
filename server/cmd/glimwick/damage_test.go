package main

import (
	"bytes"
	"database/sql"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/must"
)

// filesOf reads a data folder. It leaves out SQLite's index of the log, which any reader rebuilds.
func filesOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	entries, err := os.ReadDir(dir)
	must.Succeed(t, err)
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasSuffix(entry.Name(), "-shm") {
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			must.Succeed(t, err)
			files[entry.Name()] = string(data)
		}
	}
	maps.DeleteFunc(files, func(_, data string) bool { return data == "" })
	return files
}

// garble overwrites the first page of a table.
func garble(t *testing.T, path, table string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must.Succeed(t, err)
	var page, size int64
	must.Succeed(t, db.QueryRow(`SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = $1`, table).Scan(&page, &size))
	must.Succeed(t, db.Close())
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	must.Succeed(t, err)
	_, err = file.WriteAt(bytes.Repeat([]byte{0xa5}, int(size)), (page-1)*size)
	must.Succeed(t, errors.Join(err, file.Close()))
}

func TestEveryCommandRefusesADamagedDatabaseAndChangesNothing(t *testing.T) {
	t.Parallel()
	killed := t.TempDir()
	url, kill := spawn(t, killed)
	playRound(t, hostAs(t, guestOf(t, url), "Fern"), 0)
	kill()

	for damage, do := range map[string]func(path string){
		"deleted":         func(path string) { must.Succeed(t, os.Remove(path)) },
		"emptied":         func(path string) { must.Succeed(t, os.Truncate(path, 0)) },
		"garbled results": func(path string) { garble(t, path, "results") },
		"dropped results": func(path string) {
			db, err := sql.Open("sqlite", path)
			must.Succeed(t, err)
			_, err = db.Exec(`DROP TABLE results`)
			must.Succeed(t, errors.Join(err, db.Close()))
		},
		"garbled rooms": func(path string) { garble(t, path, "saved_rooms") },
	} {
		dir := t.TempDir()
		must.Succeed(t, os.CopyFS(dir, os.DirFS(killed)))
		do(filepath.Join(dir, store.FileName))
		before := filesOf(t, dir)
		// The copy is refused before it connects, so its socket's folder may be empty.
		for _, args := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"backup"}, {"copy", "--database-url", "postgres:///none?host=" + t.TempDir()}} {
			var printed strings.Builder
			err := run(t.Context(), append(args, "--data-dir", dir), kong.Writers(&printed, io.Discard))
			if !errors.Is(err, store.ErrDamaged) || !strings.Contains(err.Error(), store.RestoreSteps) || strings.Contains(err.Error(), "\n") || printed.Len() > 0 {
				t.Errorf("%s, %s: got %v, and %q", damage, args[0], err, &printed)
			}
			if !maps.Equal(before, filesOf(t, dir)) {
				t.Fatalf("%s, %s: the folder was changed", damage, args[0])
			}
		}
	}
}

func TestAStartThatFailsAtItsLastStepNeverSaysThatItIsRunning(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, _, stop := serve(t, "--data-dir", dir)
	stop()
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName)+"?_pragma=busy_timeout(60000)")
	must.Succeed(t, err)
	_, err = db.Exec(`DROP TABLE saved_rooms; CREATE TABLE saved_rooms (code TEXT)`)
	must.Succeed(t, errors.Join(err, db.Close()))

	var printed strings.Builder
	err = run(t.Context(), []string{"serve", "--addr", "127.0.0.1:0", "--data-dir", dir}, kong.Writers(&printed, &printed))
	if err == nil || !strings.Contains(err.Error(), "no such column") || printed.Len() > 0 {
		t.Errorf("got %v, and %q", err, &printed)
	}
}
