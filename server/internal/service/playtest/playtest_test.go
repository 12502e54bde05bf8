package playtest

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/server/internal/testkit/race"
)

// played is a short playtest. `make tuning` plays whole ones.
func played(t *testing.T, m *arena.Map, rounds int) *Report {
	t.Helper()
	test := New(m)
	if err := test.Play(rounds, t.Context().Err); err != nil {
		t.Fatal(err)
	}
	return test.Report()
}

func warnings(r *Report, topic Topic) (cells []Cell) {
	for _, f := range r.Findings {
		if f.Warning && f.Topic == topic {
			cells = append(cells, f.Cells...)
		}
	}
	return cells
}

func TestAMapThatIsUnfairOnPurposeIsCalledSo(t *testing.T) {
	race.SkipSimulation(t)
	// One start and one team are in the garden, and the others have 26 ditches to dash over first.
	wall, garden := strings.Repeat("#", 64), strings.Repeat(".", 20)
	row := func(inside string) string { return "#" + inside + wall[1+len(inside):] }
	rows := []string{wall, row("S1" + garden[2:])}
	rows = append(rows, slices.Repeat([]string{row(garden)}, 7)...)
	rows = append(rows, row(garden[1:]+"B"), row("."), row(strings.Repeat(".~", 26)+"S2"), wall)
	r := played(t, maptest.Must(rows...), 54)
	if r.Passed || !slices.Contains(warnings(r, Starts), Cell{1, 1}) || !slices.Equal(warnings(r, Teams), []Cell{{2, 1}}) {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestTheBuiltInMapsHaveNoBotStuckAndAnEarlyTheft(t *testing.T) {
	race.SkipSimulation(t)
	themes, largest := map[arena.Theme]bool{}, 0
	for _, m := range arena.BuiltIns {
		r := played(t, m.Map, 3)
		for _, f := range r.Findings {
			// Three rounds are too few to cover the ground.
			if f.Warning && f.Topic != Ground {
				t.Errorf("%s: %s", m.ID, f.Text)
			}
		}
		if m.Name() == "" || !strings.HasSuffix(m.About, ".") {
			t.Errorf("%s is called %q, and is about %q", m.ID, m.Name(), m.About)
		}
		themes[m.Theme()], largest = true, max(largest, r.MostPlayers)
	}
	if len(themes) != len(arena.ThemeNames) || largest != 32 {
		t.Errorf("they have %d themes, and suit %d players at most", len(themes), largest)
	}
}

func TestTheSameMapGetsTheSameReport(t *testing.T) {
	race.SkipSimulation(t)
	m := arena.BuiltInMap("lily-pond")
	if a, b := played(t, m, 3), played(t, m, 3); !reflect.DeepEqual(a, b) {
		t.Errorf("first %+v, and then %+v", a, b)
	}
}

func TestUnusedGroundStallsAndALackOfTheftAreNamedWithTheirCells(t *testing.T) {
	test := New(maptest.Must("############", "#S........B#"))
	for col := 1; col <= 8; col++ {
		test.visits[12+col] = 100
	}
	test.played, test.stalls[12+3], test.firstThefts = 1, 9, []int{roundSeconds * second}
	r := test.Report()
	if !slices.Equal(warnings(r, Ground), []Cell{{9, 1}, {10, 1}}) || !slices.Equal(warnings(r, Stuck), []Cell{{3, 1}}) {
		t.Errorf("got %+v", r.Findings)
	}
	if last := r.Findings[len(r.Findings)-1]; !last.Warning || !strings.Contains(last.Text, "no theft") {
		t.Errorf("got %+v", last)
	}
	if want := []int{NoGround, 6, 6, 6, 6, 6, 6, 6, 6, Unvisited, Unvisited, NoGround}; !slices.Equal(r.Heat[12:24], want) {
		t.Errorf("the heat is %v", r.Heat[12:24])
	}
}

func TestABotThatStandsStillIsStuck(t *testing.T) {
	test := New(arena.BuiltInMap("lily-pond"))
	w, seats := test.startRound()
	for w.Elapsed <= stuckSteps+sampleSteps {
		w.Elapsed++
		test.sample(w, seats)
	}
	if cell := w.Arena.CellOf(w.Lanterns[0].At); test.stalls[cell] != 1 {
		t.Errorf("it was counted %d times", test.stalls[cell])
	}
}

func TestTheBinomialTailIsExact(t *testing.T) {
	// Eight heads or more in ten tosses: 45 + 10 + 1 of 1,024 ways.
	if got := atLeast(8, 10, 0.5); math.Abs(got-56.0/1024) > 1e-12 {
		t.Errorf("got %v", got)
	}
}

func TestLuckIsSeldomCalledUnfairAndALargeAdvantageMostlyIs(t *testing.T) {
	race.SkipSimulation(t)
	const rounds, maps = 100, 1000
	random := game.Random(1)
	// called counts the maps that get a warning, where the first start wins a share of rounds outright.
	called := func(starts, percent int) (count int) {
		for range maps {
			all := slices.Repeat([]Start{{Rounds: rounds, Expected: float64(rounds) / float64(starts)}}, starts)
			for range rounds {
				if random.Below(100) < percent {
					all[0].Wins++
				} else {
					all[random.Below(starts)].Wins++
				}
			}
			if strong, weak := outliers(all); len(strong)+len(weak) > 0 {
				count++
			}
		}
		return count
	}
	for _, starts := range []int{2, 8} {
		if count := called(starts, 0); count > maps*falseAlarms {
			t.Errorf("with %d starts, %d of %d fair maps are called unfair", starts, count, maps)
		}
	}
	// That is 34% of the rounds, where 12.5% is fair.
	if count := called(8, 25); count < maps*9/10 {
		t.Errorf("only %d of %d unfair maps are called so", count, maps)
	}
}

func TestAQueueIsBoundedWaitsForTicksAndLetsGoOfWhoeverLeaves(t *testing.T) {
	m := arena.BuiltInMap("lily-pond")
	tickEnds := make(chan struct{})
	q := NewQueue(func() { <-tickEnds })
	ctx, leave := context.WithCancel(t.Context())
	results := make(chan error)
	var callers sync.WaitGroup
	// Each wave has one caller too many, whose refusal shows that the others have queued.
	for _, wave := range []struct {
		networks string
		want     error
	}{{strings.Repeat("a", MaxQueuedEach+1), ErrTooMany}, {"bcdefghijklm"[:MaxQueued-MaxQueuedEach+1], ErrBusy}} {
		for _, network := range wave.networks {
			callers.Go(func() {
				_, err := q.Test(ctx, string(network), m)
				results <- err
			})
		}
		if err := <-results; !errors.Is(err, wave.want) {
			t.Fatalf("got %v, not %v", err, wave.want)
		}
	}
	if q.Spent() != 0 {
		t.Errorf("%v was spent during a tick", q.Spent())
	}
	// The second pause shows that a slice has been played and counted.
	tickEnds <- struct{}{}
	tickEnds <- struct{}{}
	leave()
	close(tickEnds)
	for range MaxQueued {
		if err := <-results; !errors.Is(err, context.Canceled) {
			t.Errorf("a caller that left got %v", err)
		}
	}
	callers.Wait()
	if q.total != 0 || len(q.queued) != 0 || q.Spent() == 0 || q.Known(m) != nil {
		t.Errorf("%d are left, from %v, after %v", q.total, q.queued, q.Spent())
	}
	q.Stop()
	if _, err := q.Test(t.Context(), "a", m); !errors.Is(err, ErrBusy) {
		t.Errorf("after a stop: %v", err)
	}
}
