package replay_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/must"
)

// expectFairSweeps stores replays A to H, of 100 bytes each and A the oldest. Nobody is charged for A, B is of one address, and the rest of another.
func expectFairSweeps(t *testing.T, config replay.Config, put func(id string, at time.Time)) {
	t.Helper()
	now, letters := time.Unix(1e9, 0), strings.Split("ABCDEFGH", "")
	for i, letter := range letters {
		put(strings.Repeat(letter, 26), now.Add(time.Duration(i-10)*time.Hour))
	}
	config.MaxAge, config.Now = 24*time.Hour, func() time.Time { return now }
	for _, c := range []struct {
		maxBytes int64
		want     string
	}{{0, "ABCDEFGH"}, {800, "ABCDEFGH"}, {600, "ABEFGH"}, {400, "ABGH"}} {
		config.MaxBytes = c.maxBytes
		replays := replay.NewStore(config)
		replays.Charge(strings.Repeat("B", 26), "home")
		for _, letter := range letters[2:] {
			replays.Charge(strings.Repeat(letter, 26), "flood")
		}
		replays.Sweep(t.Context())
		left := ""
		for _, letter := range letters {
			if file, err := replays.Open(t.Context(), strings.Repeat(letter, 26)); err == nil {
				left += letter
				must.Get(0, file.Close())
			}
		}
		if left != c.want {
			t.Errorf("within %d bytes, %s are left, want %s", c.maxBytes, left, c.want)
		}
	}
}

func TestAnAddressPastItsShareLosesItsOwnReplaysFirst(t *testing.T) {
	dir := t.TempDir()
	expectFairSweeps(t, replay.Config{Dir: dir}, func(id string, at time.Time) {
		path := filepath.Join(dir, id+".replay")
		must.Get(0, os.WriteFile(path, make([]byte, 100), 0o600))
		must.Get(0, os.Chtimes(path, at, at))
	})
}
