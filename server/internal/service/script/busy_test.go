package script

import (
	"testing"
	"time"

	"glimwick/server/internal/game"
)

// stallWorkers plays on for some seconds in which no worker runs, and then lets one catch up.
func (tb *testRoom) stallWorkers(seconds int) {
	l := tb.runner.library
	l.config.Inline = false
	tb.seconds(seconds)
	l.config.Inline = true
	for len(l.rooms) > 0 {
		(<-l.rooms).work()
	}
	tb.ticks(2)
}

func TestWaitsForAProcessorDoNotCutAHandlerShort(t *testing.T) {
	l := libraryOf(t, "s", `on("pulse", function() for i = 1, 400000 do end game.say("done") end)`)
	var now time.Time
	readings := 0
	l.config.Now = func() time.Time { // 128 instructions take 5 µs, and every 20th time the machine stalls
		readings++
		now = now.Add(5 * time.Microsecond)
		if readings%20 == 0 {
			now = now.Add(time.Second)
		}
		return now
	}
	tb := playing(t, l, "s")
	tb.seconds(9)
	tb.hasSaid("done", "done", "done", "done")
}

func TestWorkThatPiledUpIsPaidForByTheTimeThatItWaited(t *testing.T) {
	// Each pulse takes most of what its two seconds earn, of both instructions and effects.
	l := libraryOf(t, "s", `on("pulse", function()
		for i = 1, 400000 do end
		for i = 1, 100 do game.add_score(1, 0) end
		game.say("done")
	end)`)
	tb := playing(t, l, "s")
	tb.stallWorkers(9)
	tb.hasSaid("done", "done", "done", "done")
}

func TestARoundsLastEventsAreHandledWithItsLastWorldHoweverLate(t *testing.T) {
	l := libraryOf(t, "s", `on("round.end", function() game.say(game.round().phase .. " " .. game.player(1).team) end)`)
	tb := playing(t, l, "s")
	l.config.Inline = false
	tb.runner.TellCommand(1, "keep the worker busy", "")
	tb.ticks(1)
	for _, order := range []game.Command{game.End{}, game.SetTeam{ID: 1, Team: 2}, game.Prepare{Rules: game.DefaultRules()}} {
		tb.commands = append(tb.commands, order)
		tb.ticks(1)
	}
	tb.stallWorkers(0)
	tb.hasSaid("results 0")
}

func TestAModeIsNotToldOfARoundThatWasCalledOffBeforeItsStartTookEffect(t *testing.T) {
	l := libraryOf(t, "s", `game.mode{name = "Marker"}
		on("round.start", function() game.thing("marker", {x = 3, y = 3}) end)
		on("round.end", function() game.say(tostring(game.things().marker.x)) end)`)
	l.config.Inline = false
	tb := newTestRoom(t, l, 1, 2)
	tb.again("s")
	tb.ticks(1)
	tb.commands = append(tb.commands, game.End{})
	tb.ticks(1)
	tb.stallWorkers(0)
	tb.hasSaid()
}

func TestWhatABacklogEarnedIsNotKeptForLater(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", bystander+` command("go", "", function() for i = 1, 300 do game.add_score(1, 0) end end)`), "s")
	tb.stallWorkers(20)
	tb.runner.TellCommand(1, "go", "")
	tb.ticks(1)
	tb.hasFailed(1, "too many effects")
}

func TestLostEventsNeverSwitchAScriptOff(t *testing.T) {
	l := libraryOf(t, "s", `on("pulse", function() end)`)
	tb := playing(t, l, "s")
	for range 2 * maxSlowCalls {
		for range maxQueued + 1 {
			tb.runner.Tell(&game.Event{Kind: game.Pulsed})
		}
		tb.ticks(1)
	}
	tb.hasSaid()
	if overruns := l.status("s").Overruns; overruns != 2*maxSlowCalls {
		t.Errorf("%d overruns were counted", overruns)
	}
}

func TestTheBuiltInRulesSurviveStalledWorkers(t *testing.T) {
	t.Parallel()
	l := libraryOf(t)
	for _, ids := range builtInRounds(l) {
		tb, rules := newTestRoom(t, l, 3, 24), game.DefaultRules()
		rules.RoundSteps = 60 * second
		tb.start(rules, ids...)
		for stall := 2; tb.world.InRound(); stall *= 2 {
			tb.stallWorkers(stall)
		}
		if len(tb.failures) > 0 || len(tb.board.Panels) != len(ids) {
			t.Errorf("of %v, %d lasted: %+v", ids, len(tb.board.Panels), tb.failures)
		}
	}
}
