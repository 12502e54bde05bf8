package rating

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func alone(place int, r Rating) Side { return Side{[]Rating{r}, place} }

func TestAWinRaisesARatingALossLowersItAndATieOfEqualsOnlyNarrowsIt(t *testing.T) {
	evidence := Weigh([]Side{alone(1, Rating{}), alone(2, Rating{})})
	winner, loser := Rating{}.After(evidence[0]), Rating{}.After(evidence[1])
	if math.Round(winner.Mean) != 1106 || math.Round(loser.Mean) != 894 || winner.Deviation >= Initial.Deviation {
		t.Errorf("the winner has %+v and the loser %+v", winner, loser)
	}
	tied := Initial.After(Weigh([]Side{alone(1, Initial), alone(1, Initial)})[0])
	if tied.Mean != Initial.Mean || tied.Deviation >= Initial.Deviation {
		t.Errorf("after a tie: %+v", tied)
	}
}

func TestARoundWithOneSideSaysNothing(t *testing.T) {
	if got := (Rating{}).After(Weigh([]Side{{[]Rating{{}, Known(900)}, 1}})[0]); got != (Rating{}) {
		t.Errorf("got %+v", got)
	}
}

func TestLosingForEverEndsAtTheFloor(t *testing.T) {
	var r Rating
	for range 1000 {
		r = r.After(Weigh([]Side{alone(2, r), alone(1, Known(floor))})[0])
	}
	if r.Mean != floor {
		t.Errorf("got %+v", r)
	}
}

func TestBalancedTeamsAreEvenAndNoFurtherApartThanTwoPlayersAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		teams := rapid.IntRange(2, 4).Draw(t, "teams")
		count := teams * rapid.IntRange(1, 8).Draw(t, "size")
		means := rapid.SliceOfN(rapid.Float64Range(floor, 3000), count, count).Draw(t, "means")
		var players []Rating
		for _, mean := range means {
			players = append(players, Known(mean))
		}
		sizes, strengths := make([]int, teams), make([]float64, teams)
		for i, team := range Balance(players, teams) {
			sizes[team-1]++
			strengths[team-1] += means[i]
		}
		if slices.Min(sizes) != slices.Max(sizes) || slices.Max(strengths)-slices.Min(strengths) > slices.Max(means)-slices.Min(means)+1 {
			t.Fatalf("sizes %v, strengths %v", sizes, strengths)
		}
	})
	if got := Balance([]Rating{Known(2000), Known(1300), Known(1200), Known(500)}, 2); got[0] != got[3] {
		t.Errorf("the best and the worst are apart: %v", got)
	}
}
