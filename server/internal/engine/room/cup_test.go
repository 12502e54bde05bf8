package room_test

import (
	"fmt"
	"reflect"
	"strconv"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func (g *guest) cup() *protocol.Cup { return roomtest.Last[*protocol.Cup](g.Conn) }

// hasTable compares each line's place, name and points by round.
func (g *guest) hasTable(want ...string) {
	g.rig.t.Helper()
	var got []string
	for _, s := range g.cup().Standings {
		got = append(got, fmt.Sprint(s.Place, " ", s.Name, " ", s.Rounds))
	}
	if !reflect.DeepEqual(got, want) {
		g.rig.t.Fatalf("the table is %q, not %q", got, want)
	}
}

func (g *guest) presses(action string, on *protocol.Cup) string {
	return g.try(&protocol.Command{Verb: "cup", Text: action + " " + on.ID + " " + strconv.Itoa(on.Turn)})
}

// playsBriefly ends the round that is counting down, after a moment of play.
func (g *guest) playsBriefly() {
	g.rig.seconds(4)
	g.types("/end")
	g.rig.tick()
}

func TestACupPlaysThroughAfterOneStartAndGivesTheSettingsBack(t *testing.T) {
	var sheets []scoresheet.Sheet
	r := lobbyAt(t, site(func(o *room.Options) {
		o.SaveEnding = func(_ lease.Lease, saved *room.Saved, with []scoresheet.Sheet) func() room.WriteState {
			if err := saved.Check(); err != nil {
				t.Error(err)
			}
			sheets = append(sheets, with...)
			return func() room.WriteState { return room.Written }
		}
	}), "cupRounds=3", "roundSeconds=30", "layout=maze", "bots=3")
	ada := r.enter(protocol.Hello{Name: "Ada", Features: protocol.Features()}, "")
	ada.types("/start")
	ada.isRefused("/set map wild", "call the cup off")
	if rounds := ada.cup().Rounds; len(rounds) != 3 || rounds[0] == rounds[1] || rounds[1] == rounds[2] || rounds[0] == rounds[2] {
		t.Errorf("it drew %+v", rounds)
	}
	r.seconds(3*34 + 2*15 + 20)

	cup, last := ada.cup(), sheets[len(sheets)-1]
	if s := ada.roster().Settings; !cup.Finished || ada.frame().Phase != protocol.PhaseResults || s.Layout != protocol.LayoutMaze || s.Map != "" {
		t.Fatalf("it ends as %+v, with %+v", cup, s)
	}
	if len(sheets) != 6 || sheets[3].Finished || !last.Finished || last.ID != cup.ID || last.Rounds[2].ID != sheets[4].ID ||
		!last.Standings[0].Won || last.Standings[0].Name != cup.Standings[0].Name || last.Standings[0].Score != cup.Standings[0].Points {
		t.Errorf("it stored %+v for %+v", sheets, cup)
	}
	ada.types("/end")
	if ada.cup().ID != "" {
		t.Error("the ceremony outlasts the return to the lobby")
	}
}

func TestCupPointsStayWithAPlayerWhoLeavesAndALatecomerStartsWithNone(t *testing.T) {
	r := lobby(t, "cupPlaylist=sparks:clearing,any:clearing,:Clearing", "standIn=false")
	ada, ben := r.join("Ada"), r.join("Ben")
	ada.types("/start")
	ada.playsBriefly()
	ben.types("/leave")
	r.join("Cy")
	ada.types("/cup next")
	ada.playsBriefly()
	ada.hasTable("1 Ada [15 15]", "2 Cy [0 15]", "3 Ben [15 0]")

	r = &rig{Room: room.Restore(site(), r.Save()), t: t}
	ada = r.enter(ada.withToken(), "")
	ben = r.enter(ben.hello, "")
	r.seconds(10)
	ada.playsBriefly()
	ben.hasTable("1 Ada [15 15 15]", "2 Cy [0 15 15]", "3 Ben [15 0 15]")
}

func TestTheHostReplaysHoldsAndCallsOffAndLateOrDoubledPressesAreSafe(t *testing.T) {
	r := lobby(t, "cupRounds=2", "layout=maze", "standIn=false")
	ada, ben := r.join("Ada"), r.join("Ben")
	ada.types("/start")
	ben.isRefused("/cup replay", "only the host")
	r.seconds(4)
	inPlay := ada.cup()
	ada.presses("replay", inPlay)
	if complaint := ada.presses("replay", inPlay); complaint != "" || ada.cup().Counted != 0 || ada.frame().Phase != protocol.PhaseResults {
		t.Fatalf("a spoiled round left %+v, and %q", ada.cup(), complaint)
	}
	ada.types("/cup hold")
	r.seconds(20)
	if ada.frame().Phase != protocol.PhaseResults {
		t.Fatal("a round that was held began")
	}
	ada.types("/cup go")
	r.seconds(15)
	ada.playsBriefly()
	if ada.presses("replay", inPlay) == "" || ada.cup().Counted != 1 {
		t.Fatalf("a late press left %+v", ada.cup())
	}

	ada.types("/start")
	ada.playsBriefly()
	ada.types("/cup replay")
	ada.isRefused("/cup replay", "has just ended")
	ada.hasTable("1 Ada [15]", "1 Ben [15]")
	ada.types("/cup off")
	r.seconds(20)
	if ada.cup().ID != "" || ada.frame().Phase != protocol.PhaseResults || ada.roster().Settings.Layout != protocol.LayoutMaze {
		t.Errorf("calling off left %+v", ada.cup())
	}
}

func TestACupWaitsInADormantLobbyAndSurvivesAMapThatHasGone(t *testing.T) {
	r := lobby(t, "cupPlaylist=sparks:garden,sparks:GONEGONEGONE")
	ada := r.join("Ada")
	ada.types("/start")
	ada.playsBriefly()
	dormant, _ := r.Dormant()
	r = &rig{Room: room.Reopen(site(), dormant), t: t}
	ada = r.enter(ada.hello, "")
	ada.types("/start")
	ada.playsBriefly()
	ada.hasTable("1 Ada [15 15]")
}

func TestBadCupOptionsAreRefused(t *testing.T) {
	ada := lobby(t).join("Ada")
	ada.isRefused("/set cupRounds 1", "from 2 to 10")
	ada.isRefused("/set cupRounds 11", "from 2 to 10")
	ada.isRefused("/set cupPlaylist spraks:maze", "no mode")
	ada.isRefused("/set cupPlaylist sparks:mase", "no map")
	ada.isRefused("/set cupPlaylist ,,,,,,,,,,", "10 rounds at most")
	ada.isRefused("/cup hold", "no cup")
}

func reserved(t *testing.T, seats int) (r *rig, hostKey string) {
	settings, _ := options.Parse(map[string]string{"bots": "0", "seats": strconv.Itoa(seats)})
	settings.Reservation, hostKey = room.NewReservation(time.Unix(1e9, 0))
	return &rig{Room: room.Reopen(site(), room.Dormant{Settings: settings}), t: t}, hostKey
}

func TestEarlyGuestsNeitherBecomeHostNorKeepTheHostOut(t *testing.T) {
	r, key := reserved(t, 2)
	ben, cy := r.enter(protocol.Hello{Name: "Ben", HostKey: "a guess"}, ""), r.join("Cy")
	for i := range protocol.MaxSpectators {
		r.watcher("Fan" + strconv.Itoa(i))
	}
	ben.isRefused("/start", "only the host")
	ada := r.enter(protocol.Hello{Name: "Ada", HostKey: key}, "")
	if ben.roster().Host != ada.id() || !ben.member(ada.id()).Seated || ben.member(cy.id()).Seated {
		t.Fatalf("the host came to %+v", ben.roster())
	}
	ada.drop()
	r.seconds(14)
	if ben.roster().Host != ada.id() {
		t.Error("a guest stands in before the first round")
	}
	ada.resume().types("/leave")
	r = &rig{Room: room.Restore(site(), r.Save()), t: t}
	if host := r.join("Di").roster().Host; host != 0 {
		t.Errorf("member %d is the host", host)
	}
}

func TestTheHostsLinkWorksInASecondBrowserAndAReconnectionUndoesNoHandingOver(t *testing.T) {
	r, key := reserved(t, 8)
	desk, ben := r.enter(protocol.Hello{Name: "Ada", HostKey: key}, ""), r.join("Ben")
	desk.types("/host Ben")
	ben.types("/lock")
	if desk = desk.resume(); desk.roster().Host != ben.id() {
		t.Error("a reconnection took the role back")
	}
	if phone := r.enter(protocol.Hello{Name: "Ada", HostKey: key}, ""); desk.roster().Host != phone.id() {
		t.Error("the second browser is not the host")
	}
}

func TestACupsModeCannotBeChangedByWayOfTheRules(t *testing.T) {
	r := lobbyAt(t, site(withBuiltIns(t)), "cupPlaylist=sparks:garden,sparks:garden")
	ada := r.join("Ada")
	ada.types("/start")
	ada.playsBriefly()
	ada.isRefused("/set rules "+kingOfTheBeacon, "call the cup off")
	ada.types("/set rules gold-rush")
}

func TestACupThatGoesOnFromTheLobbyNeedsSpaceForItsBots(t *testing.T) {
	busy := false
	r := lobbyAt(t, site(func(o *room.Options) {
		o.AdmitBots = func(from, to room.BotPlan) bool { return !busy || from.Started == to.Started }
	}), "cupRounds=2", "seats=12", "bots=12")
	ada := r.join("Ada")
	ada.types("/start")
	ada.playsBriefly()
	ada.types("/end")
	busy = true
	ada.isRefused("/cup go", "too busy")
	busy = false
	ada.types("/cup go")
}
