package checkpoint_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/checkpoint"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/testkit/gametest"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// wrap gives a text the checksum that would otherwise reject all that a fuzzer makes.
func wrap(text []byte) []byte {
	data := bytes.NewBuffer([]byte{checkpoint.Version})
	zip, _ := gzip.NewWriterLevel(data, gzip.NoCompression)
	_, _ = zip.Write(text)
	_ = zip.Close()
	return data.Bytes()
}

// An evening is one room with house rules, saved in its lobby, in play and at its results.
type evening struct {
	book  room.Rulebook
	token string
	saves [][]byte
}

func newEvening(t testing.TB) *evening {
	book, err := script.Open(script.Config{Inline: true, Now: func() time.Time { return time.Time{} }})
	if err != nil {
		t.Fatal(err)
	}
	settings, err := options.Parse(map[string]string{
		"roundSeconds": "30", "bots": "4", "mode": "teams", "moths": "wild", "rules": "hot-potato,moth-siege",
	})
	if err != nil {
		t.Fatal(err)
	}
	e, host := &evening{book: book}, &roomtest.Conn{}
	r := room.NewLobby(e.site(), settings)
	_ = r.Join(room.Visitor{Conn: host, Hello: protocol.Hello{Name: "Fern"}, Profile: room.Profile{ID: "fern", Key: "key"}})
	for _, seconds := range []int{1, 29, 6} {
		ticks(r, seconds*20)
		text, _ := json.Marshal(r.Save())
		e.saves = append(e.saves, text)
		if seconds == 1 {
			host.Post(&protocol.Say{Text: "/start"})
		}
	}
	e.token = roomtest.Last[*protocol.Welcome](host).Token
	return e
}

func (e *evening) site() room.Site {
	s := site()
	s.Options.Rulebook = e.book
	return s
}

func ticks(r *room.Room, n int) {
	for range n {
		r.Read()
		for range 3 {
			r.Step(false)
		}
		r.ConsultScripts()
		r.Broadcast(false)
	}
}

// try has the host come back to a room that Decode takes. The in-memory client panics on what it cannot read.
func (e *evening) try(t *testing.T, text []byte) {
	saved, err := checkpoint.Decode(wrap(text))
	if err != nil {
		return
	}
	r := room.Reopen(e.site(), saved.Dormant)
	if saved.Open != nil {
		r = room.Restore(e.site(), saved)
	}
	if again, _ := json.Marshal(saved); len(again) > 0 {
		if _, err := checkpoint.Decode(wrap(again)); err != nil {
			t.Fatalf("what was read cannot be saved again: %v", err)
		}
	}
	host := &roomtest.Conn{}
	_ = r.Join(room.Visitor{Conn: host, Hello: protocol.Hello{Name: "Fern", Token: e.token}}) // its seat may be what was changed
	r.Broadcast(false)

	// Later a world that makes no sense may panic, which the loop contains. It must not hang or take the memory.
	defer func() { _ = recover() }()
	for _, line := range []string{"/who", "/end", "/start"} {
		host.Post(&protocol.Say{Text: line})
		ticks(r, map[bool]int{true: 110, false: 5}[line == "/who"])
	}
}

func TestARoomThatItsPlayersCouldNotBeShownIsRefused(t *testing.T) {
	e := newEvening(t)
	for _, text := range e.saves {
		if _, err := checkpoint.Decode(wrap(text)); err != nil {
			t.Fatal(err)
		}
	}
	for want, spoil := range map[string]func(*room.Open){
		"Member.slot":  func(o *room.Open) { o.Players[1].Slot = -1 },
		"Spark.x":      func(o *room.Open) { o.World.Field.Sparks[0].At.X = -1 },
		"Body.dash":    func(o *room.Open) { o.World.Lanterns[0].Body.Dash = 1000 },
		"Panel.status": func(o *room.Open) { o.Scripts[0].Running.Display.Status = strings.Repeat("long", 1000) },
		"panicked":     func(o *room.Open) { o.World.Sky.Now = -1 },
		"charm":        func(o *room.Open) { o.World.Field.Sparks[0].Charm = 99 },
		"throws":       func(o *room.Open) { o.World.Throws = make([]game.Throw, 2000) },
	} {
		saved, _ := checkpoint.Decode(wrap(e.saves[1]))
		spoil(saved.Open)
		if err := saved.Check(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzSavedText(f *testing.F) {
	e := newEvening(f)
	f.Add(unzip(f, fixture(f)))
	f.Add(e.saves[1])
	f.Add([]byte(`{"Tally":{"a":null},"Open":{"World":{"Lanterns":[null]}}}`))
	f.Fuzz(e.try)
}

func FuzzSavedValues(f *testing.F) {
	e := newEvening(f)
	for i := range e.saves {
		f.Add(uint8(i), []byte{0, 40, 0, 1})
	}
	f.Fuzz(func(t *testing.T, which uint8, edits []byte) {
		e.try(t, gametest.Tamper(e.saves[int(which)%len(e.saves)], edits))
	})
}
