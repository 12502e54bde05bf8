package room_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

const relayMode = `game.mode{name = "Relay", needs = {mode = "teams", moths = "off"}, seconds = 90, columns = {{id = "laps"}},
	options = {{id = "goal", min = 1, max = 9, default = 3}}}
on("round.start", function() timer.after("end", 1) end)
on("timer", function()
	local first = game.players()[1]
	game.set_team(first, 3 - first.team)
	game.add(first, "laps", game.option("goal"))
	if game.option("goal") == 9 then error("oops") end
	game.finish{lost = game.option("goal") == 1, reason = "Done."}
end)`

func TestAModeSetsWhatItNeedsAndPutsItBack(t *testing.T) {
	host := lobbyAt(t, newScriptFolder(t, relayMode).site()).join("Ann")
	host.types("/set moths wild", "/set roundSeconds 300", "/set game mine", "/set goal 5")
	s, games := host.roster().Settings, roomtest.Last[*protocol.Games](host.Conn).Games
	if relay := games[slices.IndexFunc(games, func(g protocol.OfferedGame) bool { return g.Info.ID == "mine" })]; relay.Options[0].Value != 5 ||
		s.Mode != protocol.ModeTeams || s.Moths != protocol.AmountOff || s.RoundSeconds != 90 {
		t.Errorf("got %+v and %+v", s, relay)
	}
	host.isRefused("/set mode solo", "Relay needs mode to be teams")
	host.isRefused("/set goal 10", "from 1 to 9")
	host.isRefused("/set mode snuffers", "name it in game")
	host.isRefused("/set game mien", "the nearest is mine")
	host.isRefused("/set rules king-of-the-beacon", "cannot be played beside Relay")
	host.types("/set game sparks")
	if s := host.roster().Settings; s.Mode != protocol.ModeSolo || s.Moths != protocol.AmountWild || s.RoundSeconds != 300 {
		t.Errorf("back in Sparks it has %+v", s)
	}
	host.types("/set roundSeconds 45", "/set rules king-of-the-beacon")
	if s := host.roster().Settings; s.Game != "king-of-the-beacon" || s.RoundSeconds != 45 || len(host.ticked()) != 1 {
		t.Errorf("by way of the rules it has %+v", s)
	}
	host.types("/set rules none")
	if s := host.roster().Settings; s.Game != "sparks" {
		t.Errorf("with no rules it has %+v", s)
	}
}

func TestTheTallyFollowsAModesVerdictAndAFailureDecidesNothing(t *testing.T) {
	for goal, want := range map[string]struct {
		outcome      protocol.Outcome
		wins         int
		reason, next string
	}{
		"3": {protocol.OutcomePlaced, 1, "Done.", "mine"},
		"1": {protocol.OutcomeAllLost, 0, "Done.", "mine"},
		"9": {protocol.OutcomeNoWinner, 0, "stopped working", "sparks"},
	} {
		r := lobbyAt(t, newScriptFolder(t, relayMode).site())
		host := r.join("Ann")
		host.types("/set bots 4", "/set game mine", "/set goal "+goal, "/start")
		team := host.member(host.id()).Team
		r.seconds(5)
		results, me := roomtest.Last[*protocol.Results](host.Conn), host.member(host.id())
		if results.Outcome != want.outcome || !strings.Contains(results.Reason, want.reason) || me.Wins != want.wins || me.Total != 0 ||
			host.roster().Settings.Game != want.next || want.next == "mine" && me.Team != team {
			t.Errorf("with the goal %s: %+v, %+v", goal, results, me)
		}
	}
}

func TestARoundOutlivesItsModesFileAndTheNextIsSparks(t *testing.T) {
	b := newScriptFolder(t, relayMode)
	r := lobbyAt(t, b.site())
	host := r.join("Ann")
	host.types("/set game mine", "/start")
	r.seconds(1)
	if err := os.Remove(filepath.Join(b.dir, "mine.lua")); err != nil {
		t.Fatal(err)
	}
	b.Scan()
	b.Scan()
	r.seconds(7)
	told := strings.Join(host.heard(protocol.ChatNotice), " ")
	if roomtest.Last[*protocol.Results](host.Conn).Reason != "Done." || host.roster().Settings.Game != "sparks" || !strings.Contains(told, "no longer on offer") {
		t.Errorf("the room has %+v, and was told %q", host.roster().Settings, told)
	}
}

func TestAScriptsBotsIncludeAStandInOnceItPlays(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `game.mode{name = "Count"}
		on("round.start", function() timer.every("count", 0.5) end)
		on("timer", function() game.show(tostring(#game.bots())) end)`).site())
	host := r.join("Ann")
	host.types("/set bots 3", "/set game mine", "/set standIn false", "/start")
	for _, want := range []string{"2", "3"} {
		r.seconds(5)
		if got := roomtest.Last[*protocol.Board](host.Conn).Panels[0].Status; got != want {
			t.Errorf("the script counts %s bots, not %s", got, want)
		}
		host.types("/set standIn true")
	}
}

// Last Light changes a player's line as they cross into the night, whether or not they are hidden.
func TestAChangeOfOnePlayersLineIsSentToNobodyElse(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `game.mode{name = "Notes"}
		command("note", "", function(player, line) game.show(line ~= "" and line or nil, player) end)
		command("post", "", function(_, line) game.show(line) end)`).site())
	ann, ben := r.join("Ann"), r.join("Ben")
	ann.types("/set game mine", "/start")
	r.seconds(1)
	for _, c := range []struct {
		typed, status, own string
		toBen              bool
	}{{"/note a", "", "a", false}, {"/post b", "b", "a", true}, {"/note c", "b", "c", false}, {"/note", "b", "", false}} {
		before := roomtest.Last[*protocol.Board](ben.Conn)
		ann.types(c.typed)
		r.seconds(1)
		anns, bens := roomtest.Last[*protocol.Board](ann.Conn), roomtest.Last[*protocol.Board](ben.Conn)
		if a, b := anns.Panels[0], bens.Panels[0]; a.Status != c.status || a.Own != c.own || b.Status != c.status || b.Own != "" || (bens != before) != c.toBen {
			t.Errorf("after %s, Ann has %+v and Ben %+v, which is new: %v", c.typed, a, b, bens != before)
		}
	}
}

func TestAModeNeverSeesTheTeamsOfTheNextRound(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `game.mode{name = "Sides", needs = {mode = "teams"}}
		on("player.join", function(player) game.base(player.team) end)
		on("round.end", function() game.say("Ann was on " .. game.players()[1].team) end)`).site())
	host := r.join("Ann")
	host.types("/set bots 0", "/set game mine", "/start")
	r.seconds(4)
	host.types("/set game sparks", "/end")
	r.seconds(1)
	r.join("Bob")
	r.seconds(1)
	var told string
	for _, line := range roomtest.All[*protocol.Chat](host.Conn) {
		told += line.Text + "\n"
	}
	if !strings.Contains(told, "Ann was on 1") || strings.Contains(told, "switched off") {
		t.Errorf("the host was told:\n%s", told)
	}
}

// markerMode fails if it is ever given a world that lacks its thing.
const markerMode = `game.mode{name = "Marker"}
	local function look() return game.things().marker.x end
	on("round.start", function() game.thing("marker", {x = 3, y = 3, takers = "nobody"}) look() end)
	on("player.join", look) on("player.leave", look) on("round.end", look) command("look", "", look)`

func TestAModeIsOnlyGivenAWorldThatHasWhatItPutThere(t *testing.T) {
	for name, happen := range map[string]func(*rig, *guest){
		"a bot leaves as the next round starts": func(r *rig, host *guest) {
			host.types("/set bots 3", "/start")
			r.seconds(4)
			host.types("/end")
			r.seconds(1)
			host.Post(&protocol.Say{Text: "/set bots 0"}, &protocol.Say{Text: "/start"})
		},
		"a tick has no step": func(r *rig, host *guest) {
			host.types("/start")
			host.Post(&protocol.Say{Text: "/look"})
			r.Read()
			r.ConsultScripts()
		},
	} {
		r := lobbyAt(t, newScriptFolder(t, markerMode).site())
		host := r.join("Ann")
		host.types("/set game mine")
		happen(r, host)
		r.seconds(2)
		if game := host.roster().Settings.Game; game != "mine" {
			t.Errorf("%s: the mode was switched off: %q", name, host.heard(protocol.ChatError))
		}
	}
}

func TestAModeIsToldOfNothingThatHappensDuringTheResults(t *testing.T) {
	r := lobbyAt(t, newScriptFolder(t, `game.mode{name = "Carry"}
		on("round.start", function()
			game.thing("ball", {x = 3, y = 3})
			game.give("ball", game.players()[2])
		end)
		on("thing.drop", function() error("told of a drop") end)`).site())
	host, carrier := r.join("Ann"), r.join("Bob")
	host.types("/set game mine", "/start")
	r.seconds(4)
	host.types("/end")
	r.seconds(1)
	carrier.types("/watch")
	r.seconds(1)
	if told := host.heard(protocol.ChatError); len(told) > 0 {
		t.Errorf("the host was told %q", told)
	}
}

// sideMode fails if its command is given a world in which the first player has no team.
const sideMode = `game.mode{name = "Sides", needs = {mode = "teams"}}
	command("side", "", function()
		local team = game.players()[1].team
		game.base(team)
		game.say("Ann was on " .. team)
	end)`

// resultsOfSideMode ends a round of sideMode, after which the room has dealt no teams.
func resultsOfSideMode(t *testing.T) (*rig, *guest) {
	r := lobbyAt(t, newScriptFolder(t, sideMode).site())
	host := r.join("Ann")
	host.types("/set bots 0", "/set game mine", "/start")
	r.seconds(4)
	host.types("/set game sparks", "/end")
	r.seconds(1)
	return r, host
}

func TestAModesCommandDuringTheResultsSeesTheWorldAsTheRoundLeftIt(t *testing.T) {
	r, host := resultsOfSideMode(t)
	host.types("/side")
	r.seconds(1)
	if said := host.heard(protocol.ChatRule); !slices.Equal(said, []string{"Ann was on 1"}) {
		t.Errorf("the mode said %q, and the host was told %q", said, host.heard(protocol.ChatError))
	}
}

func TestAModeDoesNotResumeDuringTheResults(t *testing.T) {
	r, _ := resultsOfSideMode(t)
	r.restart()
	guest := r.join("Bob")
	r.seconds(1)
	guest.isRefused("/side", "no such command")
}
