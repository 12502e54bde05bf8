package backup

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/store"
)

// rig is a data folder with a database, and a clock that moves when told.
type rig struct {
	*testing.T
	dir        string
	start, now time.Time
	log        strings.Builder
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t, dir: t.TempDir(), start: time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)}
	r.now = r.start
	db, err := store.Open(t.Context(), store.Config{Dir: r.dir})
	r.check(err)
	r.check(db.Close())
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// restart returns a new server's schedule, which is hourly and keeps two.
func (r *rig) restart() *Schedule {
	return New(Config{
		Dir: r.dir, Every: time.Hour, Keep: 2, Reserve: 1, Log: slog.New(slog.NewTextHandler(&r.log, nil)), Now: func() time.Time { return r.now },
	})
}

// stepAt runs a schedule some minutes after the start, and returns the minute of its next backup.
func (r *rig) stepAt(s *Schedule, minute int) (next int) {
	r.now = r.start.Add(time.Duration(minute) * time.Minute)
	return int(s.step(r.Context()).Sub(r.start).Minutes())
}

// expect compares the backups' folder with some names, each without the date.
func (r *rig) expect(want string) {
	r.Helper()
	entries, _ := os.ReadDir(filepath.Join(r.dir, store.BackupFolder))
	var names []string
	for _, entry := range entries {
		names = append(names, strings.NewReplacer("glimwick-", "", "20270102-", "", "00.db", "").Replace(entry.Name()))
	}
	if got := strings.Join(names, " "); got != want {
		r.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestRestartsNeitherAddBackupsNorPutThemOff(t *testing.T) {
	r := newRig(t)
	for _, minute := range []int{0, 0, 1, 2, 59} {
		s := r.restart()
		if next, status := r.stepAt(s, minute), s.Status(); next != 60 || !status.Exists || status.AgeSeconds != int64(minute)*60 {
			t.Errorf("at minute %d, the next is at %d, with %+v", minute, next, status)
		}
	}
	r.expect("scheduled-0000")
	r.stepAt(r.restart(), 61)
	r.expect("scheduled-0000 scheduled-0101")
}

func TestOnlyTheOldestScheduledBackupsAreDeleted(t *testing.T) {
	r := newRig(t)
	s := r.restart()
	r.stepAt(s, 0)
	for _, name := range []string{"glimwick-20270102-000000.db", "glimwick-format-3.db", "glimwick-scheduled-20270102-230000.db", "glimwick-scheduled-mine.db"} {
		r.check(os.WriteFile(filepath.Join(r.dir, store.BackupFolder, name), nil, 0o600))
	}
	r.stepAt(s, 60)
	r.stepAt(s, 120)
	r.expect("0000 format-3.db scheduled-0100 scheduled-0200 scheduled-2300 scheduled-mine.db")
}

func TestADiskThatIsNearlyFullLosesNoBackupAndIsTriedAgain(t *testing.T) {
	r := newRig(t)
	s := r.restart()
	r.stepAt(s, 0)
	r.stepAt(s, 60)
	s.config.Reserve = 1 << 60
	r.stepAt(s, 120)
	next, status := r.stepAt(s, 121), s.Status()
	if next != 125 || status.Failures != 1 || status.AgeSeconds != 61*60 || !strings.Contains(status.Error, "make space") || !strings.Contains(r.log.String(), "make space") {
		t.Errorf("the next is at %d, with %+v and the log %s", next, status, &r.log)
	}
	r.expect("scheduled-0000 scheduled-0100")
	s.config.Reserve = 1
	r.stepAt(s, 125)
	r.expect("scheduled-0100 scheduled-0205")
	if status := s.Status(); status.Error != "" || status.AgeSeconds != 0 {
		t.Errorf("got %+v", status)
	}
}

func TestADamagedDatabasePushesOutNoGoodBackup(t *testing.T) {
	r := newRig(t)
	s := r.restart()
	r.stepAt(s, 0)
	r.stepAt(s, 60)
	r.check(os.Truncate(filepath.Join(r.dir, store.FileName), 8192))
	r.stepAt(s, 120)
	r.expect("scheduled-0000 scheduled-0100")
	if status := s.Status(); !strings.Contains(status.Error, "damaged") {
		t.Errorf("got %+v", status)
	}
}

func TestAStopIsNoFailureAndLeavesNoFile(t *testing.T) {
	r := newRig(t)
	s := r.restart()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	s.step(stopped)
	r.expect("")
	if status := s.Status(); status.Failures > 0 || status.Exists {
		t.Errorf("got %+v", status)
	}
}
