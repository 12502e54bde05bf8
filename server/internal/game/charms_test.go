package game_test

import (
	"encoding/json"
	"math/bits"
	"regexp"
	"slices"
	"testing"

	"glimwick/server/internal/game"
)

var oneWord = regexp.MustCompile(`^[a-z]+$`)

func TestEveryStatusRowIsComplete(t *testing.T) {
	taken := 8192
	for s, row := range game.StatusTable {
		if !oneWord.MatchString(row.ID) || slices.Index(game.StatusIDs(), row.ID) != s {
			t.Errorf("status %d: the ID %q must be one word in lower case that no other status has", s, row.ID)
		}
		if bits.OnesCount(uint(row.Flag)) != 1 || row.Flag&taken != 0 {
			t.Errorf("%s: the flag %d must be one bit that is neither taken nor reserved", row.ID, row.Flag)
		}
		taken |= row.Flag
		if row.Pulses < 1 || row.Pulses > game.PulsesRange.High || row.Name == "" || row.Hint == "" || row.Effect == "" {
			t.Errorf("%s needs 1 to %d pulses, a name, a hint and an effect: %+v", row.ID, game.PulsesRange.High, row)
		}
	}
}

func TestEveryCharmRowIsComplete(t *testing.T) {
	colour := regexp.MustCompile(`^#[0-9a-f]{6}$`)
	for c := 1; c < len(game.CharmTable); c++ {
		row := game.CharmTable[c]
		if !oneWord.MatchString(row.ID) || slices.Index(game.CharmIDs(), row.ID) != c {
			t.Errorf("charm %d: the ID %q must be one word in lower case that no other charm has", c, row.ID)
		}
		if row.Label == "" || !colour.MatchString(row.Colour) || slices.ContainsFunc(row.Drops, func(d game.Drop) bool { return d.Weight < 1 }) {
			t.Errorf("%s needs a label, a colour as #rrggbb, and a weight for each drop: %+v", row.ID, row)
		}
	}
}

func TestEveryCharmGrantsItsStatusAndEndsOnlyThoseInItsRow(t *testing.T) {
	for c := 1; c < len(game.CharmTable); c++ {
		row, s := game.CharmTable[c], bare(t, 1)
		l := s.Lantern(1)
		for status := range l.Statuses {
			l.Statuses[status] = 99
		}
		wanted := l.Statuses
		for _, ended := range row.Ends {
			wanted[ended] = 0
		}
		wanted[row.Grants] = game.StatusTable[row.Grants].Pulses
		s.give(1, game.Charm(c))
		want(t, "statuses after "+row.ID, l.Statuses, wanted)
	}
}

func TestAWorldStoredWithFewerStatusesStillReads(t *testing.T) {
	var l game.Lantern
	if err := json.Unmarshal([]byte(`{"Statuses":[0,2]}`), &l); err != nil {
		t.Fatal(err)
	}
	want(t, "statuses", l.Statuses, [len(game.StatusTable)]int{game.Mending: 2})
}
