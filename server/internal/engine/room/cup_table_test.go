package room

import (
	"slices"
	"testing"

	"glimwick/shared/protocol"
)

func TestCupPointsFollowTheNumberWhoFinishedAhead(t *testing.T) {
	for name, c := range map[string]struct {
		outcome      protocol.Outcome
		places, want []int
	}{
		"a tie":     {protocol.OutcomePlaced, []int{1, 2, 2, 4}, []int{15, 12, 12, 8}},
		"teams":     {protocol.OutcomePlaced, []int{1, 1, 1, 2, 2, 2}, []int{15, 15, 15, 8, 8, 8}},
		"a crowd":   {protocol.OutcomePlaced, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, []int{15, 12, 10, 8, 7, 6, 5, 4, 3, 2, 1, 1}},
		"all won":   {protocol.OutcomeAllWon, []int{1, 1}, []int{15, 15}},
		"all lost":  {protocol.OutcomeAllLost, []int{2, 2}, []int{1, 1}},
		"no winner": {protocol.OutcomeNoWinner, []int{1, 2}, []int{1, 1}},
	} {
		results := &protocol.Results{Outcome: c.outcome}
		for _, place := range c.places {
			results.Standings = append(results.Standings, protocol.Standing{Place: place})
		}
		var got []int
		for _, s := range results.Standings {
			got = append(got, pointsFor(cupPlace(results, s)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s earns %v, not %v", name, got, c.want)
		}
	}
}

func TestACupsTieIsBrokenByCountbackAndThenByTheLatestRound(t *testing.T) {
	entry := func(name string, first, second int) CupEntry {
		return CupEntry{Name: name, Places: [protocol.MaxCupRounds]int{first, second}}
	}
	// The first four have 22 points each.
	table := cupTable{entry("steady", 2, 3), entry("early", 1, 5), entry("twin", 5, 1), entry("late", 5, 1), entry("most", 2, 2)}
	slices.SortStableFunc(table, compareEntries)
	for i, want := range []struct {
		name  string
		place int
	}{{"most", 1}, {"twin", 2}, {"late", 2}, {"early", 4}, {"steady", 5}} {
		if table[i].Name != want.name || table.placeOf(i) != want.place {
			t.Errorf("line %d is %s in place %d, not %v", i, table[i].Name, table.placeOf(i), want)
		}
	}
}
