package room_test

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func (g *guest) arena() *protocol.Arena { return roomtest.Last[*protocol.Arena](g.Conn) }

func TestTheLobbyShowsTheMapThatIsSetUntilALayoutIsChosen(t *testing.T) {
	host := lobby(t).join("Fern")
	for _, back := range []string{"/set map none", "/set map", "/set layout garden"} {
		host.types("/set map Lily-Pond")
		host.isRefused("/set map lily-pad", `no map "lily-pad"`)
		host.isRefused("/set map a/../b", "lily-pond")
		if a := host.arena(); host.roster().Settings.Map != "lily-pond" || a.Name != "Lily Pond" || a.MostPlayers == 0 || len(a.Grid.Terrain) != len(a.Grid.Cells) {
			t.Fatalf("the lobby has %+v", a)
		}
		host.types(back)
		if a := host.arena(); host.roster().Settings.Map != "" || a.Name != "" || len(a.Grid.Terrain) > 0 {
			t.Fatalf("after %s the lobby has %+v", back, a)
		}
		host.rig.seconds(5)
	}
}

// slowMaps answers when the test says so. It has the channel of each id that was asked for.
type slowMaps map[string]chan options.FetchedMap

func (s slowMaps) Fetch(id string) <-chan options.FetchedMap {
	s[id] = make(chan options.FetchedMap, 1)
	return s[id]
}

func TestASavedMapIsFetchedBesideTheRoomWhichThenKeepsIt(t *testing.T) {
	source, saved := slowMaps{}, maptest.Random(1)
	r := lobbyAt(t, site(func(o *room.Options) { o.Maps = source }))
	host := r.join("Fern")
	for id, answer := range map[string]options.FetchedMap{"gone": {}, "down": {Err: errors.New("the database is down")}} {
		host.types("/set map " + id)
		source[id] <- answer
		if refusal := host.typing("hello"); refusal == "" || host.roster().Settings.Map != "" {
			t.Fatalf("%s was answered with %q", id, refusal)
		}
	}
	r.seconds(5)
	host.types("/set map first", "/set map Second")
	host.isRefused("/start", "still loading")
	source["first"] <- options.FetchedMap{Map: maptest.Random(2)}
	source["Second"] <- options.FetchedMap{Map: saved}
	host.types("/start")

	// It is restored on a server that has no such map.
	stored, err := json.Marshal(r.Save())
	var read room.Saved
	if err = errors.Join(err, json.Unmarshal(stored, &read)); err != nil || read.Check() != nil {
		t.Fatal(err, read.Check())
	}
	host.rig = &rig{Room: room.Restore(site(), &read), t: t}
	host = host.resume()
	for _, line := range []string{"/end", "/start"} {
		if host.roster().Settings.Map != "Second" || !slices.Equal(host.arena().Grid.Terrain, saved.Arena().Grid.Terrain) {
			t.Fatalf("before %s the room has %+v", line, host.arena())
		}
		host.types(line)
	}
	if a := host.arena(); a.Round != 2 || !slices.Equal(a.Grid.Cells, saved.Arena().Grid.Cells) {
		t.Errorf("the next round has %+v", a)
	}
}

// BenchmarkMaps plays rounds of 20 bots in a generated garden, and on maps that are made to be costly. It
// reports the average tick, and the tick that takes the map and lays the round out.
func BenchmarkMaps(b *testing.B) {
	const roundSeconds = 180
	all := maptest.Hard()
	all["garden"] = nil
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b.Run(name, func(b *testing.B) {
			var loading, playing time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				source := slowMaps{}
				s := site(func(o *room.Options) { o.Maps = source })
				s.Seed = seed
				r := lobbyAt(b, s, "bots=20", "moths=normal", "weather=normal")
				host := r.join("Fern")
				if all[name] != nil {
					host.types("/set map " + name)
					source[name] <- options.FetchedMap{Map: all[name]}
				}
				began := time.Now()
				host.types("/start")
				loading += time.Since(began)
				// Nobody is sent anything, since the test's connection would cost more than the room.
				host.drop()
				began = time.Now()
				r.seconds(roundSeconds)
				playing += time.Since(began)
			}
			b.ReportMetric(float64(playing.Microseconds())/float64(b.N*roundSeconds*20), "µs/tick")
			b.ReportMetric(float64(loading.Microseconds())/float64(b.N), "µs/load")
		})
	}
}
