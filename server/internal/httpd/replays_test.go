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
	"glimwick/shared/motion"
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

// hidingRound records three seconds in which a lantern walks on in hiding. It returns where the lantern was last seen.
func hidingRound(t *testing.T, dir, id string, light bool, results *protocol.Results) game.Point {
	replays := replay.NewStore(replay.Config{Dir: dir, Now: func() time.Time { return time.Unix(1e9, 0) }})
	recorder, rules := replays.Record(id, "CDFHJK", 0), game.DefaultRules()
	rules.Light = light
	w := game.New(1, 0, rules)
	w.Advance([]game.Move{{ID: 1}}, []game.Command{game.Join{ID: 1}, game.Start{Rules: rules}})
	recorder.Cast(&protocol.Roster{Settings: protocol.DefaultSettings()})
	for step := range 3 * motion.StepsPerSecond {
		moves := []game.Move{{ID: 1, Input: motion.Input{Buttons: motion.ButtonDim | motion.ButtonMove, Heading: step}}}
		recorder.Step(w, moves, nil, w.Advance(moves, nil))
	}
	recorder.End(results)
	if err := replays.Flush(t.Context()); err != nil {
		t.Fatal(err)
	}
	return w.Lantern(1).SeenAt()
}

func TestTheReplayOfARoundThatMayStillBeOnShowsNoHiddenLantern(t *testing.T) {
	dir, running, finished, lightless := t.TempDir(), strings.Repeat("A", 26), strings.Repeat("B", 26), strings.Repeat("C", 26)
	lastSeen := hidingRound(t, dir, running, true, nil)
	hidingRound(t, dir, finished, true, &protocol.Results{})
	hidingRound(t, dir, lightless, false, nil)
	r := start(t, app.Config{Replays: replay.Config{Dir: dir, MaxAge: time.Hour}})
	check := func(id string, wantTruth bool, fileStatus int) {
		t.Helper()
		messages, err := new(protocol.Reader).ReadServer([]byte(r.do("GET", "/api/replays/"+id, "").body), nil)
		if err != nil {
			t.Fatal(err)
		}
		var last protocol.Lantern
		for _, m := range messages {
			if frame, ok := m.(*protocol.Frame); ok {
				last = frame.Lanterns[0]
			}
		}
		if truth := (game.Point{X: last.X, Y: last.Y}) != lastSeen; truth != wantTruth || (last.Flags&protocol.FlagHidden == 0) != (id == lightless) {
			t.Errorf("%s ends with %+v, and it was last seen at %v", id, last, lastSeen)
		}
		if got := r.do("GET", "/api/replays/"+id+"/file", "").status; got != fileStatus {
			t.Errorf("the file of %s answers %d, not %d", id, got, fileStatus)
		}
	}
	check(running, false, http.StatusConflict)
	check(finished, true, http.StatusOK)
	check(lightless, true, http.StatusOK)
	r.advance(time.Hour)
	check(running, true, http.StatusOK)
}
