package room_test

import (
	"reflect"
	"slices"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// guestsNamed gives each guest their name as a pass.
func guestsNamed(names ...string) (guests []room.Guest) {
	for _, name := range names {
		guests = append(guests, room.Guest{Pass: room.Fingerprint(name), Name: name})
	}
	return guests
}

func heatOf(t *testing.T, guests []room.Guest) *rig {
	settings, err := options.Parse(map[string]string{"roundSeconds": "90", "moths": "off", "weather": "off"})
	if err != nil {
		t.Fatal(err)
	}
	return &rig{Room: room.NewHeat(site(), settings, room.HeatPlan{Tournament: "CUP", Guests: guests, WaitSteps: 5 * motion.StepsPerSecond}), t: t}
}

func (r *rig) withPass(pass string) *guest {
	return r.enter(protocol.Hello{Name: "Another name", Token: pass}, "")
}

func (r *rig) audience() *guest { return r.enter(protocol.Hello{Code: r.Code, Audience: true}, "") }

func TestAHeatSeatsOnlyItsGuestsHasNoHostAndKeepsEverySeatToTheEnd(t *testing.T) {
	guests := guestsNamed("Ada", "Ben", "Cy", "Di")
	r := heatOf(t, guests)
	ben, ada := r.withPass("Ben"), r.withPass("Ada")
	r.refuses(protocol.Hello{Name: "Ada"}, "", room.ErrNotInHeat)
	r.refuses(protocol.Hello{Name: "Eve", Watch: true, Token: "guess"}, "", room.ErrNotInHeat)
	ben.isRefused("/start", "only the host")
	ben.isRefused("/watch", "cannot be used")
	if ben.id() != 2 || ben.member(2).Name != "Ben" || ben.roster().Host != 0 || ben.frame().Phase != protocol.PhaseLobby {
		t.Fatalf("Ben is %d in %+v", ben.id(), ben.roster())
	}

	r.seconds(10) // the wait, and the countdown
	cy := r.withPass("Cy")
	ada.types("/leave")
	ada.wasSentAway(protocol.ReasonLeft)
	r.seconds(90)
	var listed []int
	for _, s := range roomtest.Last[*protocol.Results](cy.Conn).Standings {
		listed = append(listed, s.ID)
	}
	if slices.Sort(listed); !slices.Equal(listed, []int{1, 2, 3}) {
		t.Errorf("the results list %v: a latecomer and a leaver belong in them, and a no-show does not", listed)
	}
	r.seconds(20)
	if r.Heat().Direct(room.Direction{Guests: guests}).Spent || r.Deserted() || cy.frame().Phase != protocol.PhaseResults {
		t.Error("it did not wait, on its results, to be counted")
	}
	if !r.Heat().Direct(room.Direction{Guests: guests, Counted: true}).Spent {
		t.Error("it is not spent once it is counted")
	}
}

func TestAHeatFollowsItsDirectionThroughARestart(t *testing.T) {
	guests := guestsNamed("Ada", "Ben")
	r := heatOf(t, guests)
	r.withPass("Ada")
	r.withPass("Ben")
	r.seconds(4)
	direction := room.Direction{Guests: guests, Paused: true, Announced: 1, Announcement: "Tea"}
	r.Heat().Direct(direction)

	r = &rig{Room: room.Restore(site(), r.Save()), t: t}
	ada, ben := r.withPass("Ada"), r.withPass("Ben")
	r.Heat().Direct(direction)
	r.seconds(10)
	if ada.frame().Phase != protocol.PhasePaused || ada.heard(protocol.ChatAnnouncement) != nil {
		t.Errorf("it is in phase %v, and has announced %q", ada.frame().Phase, ada.heard(protocol.ChatAnnouncement))
	}
	r.Heat().Direct(room.Direction{Guests: []room.Guest{guests[0], {}}, Announced: 2, Announcement: "On"})
	r.seconds(4)
	ben.wasSentAway(protocol.ReasonKicked)
	r.refuses(protocol.Hello{Token: "Ben"}, "", room.ErrNotInHeat)
	if ada.frame().Phase != protocol.PhasePlay || !slices.Equal(ada.heard(protocol.ChatAnnouncement), []string{"On"}) {
		t.Errorf("it is in phase %v, and has announced %q", ada.frame().Phase, ada.heard(protocol.ChatAnnouncement))
	}
}

func TestAHeatToWhichNobodyComesIsVoidUnlessARestartHasKeptThemAway(t *testing.T) {
	r := heatOf(t, guestsNamed("Ada", "Ben"))
	for _, want := range []bool{false, true} {
		r.seconds(3)
		if state := r.Heat().Direct(room.Direction{}); state.Void != want || state.Present != nil {
			t.Errorf("its state is %+v", state)
		}
	}
	r = &rig{Room: room.Restore(site(), r.Save()), t: t}
	r.seconds(20)
	if r.Heat().Direct(room.Direction{}).Void {
		t.Error("it did not wait again after a restart")
	}
}

func TestTheAudienceIsSentWhatASpectatorIsAndIsInNoRoster(t *testing.T) {
	r := lobby(t)
	ada, spectator := r.join("Ada"), r.watcher("Wes")
	ada.types("/start")
	r.seconds(4)
	rosters, viewer := len(roomtest.All[*protocol.Roster](ada.Conn)), r.audience()
	if viewer.id() != 0 || len(viewer.roster().Members) != 2 || len(roomtest.All[*protocol.Roster](ada.Conn)) != rosters {
		t.Fatalf("it is member %d of %+v", viewer.id(), viewer.roster())
	}
	viewer.isRefused("/sit", "cannot speak or play")
	spectator.Got, viewer.Got = nil, nil
	ada.types("Hello")
	for range 40 {
		dim := motion.Input{Buttons: motion.ButtonDim | motion.ButtonMove}
		ada.Post(&protocol.Inputs{First: ada.frame().Step + 1, Inputs: []motion.Input{dim, dim, dim}})
		r.tick()
	}
	if viewer.frame().Lanterns[0].Flags&protocol.FlagHidden == 0 || !reflect.DeepEqual(viewer.Got, spectator.Got) {
		t.Errorf("with Ada hidden, the audience got %d messages and the spectator %d", len(viewer.Got), len(spectator.Got))
	}
	var heads room.Headcount
	if r.CountHeads(&heads); heads.Spectators != 2 {
		t.Errorf("admission counts %+v", heads)
	}
	r.Close(nil)
	viewer.wasSentAway(protocol.ReasonRoomClosed)
}

func TestTheAudienceNeedsThePasswordAndHasALimitThatSparesEntrants(t *testing.T) {
	locked := lobby(t, "password=moth")
	locked.refuses(protocol.Hello{Code: locked.Code, Audience: true}, "", room.ErrPasswordNeeded)

	r := heatOf(t, guestsNamed("Ada", "Ben"))
	r.Heat().Direct(room.Direction{Entrants: map[string]bool{room.Fingerprint("Cy"): true}})
	hello := protocol.Hello{Code: r.Code, Audience: true}
	for range protocol.MaxAudience {
		if err := r.Join(room.Visitor{Conn: &roomtest.Conn{Dropped: true}, Hello: hello}); err != nil {
			t.Fatal(err)
		}
	}
	first, pass := &roomtest.Conn{}, hello
	pass.Token = "Cy"
	if err := r.Join(room.Visitor{Conn: first, Hello: pass}); err != nil {
		t.Fatal(err)
	}
	r.refuses(hello, "", room.ErrAudienceFull)
	r.enter(pass, "")
	if first.Goodbye == nil || r.Summary().Audience != 1 {
		t.Errorf("one pass holds %d places", r.Summary().Audience)
	}
}

func TestAHeatHasItsTournamentsTitle(t *testing.T) {
	settings, _ := options.Parse(map[string]string{"title": "Club night"})
	r := &rig{Room: room.NewHeat(site(), settings, room.HeatPlan{Tournament: "CUP", Guests: guestsNamed("Ada")}), t: t}
	// A page shows the parts in place of the title, if there are any.
	if got := r.withPass("Ada").roster(); got.Settings.Title != "Club night" || len(got.TitleParts)+len(r.Summary().TitleParts) > 0 {
		t.Errorf("it is called %q, with the parts %+v", got.Settings.Title, got.TitleParts)
	}
}
