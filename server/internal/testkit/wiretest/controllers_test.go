package wiretest

import (
	"fmt"
	"slices"
	"testing"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/must"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A class shares its school's address. Every limit here is the default.
func TestThirtyControllersAndAScreenPlayFromOneAddress(t *testing.T) {
	t.Parallel()
	const pupils = 30
	r := newRig(t, transport.Config{})
	code := r.create(protocol.MaxSeats, 0)
	screen := r.join(protocol.Hello{Code: code, Device: "projector", Screen: true})
	phones := make([]*client.Player, pupils)
	for i := range phones {
		phones[i] = r.join(protocol.Hello{Code: code, Device: fmt.Sprint("phone ", i), AtScreen: true})
	}
	// play is a tick in which the first few phones walk. The rest send neutral inputs, so no bot stands in for them.
	play := func(walkers, steps int) {
		r.send(pupils+1, func() {
			for _, p := range phones[:walkers] {
				must.Succeed(r, p.Send(walking(p.Frame.Step+1, steps)))
			}
			for _, p := range phones[walkers:] {
				must.Succeed(r, p.SendInputs(p.Frame.Step+1, make([]motion.Input, steps)...))
			}
			must.Succeed(r, screen.SendInputs(0))
		})
		r.tick(steps)
	}
	r.send(1, func() { must.Succeed(r, screen.Command("start", 0, "")) })
	for screen.Frame.Phase != protocol.PhasePlay {
		play(0, 2*stepsPerTick)
	}
	before := slices.Clone(screen.Frame.Lanterns)
	const walkers = pupils - 1
	for range 5 {
		play(walkers, stepsPerTick)
	}

	if len(before) != pupils || seatOf(screen, screen).Seated {
		t.Fatalf("the screen shows %d lanterns, and is itself %+v", len(before), seatOf(screen, screen))
	}
	for i, p := range phones {
		isOwn := func(l protocol.Lantern) bool { return l.ID == p.Welcome.You }
		was, is := before[slices.IndexFunc(before, isOwn)], screen.Frame.Lanterns[slices.IndexFunc(screen.Frame.Lanterns, isOwn)]
		if m := seatOf(p, screen); !m.Seated || !m.AtScreen || !m.Connected {
			t.Errorf("phone %d is %+v", i, m)
		}
		if moved := was.X != is.X || was.Y != is.Y; moved != (i < walkers) || is.Flags&protocol.FlagStandIn != 0 {
			t.Errorf("on the screen, the lantern of phone %d went from %+v to %+v", i, was, is)
		}
	}
}
