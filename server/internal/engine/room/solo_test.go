package room_test

import (
	"reflect"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const dailyDay = "2027-01-31"

// A try is a room of 30 s, and the finished results that it has published.
type try struct {
	*rig
	finished []room.Result
}

func newTry(t *testing.T, s room.Site, change func(*options.Settings)) *try {
	settings := options.Default()
	settings.RoundSeconds, settings.Seed, settings.StandIn, settings.Bots = 30, "7", false, 3
	change(&settings)
	tr := &try{}
	s.Options.Events.ResultChanged.Subscribe(func(r room.Result) {
		if r.Finished {
			tr.finished = append(tr.finished, r)
		}
	})
	tr.rig = &rig{Room: room.NewLobby(s, settings), t: t}
	return tr
}

func asDaily(s *options.Settings) {
	s.Daily = dailyDay
	s.PlayAlone("daily-"+dailyDay, arena.BuiltIns[0].Map)
}

func (tr *try) arrive(hello protocol.Hello, profile string) *guest {
	hello.Name, hello.Device = "Ada", "ada's"
	g := &guest{Conn: &roomtest.Conn{}, rig: tr.rig, hello: hello}
	if err := tr.Join(room.Visitor{Conn: g.Conn, Hello: hello, Profile: room.Profile{ID: profile, Key: profile, Level: 1}}); err != nil {
		tr.t.Fatalf("%v", err)
	}
	tr.tick()
	return g
}

// playOut sends inputs, so that the play is the person's own, until the round has ended.
func (tr *try) playOut(g *guest) room.Result {
	for tr.Summary().Phase != protocol.PhaseResults.String() {
		g.Post(&protocol.Inputs{First: tr.Details().Step + 1, Inputs: make([]motion.Input, 3)})
		tr.tick()
	}
	if len(tr.finished) == 0 {
		tr.t.Fatalf("the round has no result")
	}
	return tr.finished[len(tr.finished)-1]
}

func TestEachTryOfTheDailyGardenIsTheSameWhateverItsRoomAndItsWait(t *testing.T) {
	var ends []room.Details
	for i := range 2 {
		s := site()
		s.Seed, s.FirstStep = uint64(100+i), 1+77*i
		tr := newTry(t, s, asDaily)
		tr.seconds(3 * i)
		result := tr.playOut(tr.arrive(protocol.Hello{}, "ada"))
		if result.Daily != dailyDay || result.Ranked || result.Map != "" {
			t.Errorf("the result is %+v", result)
		}
		ends = append(ends, tr.Details())
		if tr.seconds(20); tr.Details().Round != 1 {
			t.Error("a second round began in the room")
		}
	}
	if !reflect.DeepEqual(ends[0], ends[1]) || ends[0].Players[1].Score+ends[0].Players[2].Score == 0 {
		t.Errorf("the tries ended as\n%+v\n%+v", ends[0].Players, ends[1].Players)
	}
}

func TestASoloRoomTakesOnePersonWhoCanChangeNothing(t *testing.T) {
	tr := newTry(t, site(), asDaily)
	tr.refuses(protocol.Hello{Name: "Eve", Watch: true}, "", room.ErrSolo)
	ada := tr.arrive(protocol.Hello{}, "ada")
	tr.refuses(protocol.Hello{Name: "Ben"}, "", room.ErrSolo)
	tr.refuses(ada.hello, "", room.ErrSolo)
	for _, line := range []string{"/pause", "/end", "/set bots 0", "/set rules gold-rush", "/weather clear"} {
		ada.isRefused(line, "only the host")
	}
	ada.isRefused("/watch", "alone")

	ada.drop()
	if appeal := tr.Appeal(room.Visitor{Hello: ada.hello}); appeal != 0 || tr.Summary().Public {
		t.Errorf("Play finds it, with an appeal of %d, or it is listed", appeal)
	}
	ada.resume().types("/leave")
	tr.refuses(ada.hello, "", room.ErrSolo)
	if _, kept := tr.Dormant(); kept || !tr.Deserted() {
		t.Error("the room outlasts its person")
	}
}

func TestASoloRoomThatNobodyEntersIsReaped(t *testing.T) {
	tr := newTry(t, site(), asDaily)
	if tr.seconds(59); tr.Deserted() {
		t.Error("it did not wait for its person")
	}
	if tr.seconds(1); !tr.Deserted() {
		t.Error("it can be kept for another day")
	}
}

func TestOnlyAPersonsOwnWholeTryIsOnTheBoard(t *testing.T) {
	for name, play := range map[string]func(*try) *guest{
		"a declared bot": func(tr *try) *guest { return tr.arrive(protocol.Hello{Bot: true}, "ada") },
		"a profile that came late": func(tr *try) *guest {
			first := tr.arrive(protocol.Hello{}, "ada")
			tr.seconds(10)
			return tr.arrive(first.withToken(), "ben")
		},
	} {
		tr := newTry(t, site(), asDaily)
		if result := tr.playOut(play(tr)); result.Daily != "" {
			t.Errorf("%s has the result %+v", name, result)
		}
	}
}

func TestATryGoesOnAfterARestart(t *testing.T) {
	s := site()
	tr := newTry(t, s, asDaily)
	ada := tr.arrive(protocol.Hello{}, "ada")
	tr.seconds(5)
	saved := tr.Save()
	if err := saved.Check(); err != nil {
		t.Fatal(err)
	}
	tr.Room = room.Restore(s, saved)
	tr.refuses(protocol.Hello{Name: "Ben"}, "", room.ErrSolo)
	if result := tr.playOut(tr.arrive(ada.withToken(), "ada")); result.Daily != dailyDay {
		t.Errorf("the result is %+v", result)
	}
}

func TestADraftIsPlayedAtOnceAndASavedMapCountsItsPlayers(t *testing.T) {
	m := arena.BuiltIns[0].Map
	draft := newTry(t, site(), func(s *options.Settings) { s.PlayAlone(options.DraftID, m) })
	if draft.arrive(protocol.Hello{}, "ada"); draft.Summary().Phase != protocol.PhasePlay.String() || draft.Summary().Players != 3 {
		t.Errorf("the draft's room is %+v", draft.Summary())
	}
	for _, declared := range []bool{false, true} {
		hosted := newTry(t, site(), func(s *options.Settings) { s.Map, s.SavedMap = "SAVED", m })
		ada := hosted.arrive(protocol.Hello{Bot: declared}, "ada")
		ada.types("/start")
		if result := hosted.playOut(ada); (result.Map == "SAVED") == declared || result.Daily != "" {
			t.Errorf("with bot=%v the result is %+v", declared, result)
		}
	}
}
