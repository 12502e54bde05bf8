package store

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/must"
)

func TestDamageThatComesAfterTheStartIsNotCalledUnavailable(t *testing.T) {
	s := open(t, Config{Dir: t.TempDir()})
	must.Get(s.writer().Exec(`PRAGMA wal_checkpoint(TRUNCATE)`))
	whole := must.Get(os.ReadFile(s.String()))
	const firstPage = 4096
	s.engine.(*sqlite).keepConnections(false) // and their caches
	must.Succeed(t, os.WriteFile(s.String(), append(whole[:firstPage], bytes.Repeat([]byte{0xa5}, len(whole)-firstPage)...), 0o600))

	_, err := s.Rooms.SavedRooms(t.Context())
	if !errors.Is(err, ErrDamaged) || errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), RestoreSteps) {
		t.Errorf("got %v", err)
	}
}

func TestAFolderThatHasLostFilesOpensWithAWarning(t *testing.T) {
	for want, remove := range map[string]func(path string){
		"":                    func(string) {},
		"a new one is made":   func(path string) { must.Succeed(t, os.Remove(path)) },
		"log has been remove": func(path string) { must.Succeed(t, os.WriteFile(path+"-shm", nil, 0o600)) },
	} {
		var log bytes.Buffer
		config := Config{Dir: t.TempDir(), Log: slog.New(slog.NewTextHandler(&log, nil))}
		must.Succeed(t, must.Get(Open(t.Context(), config)).Close())
		must.Succeed(t, os.Mkdir(filepath.Join(config.Dir, ReplayFolder), 0o700))
		remove(filepath.Join(config.Dir, FileName))
		must.Succeed(t, must.Get(Open(t.Context(), config)).Close())
		if !strings.Contains(log.String(), want) || want == "" && log.Len() > 0 {
			t.Errorf("want %q, and the log has %s", want, &log)
		}
	}
}

func TestADroppedTableIsDamageWhileRunningAndAtTheStart(t *testing.T) {
	s := open(t, Config{Shared: true})
	must.Succeed(t, s.write(t.Context(), func(tx querier) error { return tx.exec(`DROP TABLE saved_rooms`) }))

	_, reading := s.Rooms.SavedRooms(t.Context())
	writing := s.write(t.Context(), func(tx querier) error { return tx.exec(`DELETE FROM saved_rooms`) })
	_, opening := Open(t.Context(), s.config)
	for call, err := range map[string]error{"reading": reading, "writing": writing, "opening": opening} {
		if !errors.Is(err, ErrDamaged) || errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "saved_rooms") {
			t.Errorf("%s: got %v", call, err)
		}
	}
}
