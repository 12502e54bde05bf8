package script

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/server/internal/testkit/must"
)

func TestEveryEventArrivesWithItsArguments(t *testing.T) {
	shapes := map[string]string{
		"player.join": "player", "player.leave": "player", "player.hit": "player player number", "player.snuffed": "player player number",
		"player.bank": "player number", "player.level": "player number", "spark.pickup": "player number number number nil",
		"moth.spawn": "table nil", "moth.idle": "table nil", "moth.death": "table player", "encounter.start": "table player",
		"encounter.end": "table number string", "weather.change": "string", "timer": "string", "tick": "number",
		"player.touch": "player player", "player.return": "player", "zone.enter": "string player", "zone.leave": "string player",
		"thing.take": "string player", "thing.drop": "string player", "thing.touch": "string player", "beacon.move": "number number",
	}
	source := `
		local told = {}
		local function listen(event) on(event, function(...)
			local line = event
			for i = 1, select("#", ...) do
				local kind = type((select(i, ...)))
				line = line .. " " .. (kind == "userdata" and "player" or kind)
			end
			if not told[line] then told[line] = true game.say(line) end
		end) end
		game.mode{}
		on("round.start", function()
			timer.after("t", 1)
			local beacon = game.beacons()[1]
			game.zone("z", {x = beacon.x, y = beacon.y, radius = 2})
			game.thing("a", {x = beacon.x, y = beacon.y})
			game.thing("b", {x = beacon.x, y = beacon.y, takers = "nobody"})
		end)`
	for _, name := range topicNames {
		source += fmt.Sprintf("\nlisten(%q)", name)
	}
	tb, rules := newTestRoom(t, libraryOf(t, "s", source), 1, 6), game.DefaultRules()
	rules.Moths, rules.Weather, rules.Damage = game.AmountWild, game.AmountWild, 300
	rules.Light = false // With it, whether this one round has every event would depend on how the bots are tuned.
	if failure := tb.play(rules, "s"); failure != nil {
		t.Fatal(failure)
	}
	for _, name := range topicNames {
		if want := strings.TrimSpace(name + " " + shapes[name]); !slices.Contains(tb.said, want) {
			t.Errorf("no %q among %q", want, tb.said)
		}
	}
}

func TestTicksAddUpToTheStepsPlayed(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", `n = 0 on("tick", function(steps) n = n + steps game.show(n) end)`), "s")
	tb.seconds(3)
	if got := tb.board.Panels[0].Status; got != fmt.Sprint(tb.world.Elapsed) {
		t.Errorf("counted %s steps of %d", got, tb.world.Elapsed)
	}
}

func TestAScriptSeesItsEffectsInALaterTick(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", `
		local x, y
		on("round.start", function()
			local p = game.player(1)
			x, y = game.random_spot()
			game.add_score(p, 100) game.add_sparks(p, 10) game.spill(p, 4) game.add_flame(p, -30)
			game.set_status(p, "frost", 5) game.set_modifier("knockback", 250) game.set_weather("fog")
			game.spawn_spark(x, y, 77) game.spawn_charm(x, y, "mend")
			game.define_moth{name = "Gnat", like = "Frostwing", health = 9, loot = {{sparks = 2}}}
			game.spawn_moth(x, y, "Gnat") game.send_moth(1, p) game.add_nest{x = x, y = y, kind = "Gnat"}
			game.say(p.score)
		end)
		command("look", "", function(p)
			local moth, found = game.moths()[1], ""
			for _, s in ipairs(game.sparks()) do
				if s.value == 77 and s.x == x or s.charm then found = found .. "+" end
			end
			game.say(table.concat({p.name, p.banked, p.carried, p.flame, tostring(p.frost), p.place, game.round().knockback}, " "))
			game.say(table.concat({moth.kind, moth.health, moth.target.id, #game.nests(), found, game.near(p.x, p.y, 99)[1].id}, " "))
			game.say(tostring(game.is_hedge(x, y)) .. " " .. tostring(game.is_hedge(0, 0)) .. " " .. tostring(game.is_hedge(-5, 999)))
			game.say(game.terrain(x, y) .. " " .. game.terrain(-5, 999))
		end)
		on("weather.change", function(weather) game.say(weather) game.end_round() end)`), "s")
	tb.runner.TellCommand(1, "look", "")
	tb.seconds(4)
	tb.hasSaid("0", "Lantern 1 100 6 70 true 1 250", "Gnat 9 1 1 ++ 1", "false true true", "ground hedge", "fog")
	if tb.world.Phase != game.Results {
		t.Error("the round did not end")
	}
}

func TestTimersGoByTheRoundsClock(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", atStart(`timer.every("a", 2) timer.after("b", 9) timer.after("b", 3) timer.after("c", 1) timer.cancel("c")`)+
		` on("timer", function(name) game.say(name .. math.floor(game.elapsed())) end)`), "s")
	tb.seconds(4)
	tb.hasSaid("a2", "b3")
	tb.commands = append(tb.commands, game.Pause{})
	tb.seconds(10)
	tb.hasSaid()
	tb.commands = append(tb.commands, game.Resume{})
	tb.seconds(7)
	tb.hasSaid("a4", "a6")
}

// restart goes on as a new process would: with another library, from what was saved as JSON.
func (tb *testRoom) restart(l *Library) {
	data, err := json.Marshal(tb.runner.Save())
	must.Succeed(tb.t, err)
	var saved []scriptapi.Saved
	must.Succeed(tb.t, json.Unmarshal(data, &saved))
	tb.runner, tb.board = l.NewRunner("AGAIN", 9, tb.world.Round, saved).(*runner), scriptapi.Board{}
}

func TestARestartKeepsSourceStoreTimersAndDisplayButNoGlobals(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", atStart(`global = 1 store.set("t", {10, [7] = {true}, k = "é"}) timer.after("bell", 2) game.show("up") game.say("start")`)+
		` on("timer", function() local t = store.get("t") game.say(table.concat({tostring(global), t[1], tostring(t[7][1]), t.k}, " ")) end)`), "s")
	tb.hasSaid("start")
	tb.restart(libraryOf(t, "s", `on("timer", function() game.say("the new version") end)`))
	tb.seconds(4)
	tb.hasSaid("nil 10 true é")
	if len(tb.board.Panels) != 1 || tb.board.Panels[0].Status != "up" {
		t.Errorf("the board is %+v", tb.board)
	}
}

func TestARoundSavedBeforeItsScriptsHaveStartedStillStartsThem(t *testing.T) {
	tb := newTestRoom(t, libraryOf(t, "s", atStart(`game.say("start")`)), 1, 2)
	tb.start(game.DefaultRules(), "s")
	tb.restart(libraryOf(t))
	tb.seconds(1)
	tb.hasSaid("start")
}

// offered lists the functions that this package adds to Lua.
func offered() []string {
	standard := append(sandbox.New().FunctionNames(), "print")
	return slices.DeleteFunc(newInstance().FunctionNames(), func(name string) bool { return slices.Contains(standard, name) })
}

func TestTheAnnotationsAndTheReferenceHaveEverything(t *testing.T) {
	page := manual(t, "scripts.md") + manual(t, "script-api.md")
	check := func(name, annotation, reference string) {
		if !strings.Contains(Annotations, annotation) || !strings.Contains(page, reference) {
			t.Errorf("the annotations or docs/script-api.md lack %s", name)
		}
	}
	for _, name := range offered() {
		check(name, "function "+name+"(", "`"+name)
	}
	for _, name := range topicNames {
		check(name, `event: "`+name+`"`, "| `"+name+"`")
	}
	for name := range playerFields {
		check(name, "@field "+name+" ", "`"+name+"`")
	}
	if got := strings.Count(Annotations, "\nfunction "); got != len(offered()) {
		t.Errorf("%d functions are annotated, and %d exist", got, len(offered()))
	}

	_, first, _ := strings.Cut(page, "```lua\n")
	first, _, _ = strings.Cut(first, "```")
	tb := newTestRoom(t, libraryOf(t, "first", first), 1, 6)
	if failure := tb.play(game.DefaultRules(), "first"); failure != nil || len(tb.said) == 0 || strings.Count(first, "\n") > 10 {
		t.Errorf("the first script has %d lines, said %q, and failed with %v", strings.Count(first, "\n"), tb.said, failure)
	}
}

func TestMathHugeSurvivesTheStoreAndARestart(t *testing.T) {
	l := libraryOf(t, "s", atStart(`store.set("best", {math.huge, -math.huge})`)+
		` on("pulse", function() local t = store.get("best") game.say(tostring(t[1] == math.huge) .. " " .. t[2]) end)`)
	tb := playing(t, l, "s")
	tb.restart(l)
	tb.seconds(3)
	tb.hasSaid("true -inf")
}

func TestNumbersAreShownAsLuaWritesThem(t *testing.T) {
	playing(t, libraryOf(t, "s", atStart(`game.say(0.1 + 0.2)`)), "s").hasSaid("0.3")
}
