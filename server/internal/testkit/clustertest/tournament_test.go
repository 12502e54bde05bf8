//go:build infra

package clustertest

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/gametest"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

// sprintMode returns a folder with a mode of 6 s, which keeps four stages short.
func sprintMode(t *testing.T) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "sprint.lua"), []byte(gametest.SprintMode(6)), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestATournamentOf256OutlastsAKillOnSQLite(t *testing.T) {
	server, err := testbed.StartLone(t.Context(), t.TempDir(), "--scripts", sprintMode(t), "--max-load", "0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Kill()
	r := &rig{t: t}
	r.holdTournament(server, func(string) {
		server.Kill()
		r.check(server.Start(t.Context()))
	})
}

func TestATournamentOf256OutlastsTheDeathOfItsNode(t *testing.T) {
	r := start(t, testbed.Options{Direct: true, Flags: []string{"--scripts", sprintMode(t)}})
	r.holdTournament(r.Nginx, func(room string) { r.ownerOf(r.Nginx, room).Kill() })
}

// holdTournament takes 256 people at one address through heats of 32, from which 16 go on. kill is given a room of the second stage.
func (r *rig) holdTournament(front *testbed.Server, kill func(room string)) {
	// A heat that waits for a no-show begins after the others have ended, so the kill never falls on the end of one.
	made := decoded[api.NewTournament](r.send(front, "POST", "/api/tournaments", tournament.Settings{
		HeatSize: 32, Advance: 16, Game: "sprint", WaitSeconds: 15,
	}))
	path := "/api/tournaments/" + made.Code
	entrants, pool := make([]*entrant, tournament.MaxEntrants), &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 300}}
	var running sync.WaitGroup
	for i := range entrants {
		e := &entrant{server: client.Server{URL: front.URL, Cookie: client.NewCookie()}, http: pool, code: made.Code}
		if i%10 == 0 { // a tenth drop out in the first stage: half never come, and half vanish in play
			e.quitsIn, e.noShow = 1, i%20 == 0
		}
		entrants[i] = e
		running.Go(func() {
			body := api.CheckIn{Name: fmt.Sprint("Player ", i+1), Pass: e.server.Cookie[20:]}
			for try := 0; try < 3 && e.Number == 0; try++ {
				e.CheckedIn = decoded[api.CheckedIn](r.send(front, "POST", path+"/entrants", body, "Cookie", e.server.Cookie))
			}
		})
	}
	running.Wait()
	if late := r.send(front, "POST", path+"/entrants", api.CheckIn{Name: "One more"}); late.status != http.StatusConflict {
		r.t.Fatalf("the 257th got %d: %s", late.status, late.body)
	}
	ctx, stop := context.WithTimeout(r.t.Context(), 4*time.Minute)
	defer stop()
	for _, e := range entrants {
		running.Go(func() { e.run(ctx) })
	}
	if started := r.send(front, "POST", path+"/start", nil, "Glimwick-Key", made.Key); started.status != http.StatusOK {
		r.t.Fatalf("the start got %d: %s", started.status, started.body)
	}
	v := r.followTournament(ctx, front, path, kill)
	running.Wait()

	stayed, watched := 0, 0
	for _, e := range entrants {
		if e.quitsIn == 0 {
			stayed++
		}
		if e.sawFinal {
			watched++
		}
	}
	if final := v.Stages[len(v.Stages)-1].Heats[0]; watched != stayed || len(v.Stages) != 4 || len(final.Lines) != 32 {
		r.t.Errorf("%d of %d saw a final of %d, in stage %d", watched, stayed, len(final.Lines), len(v.Stages))
	}
	r.expectCountedOnce(front, v, entrants)
}

// followTournament logs the time between stages: from the last result of one until every heat of the next has begun.
func (r *rig) followTournament(ctx context.Context, front *testbed.Server, path string, kill func(room string)) (v tournament.View) {
	ended, begun := time.Now(), 0
	for v.Phase != store.Finished {
		if ctx.Err() != nil {
			r.t.Fatalf("there is no champion: %+v", v.Stages)
		}
		next := decoded[tournament.View](r.send(front, "GET", fmt.Sprint(path, "?after=", v.Revision), nil))
		if len(next.Stages) == 0 { // no answer, or one from a node that has yet to read of the start
			time.Sleep(100 * time.Millisecond)
			continue
		}
		if len(next.Stages) > len(v.Stages) { // with no break, a stage is drawn as the one before ends
			ended = time.Now()
		}
		v = next
		heats := v.Stages[len(v.Stages)-1].Heats
		if begun == len(v.Stages) || slices.ContainsFunc(heats, func(h tournament.HeatView) bool {
			return h.State == tournament.Drawn || h.State == tournament.Gathering
		}) {
			continue
		}
		begun = len(v.Stages)
		r.t.Logf("the %d heats of stage %d, with %d in the first, began %.1f s after it was drawn", len(heats), begun, len(heats[0].Lines), time.Since(ended).Seconds())
		if begun == 2 {
			time.Sleep(5 * time.Second) // into play
			// A heat that began long before the last has ended, and has no room.
			kill(heats[slices.IndexFunc(heats, func(h tournament.HeatView) bool { return h.Room != "" })].Room)
		}
	}
	return v
}

// expectCountedOnce works the standings out again from the replays, and holds the CSV and each profile to them.
func (r *rig) expectCountedOnce(front *testbed.Server, v tournament.View, entrants []*entrant) {
	type line struct{ score, stage, total, rounds int }
	want, names := map[string]line{}, map[int]string{}
	for _, e := range v.Entrants {
		names[e.Number], want[e.Name] = e.Name, line{stage: 1}
	}
	var final *protocol.Results
	for i, stage := range v.Stages {
		for _, heat := range stage.Heats {
			for _, l := range heat.Lines {
				was := want[names[l.Entrant]]
				want[names[l.Entrant]] = line{0, i + 1, was.total, was.rounds}
			}
			final = r.resultsIn(front, heat.Replay)
			for _, s := range final.Standings {
				was := want[s.Name]
				want[s.Name] = line{s.Score, i + 1, was.total + s.Score, was.rounds + 1}
			}
		}
	}
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(r.send(front, "GET", "/api/tournaments/"+v.Code+".csv", nil).body, []byte("\ufeff")))).ReadAll()
	r.check(err)
	cell := func(row []string, column string) string { return row[slices.Index(rows[0], column)] }
	number := func(row []string, column string) int {
		n, _ := strconv.Atoi(cell(row, column)) // a blank cell is 0
		return n
	}
	for _, row := range rows[1:] {
		name := cell(row, "name")
		if got := (line{number(row, "score"), number(row, "stage"), number(row, "total"), want[name].rounds}); got != want[name] {
			r.t.Errorf("the export has %v for %s, and the replays have %v", got, name, want[name])
		}
	}
	champion := want[names[v.Champion]]
	if len(rows) != 1+len(entrants) || cell(rows[1], "name") != names[v.Champion] || number(rows[2], "place") != 2 || champion.score != final.Standings[0].Score || champion.score == 0 {
		r.t.Errorf("the export has %d rows and begins %v, and the final was won with %d", len(rows), rows[:3], final.Standings[0].Score)
	}
	for _, e := range entrants {
		if e.quitsIn != 0 {
			continue
		}
		r.await(e.Name+" has each round once", func() bool {
			return decoded[profile](r.send(front, "GET", "/api/profile", nil, "Cookie", e.server.Cookie)).Rounds == want[e.Name].rounds
		})
	}
}

// resultsIn returns the results at the end of a replay that verifies.
func (r *rig) resultsIn(front *testbed.Server, id string) *protocol.Results {
	r.expectReplay(front, id)
	recorded, err := replay.Read(bytes.NewReader(r.send(front, "GET", "/api/replays/"+id+"/file", nil).body))
	r.check(err)
	messages, err := new(protocol.Reader).ReadServer(recorded.Playback(), nil)
	r.check(err)
	for _, message := range messages {
		if results, is := message.(*protocol.Results); is {
			return results
		}
	}
	r.t.Fatalf("replay %s has no results", id)
	return nil
}
