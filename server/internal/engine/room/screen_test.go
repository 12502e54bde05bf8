package room_test

import (
	"errors"
	"slices"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func (r *rig) screen(device string) *guest {
	return r.enter(protocol.Hello{Name: "Television", Device: device, Screen: true}, "")
}

func (r *rig) pad(name, device string) *guest {
	return r.enter(protocol.Hello{Name: name, Device: device, AtScreen: true}, "")
}

func TestAScreenTakesNoSeatAndHasTheHostsPowersOnlyIfItIsTheHostsOrCameFirst(t *testing.T) {
	r := lobby(t, "bots=2")
	first := r.screen("tv")
	if m := first.member(first.id()); m.Seated || !m.Screen {
		t.Fatalf("the screen is %+v", m)
	}
	first.isRefused("/sit", "takes no seat")
	first.types("/start")

	r = lobby(t)
	host := r.enter(protocol.Hello{Name: "Fern", Device: "fern"}, "")
	strangers, own, pad := r.screen("stranger"), r.screen("fern"), r.pad("Pad", "fern")
	strangers.isRefused("/start", "only the host")
	pad.isRefused("/start", "only the host")
	own.types("/start")

	moss := r.join("Moss")
	for _, leaver := range []*guest{host, own, pad} {
		leaver.types("/leave")
	}
	if got := moss.roster().Host; got != moss.id() {
		t.Errorf("the host is %d, and not Moss, who is %d: a stranger's screen inherits nothing", got, moss.id())
	}

	hostless(t).screen("tv").isRefused("/pause", "only the host")
	heat := heatOf(t, guestsNamed("Ada"))
	heat.enter(protocol.Hello{Code: heat.Code, Screen: true}, "").isRefused("/pause", "audience")
}

func TestAGuestsScreenNeverHostsAReservedRoom(t *testing.T) {
	r, key := reserved(t, 4)
	r.screen("early").isRefused("/start", "only the host")
	ada := r.enter(protocol.Hello{Name: "Ada", Device: "ada", HostKey: key}, "")
	ada.types("/start")
	ada.types("/leave")
	r.screen("late").isRefused("/pause", "only the host")
	r.screen("ada").types("/pause")
}

func TestAScreenIsKeptOutAsAnybodyIs(t *testing.T) {
	r := lobby(t)
	host, tv := r.enter(protocol.Hello{Name: "Fern", Device: "fern"}, ""), r.screen("tv")
	r.pad("Pad", "tv")
	refuses := func(device string, want error) {
		t.Helper()
		for _, audience := range []bool{false, true} {
			hello := protocol.Hello{Code: r.Code, Name: "TV", Device: device, Screen: true, Audience: audience}
			if err := r.Join(room.Visitor{Hello: hello}); !errors.Is(err, want) {
				t.Errorf("the screen %q got %v, want %v", device, err, want)
			}
		}
	}
	host.pressesOn("ban", tv, "")
	if left := host.roster().Members; len(left) != 1 {
		t.Errorf("a ban on the screen left %+v", left)
	}
	refuses("tv", room.ErrBanned)
	host.types("/set password sesame")
	refuses("other", room.ErrPasswordNeeded)
	host.types("/lock")
	refuses("other", room.ErrLocked)
	r.screen("fern").types("/unlock")
}

func TestATabThatBecomesAScreenGivesUpItsSeatAndStaysHost(t *testing.T) {
	r := lobby(t)
	host, other := r.join("Fern"), r.join("Moss")
	hello := host.withToken()
	hello.Screen = true
	screen := r.enter(hello, host.address)
	if m := other.member(host.id()); m.Seated || !m.Screen || other.roster().Host != screen.id() {
		t.Fatalf("the roster is %+v", other.roster())
	}
	hello.Screen = false
	r.enter(hello, host.address).types("/sit")
}

func TestAScreenAndItsPlayersGetTheirOwnPlacesBackAndNeverIdleOut(t *testing.T) {
	r := lobby(t, "roundSeconds=600")
	screen, ada, ben := r.screen("tv"), r.pad("Ada", "tv"), r.pad("Ben", "tv")
	screen.types("/start")
	r.Room = room.Restore(r.Site, r.Save())

	if cy := r.enter(protocol.Hello{Name: "Cy", Device: "tv", Watch: true}, ""); cy.id() == screen.id() {
		t.Error("a new tab took the screen's place")
	}
	again := r.screen("tv")
	if r.pad("Ben", "tv").id() != ben.id() || r.pad("Ada", "tv").id() != ada.id() || again.id() != screen.id() {
		t.Fatalf("the places were mixed up: %+v", again.roster().Members)
	}
	r.Options.IdleTimeout /= 60
	r.seconds(15)
	if ada.present() || !again.present() {
		t.Errorf("after the idle timeout the members are %+v, want the screen and no pad", again.roster().Members)
	}
}

// hideInARow restarts a room in play, with its lanterns hidden one cell apart. The guests must resume.
func hideInARow(r *rig) {
	saved := r.Save()
	w := saved.Open.World
	clear(w.Arena.Grid.Cells[w.Arena.Grid.Width+1 : 2*w.Arena.Grid.Width-1])
	for i, l := range w.Lanterns {
		l.At = game.Point{X: (2 + i) * motion.Cell, Y: motion.Cell * 3 / 2}
		l.Body.X, l.Body.Y = l.At.X, l.At.Y
		l.Cover = game.Cover{Hidden: true, Shutters: motion.Shutters{Closed: true, Dark: motion.HideSteps}}
		l.Cover.LastSeen.At = game.Point{X: 1, Y: 1}
	}
	r.Room = room.Restore(r.Site, saved)
}

// sighted returns the ids of the lanterns whose true places came with a guest's last frame.
func (g *guest) sighted() (ids []int) {
	for _, l := range g.frame().Lanterns {
		if l.X != 1 {
			ids = append(ids, l.ID)
		}
	}
	if sight := roomtest.Last[*protocol.Sight](g.Conn); sight != nil {
		for _, l := range sight.Lanterns {
			ids = append(ids, l.ID)
		}
	}
	return ids
}

func TestNeitherAScreenNorItsPlayersAreSentAnotherHiddenLantern(t *testing.T) {
	r := lobby(t)
	screen, pad, remote, phone := r.screen("tv"), r.pad("Pad", "tv"), r.join("Remote"), r.pad("Phone", "phone")
	screen.types("/start")
	r.seconds(5)
	hideInARow(r)
	screen, pad, remote = screen.resume(), pad.resume(), remote.resume()
	sees := func(g *guest, want ...int) {
		t.Helper()
		if got := g.sighted(); !slices.Equal(got, want) {
			t.Errorf("%s is sent the places of %v, want %v", g.hello.Name, got, want)
		}
	}
	sees(screen)
	sees(pad, pad.id())
	sees(remote, pad.id(), remote.id(), phone.id())

	fullGame := phone.withToken()
	fullGame.AtScreen = false
	sees(r.enter(fullGame, phone.address), remote.id(), phone.id())
	sees(screen)
}

func TestWhereAmIReachesTheScreen(t *testing.T) {
	r := lobby(t)
	screen, phone := r.screen("tv"), r.pad("Phone", "phone")
	phone.types("/where")
	if events := screen.frame().Events; len(events) != 1 || events[0].Kind != protocol.EventLocated || events[0].Who != phone.id() {
		t.Errorf("the screen got %+v", events)
	}
	screen.isRefused("/where", "needs a seat")
	hostless(t).join("Released").isRefused("/where", "does not work")
}

func TestAScreenThatHasReloadedSeatsAPadWithoutThePassword(t *testing.T) {
	r := lobby(t, "password=sesame")
	host := r.enter(protocol.Hello{Name: "Fern", Password: "sesame"}, "")
	tv := r.enter(protocol.Hello{Name: "Television", Device: "tv", Screen: true, Password: "sesame"}, "")
	tv.hello.Password = "" // a page does not keep it
	tv = tv.resume()
	pad, second := r.pad("Pad", "tv"), protocol.Hello{Name: "Second", Device: "tv", AtScreen: true}

	host.types("/lock")
	r.refuses(second, "", room.ErrLocked)
	host.types("/unlock")
	tv.types("/leave")
	pad.types("/leave")
	r.refuses(second, "", room.ErrPasswordNeeded)
}
