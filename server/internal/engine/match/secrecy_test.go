package match_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/testkit/maptest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	second       = motion.StepsPerSecond
	stepsPerTick = 3
)

// A table is a match with a client for each seat, and a spectator. Lantern 1 is a person, and the rest are bots.
type table struct {
	*match.Match
	seats []*match.Seat
	// streams has the spectator's first, so that it is indexed by id.
	streams []match.Stream
}

func newTable(seed uint64, players int, rules game.Rules) *table {
	t := &table{Match: match.New(game.New(seed, 0, rules), new(match.Counts)), streams: make([]match.Stream, players+1)}
	for id := 1; id <= players; id++ {
		seat, team := &match.Seat{ID: id, Bot: id > 1, Brain: bot.New(bot.Hard, seed+uint64(id))}, 0
		if rules.Teams > 0 {
			team = 1 + id%rules.Teams
		}
		t.seats = append(t.seats, seat)
		t.Sit(seat, team)
	}
	t.Queue(game.Start{Rules: rules})
	t.Step(false)
	return t
}

// fork returns a table that plays on from the same world and brains, with new connections.
func (t *table) fork() *table {
	f := &table{Match: match.New(t.World.Clone(), new(match.Counts)), streams: make([]match.Stream, len(t.streams))}
	for _, seat := range t.seats {
		brain := *seat.Brain
		f.seats = append(f.seats, &match.Seat{ID: seat.ID, Bot: seat.Bot, Brain: &brain})
		f.Attach(f.seats[len(f.seats)-1])
	}
	return f
}

// step plays one step, in which lantern 1 gives an input.
func (t *table) step(in motion.Input) {
	t.AcceptInputs(&t.streams[1], t.seats[0], &protocol.Inputs{First: t.World.Step + 1, Inputs: []motion.Input{in}})
	t.Step(false)
}

// broadcast returns the bytes that each client gets, by id.
func (t *table) broadcast() (sent [][]byte) {
	t.SendSyncNext()
	t.EncodeShared(0, func(int) int { return 0 })
	for id, seat := range append([]*match.Seat{nil}, t.seats...) {
		batch := t.BeginBatch(&t.streams[id])
		t.AddFrame(&t.streams[id], seat, 0, false)
		t.AddSync()
		sent = append(sent, slices.Concat(batch.Parts...))
		t.AcceptInputs(&t.streams[id], nil, &protocol.Inputs{Seen: t.World.Step})
	}
	t.EndBroadcast()
	return sent
}

// unseen reports whether no foe sees lantern 1.
func (t *table) unseen() bool {
	hider := t.World.Lantern(1)
	return hider.Hidden() && !slices.ContainsFunc(t.World.Lanterns, func(l *game.Lantern) bool {
		return l.Foe(hider) && t.World.Sees(l, hider)
	})
}

func move(l *game.Lantern, to game.Point) {
	l.Body.X, l.Body.Y, l.At = to.X, to.Y, to
	for i := range l.Trail {
		l.Trail[i] = to
	}
}

// The two worlds are also played on, so that neither a bot, a moth, an event nor the place where
// somebody returns may depend on where the hidden lantern is.
func TestMovingAnUnseenLanternChangesNoByteForAFoeOrASpectator(t *testing.T) {
	compared := 0
	for seed := range uint64(11) {
		rules := game.DefaultRules()
		switch seed {
		case 6, 7:
			rules.Map = overgrown(maptest.Random(seed))
		case 8:
			rules.Map = maptest.Hard()["thicket"]
		case 9, 10:
			rules.Mode = &game.Mode{ID: "hunt", Columns: []game.Column{{ID: game.ScoreColumn}}}
		}
		rules.Layout, rules.Teams, rules.RoundSteps = arena.Layout(seed%3), int(seed%2*2), 45*second
		rules.Moths, rules.Weather, rules.Damage = game.AmountWild, game.AmountWild, 300
		if rules.Mode != nil {
			rules.Teams = 0 // a friend sees lantern 1, and would follow it for all to see
		}
		here, random := newTable(seed, 6, rules), game.Random(seed)
		if rules.Mode != nil {
			here.huntLanternOne()
		}
		before := compared
		for here.World.Phase == game.Play {
			in := motion.Input{Buttons: motion.ButtonDim | motion.ButtonMove, Heading: random.Below(motion.Directions)}
			if seed == 8 {
				in.Buttons = motion.ButtonMove // only the grass hides it
			}
			here.Queue(game.GiveThing{Name: "key", ID: 1}) // it does nothing in Sparks
			for range second / 2 {
				here.step(in)
			}
			a, b := here.fork(), here.fork()
			move(b.World.Lantern(1), b.World.RandomSpot(&random))
			// Statuses make events about the hidden lantern, and a late joiner is placed away from its foes.
			status := []game.Status{game.Burning, game.Mending, game.Magnetic}[random.Below(3)]
			for _, fork := range []*table{a, b} {
				fork.Queue(game.SetStatus{ID: 1, Status: status, Pulses: 2}, game.Join{ID: 7})
			}
			compared += compare(t, a, b, in)
		}
		if (rules.Map != nil || rules.Mode != nil) && compared < before+100 {
			t.Errorf("seed %d: only %d broadcasts were compared", seed, compared-before)
		}
	}
	if compared < 3000 {
		t.Errorf("only %d broadcasts were compared", compared)
	}
}

// huntLanternOne does what a mode's script might: a thing and a zone go with that lantern, and each bot has a goal about it.
func (t *table) huntLanternOne() {
	prop := func(name string) game.Target { return game.Target{Kind: game.PropTarget, Name: name} }
	t.Queue(
		game.ListenForTouches{},
		game.PlaceThing{Name: "key", KeptOnHit: true}, game.PlaceThing{Name: "stone", Takers: game.Nobody, At: t.World.Arena.Centre()},
		game.PlaceZone{Name: "halo", Lantern: 1, Circle: game.Circle{Radius: 3 * motion.Cell}},
		game.PlaceZone{Name: "home", Circle: game.Circle{At: t.World.Arena.Centre(), Radius: 8 * motion.Cell}},
	)
	for i, goal := range []game.Goal{
		{Kind: game.CarryGoal, Thing: "key", Target: prop("home")},
		{Kind: game.GuardGoal, Target: prop("home"), Within: "halo"},
		{Kind: game.ChaseGoal, Target: game.Target{Kind: game.LanternTarget, Number: 1}},
		{Kind: game.GoToGoal, Target: prop("halo")},
		{Kind: game.FleeGoal, Target: game.Target{Kind: game.FoesTarget}, Dim: game.DimNearFoes},
	} {
		t.Queue(game.SetGoal{ID: 2 + i, Goal: goal})
	}
}

// overgrown returns a map with tall grass in place of its plain ground and its ice.
func overgrown(m *arena.Map) *arena.Map {
	rows := m.Draft().Rows
	for i, row := range rows {
		rows[i] = strings.NewReplacer(".", "%", "=", "%").Replace(row)
	}
	return maptest.Must(rows...)
}

// compare plays two tables for as long as lantern 1 is unseen at both, and returns the broadcasts compared.
func compare(t *testing.T, a, b *table, in motion.Input) (compared int) {
	for step := 0; step < 3*second && a.unseen() && b.unseen(); step++ {
		if step%stepsPerTick == 0 {
			sentA, sentB := a.broadcast(), b.broadcast()
			for id := range sentA {
				friend := id > 0 && !a.World.Lantern(id).Foe(a.World.Lantern(1))
				if same := bytes.Equal(sentA[id], sentB[id]); !same && !friend {
					t.Fatalf("seed %d, step %d: client %d can tell where lantern 1 is", a.World.Seed, a.World.Step, id)
				}
			}
			compared++
		}
		a.step(in)
		b.step(in)
	}
	return compared
}

// heard is what a client makes of one broadcast.
type heard struct {
	frame *protocol.Frame
	own   *protocol.Own
	sight *protocol.Sight
}

func decode(t *testing.T, sent []byte) (h heard) {
	t.Helper()
	messages, err := (&protocol.Reader{Strict: true}).ReadServer(sent, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, message := range messages {
		switch m := message.(type) {
		case *protocol.Frame:
			h.frame = m
		case *protocol.Own:
			h.own = m
		case *protocol.Sight:
			h.sight = m
		}
	}
	return h
}

func TestThoseWhoSeeAHiddenLanternGetItInTheirPrivateParts(t *testing.T) {
	rules := game.DefaultRules()
	rules.Layout, rules.Teams = arena.Clearing, 2
	tb := newTable(1, 4, rules)
	for _, seat := range tb.seats {
		seat.Bot = false // so that they stand still
	}
	w, hider := tb.World, tb.World.Lantern(1)
	w.Field.Sparks, hider.Carried = nil, 0
	lastSeen := hider.At
	for range motion.HideSteps {
		tb.step(motion.Input{Buttons: motion.ButtonDim})
	}
	// Lantern 2 is a foe that finds it, 3 its teammate, and 4 a foe far away.
	glade := w.Arena.Glades[1]
	move(hider, glade)
	move(w.Lantern(2), glade.Along(0, motion.Cell))
	move(w.Lantern(4), w.Arena.Glades[4])
	tb.Queue(game.AddFlame{ID: 1, Amount: -10})
	tb.step(motion.Input{Buttons: motion.ButtonDim})

	const flags = protocol.FlagHidden | protocol.FlagDimmed
	stale := protocol.Lantern{ID: 1, X: lastSeen.X, Y: lastSeen.Y, Flame: 100, Flags: flags}
	truth := protocol.Lantern{ID: 1, X: glade.X, Y: glade.Y, Flame: 90, Flags: flags}
	for id, sent := range tb.broadcast() {
		h := decode(t, sent)
		if h.frame.Lanterns[0] != stale || len(h.frame.Events) > 0 {
			t.Errorf("client %d: the frame has %+v and %+v", id, h.frame.Lanterns[0], h.frame.Events)
		}
		if sees := id >= 1 && id <= 3; sees != (h.sight != nil) {
			t.Fatalf("client %d: sight is %+v", id, h.sight)
		}
		if s := h.sight; s != nil && (!slices.Equal(s.Lanterns, []protocol.Lantern{truth}) || len(s.Events) != 1 || s.Found != (id == 1)) {
			t.Errorf("client %d: sight is %+v", id, s)
		}
		if id == 1 && (h.own.Shutters != motion.Shutters{Closed: true, Dark: motion.HideSteps} || !h.own.MayDim) {
			t.Errorf("its own part is %+v", h.own)
		}
	}
}

func TestWithoutLightNoNewFlagEventOrMessageIsSent(t *testing.T) {
	rules := game.DefaultRules()
	rules.Light, rules.RoundSteps = false, 30*second
	tb := newTable(1, 6, rules)
	for tb.World.Phase == game.Play {
		for range second / 4 {
			tb.step(motion.Input{Buttons: motion.ButtonDim})
		}
		h := decode(t, tb.broadcast()[1])
		if h.sight != nil || h.own.MayDim || h.own.Shutters != (motion.Shutters{}) ||
			slices.ContainsFunc(h.frame.Lanterns, func(l protocol.Lantern) bool { return l.Flags >= protocol.FlagHidden }) ||
			slices.ContainsFunc(h.frame.Events, func(e protocol.Event) bool { return e.Kind > protocol.EventStrike }) {
			t.Fatalf("sent %+v, %+v and %+v", h.frame, h.own, h.sight)
		}
	}
}
