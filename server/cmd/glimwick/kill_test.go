package main

import (
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/protocol"
)

// asBinary makes the test program be glimwick, so that a test has a process to kill.
const asBinary = "RUN_AS_GLIMWICK"

func TestMain(m *testing.M) {
	if os.Getenv(asBinary) != "" {
		main()
		return
	}
	m.Run()
}

// spawn starts a server in a process of its own, and returns its link and its kill -9.
func spawn(t *testing.T, dir string) (url string, kill func()) {
	t.Helper()
	self, _ := os.Executable()
	process := exec.Command(self, "serve", "--addr", "127.0.0.1:0", "--data-dir", dir)
	process.Env = append(os.Environ(), asBinary+"=1")
	url, err := child.Start(process)
	must.Succeed(t, err)
	kill = sync.OnceFunc(func() { _, _ = process.Process.Kill(), process.Wait() })
	t.Cleanup(kill)
	return url, kill
}

// guestOf opens the home page, and keeps its cookie.
func guestOf(t *testing.T, url string) client.Server {
	t.Helper()
	page, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	cookie, _, _ := strings.Cut(page.Header.Get("Set-Cookie"), ";")
	return client.Server{URL: strings.TrimSuffix(url, "/"), Cookie: cookie}
}

func hostAs(t *testing.T, guest client.Server, name string) *client.Player {
	t.Helper()
	code, err := guest.CreateRoom(t.Context(), map[string]any{"bots": 0, "moths": "off", "density": 300, "speed": 150})
	if err != nil {
		t.Fatal(err)
	}
	host, err := guest.Join(t.Context(), protocol.Hello{Name: name, Code: code})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Peer.Leave)
	return host
}

// tryRound lets a stand-in play up to a score, ends the round, and waits until it is shown as saved.
func tryRound(host *client.Player, score int) (err error) {
	readUntil := func(holds func() bool) {
		for err == nil && !holds() {
			if err = host.Read(); err == nil {
				err = host.SendInputs(0)
			}
		}
	}
	round := host.Saved.Round + 1
	err = host.Command("start", 0, "")
	readUntil(func() bool { return host.Frame.Phase == protocol.PhasePlay && host.Frame.Elapsed > 0 })
	readUntil(func() bool { return score == 0 || len(host.Sync.Scores) > 0 && host.Sync.Scores[0].Score >= score })
	if err == nil {
		err = host.Command("end", 0, "")
	}
	readUntil(func() bool { return host.Saved.Round == round && host.Saved.State == protocol.SaveDone })
	return err
}

func playRound(t *testing.T, host *client.Player, score int) {
	t.Helper()
	if err := tryRound(host, score); err != nil {
		t.Error(err)
	}
}

type record struct {
	Name       string
	XP, Rounds int
	History    []store.Result
}

func recordOf(t *testing.T, guest client.Server) (r record) {
	t.Helper()
	if err := guest.Get(t.Context(), "/api/profile/export", &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAfterKill9EveryResultThatWasShownAsSavedIsThereOnce(t *testing.T) {
	t.Parallel()
	const players, enough = 12, 18
	dir := t.TempDir()
	url, kill := spawn(t, dir)
	var guests [players]client.Server
	var hosts [players]*client.Player
	var shown [players]record
	var playing sync.WaitGroup
	for i := range players {
		guests[i] = guestOf(t, url)
		hosts[i] = hostAs(t, guests[i], fmt.Sprint("Player ", i))
		playing.Go(func() {
			playRound(t, hosts[i], 12)
			shown[i] = record{XP: hosts[i].Saved.Gained, Rounds: 1}
		})
	}
	playing.Wait()

	// Rounds now end as soon as their countdown does, so that the kill finds results at every stage of their way.
	var saved atomic.Int32
	for i := range players {
		playing.Go(func() {
			for shown[i].Rounds < 15 && tryRound(hosts[i], 0) == nil {
				shown[i].Rounds++
				if saved.Add(1) == enough {
					kill()
				}
			}
		})
	}
	playing.Wait()

	db, _ := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	defer db.Close()
	url, _ = spawn(t, dir)
	var verdict string
	if err := db.QueryRow("PRAGMA integrity_check").Scan(&verdict); verdict != "ok" || saved.Load() < enough {
		t.Fatalf("the check said %q, %v, after %d rounds", verdict, err, saved.Load())
	}
	for i, want := range shown {
		guests[i].URL = strings.TrimSuffix(url, "/")
		got := recordOf(t, guests[i])
		finished := slices.DeleteFunc(got.History, func(r store.Result) bool { return !r.Finished })
		// One more may have been committed, with no time left to say so.
		if unseen := got.Rounds - want.Rounds; got.XP != want.XP || got.XP == 0 || unseen < 0 || unseen > 1 || len(finished) != got.Rounds {
			t.Errorf("player %d was shown %+v, and has %+v", i, want, got)
		}
	}
}

func TestAKill9AsTheResultsAppearBringsThemBack(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	url, kill := spawn(t, dir)
	guest := guestOf(t, url)
	host := hostAs(t, guest, "Fern")
	readUntil := func(p *client.Player, holds func() bool) {
		for !holds() {
			must.Succeed(t, p.Read())
			must.Succeed(t, p.SendInputs(0))
		}
	}
	must.Succeed(t, host.Command("start", 0, ""))
	readUntil(host, func() bool { return len(host.Sync.Scores) > 0 && host.Sync.Scores[0].Score > 0 })
	must.Succeed(t, host.Command("end", 0, ""))
	readUntil(host, func() bool { return host.Frame.Phase == protocol.PhaseResults })
	kill()

	url, _ = spawn(t, dir)
	guest.URL = strings.TrimSuffix(url, "/")
	back, err := guest.Join(t.Context(), protocol.Hello{Name: "Fern", Code: host.Welcome.Code, Token: host.Welcome.Token})
	must.Succeed(t, err)
	defer back.Peer.Leave()
	if back.Frame.Phase != protocol.PhaseResults || !reflect.DeepEqual(back.Results, host.Results) {
		t.Errorf("%+v came back as %+v, in the phase %v", host.Results, back.Results, back.Frame.Phase)
	}
}
