package replay_test

import (
	"flag"
	"fmt"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/race"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

var mapCount = flag.Uint64("maps", 4, "how many random maps to play on")

func TestAnyMapPlaysWithNobodyInAHedgeOrStuckAndItsReplayVerifies(t *testing.T) {
	race.SkipSimulation(t)
	for seed := range *mapCount {
		m, s := maptest.Random(seed), newRecordedRoom(t.TempDir(), seed)
		settings := must.Get(options.Parse(map[string]string{
			"roundSeconds": "30", "bots": "9", "moths": "wild", "weather": "wild", "mode": protocol.ModeNames[seed%2],
			"teams": fmt.Sprint(2 + seed%3), "botSkill": protocol.SkillNames[seed%3], "speed": fmt.Sprint(50 + seed/3%3*50),
		}))
		if err := settings.TakeMap("saved", options.FetchedMap{Map: m}); err != nil {
			t.Fatal(err)
		}
		s.Room = room.NewLobby(s.site, settings)
		s.host = s.join(protocol.Hello{Name: "Fern"})
		s.types("/start")

		// A bot is stuck if it stays within a cell of one spot for 10 s. The host, whose id is 1, gives no input.
		spots, since := map[int]game.Point{}, map[int]int{}
		for w := s.Save().Open.World; w.InRound(); w = s.Save().Open.World {
			for _, l := range w.Lanterns {
				g := &w.Arena.Grid
				if !l.At.Within(spots[l.ID], motion.Cell) {
					spots[l.ID], since[l.ID] = l.At, w.Elapsed
				}
				leaping := g.TerrainAt(l.At.X, l.At.Y) == motion.TerrainWater
				if !g.Land(l.At.X/motion.Cell, l.At.Y/motion.Cell) && !leaping || l.ID != 1 && w.Elapsed-since[l.ID] > 10*motion.StepsPerSecond {
					t.Fatalf("seed %d: lantern %d has been at %v from step %d to %d of\n%s", seed, l.ID, l.At, since[l.ID], w.Elapsed, m)
				}
			}
			for _, spark := range w.Field.Sparks {
				if !w.Arena.Open(spark.At) {
					t.Fatalf("seed %d: %+v is out of reach on\n%s", seed, spark, m)
				}
			}
			s.ticks(2)
			if w.Elapsed%motion.StepsPerSecond < 6 {
				s.flush()
			}
		}
		verify(t, s.finish())
	}
}
