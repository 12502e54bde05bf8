package script

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// playInRoom loads a source and plays the start of a round under it, in a real room: the in-memory client
// panics on whatever it cannot read. A script may fail, but never through a panic in Go.
func playInRoom(t *testing.T, l *Library, source string) {
	p, failure := l.load("s", "s.lua", source, companion{})
	if (p == nil) == (failure == nil) {
		t.Fatalf("got %v and %v", p, failure)
	}
	if p != nil {
		l.catalog.Store(&catalog{rules: []scriptapi.Rule{p.Rule}, programs: map[string]*program{"s": p}})
		clear(l.records)
		settings, err := options.Parse(map[string]string{"bots": "3", "rules": "s"})
		must.Succeed(t, err)
		r := room.NewLobby(room.Site{Log: slog.New(slog.DiscardHandler), Counts: &match.Counts{}, Options: room.Options{Rulebook: l}}, settings)
		host := &roomtest.Conn{}
		_ = r.Join(room.Visitor{Conn: host, Hello: protocol.Hello{Name: "Fern"}})
		host.Post(&protocol.Say{Text: "/start"})
		for range 12 {
			r.Read()
			for range 20 {
				r.Step(false)
			}
			r.ConsultScripts()
			r.Broadcast(false)
		}
		if err := r.Save().Check(); err != nil {
			t.Errorf("the room could not be restored: %v", err)
		}
		if incident := l.status("s").LastFailure; incident != nil {
			failure = &incident.Failure
		}
	}
	if failure != nil && (len(failure.Message) > 3*scriptapi.MaxTextBytes || strings.Contains(failure.Message, "runtime error") ||
		strings.Contains(failure.Message, "interface conversion") || strings.Contains(failure.Message, "a fault in the server")) {
		t.Errorf("%s\nfailed with %v", source, failure)
	}
}

func FuzzAnySourceRunsOrIsRefused(f *testing.F) {
	for _, id := range builtInIDs() {
		source, _ := BuiltInSource(id)
		f.Add(source)
	}
	f.Add(`return ("%5.2s %q %d"):format("a", "b", 1e300) .. ("x"):gsub("()", "%2")`)
	f.Add(`local t = {1, 2, a = {}} for k, v in pairs(t) do t[k] = nil end repeat local x = #t % 2 ^ -1 until not t[1] goto e ::e:: return ...`)
	l := libraryOf(f)
	f.Fuzz(func(t *testing.T, source string) { playInRoom(t, l, source) })
}

var oddValues = []string{
	"nil", "true", "0", "1", "-1", "2", "5.5", "100", "-100", "1e9", "-1e9", "2^63", "-2^63", "1/0", "0/0",
	`""`, `"a"`, `"%"`, `"#"`, `"10"`, `"\255"`, `long`, `"Flutter"`, `"mend"`, `"storm"`, `"speed"`, `"burning"`, `"timer"`,
	"{}", "list", "loop", "{1, nil, 3}", `{3, "a", {}}`, "{x = 1e3, y = -5, radius = 16}", `{name = "Z", speed = 0, loot = {{}}}`,
	`{x = 1, y = 1, kind = "Emperor"}`, "player", "{player = player}", "print", "error", "function() return true end",
	"function() list[#list] = nil return true end", "setmetatable({}, {__index = error, __tostring = function() end, __metatable = 1})", "last",
}

// callsPreamble lets a script go on after any error but a panic in Go, which pcall catches too.
const callsPreamble = `local player, list, loop, last = game.players()[1], {3, 1, 2, 5}, {} loop[1] = loop
local long = ("é"):rep(3e4)
local function try(ok, result)
	last = result
	if not ok and type(result) == "string" and result:sub(1, 99):find("runtime error", 1, true) then error(result) end
end
`

// Changing a script's bytes seldom gives a call that compiles. Here each five bytes are one: a function, and up to four values.
func FuzzAnyCallWithAnyValues(f *testing.F) {
	const mostCalls = 100
	functions, l := newInstance().FunctionNames(), libraryOf(f)
	for seed := range byte(3) {
		choices := make([]byte, 5*mostCalls)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(choices)
		f.Add(choices)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		code := callsPreamble
		for call := range slices.Chunk(choices[:min(len(choices), 5*mostCalls)], 5) {
			code += "try(pcall(" + functions[int(call[0])%len(functions)]
			for _, choice := range call[1:] {
				if choice >= 220 {
					break
				}
				code += ", " + oddValues[int(choice)%len(oddValues)]
			}
			code += "))\n"
		}
		playInRoom(t, l, atStart(code))
	})
}
