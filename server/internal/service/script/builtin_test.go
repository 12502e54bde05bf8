package script

import (
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/game"
)

func TestTheBuiltInRulesPlayOutAndBetweenThemHearEveryEvent(t *testing.T) {
	t.Parallel()
	l := libraryOf(t)
	for id, moments := range map[string][]string{
		"king-of-the-beacon": {"You are king!", "King toppled", "longest reign"},
		"hot-potato":         {"You have the potato!", "Get rid of it!", "It burst on"},
		"moth-siege":         {"Wave beaten!", "the Queen!", "Waves beaten"},
		"gold-rush":          {"The nugget!", "Rich haul", "has reached level"},
	} {
		tb, rules := newTestRoom(t, l, 1, 6), game.DefaultRules()
		rules.Weather = game.AmountWild
		for range 2 {
			if failure := tb.play(rules, id); failure != nil {
				t.Fatal(failure)
			}
		}
		for _, moment := range moments {
			if !slices.ContainsFunc(tb.said, func(line string) bool { return strings.Contains(line, moment) }) {
				t.Errorf("%s never said %q", id, moment)
			}
		}
		if p := tb.board.Panels[0]; p.Description == "" || p.Status == "" {
			t.Errorf("%s shows %+v", id, p)
		}
	}
	var all Cost
	for _, s := range l.Statuses() {
		all.merge(s.Cost)
	}
	for topic := range topics {
		if !all.handled.has(topic) {
			t.Errorf("no built-in rule heard %s", topicNames[topic])
		}
	}
}

func TestTheBuiltInRulesWorkTogetherAtAnySizeThroughRestarts(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ players, teams int }{{0, 0}, {1, 0}, {2, 2}, {32, 4}} {
		l := libraryOf(t)
		tb, rules := newTestRoom(t, l, 2, c.players), game.DefaultRules()
		rules.RoundSteps, rules.Teams = 60*second, c.teams
		tb.start(rules, builtInIDs()...)
		for tb.world.InRound() {
			tb.seconds(7)
			tb.restart(l)
		}
		if tb.ticks(1); len(tb.failures) > 0 || len(tb.board.Panels) != 4 {
			t.Errorf("with %d players, %d rules lasted: %+v", c.players, len(tb.board.Panels), tb.failures)
		}
	}
}
