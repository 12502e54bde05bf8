package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/race"
	"glimwick/shared/protocol"
)

// builtInRounds returns each built-in mode, with all the built-in house rules beside it.
func builtInRounds(l *Library) (rounds [][]string) {
	isMode := func(id string) bool { return l.program(id).Mode != nil }
	for _, id := range builtInIDs() {
		if isMode(id) {
			rounds = append(rounds, append([]string{id}, slices.DeleteFunc(builtInIDs(), isMode)...))
		}
	}
	return rounds
}

func TestTheBuiltInRulesPlayOutAndBetweenThemHearEveryEvent(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	l := libraryOf(t)
	for id, moments := range map[string][]string{
		"king-of-the-beacon": {"You are king!", "Deposed!"},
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
		if p := tb.board.Panels[0]; p.Description == "" || p.Status == "" && len(p.Meters) == 0 {
			t.Errorf("%s shows %+v", id, p)
		}
	}
	var all Cost
	for _, s := range l.Statuses() {
		all.merge(s.Cost)
	}
	for topic := range playerTouch { // mode_test.go has the rest
		if !all.handled.has(topic) {
			t.Errorf("no built-in rule heard %s", topicNames[topic])
		}
	}
}

func TestTheBuiltInRulesWorkTogetherAtAnySizeThroughRestarts(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	l := libraryOf(t)
	for _, ids := range builtInRounds(l) {
		for _, c := range []struct{ players, teams int }{{0, 0}, {1, 0}, {2, 2}, {32, 4}} {
			tb, rules := newTestRoom(t, l, 2, c.players), game.DefaultRules()
			rules.RoundSteps, rules.Teams = 40*second, c.teams
			tb.start(rules, ids...)
			for tb.world.InRound() {
				tb.seconds(7)
				tb.restart(l)
			}
			tb.ticks(1)
			if len(tb.failures) > 0 || len(tb.board.Panels) != len(ids) {
				t.Errorf("with %d players, %d of %v lasted: %+v", c.players, len(tb.board.Panels), ids, tb.failures)
			}
		}
	}
}

// announcedPoints matches the points in a shout such as "It burst on Fern: +5" or "Burst! -20".
var announcedPoints = regexp.MustCompile(` ([-+]\d+)( each)?$`)

func TestEveryPointThatABuiltInRuleShoutsIsPaidToWhoeverHearsIt(t *testing.T) {
	for _, id := range builtInIDs() {
		if libraryOf(t).program(id).Mode != nil {
			continue // its points are not sparks
		}
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			tb, shouts := newTestRoom(t, libraryOf(t), 1, 6), 0
			for i := range tb.people {
				tb.people[i].Bot = false // nothing private is sent to a bot
			}
			tb.onLine = func(line scriptapi.Line) {
				found := announcedPoints.FindStringSubmatch(line.Text)
				if found == nil {
					return
				}
				shouts++
				points, _ := strconv.Atoi(found[1])
				for _, l := range tb.world.Lanterns {
					hears := l.ID != line.Except && (line.Member == 0 || line.Member == l.ID) && (line.Team == 0 || line.Team == l.Team)
					paid := tb.world.InRound() && l.Banked+points >= 0 && slices.Contains(tb.commands, game.Command(game.AddScore{ID: l.ID, Amount: points}))
					if hears && !paid {
						t.Errorf("player %d, who has banked %d, heard %q and was not paid that", l.ID, l.Banked, line.Text)
					}
				}
			}
			for _, teams := range []int{0, 2} {
				rules := game.DefaultRules()
				rules.RoundSteps, rules.Teams = 75*second, teams
				tb.start(rules, id)
				for tb.world.InRound() {
					tb.ticks(1)
				}
			}
			if shouts == 0 || len(tb.failures) > 0 {
				t.Errorf("it shouted points %d times; failures: %v", shouts, tb.failures)
			}
		})
	}
}

func TestBuiltInRulesPromiseNothingForWhatTheEndOfARoundSettles(t *testing.T) {
	for id, want := range map[string][]string{
		"gold-rush":  nil,
		"moth-siege": {"The garden stands! Waves beaten: 0. The room's record is 0."},
	} {
		tb := playing(t, libraryOf(t), id)
		tb.seconds(2)
		tb.world.Advance(nil, []game.Command{game.End{}})
		tb.runner.Tell(&game.Event{Kind: game.Banked, Who: 1, Amount: 50})
		tb.runner.Tell(&game.Event{Kind: game.EncounterEnded, Whom: tb.world.TemplateNamed("Siege Queen"), Amount: 1, Fought: []int{1, 2}})
		tb.runner.Tell(&game.Event{Kind: game.RoundEnded})
		tb.ticks(1)
		tb.hasSaid(want...)
	}
}

func TestMothSiegeIsLostOnceAndStaysLost(t *testing.T) {
	tb := playing(t, libraryOf(t), "moth-siege")
	tb.seconds(2)
	for range 20 {
		tb.runner.Tell(&game.Event{Kind: game.Snuffed, Whom: 1})
	}
	tb.runner.Tell(&game.Event{Kind: game.EncounterEnded, Whom: tb.world.TemplateNamed("Siege Queen"), Amount: 1, Fought: []int{1, 2}})
	tb.ticks(3)
	tb.said = slices.DeleteFunc(tb.said, func(line string) bool { return strings.Contains(line, "Lives: ") })
	tb.hasSaid("The garden has fallen. Waves beaten: 0. The room's record is 0.")
	if r := tb.results; r.Outcome != protocol.OutcomeAllLost || r.Reason != "Lantern 1 fell, and that was the last life. The moths have won." {
		t.Errorf("the results are %+v", r)
	}
}

func TestTheBuiltInRulesCallNothingUnknown(t *testing.T) {
	for _, id := range builtInIDs() {
		source, _ := BuiltInSource(id)
		must.Succeed(t, findUnknownCalls(id, source))
	}
}

func TestTheBuiltInRulesSurviveARestartAfterAnyTick(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	l := libraryOf(t)
	for _, ids := range builtInRounds(l) {
		tb, rules := newTestRoom(t, l, 1, 6), game.DefaultRules()
		rules.RoundSteps = 25 * second
		if ids[0] != "moth-siege" {
			ids = ids[:1] // once is enough for the house rules
		}
		tb.start(rules, ids...)
		for tb.world.InRound() {
			tb.ticks(2) // a new runner needs one to learn the world's step, which room.update goes by
			tb.restart(l)
		}
		if len(tb.failures) > 0 {
			t.Errorf("%v: %+v", ids, tb.failures)
		}
	}
}
