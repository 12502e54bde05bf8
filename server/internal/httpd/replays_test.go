package httpd_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/app"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/replay"
	"glimwick/shared/protocol"
)

func TestAReplayIsServedByItsIdAloneAndSimulatingIsLimited(t *testing.T) {
	whole, err := os.ReadFile(fmt.Sprintf("../service/replay/testdata/rules-%d.replay", game.RulesVersion))
	if err != nil {
		t.Fatal(err)
	}
	dir, good, bad := t.TempDir(), strings.Repeat("A", 26), strings.Repeat("B", 26)
	for name, data := range map[string][]byte{good: whole, bad: []byte("hello"), "other": whole} {
		if err := os.WriteFile(filepath.Join(dir, name+".replay"), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := start(t, app.Config{Replays: replay.Config{Dir: dir, MaxAge: time.Hour}})
	get := func(path string, want int) []byte {
		t.Helper()
		reply, err := http.Get(r.URL + "/api/replays/" + path)
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		body, _ := io.ReadAll(reply.Body)
		if reply.StatusCode != want {
			t.Fatalf("%s answered %d, want %d: %.80q", path, reply.StatusCode, want, body)
		}
		return body
	}

	if messages, err := (&protocol.Reader{Strict: true}).ReadServer(get(good, http.StatusOK), nil); err != nil || len(messages) < 600 {
		t.Errorf("the playback has %d messages: %v", len(messages), err)
	}
	if file := get(good+"/file", http.StatusOK); len(file) != len(whole) {
		t.Errorf("the file has %d bytes", len(file))
	}
	for _, path := range []string{"other", "other/file", strings.Repeat("C", 26)} {
		get(path, http.StatusNotFound)
	}
	for range 59 {
		get(bad, http.StatusUnprocessableEntity)
	}
	get(bad, http.StatusTooManyRequests)
	get(good, http.StatusOK)
}
