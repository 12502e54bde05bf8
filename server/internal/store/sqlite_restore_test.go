package store

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

var restoredAt = time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)

// crashed returns a data folder as a kill leaves it, whose second profile is only in the log, and a backup that has the first.
func crashed(t *testing.T) (dir, backup string) {
	s := open(t, Config{Dir: t.TempDir()})
	dir, backup = t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	must.Get(s.writer().Exec(`INSERT INTO profiles (id, created_at, used_at) VALUES ('a', 1, 1); PRAGMA wal_checkpoint(TRUNCATE)`))
	must.Succeed(t, Backup(t.Context(), s.config.Dir, backup))
	must.Get(s.writer().Exec(`INSERT INTO profiles (id, created_at, used_at) VALUES ('b', 1, 1)`))
	must.Succeed(t, os.CopyFS(dir, os.DirFS(s.config.Dir)))
	return dir, backup
}

// profilesIn opens a data folder as a server does.
func profilesIn(t *testing.T, dir string) int {
	t.Helper()
	defer must.Get(Claim(dir))()
	s := must.Get(Open(t.Context(), Config{Dir: dir}))
	defer s.Close()
	return count(t, s.reader, "profiles")
}

func TestUndoingARestoreBringsBackWhatWasOnlyInTheLog(t *testing.T) {
	dir, backup := crashed(t)
	done := must.Get(Restore(t.Context(), dir, backup, restoredAt))
	if n := profilesIn(t, dir); n != 1 || !done.CanUndo {
		t.Fatalf("%d profiles, and %+v", n, done)
	}
	undone := must.Get(Restore(t.Context(), dir, filepath.Base(done.Kept), restoredAt))
	if n := profilesIn(t, dir); n != 2 || undone.Kept == done.Kept {
		t.Errorf("%d profiles, and %+v", n, undone)
	}
}

func TestARestoreKeepsADamagedDatabaseAndItsLogByteForByte(t *testing.T) {
	dir, backup := crashed(t)
	must.Succeed(t, os.WriteFile(filepath.Join(dir, FileName), []byte("ruined"), 0o600))
	log := must.Get(os.ReadFile(filepath.Join(dir, FileName+"-wal")))
	done := must.Get(Restore(t.Context(), dir, backup, restoredAt))
	kept := filepath.Join(done.Kept, FileName)
	if string(must.Get(os.ReadFile(kept))) != "ruined" || !bytes.Equal(must.Get(os.ReadFile(kept+"-wal")), log) || done.CanUndo || profilesIn(t, dir) != 1 {
		t.Errorf("got %+v", done)
	}
}

func TestARestoreThatIsKilledAfterAnyRenameIsFinishedByTheNextStart(t *testing.T) {
	original, backup := crashed(t)
	for moved := range 4 {
		dir := t.TempDir()
		must.Succeed(t, os.CopyFS(dir, os.DirFS(original)))
		must.Succeed(t, copyFile(backup, filepath.Join(dir, restoredAt.Format(restoringName))))
		kept := filepath.Join(dir, restoredAt.Format(replacedName))
		for _, name := range databaseFiles[:moved] {
			must.Succeed(t, os.MkdirAll(kept, 0o700))
			must.Succeed(t, os.Rename(filepath.Join(dir, name), filepath.Join(kept, name)))
		}
		if err := Backup(t.Context(), dir, BackupName(dir, restoredAt)); err == nil || !strings.Contains(err.Error(), "has not finished") {
			t.Errorf("with %d moved, a backup gives %v", moved, err)
		}
		if now, before := profilesIn(t, dir), profilesIn(t, kept); now != 1 || before != 2 {
			t.Errorf("with %d moved, it has %d profiles and kept %d, want 1 and 2", moved, now, before)
		}
	}
}

func TestWhatCannotBeRestoredIsRefusedAndChangesNothing(t *testing.T) {
	dir, backup := crashed(t)
	good := must.Get(os.ReadFile(backup))
	changed := func(from []byte, statement string) []byte {
		must.Succeed(t, os.WriteFile(backup, from, 0o600))
		db := must.Get(sql.Open("sqlite", backup))
		must.Get(db.Exec(statement))
		must.Succeed(t, db.Close())
		return must.Get(os.ReadFile(backup))
	}
	must.Get(Claim(dir))()
	before := namesIn(dir)
	for want, content := range map[string][]byte{
		"it is empty":              {},
		"or no database":           bytes.Repeat([]byte("text "), 100),
		"it is damaged":            good[:len(good)/2],
		"tables of something else": changed(nil, `CREATE TABLE recipes (id TEXT)`),
		"table bans is missing":    changed(good, `DROP TABLE bans`),
		"from a newer Glimwick":    changed(good, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`),
	} {
		must.Succeed(t, os.WriteFile(backup, content, 0o600))
		if _, err := Restore(t.Context(), dir, backup, restoredAt); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after := namesIn(dir); !slices.Equal(after, before) {
			t.Errorf("%s: the folder has %v", want, after)
		}
	}
	if n := profilesIn(t, dir); n != 2 {
		t.Errorf("%d profiles", n)
	}
}

func TestHalfWrittenFilesAreNoBackupsAndAreDeletedUnlessTheyMayBeInUse(t *testing.T) {
	dir := t.TempDir()
	must.Succeed(t, os.Mkdir(filepath.Join(dir, BackupFolder), 0o700))
	running, abandoned := BackupName(dir, restoredAt)+".partial-A", BackupName(dir, restoredAt)+".partial-B"
	for _, path := range []string{
		running, abandoned, ScheduledBackupName(dir, restoredAt) + ".partial-A", migrationBackupName(dir, 3) + ".partial-A",
		filepath.Join(dir, restoredAt.Format(restoringName)) + ".partial-A-wal",
	} {
		must.Succeed(t, os.WriteFile(path, []byte("half"), 0o600))
	}
	must.Succeed(t, os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*abandonedAfter)))
	if listed := must.Get(Backups(dir)); len(listed) > 0 {
		t.Errorf("listed %v", listed)
	}
	must.Get(Claim(dir))()
	left := slices.Concat(namesIn(dir), namesIn(filepath.Join(dir, BackupFolder)))
	if !slices.Equal(left, []string{BackupFolder, LockFile, filepath.Base(running)}) {
		t.Errorf("left %v", left)
	}
}
