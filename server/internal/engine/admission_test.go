package engine_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// A throng is a loop on which each connection has a price, in a share of all time, that is paid in one of three places.
type throng struct {
	*rig
	inTick, inWrites, elsewhere float64
	people                      int
	cpu                         time.Duration
	written                     func()
}

const slot = time.Second / loop.DefaultTickRate

func newThrong(t *testing.T, config engine.Config) *throng {
	g := &throng{}
	config.Limits.CPU = func() time.Duration { return g.cpu }
	config.Loop.Flush = func(done func()) {
		g.written = done
		if g.rig != nil {
			g.now = g.now.Add(g.cost(g.inTick))
		}
	}
	g.rig = newRig(t, config)
	return g
}

func (g *throng) cost(price float64) time.Duration {
	return time.Duration(price * float64(g.people) * float64(slot))
}

func (g *throng) play(d time.Duration) {
	for end := g.due.Add(d); g.due.Before(end); {
		g.tickLate(max(g.now.Sub(g.due), 0))
		g.now, g.cpu = g.now.Add(g.cost(g.inWrites)), g.cpu+g.cost(g.elsewhere)
		g.written()
	}
}

// An onlooker watches and decodes nothing, so that hundreds of them cost the test little.
type onlooker struct{ roomtest.Conn }

func (*onlooker) Send(...[]byte) {}

// rush has so many press Play in one tick, and returns how many got in.
func (g *throng) rush(people int) (admitted int) {
	errs, joins := make([]error, people), make([]func(), people)
	for i := range joins {
		joins[i] = func() {
			errs[i] = g.Rooms.Join(g.t.Context(), room.Visitor{Conn: &onlooker{}, Hello: protocol.Hello{Name: "Fern", Watch: true}})
		}
	}
	g.ask(joins...)
	for _, err := range errs {
		if err == nil {
			admitted++
		} else if !errors.Is(err, admission.ErrFull) {
			g.t.Fatal(err)
		}
	}
	g.people += admitted
	return admitted
}

func TestABurstFillsTheBudgetAndNoMoreWhereverTheTimeGoes(t *testing.T) {
	const price, maxLoad = 0.004, 0.8 // so 200 fit
	for name, set := range map[string]func(*throng){
		"in the tick":         func(g *throng) { g.inTick = price },
		"in writes after it":  func(g *throng) { g.inWrites = price },
		"on other goroutines": func(g *throng) { g.elsewhere = price },
	} {
		t.Run(name, func(t *testing.T) {
			g := newThrong(t, engine.Config{Limits: admission.Limits{MaxLoad: maxLoad}})
			set(g)
			g.rush(120)
			for range 3 {
				g.play(4 * time.Second)
				g.rush(128)
			}
			if a := g.Admission.State(); g.people < 190 || g.people > 205 || a.Shut != admission.LimitLoad || a.Headroom != 0 {
				t.Errorf("%d are in, where 200 fit: %+v", g.people, a)
			}
			if refused := g.Admission.State().Refused[admission.LimitLoad]; int(refused) != 120+3*128-g.people {
				t.Errorf("%d refusals were counted with %d in", refused, g.people)
			}
		})
	}
}

func TestABurstOnAnEmptyServerStopsBeforeAnythingIsMeasured(t *testing.T) {
	g := newThrong(t, engine.Config{Limits: admission.Limits{MaxLoad: 0.25}})
	if g.Admission.Headroom() != 1 {
		t.Errorf("an idle server's headroom is %v", g.Admission.Headroom())
	}
	for range 4 {
		g.rush(128)
	}
	if g.people < 200 || g.people > 312 {
		t.Errorf("%d got in within four ticks", g.people)
	}
	g.play(4 * time.Second)
	if g.rush(128) != 128 {
		t.Error("newcomers are still refused, though those inside cost nothing")
	}
}

func TestAHiccupRefusesNobodyAndLastingDriftDoes(t *testing.T) {
	g := newThrong(t, engine.Config{Limits: admission.Limits{MaxLoad: 0.8}})
	g.inTick = 0.004
	g.rush(128)
	g.play(5 * time.Second)
	before, price := g.Admission.Headroom(), g.inTick
	g.inTick = 0.3 // one tick of two seconds
	g.tick()
	g.inTick = price
	for range 6 {
		g.play(time.Second)
		if g.Admission.Headroom() < 0.95*before || before < 0.2 {
			t.Fatalf("headroom fell from %v to %v", before, g.Admission.Headroom())
		}
	}
	for range 4 * loop.DefaultTickRate {
		g.tickLate(20 * time.Millisecond)
	}
	if g.rush(1) != 0 {
		t.Error("ticks take half the budget and begin 20 ms late, and newcomers are admitted")
	}
	g.play(4 * time.Second)
	if g.rush(1) != 1 {
		t.Error("newcomers are still refused after the drift")
	}
}

func TestAFewPlayersGetInHoweverBusyTheMachineIs(t *testing.T) {
	g := newThrong(t, engine.Config{Limits: admission.Limits{MaxLoad: 0.8}})
	g.inTick = 0.9
	g.rush(1)
	g.play(6 * time.Second)
	if g.rush(20) != 20 {
		t.Errorf("only %d are in", g.people)
	}
}

func TestAKeptSeatAndTheOperatorAreNoNewcomers(t *testing.T) {
	r := newRig(t, engine.Config{Limits: admission.Limits{MaxConnections: 2}})
	first := r.join("")
	welcome := roomtest.Last[*protocol.Welcome](first)
	r.join(welcome.Code)
	first.Dropped = true
	r.run(time.Second)
	r.refuses(protocol.Hello{Code: welcome.Code}, protocol.ReasonServerFull)
	r.refuses(protocol.Hello{Code: welcome.Code, Token: "made up"}, protocol.ReasonServerFull)
	if a := r.Admission.State(); r.Stats().Away != 1 || a.Shut != admission.LimitConnections || a.Refused[admission.LimitConnections] != 2 {
		t.Errorf("with %d away: %+v", r.Stats().Away, a)
	}

	_, err := r.tryJoin(protocol.Hello{Code: welcome.Code, Token: welcome.Token})
	r.ask(func() {
		operator := room.Visitor{Conn: &roomtest.Conn{}, Hello: protocol.Hello{Name: "Op"}, Operator: true}
		err = errors.Join(err, r.Rooms.Join(t.Context(), operator))
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAtTheLimitOnRoomsThoseThatAreOpenStillTakePeople(t *testing.T) {
	r := newRig(t, engine.Config{Limits: admission.Limits{MaxRooms: 2}})
	code := r.create(nil)
	if r.Admission.Headroom() != 0.5 {
		t.Errorf("headroom is %v with one room of two", r.Admission.Headroom())
	}
	r.create(nil)
	r.refuses(protocol.Hello{}, protocol.ReasonServerFull)
	r.join(code)
	if a := r.Admission.State(); a.Headroom != 0 || a.Shut != admission.LimitRooms || a.Refused[admission.LimitRooms] != 1 {
		t.Errorf("%+v", a)
	}
}

func TestALoopThatIsNotTickingHasNoHeadroom(t *testing.T) {
	r := newRig(t, engine.Config{})
	r.now = r.now.Add(3 * time.Second)
	if r.Admission.Headroom() != 0 {
		t.Errorf("headroom is %v", r.Admission.Headroom())
	}
}

func TestOneAddressCannotHoldAllTheRooms(t *testing.T) {
	r := newRig(t, engine.Config{})
	var code string
	open := func(by matchmaker.Opener) (err error) {
		code, err = r.Rooms.Create(t.Context(), options.Default(), by)
		return err
	}
	expect := func(by matchmaker.Opener, opens bool) {
		t.Helper()
		var err error
		r.ask(func() { err = open(by) })
		if goodbye := refusal.Of(err); opens && err != nil || !opens && (goodbye == nil || goodbye.Reason != protocol.ReasonTooMany) {
			t.Fatalf("%+v got %v", by, err)
		}
	}
	school := matchmaker.Opener{Address: "192.0.2.1"}
	half := slices.Repeat([]func(){func() { _, _ = r.Rooms.Create(t.Context(), options.Default(), school) }}, admission.MaxRoomsEach/2)
	r.ask(half...)
	r.ask(half[1:]...)
	expect(school, true)
	last := code
	expect(school, false)
	expect(matchmaker.Opener{Address: "192.0.2.2"}, true)
	r.ask(func() { _ = r.Rooms.Close(t.Context(), last) })
	expect(school, true)
	expect(matchmaker.Opener{Address: school.Address, Operator: true}, true)
}
