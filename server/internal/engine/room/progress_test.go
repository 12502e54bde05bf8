package room_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A resultLog collects the results that a room publishes, in place of the store. The guests here send no input, so stand-ins play for them.
type resultLog struct {
	results []room.Result
}

func (l *resultLog) keep(o *room.Options) {
	o.Events.ResultChanged.Subscribe(func(r room.Result) { l.results = append(l.results, r) })
}

func (l *resultLog) last() (r room.Result) {
	if len(l.results) > 0 {
		r = l.results[len(l.results)-1]
	}
	return r
}

func (l *resultLog) finished() []room.Result {
	return slices.DeleteFunc(slices.Clone(l.results), func(r room.Result) bool { return !r.Finished })
}

var adasProfile = room.Profile{ID: "ada", Key: "key", Level: 1, Look: 0}

// arrive does not tick, so that several things can happen in one.
func (r *rig) arrive(hello protocol.Hello, profile room.Profile) *guest {
	r.t.Helper()
	g := &guest{Conn: &roomtest.Conn{}, rig: r, hello: hello}
	if refusal := r.Join(room.Visitor{Conn: g.Conn, Hello: hello, Profile: profile}); refusal != nil {
		r.t.Fatalf("%v", refusal)
	}
	return g
}

func (r *rig) ada() *guest { return r.arrive(protocol.Hello{Name: "Ada"}, adasProfile) }

func (r *rig) until(holds func() bool) {
	r.t.Helper()
	for ticks := 0; !holds(); ticks++ {
		r.tick()
		if ticks > 20*200 {
			r.t.Fatalf("it never happened")
		}
	}
}

func (g *guest) saved() *protocol.Saved { return roomtest.Last[*protocol.Saved](g.Conn) }

func (g *guest) standing() protocol.Standing {
	standings := roomtest.Last[*protocol.Results](g.Conn).Standings
	return standings[slices.IndexFunc(standings, func(s protocol.Standing) bool { return s.ID == g.id() })]
}

func TestEachRoundGivesAProfileOneResultWithAnIDOfItsOwn(t *testing.T) {
	var l resultLog
	for range 2 { // the same code and seed, as after a restart
		r, before := hostless(t, l.keep, func(o *room.Options) { o.RoundSeconds = 30 }), len(l.finished())
		ada, anonymous := r.ada(), r.join("Ben")
		r.arrive(protocol.Hello{Name: "Cy", Watch: true}, room.Profile{ID: "cy"})
		r.until(func() bool { return len(l.finished()) == before+2 })

		got, want := l.last(), ada.standing()
		if got.Name != "Ada" || got.Number != 2 || got.Ranked || got.Sides != 6 || got.Place != want.Place || got.Won != (want.Place == 1) ||
			got.Score != want.Score || got.Banked != want.Banked || got.Stolen != want.Stolen || got.XP != want.XP || got.XP == 0 {
			t.Errorf("got %+v for %+v", got, want)
		}
		if anonymous.saved() != nil {
			t.Error("somebody with no profile was told of saving")
		}
	}
	rounds := map[string]bool{}
	for _, result := range l.results {
		rounds[result.Round] = true
	}
	if len(rounds) != 4 || len(l.results) <= 4 {
		t.Errorf("%d results for %d rounds", len(l.results), len(rounds))
	}
}

func TestWhatWasEarnedBeforeLeavingIsKeptOnComingBack(t *testing.T) {
	for name, comeBack := range map[string]func(*guest) *guest{
		"later": func(g *guest) *guest {
			g.types("/leave")
			g.rig.seconds(1)
			return g.rig.ada()
		},
		"in the same tick": func(g *guest) *guest {
			g.Post(&protocol.Command{Verb: "leave"})
			g.rig.Read()
			return g.rig.ada()
		},
		"under the same id": func(g *guest) *guest {
			g.types("/watch")
			g.rig.seconds(20)
			g.types("/sit")
			return g
		},
	} {
		var l resultLog
		r := hostless(t, l.keep, func(o *room.Options) { o.RoundSeconds = 90 })
		ada := r.ada()
		r.until(func() bool { return l.last().Banked > 0 })
		ada = comeBack(ada)
		r.tick()
		before := l.last()
		r.until(func() bool { return l.last().Finished })
		if got, since := l.last(), ada.standing(); got.Round != before.Round || since.Banked == 0 ||
			got.Banked != before.Banked+since.Banked || got.XP != before.XP+since.XP || got.Score != since.Score {
			t.Errorf("%s: got %+v from %+v and %+v", name, got, before.Totals, since)
		}
	}
}

func TestOfTwoTabsTheBetterResultCountsAndBothGetTheReceipt(t *testing.T) {
	var l resultLog
	r := lobbyAt(t, site(l.keep), "roundSeconds=45")
	first, second := r.ada(), r.ada()
	first.types("/start")
	r.until(func() bool { return l.last().Finished })
	a, b, got := first.standing(), second.standing(), l.last()
	if len(l.finished()) != 1 || min(a.Banked, b.Banked) == 0 || got.Name != "Ada" || got.Ranked ||
		got.Banked != max(a.Banked, b.Banked) || got.XP != max(a.XP, b.XP) || got.Score != max(a.Score, b.Score) {
		t.Errorf("got %+v from %+v and %+v", l.finished(), a, b)
	}
	if first.saved().Gained != got.XP || second.saved().Gained != got.XP {
		t.Errorf("they were told %+v and %+v", first.saved(), second.saved())
	}
}

func TestAResultIsShownAsSavedOnlyOnItsReceipt(t *testing.T) {
	var l resultLog
	r := lobbyAt(t, site(l.keep))
	ada := r.arrive(protocol.Hello{Name: "Ada"}, room.Profile{ID: "ada", Level: 2, Look: 1})
	ada.types("/start")
	r.seconds(4)
	ada.types("/end")
	r.seconds(3)
	if m := ada.member(ada.id()); ada.saved().State != protocol.SaveWaiting || m.Level != 2 || m.Look != 1 {
		t.Fatalf("got %+v and %+v", ada.saved(), m)
	}

	result := l.last()
	result.XP = 400
	r.TakeReceipt(room.Receipt{Result: result, State: protocol.SaveDone, ProfileXP: 510})
	r.tick()
	ada = r.arrive(ada.withToken(), room.Profile{ID: "ada"}) // a reload, while the store is slow
	r.tick()
	if s, m := ada.saved(), ada.member(ada.id()); s.State != protocol.SaveDone || s.LevelBefore != 2 || s.Level != 5 ||
		s.LevelXP != 10 || s.LevelCost != 250 || !slices.Equal(s.Unlocked, []int{2, 3}) || m.Level != 5 || m.Look != 1 {
		t.Errorf("got %+v and %+v", s, m)
	}

	ada.types("/start")
	r.TakeReceipt(room.Receipt{Result: result, State: protocol.SaveFailed})
	r.seconds(4)
	ada.types("/end")
	r.TakeReceipt(room.Receipt{Result: l.last(), State: protocol.SaveFailed})
	r.tick()
	if s := ada.saved(); s.Round != 2 || s.State != protocol.SaveFailed ||
		!slices.Contains(ada.heard(protocol.ChatNotice), "Your result from round 1 could not be saved.") {
		t.Errorf("got %+v and %q", s, ada.heard(protocol.ChatNotice))
	}
}

func TestARestoredRoomContinuesItsResultsAndPublishesFinishedOnesAgain(t *testing.T) {
	var l resultLog
	r := hostless(t, l.keep, func(o *room.Options) { o.RoundSeconds = 90 })
	ada := r.ada()
	r.until(func() bool { return l.last().Banked > 0 })
	ada.types("/watch")
	r.seconds(20)
	ada.types("/sit")
	before := l.last()
	restart := func() {
		r.Room = room.Restore(site(l.keep), r.Save())
		ada = r.arrive(ada.withToken(), adasProfile)
		r.tick()
	}

	restart()
	r.until(func() bool { return l.last().Finished })
	if got := l.last(); got.Round != before.Round || got.Name != "Ada" || got.Banked != before.Banked+ada.standing().Banked {
		t.Errorf("got %+v after %+v", got, before)
	}
	restart()
	if twice := l.finished(); len(twice) != 2 || twice[0] != twice[1] || ada.saved().State != protocol.SaveWaiting {
		t.Errorf("got %+v and %+v", twice, ada.saved())
	}
}

func TestAHostlessRoundRanksUnlessAStandInPlayedMostOfIt(t *testing.T) {
	for seconds, ranked := range map[int]bool{0: false, 1: false, 12: false, 18: true} {
		var l resultLog
		r := hostless(t, l.keep, func(o *room.Options) { o.RoundSeconds = 30 })
		g := r.ada()
		r.tick()
		for range 20 * seconds {
			g.Post(&protocol.Inputs{First: g.frame().Step + 1, Inputs: make([]motion.Input, 3)})
			r.tick()
		}
		r.restart()
		g = r.arrive(g.withToken(), adasProfile)
		r.until(func() bool { return l.last().Finished })
		if got := l.last(); got.Ranked != ranked || got.Place != g.standing().Place {
			t.Errorf("after %d s of play: %+v", seconds, got)
		}
	}
}

func TestARoundEndedInItsCountdownCountsForNothing(t *testing.T) {
	var l resultLog
	r := lobbyAt(t, site(l.keep), "bots=4")
	ada := r.ada()
	ada.types("/start", "/pause", "/end")
	results := roomtest.Last[*protocol.Results](ada.Conn)
	if m := ada.member(ada.id()); !results.CalledOff || len(l.results) != 0 || ada.saved() != nil || m.Wins != 0 {
		t.Errorf("got %+v, stored as %+v", results, l.results)
	}
}

func TestATeamWithNoRivalWinsNothing(t *testing.T) {
	var l resultLog
	r := lobbyAt(t, site(l.keep), "mode=teams", "roundSeconds=30")
	ada := r.ada()
	ada.types("/start")
	r.until(func() bool { return l.last().Finished })
	results := roomtest.Last[*protocol.Results](ada.Conn)
	if got := l.last(); !results.Uncontested || got.Score == 0 || got.Won || ada.member(ada.id()).Wins != 0 {
		t.Errorf("got %+v, stored as %+v", results, got)
	}
}

func TestServicesHearOfArrivalsAndFinishedRounds(t *testing.T) {
	var joined []room.Joined
	var finished []room.RoundFinished
	var l resultLog
	r := hostless(t, l.keep, func(o *room.Options) {
		o.RoundSeconds = 30
		o.Events.Joined.Subscribe(func(e room.Joined) { joined = append(joined, e) })
		o.Events.RoundFinished.Subscribe(func(e room.RoundFinished) { finished = append(finished, e) })
	})
	ada := r.ada()
	r.tick()
	ada = r.arrive(ada.withToken(), adasProfile)
	r.until(func() bool { return l.last().Finished })
	if want := (room.Joined{Room: r.Code, Name: "Ada", Member: ada.id(), Profile: "ada", Seated: true}); len(joined) != 1 || joined[0] != want {
		t.Errorf("joined: %+v", joined)
	}
	if len(finished) != 1 || finished[0].Round != l.last().Round || len(finished[0].Results.Standings) != 6 {
		t.Errorf("finished: %+v", finished)
	}
}
