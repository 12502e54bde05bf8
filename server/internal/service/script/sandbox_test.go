package script

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/game"
)

const bystander = `on("pulse", function() game.say("alive") end)`

func TestWhatGoesWrongStopsThatScriptAlone(t *testing.T) {
	for name, c := range map[string]struct{ code, want string }{
		"endless loop":          {`while true do end`, "endless loop"},
		"loop round pcall":      {`while true do pcall(function() while true do end end) end`, "endless loop"},
		"loop in xpcall":        {`xpcall(error, function() while true do end end) return`, "endless loop"},
		"endless tail calls":    {`local function f() return f() end f()`, "endless loop"},
		"loop in a sort":        {`table.sort({2, 1}, function() while true do end end)`, "endless loop"},
		"deep recursion":        {`local function f() return 1 + f() end f()`, "stack overflow"},
		"recursion through Go":  {`local function f() ("x"):gsub(".", f) end f()`, "stack overflow"},
		"recursion by __index":  {`local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) return t.x`, "stack overflow"},
		"rep":                   {`return ("x"):rep(1e8)`, "make a string of"},
		"rep past any integer":  {`return ("xx"):rep(1e300)`, "make a string of"},
		"doubling":              {`local s = "x" while true do s = s .. s end`, "make a string of"},
		"doubling in a table":   {`local t = {"x"} while true do t = {[1] = t[1] .. t[1]} end`, "make a string of"},
		"concat":                {`local s = ("x"):rep(60000) return table.concat({s, s})`, "make a string of"},
		"format":                {`local s = ("x"):rep(60000) return ("%s%s"):format(s, s)`, "make a string of"},
		"format width":          {`return ("%999999d"):format(1)`, "invalid conversion"},
		"format argument index": {`return ("%[1]s"):format(1)`, "invalid conversion"},
		"gsub":                  {`local s = ("x"):rep(1000) return s:gsub(".", s)`, "make a string of"},
		"backtracking":          {`return ("a"):rep(60):find(("a*"):rep(20) .. "b")`, "too much work"},
		"lazy backtracking":     {`return ("a"):rep(5000):match(".-.-.-b")`, "too much work"},
		"huge table":            {`local t = {} for i = 1, 1e9 do t[i] = i end`, "too much work"},
		"huge list":             {`local t = {} while true do table.insert(t, 1) end`, "a list may hold"},
		"unpack":                {`return unpack({}, 1, 1e9)`, "overflow"},
		"hoard":                 {`hoard = {} for i = 1, 50000 do hoard["k" .. i] = true end`, "too much memory"},
		"runtime error":         {`local t = nil return t.x`, "attempt to index"},
		"joining nil":           {`return "a" .. nothing`, "concatenate a nil"},
		"error with a table":    {`error({})`, "called with a table"},
		"error with no place":   {`error("plain 100%d", 0)`, "plain 100%d"},
		"flood of effects":      {`for i = 1, 1000 do game.spawn_spark(3, 3) end`, "too many effects"},
		"flood of timers":       {`for i = 1, 1000 do timer.after("t" .. i, 1) end`, "64 timers"},
		"flood of signs":        {`for i = 1, 1000 do game.sign("s" .. i, {x = 1, y = 1}) end`, "8 signs"},
		"flood of handlers":     {`for i = 1, 1000 do on("pulse", print) end`, "handlers already"},
		"full store":            {`for i = 1, 1000 do store.set("k" .. i, ("x"):rep(1000)) end`, "store is full"},
		"cycle in the store":    {`local t = {} t.t = t store.set("t", t)`, "contain itself"},
		"function in the store": {`store.set("f", print)`, "not a function"},
		"NaN":                   {`game.spawn_spark(0/0, 1)`, "x must be a number"},
		"out of range":          {`game.set_modifier("speed", 900)`, "speed must be a number from 50 to 150, not 900"},
		"unknown name":          {`game.set_weather("snow")`, "choose from clear, wind"},
		"misspelt field":        {`game.define_moth{name = "Gnat", helth = 3}`, `cannot be "helth"`},
		"misspelt player field": {`return game.players()[1].scoer`, `a player has no "scoer"`},
		"nil for a player":      {`game.say("a secret", game.player(99))`, "a player is wanted"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bad := atStart(`game.say("unsaid") game.add_score(1, 500) ` + c.code)
			tb := playing(t, libraryOf(t, "bad", bad, "good", bystander), "bad", "good")
			line := 2
			if name == "hoard" { // found after the call, and reported at the handler's first line
				line = 1
			}
			tb.hasFailed(line, c.want)
			tb.failures = nil
			tb.seconds(3)
			tb.hasSaid("alive")
			if banked := tb.world.Lantern(1).Banked; banked >= 500 {
				t.Errorf("the failed handler's effect counted: %d", banked)
			}
		})
	}
}

func TestAFarIndexFillsNoGap(t *testing.T) {
	playing(t, libraryOf(t, "s", atStart(`t = {} t[3e6] = 1 game.say(#t .. " " .. t[3e6])`)), "s").hasSaid("0 1")
}

func TestNothingReachesOutside(t *testing.T) {
	var names []string
	for name := range strings.FieldsSeq(`io os debug package coroutine channel require module dofile loadfile load loadstring
		getfenv setfenv collectgarbage newproxy _printregs string.dump`) {
		names = append(names, fmt.Sprintf(`if %s then game.say(%[1]q) end`, name))
	}
	playing(t, libraryOf(t, "s", atStart(strings.Join(names, " "))), "s").hasSaid()
}

func TestNothingLeaksBetweenRoomsScriptsOrRounds(t *testing.T) {
	const source = `
		on("round.start", function()
			game.say(tostring(mark) .. tostring(string.mark) .. tostring(getmetatable("").tag) .. tostring(game.mark) .. " " .. tostring(store.get("mark")))
			mark, string.mark, getmetatable("").tag, game.mark = 1, 1, 1, 1
			store.set("mark", 1)
		end)`
	const clean = "nilnilnilnil nil"
	l := libraryOf(t, "a", source, "b", source)
	first := playing(t, l, "a", "b")
	first.hasSaid(clean, clean)
	playing(t, l, "a").hasSaid(clean)
	first.again("a")
	first.hasSaid("nilnilnilnil 1")
}

func TestRandomnessFollowsTheRoomsSeed(t *testing.T) {
	l := libraryOf(t, "s", atStart(`game.say(math.random() .. " " .. math.random(1e6) .. " " .. math.random(-5, -5))`))
	roll := func(seed uint64) string {
		tb := newTestRoom(t, l, seed, 1)
		tb.again("s")
		return tb.said[0]
	}
	if first, again, other := roll(1), roll(1), roll(2); first != again || first == other || !strings.HasSuffix(first, " -5") {
		t.Errorf("rolled %q, then %q, and with another seed %q", first, again, other)
	}
}

func TestWorkIsBoundedOverTimeAsWellAsAtOnce(t *testing.T) {
	l := libraryOf(t, "steady", `on("tick", function() for i = 1, 10000 do end end)`, "greedy", `on("tick", function() for i = 1, 100000 do end end)`)
	tb := playing(t, l, "steady", "greedy")
	tb.seconds(5)
	tb.hasFailed(1, "too much work")
	if tb.failures[0].ID != "greedy" {
		t.Errorf("%s was stopped", tb.failures[0].ID)
	}
}

// pacedClock moves by its pace each time that it is read.
type pacedClock struct {
	time.Time
	pace time.Duration
}

func (c *pacedClock) now() time.Time {
	c.Time = c.Add(c.pace)
	return c.Time
}

func TestASlowHandlerIsCutShortAndSwitchedOffTheThirdTime(t *testing.T) {
	l, clock := libraryOf(t, "s", `on("pulse", function() for i = 1, 10000 do end game.say("done") end)`), &pacedClock{}
	l.config.Now = clock.now
	tb := playing(t, l, "s")
	tb.seconds(1)
	for range maxSlowCalls - 1 {
		clock.pace = time.Second
		tb.seconds(2)
		tb.hasSaid()
		clock.pace = 0
		tb.seconds(2)
		tb.hasSaid("done")
	}
	clock.pace = time.Second
	tb.seconds(2)
	tb.hasFailed(1, "too slow")
}

func TestAShortHandlerIsNeverBlamedForAStalledMachine(t *testing.T) {
	l := libraryOf(t, "s", `on("pulse", function() for i = 1, 1000 do end game.say("done") end)`)
	l.config.Now = (&pacedClock{pace: time.Hour}).now
	tb := playing(t, l, "s")
	tb.seconds(9)
	tb.hasSaid("done", "done", "done", "done")
}

func TestEventsWaitForABusyWorkerUpToALimit(t *testing.T) {
	l := libraryOf(t, "s", `n = 0 on("pulse", function() n = n + 1 end) on("round.end", function() game.say(n) end)`)
	tb := playing(t, l, "s")
	l.config.Inline = false // and there are no workers
	r := tb.runner
	for range 2 * maxQueued {
		r.Tell(&game.Event{Kind: game.Pulsed})
		r.Consult(tb.world, tb.people)
	}
	r.Tell(&game.Event{Kind: game.RoundEnded})
	if len(l.rooms) != 1 || r.Output() != nil {
		t.Fatalf("%d consultations are under way", len(l.rooms))
	}
	(<-l.rooms).work()
	l.config.Inline = true
	tb.ticks(2)
	tb.hasSaid(fmt.Sprint(1 + maxQueued))
	if overruns := l.status("s").Overruns; overruns != 1 {
		t.Errorf("%d overruns were counted", overruns)
	}
}

func TestRoomsThatConsultSideBySideNeverWaitForAFullQueue(t *testing.T) {
	const places = 1
	l := libraryOf(t, "s", bystander)
	var tables []*testRoom
	for range 8 {
		tables = append(tables, playing(t, l, "s"))
	}
	l.config.Inline, l.rooms = false, make(chan *runner, places) // and there are no workers
	for range 500 {
		var rooms sync.WaitGroup
		for _, tb := range tables {
			rooms.Go(func() {
				tb.runner.Output()
				tb.runner.TellCommand(1, "unknown", "")
				tb.runner.Consult(tb.world, tb.people)
			})
		}
		rooms.Wait() // for ever, if two have taken the last place
		if len(l.rooms) != places {
			t.Fatalf("%d consultations are under way", len(l.rooms))
		}
		(<-l.rooms).work()
	}
}

func TestTheWorldIsCopiedOnlyWhenAScriptHasSomethingToHear(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", bystander), "s")
	copies := map[int]bool{}
	for range 9 * second / stepsPerTick {
		tb.ticks(1)
		copies[tb.runner.session.world.Step] = true
	}
	if len(copies) != 1+4 {
		t.Errorf("the start and four pulses took %d copies", len(copies))
	}
}

func TestChatterIsCutShortAndIsNoFailure(t *testing.T) {
	tb := playing(t, libraryOf(t, "s", atStart(`game.say(("é"):rep(5000)) game.say("a\n\226\128\174b\255") for i = 1, 500 do game.say("x") end`)), "s")
	if len(tb.failures) > 0 || len(tb.said) != lineAllowance.Most || tb.said[0] != strings.Repeat("é", maxMessageLength-1)+"…" || tb.said[1] != "a b" {
		t.Errorf("%d lines, from %q; failures: %v", len(tb.said), tb.said[:2], tb.failures)
	}
}
