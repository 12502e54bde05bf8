package script

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// playMode plays 30 s of a mode with three hard bots, whom its start knows as a, b and c. It returns what was said too.
func playMode(t *testing.T, declared, start, rest string, watch func(*game.World, []game.Event)) (*Played, string) {
	t.Helper()
	source := `game.mode{columns = {{id = "n"}}, needs = {moths = "off", weather = "off"}, ` + declared + "}\n" +
		atStart("a, b, c = unpack(game.players()) "+start) + "\n" + rest
	l, said := libraryOf(t, "m", source), ""
	l.print = func(_, _, text string) { said += text + ";" }
	played, err := l.Play(Round{
		Seed: 1, Settings: map[string]string{"game": "m", "roundSeconds": "30"}, Skills: []bot.Skill{bot.Hard, bot.Hard, bot.Hard}, Watch: watch,
	})
	if err != nil {
		t.Fatal(err, l.status("m").LoadError)
	}
	return played, said
}

func TestTheResultsFollowTheVerdict(t *testing.T) {
	for _, c := range []struct {
		declared, code string
		outcome        protocol.Outcome
		places         [3]int
		winners        int
	}{
		{"", `game.add(b, "n", 2) game.add(c, "n", 1) game.finish{}`, protocol.OutcomePlaced, [3]int{3, 1, 2}, 1},
		{"", `game.add(b, "n", 2) game.finish{winners = {a, c}} game.finish{lost = true}`, protocol.OutcomePlaced, [3]int{1, 3, 1}, 2},
		{"", `game.finish{places = {c, {a, b}}}`, protocol.OutcomePlaced, [3]int{2, 2, 1}, 1},
		{"", `game.set_team(b, 2) game.finish{team = 2}`, protocol.OutcomePlaced, [3]int{2, 1, 2}, 1},
		{"", `game.finish{}`, protocol.OutcomeNoWinner, [3]int{1, 1, 1}, 0},
		{"", `game.add(a, "n", 9) game.finish{lost = true}`, protocol.OutcomeAllLost, [3]int{2, 2, 2}, 0},
		{`win = "survival"`, `game.add(a, "n", 9) game.put_out(a) game.put_out(b) game.finish{}`, protocol.OutcomePlaced, [3]int{2, 3, 1}, 1},
		{`win = "together"`, ``, protocol.OutcomeAllWon, [3]int{1, 1, 1}, 3},
		{`win = "together"`, `game.end_round()`, protocol.OutcomeNoWinner, [3]int{2, 2, 2}, 0},
	} {
		played, _ := playMode(t, c.declared, `timer.after("t", 1)`, `on("timer", function() `+c.code+` end)`, nil)
		var places [3]int
		winners := 0
		for _, s := range played.Results.Standings {
			places[s.ID-1] = s.Place
			if s.Won {
				winners++
			}
		}
		if played.Results.Outcome != c.outcome || places != c.places || winners != c.winners || played.Results.Reason == "" {
			t.Errorf("%s: got %+v", c.code, played.Results)
		}
	}
}

func TestABotCarriesAThingHomePastOneThatIsNotItsToTake(t *testing.T) {
	played, said := playMode(t, "", `
		local x, y = game.base(1)
		game.zone("home", {x = x, y = y, radius = 1.5})
		game.thing("key", {x = x, y = y, takers = "nobody"})
		x, y = game.base(2)
		game.thing("flame", {x = x, y = y})
		game.put_out(b) game.put_out(c)
		game.goal(a, {carry = "flame", to = "home"})`, `
		on("thing.take", print)
		on("zone.enter", function(name, p) if p.thing then print(name) end end)
		on("thing.drop", function(name) print("dropped") game.finish{winners = a, reason = "Home."} end)
		on("thing.touch", function(name, p) if p.thing then print(name) game.drop(p.thing) end end)`, nil)
	if said != "flame Lantern 1;home;key;dropped;" || played.Results.Reason != "Home." {
		t.Errorf("it said %q, and ended with %q", said, played.Results.Reason)
	}
}

func TestAChaserTouchesAFrozenLanternAndOneThatFleesKeepsAwayLonger(t *testing.T) {
	caughtAt := func(prey string) int {
		played, _ := playMode(t, "powers = {throw = false, flare = false}", `game.put_out(c) game.goal(a, {chase = b}) `+prey,
			`on("player.touch", function(p) if p == a then game.finish{winners = a} end end)`, nil)
		return played.World.Elapsed
	}
	if frozen, fleeing := caughtAt(`game.freeze(b, 60)`), caughtAt(`game.goal(b, {flee = "foes"})`); frozen > 8*second || fleeing <= frozen {
		t.Errorf("the frozen one was caught after %d steps, and the fleeing one after %d", frozen, fleeing)
	}
}

func TestBotsKeepInsideAShrinkingZoneAndAWispOnlyPushes(t *testing.T) {
	pushes := 0
	played, _ := playMode(t, "", `
		local x, y = game.beacons()[1].x, game.beacons()[1].y
		game.zone("light", {x = x, y = y, radius = 30})
		game.zone("light", {x = x, y = y, radius = 4, seconds = 20})
		game.set_team(a, 1) game.set_team(b, 1)
		game.goal(a, {guard = "light", within = "light"}) game.goal(b, {flee = "foes", within = "light"})
		game.put_out(c, {wisp = true}) game.goal(c, {chase = "foes"})`, "",
		func(_ *game.World, events []game.Event) {
			for _, e := range events {
				if e.Kind == game.Pushed && e.Who == 3 {
					pushes++
				} else if (e.Kind == game.Hit || e.Kind == game.SparkTaken || e.Kind == game.Returned) && e.Who == 3 {
					t.Errorf("the wisp did %+v", e)
				}
			}
		})
	w := played.World
	light := w.CircleOf(w.Zone("light"), 0)
	for _, l := range w.Lanterns[:2] {
		if light.Radius != 4*motion.Cell || !l.At.Within(light.At, light.Radius+2*motion.Cell) || pushes == 0 {
			t.Errorf("after %d pushes, %d is at %v and the light is %+v", pushes, l.ID, l.At, light)
		}
	}
}

func TestEveryChangeOfMovementIsAnnouncedAndAFreezeLastsAsAsked(t *testing.T) {
	var bodies []motion.Body
	frozen := 0
	_, said := playMode(t, "", `timer.after("slow", 2) timer.after("freeze", 5) timer.after("out", 12) game.put_out(b) game.put_out(c)`, `
		on("timer", function(name)
			if name == "slow" then game.set_speed(a, 50) game.set_powers(a, {dash = false}) end
			if name == "freeze" then game.freeze(a, 3) end
			if name == "out" then game.revive(b, {x = game.beacons()[1].x, y = game.beacons()[1].y}) end
		end)
		on("player.return", function(p) print(p.id, #game.near(game.beacons()[1].x, game.beacons()[1].y, 0.5) > 0) end)`,
		func(w *game.World, _ []game.Event) {
			l := w.Lanterns[0]
			if n := len(bodies); n > motion.PaceNotice+1 && l.Body.Pace != bodies[n-1].Pace {
				if told := bodies[n-motion.PaceNotice-(w.Step-l.Applied)]; told.Next != l.Body.Pace || told.NextAt != l.Applied {
					t.Errorf("in step %d the pace became %+v, unannounced", w.Step, l.Body.Pace)
				}
			}
			if bodies = append(bodies, l.Body); l.Stiff() {
				frozen++
			}
		})
	if last := bodies[len(bodies)-1].Pace; frozen != 3*second || last.Speed > 50 || last.Barred != motion.ButtonDash || said != "2 true;" {
		t.Errorf("it was frozen for %d steps, ended with %+v, and said %q", frozen, last, said)
	}
}

func TestWhatGoesWithAHiddenLanternIsSentWithNoPlace(t *testing.T) {
	var v view.View
	hidden := 0
	playMode(t, "beacons = false", `
		game.thing("star", {x = 1, y = 1, keep_on_hit = true}) game.give("star", a) game.zone("halo", {player = a, radius = 2})
		game.goal(a, {flee = "foes", dim = true}) game.goal(b, {flee = "foes", dim = true}) game.set_powers(b, {dim = false})`, "",
		func(w *game.World, _ []game.Event) {
			if w.Lanterns[1].Dimmed() {
				t.Fatal("a lantern dimmed without the power")
			}
			if g := v.Garden(w); w.Lanterns[0].Hidden() && w.Thing("star").Carrier == 1 {
				hidden++
				if z := g.Zones[0]; g.Things[0].X+g.Things[0].Y+z.From.X+z.From.Y+z.To.X+z.To.Y != 0 {
					t.Fatalf("everybody is sent %+v", g)
				}
			}
		})
	if hidden < 10*second {
		t.Errorf("the carrier was hidden for only %d steps", hidden)
	}
}

func TestKingOfTheBeaconPlaysTheSameFromASeedAndEndsAtItsTarget(t *testing.T) {
	l := libraryOf(t)
	round := Round{Seed: 2, Settings: map[string]string{"game": "king-of-the-beacon", "target": "10"}, Skills: slices.Repeat([]bot.Skill{bot.Normal}, 4)}
	first, err := l.Play(round)
	must.Succeed(t, err)
	again, err := l.Play(round)
	must.Succeed(t, err)
	if top := first.Results.Standings[0]; !reflect.DeepEqual(first.Results, again.Results) || !top.Won || top.Score != 10 || !first.World.Contest.Verdict.Given {
		t.Errorf("got %+v, and then %+v", first.Results, again.Results)
	}
}

func TestAFaultyDeclarationSaysWhatIsWanted(t *testing.T) {
	for declared, want := range map[string]string{
		`win = "most"`:                               "choose from points",
		`needs = {bots = 3}`:                         "cannot need",
		`needs = {teams = 9}`:                        "from 2 to 4",
		`columns = {{id = "flame"}}`:                 "another id",
		`columns = {"held"}`:                         "must be a table",
		`options = {{id = "speed", default = true}}`: "another id",
		`options = {{id = "n", min = 1, max = 3}}`:   "the default must be a number from 1 to 3",
		`powers = {fly = true}`:                      "choose from throw",
	} {
		if failure := libraryOf(t, "m", "game.mode{"+declared+"}").status("m").LoadError; failure == nil || !strings.Contains(failure.Message, want) {
			t.Errorf("%s: got %v, want %q", declared, failure, want)
		}
	}
}

func TestANewcomersMistakeInAModeSaysHowToMendIt(t *testing.T) {
	for code, want := range map[string]string{
		`game.add(a, "n")`:                         "the amount must be a number, not nil",
		`game.add(a, "n", 1e12)`:                   "from -2147483648 to 2147483647",
		`return a.m`:                               `has no "m", only n, away`,
		`a.n = 1`:                                  "game.add and",
		`game.goal(a, {go_to = {3, 4}})`:           "{x = 3, y = 4}",
		`game.goal(a, {go_to = (game.base(1))})`:   "{x = 3, y = 4}",
		`game.goal(a, {carry = "t"})`:              "carry and to go together",
		`game.thing("t", {x=1,y=1,takers="team"})`: "as in team = 1",
		`game.meter("m", {value=1, style="bar"})`:  "needs a max",
		`game.finish{winners = {team = 1}}`:        `has no field "team"`,
		`on("thing.pickup", print)`:                "choose from thing.take, thing.drop, thing.touch",
		`on("tiemr", print)`:                       "the nearest is timer",
		`rule{goal = "Win."}`:                      "game.mode{} in place of rule{}",
	} {
		source := `game.mode{columns = {{id = "n"}}} ` + atStart("a = game.players()[1] "+code)
		playing(t, libraryOf(t, "m", source), "m").hasFailed(2, want)
	}
}

func TestNobodyLeadsAModeWhileTheBestAreLevel(t *testing.T) {
	var leaders []int
	playMode(t, `columns = {{id = "n"}, {id = "m", breaks_ties = true}}`, `timer.every("t", 1)`, `
		local turns = {
			function() game.add(a, "n", 1) game.add(b, "n", 1) game.add(c, "n", 1) end,
			function() game.add(b, "m", 1) end,
			function() game.add(a, "m", 1) end, -- drawing level does not take the lead
			function() game.add(a, "n", 1) game.add(c, "n", 1) game.add(c, "m", 1) end,
			function() game.add(c, "n", 1) end,
			function() game.finish{} end,
		}
		on("timer", function() table.remove(turns, 1)() end)`,
		func(w *game.World, _ []game.Event) {
			if w.Elapsed > second && w.Elapsed%second == second/2 {
				leaders = append(leaders, w.Leader)
			}
		})
	if want := []int{0, 2, 2, 0, 3}; !slices.Equal(leaders, want) {
		t.Errorf("the leaders were %v, not %v", leaders, want)
	}
}
