package room_test

import (
	"errors"
	"log/slog"
	"reflect"
	"strconv"
	"strings"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// fataler is what both testing.T and rapid.T can do.
type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

// A rig is one room, ticked by hand at 20 Hz.
type rig struct {
	*room.Room
	t       fataler
	visitor int
}

type guest struct {
	*roomtest.Conn
	rig     *rig
	hello   protocol.Hello
	address string
}

func site(change ...func(*room.Options)) room.Site {
	s := room.Site{Lease: lease.Lease{Code: "CDFHJK"}, Seed: 1, FirstStep: 1, Options: room.DefaultOptions(), Log: slog.New(slog.DiscardHandler), Counts: &match.Counts{}}
	s.Options.Events = new(room.Events)
	for _, f := range change {
		f(&s.Options)
	}
	return s
}

// lobby takes settings as "name=value". It has no bots, moths or weather unless they say so.
func lobby(t fataler, settings ...string) *rig { return lobbyAt(t, site(), settings...) }

func lobbyAt(t fataler, s room.Site, settings ...string) *rig {
	t.Helper()
	values := map[string]string{"bots": "0", "moths": "off", "weather": "off"}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = value
	}
	parsed, err := options.Parse(values)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &rig{Room: room.NewLobby(s, parsed), t: t}
}

func hostless(t fataler, change ...func(*room.Options)) *rig {
	return &rig{Room: room.NewHostless(site(change...), room.ReleasedPlay), t: t}
}

func (r *rig) tickAs(lenient bool) {
	r.Read()
	for range 3 {
		r.Step(lenient)
	}
	r.ConsultScripts()
	r.Broadcast(lenient)
}

func (r *rig) tick() { r.tickAs(false) }

func (r *rig) seconds(n int) {
	for range 20 * n {
		r.tick()
	}
}

// tryEnter asks to join with a device and an address of the visitor's own, unless they are given.
func (r *rig) tryEnter(hello protocol.Hello, address string) (*guest, error) {
	r.visitor++
	if hello.Device == "" {
		hello.Device = "device" + strconv.Itoa(r.visitor)
	}
	if address == "" {
		address = "192.0.2." + strconv.Itoa(r.visitor)
	}
	g := &guest{Conn: &roomtest.Conn{}, rig: r, hello: hello, address: address}
	refusal := r.Join(room.Visitor{Conn: g.Conn, Hello: hello, Address: address})
	r.tick()
	return g, refusal
}

func (r *rig) enter(hello protocol.Hello, address string) *guest {
	r.t.Helper()
	g, refusal := r.tryEnter(hello, address)
	if refusal != nil {
		r.t.Fatalf("%q was refused: %v", hello.Name, refusal)
	}
	return g
}

func (r *rig) join(name string) *guest { return r.enter(protocol.Hello{Name: name}, "") }

func (r *rig) watcher(name string) *guest {
	return r.enter(protocol.Hello{Name: name, Watch: true}, "")
}

func (r *rig) refuses(hello protocol.Hello, address string, want error) {
	r.t.Helper()
	if _, got := r.tryEnter(hello, address); !errors.Is(got, want) && !reflect.DeepEqual(got, want) {
		r.t.Fatalf("%+v got %+v, want a refusal for %v", hello, got, want)
	}
}

func (r *rig) player(id int) (room.PlayerDetails, bool) {
	d := r.Details()
	for _, p := range append(d.Players, d.Spectators...) {
		if p.ID == id {
			return p, true
		}
	}
	return room.PlayerDetails{}, false
}

func (g *guest) id() int { return roomtest.Last[*protocol.Welcome](g.Conn).You }

func (g *guest) withToken() protocol.Hello {
	hello := g.hello
	hello.Token = roomtest.Last[*protocol.Welcome](g.Conn).Token
	return hello
}

func (g *guest) resume() *guest { return g.rig.enter(g.withToken(), g.address) }

func (g *guest) drop() {
	g.Dropped = true
	g.rig.tick()
}

func (g *guest) details() room.PlayerDetails {
	p, _ := g.rig.player(g.id())
	return p
}

func (g *guest) present() bool {
	_, ok := g.rig.player(g.id())
	return ok
}

func (g *guest) roster() *protocol.Roster { return roomtest.Last[*protocol.Roster](g.Conn) }
func (g *guest) frame() *protocol.Frame   { return roomtest.Last[*protocol.Frame](g.Conn) }
func (g *guest) own() *protocol.Own       { return roomtest.Last[*protocol.Own](g.Conn) }

func (g *guest) member(id int) protocol.Member {
	for _, m := range g.roster().Members {
		if m.ID == id {
			return m
		}
	}
	return protocol.Member{}
}

// try sends a message, and returns the error that it was answered with, if any.
func (g *guest) try(m protocol.Message) string {
	before := len(g.heard(protocol.ChatError))
	g.Post(m)
	g.rig.tick()
	return strings.Join(g.heard(protocol.ChatError)[before:], " ")
}

func (g *guest) typing(line string) string { return g.try(&protocol.Say{Text: line}) }

// types is for lines that must be accepted.
func (g *guest) types(lines ...string) {
	g.rig.t.Helper()
	for _, line := range lines {
		if refusal := g.typing(line); refusal != "" {
			g.rig.t.Fatalf("%q was refused: %s", line, refusal)
		}
	}
}

// isRefused is for a line that must be answered with an error that has some words in it.
func (g *guest) isRefused(line, words string) {
	g.rig.t.Helper()
	if refusal := g.typing(line); !strings.Contains(strings.ToLower(refusal), strings.ToLower(words)) {
		g.rig.t.Fatalf("%q was answered with %q, want %q in it", line, refusal, words)
	}
}

func (g *guest) heard(kind protocol.ChatKind) (lines []string) {
	for _, c := range roomtest.All[*protocol.Chat](g.Conn) {
		if c.Kind == kind {
			lines = append(lines, c.Text)
		}
	}
	return lines
}

func (g *guest) wasSentAway(want protocol.Reason) {
	g.rig.t.Helper()
	if g.Goodbye == nil || g.Goodbye.Reason != want {
		g.rig.t.Fatalf("%s got the goodbye %+v, want %v", g.hello.Name, g.Goodbye, want)
	}
}
