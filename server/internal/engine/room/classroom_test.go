package room_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func (g *guest) name() string { return g.details().Name }

func (g *guest) waiting() protocol.Waiting {
	if w := roomtest.Last[*protocol.Waiting](g.Conn); w != nil {
		return *w
	}
	return protocol.Waiting{}
}

func (g *guest) pressesOn(verb string, on *guest, words string) string {
	return g.try(&protocol.Command{Verb: verb, Target: on.id(), Text: words})
}

// wasSent reports whether any message that a guest has had holds a word.
func (g *guest) wasSent(word string) bool {
	all, _ := json.Marshal(roomtest.All[protocol.Message](g.Conn))
	return strings.Contains(string(all), word)
}

func TestTheClassroomPresetSetsOrdinaryOptionsAndHasAWayBack(t *testing.T) {
	r := lobby(t, "seats=2", "public=true")
	host := r.join("Teacher")
	want := host.roster().Settings
	host.types("/set classroom on")
	if s := host.roster().Settings; s.Seats != 32 || s.Chat || s.Public || s.Profiles || s.Names != protocol.NamingApproved {
		t.Fatalf("the preset gave %+v", s)
	}
	host.types("/set chat on", "/set classroom on")
	if !host.roster().Settings.Chat {
		t.Error("a second press undid the host's change")
	}
	r.join("Ada")
	ben := r.join("Ben")
	r.restart()
	host = host.resume()
	host.types("/set classroom off")
	if want.Seats = 3; host.roster().Settings != want || ben.name() != "Ben" {
		t.Errorf("the way back gave %+v and the name %q, want %+v", host.roster().Settings, ben.name(), want)
	}

	if s := lobby(t, "classroom=true", "chat=true", "names=given").join("T").roster().Settings; !s.Chat || s.Names != protocol.NamingGiven || s.Seats != 32 {
		t.Errorf("options beside the preset gave %+v", s)
	}
}

func TestANameReachesOnlyTheHostUntilItIsApproved(t *testing.T) {
	r := lobby(t, "classroom=true")
	host, other := r.join("Teacher"), r.join("Ben")
	audience, screen := r.enter(protocol.Hello{Code: r.Code, Audience: true}, ""), r.screen("stranger")
	pupil := r.enter(protocol.Hello{Name: "Stinker", Device: "pupil"}, "")
	given := pupil.name()
	pupil.types("/emote 1")
	other.types("/who")
	host.types("/start")
	r.seconds(5)
	host.types("/end")
	r.seconds(1)
	if host.name() != "Teacher" || !slices.Contains(host.waiting().Names, protocol.NameRequest{Member: pupil.id(), Name: "Stinker"}) {
		t.Fatalf("the host is %q, and is asked about %+v", host.name(), host.waiting())
	}

	hello := pupil.withToken()
	hello.Name, hello.Rename = "Ada", true
	pupil = r.enter(hello, "")
	if refusal := host.pressesOn("approve", pupil, "Stinker"); refusal == "" || pupil.name() != given {
		t.Fatalf("a stale approval got %q, and the pupil is %q", refusal, pupil.name())
	}
	for _, g := range []*guest{other, audience, screen} {
		if g.wasSent("Stinker") || g.wasSent("Ada") || !g.wasSent(given) {
			t.Errorf("%+v was sent a typed name, or not the given one", g.hello)
		}
	}
	if other.pressesOn("approve", pupil, "Ada") == "" {
		t.Error("a pupil approved a name")
	}

	r.restart()
	host = host.resume()
	if refusal := host.pressesOn("approve", pupil, "Ada") + host.pressesOn("approve", pupil, "Ada") + host.pressesOn("decline", other, "Ben"); refusal != "" {
		t.Fatal(refusal)
	}
	if pupil.name() != "Ada" || other.name() == "Ben" || len(host.waiting().Names) != 1 {
		t.Errorf("they are %q and %q, and %+v waits beside the screen", pupil.name(), other.name(), host.waiting())
	}
	pupil.resume().types("/leave")
	r.restart()
	if back := r.enter(protocol.Hello{Name: "Ada", Device: "pupil"}, ""); back.name() != "Ada" {
		t.Errorf("an approved pupil came back as %q", back.name())
	}
}

func TestGivenNamesCoverThoseWhoAreHereAndTheResultsOnShow(t *testing.T) {
	r := lobby(t, "seats=32")
	host := r.join("Teacher")
	for i := range 31 {
		r.join(fmt.Sprint("Stinker", i))
	}
	host.types("/start")
	r.seconds(5)
	host.types("/end", "/set names given")
	r.refuses(protocol.Hello{Name: "Stinker"}, "", &room.FullError{Seats: 32})
	late := r.watcher("Stinker")
	if host = host.resume(); host.wasSent("Stinker") || late.wasSent("Stinker") || roomtest.Last[*protocol.Results](late.Conn) == nil {
		t.Error("a typed name is still on show, or the results are not")
	}
	for _, m := range host.roster().Members {
		if strings.ContainsAny(m.Name, "0123456789") || len(m.Name) > protocol.MaxNameLength {
			t.Errorf("%q is a twin's name, or too long", m.Name)
		}
	}
}

func TestSomebodyWhomTheHostHasRenamedCannotChangeItBack(t *testing.T) {
	list, _ := text.ParseList([]byte("slug"))
	r := lobbyAt(t, site(func(o *room.Options) { o.Words = list }))
	hello := protocol.Hello{Name: "Stinker", Device: "pupil"}
	host, pupil := r.join("Fern"), r.enter(hello, "")
	pupil.isRefused("/rename Fern Toad", "only the host")
	host.isRefused("/rename Stinker slug", "word")
	host.isRefused("/rename Stinker fern", "already")
	host.isRefused("/rename Stinker", "name")
	host.types("/start")
	r.seconds(20)
	host.types("/end")
	total := host.member(pupil.id()).Total
	host.types("/rename Stinker Ada")
	if m := host.member(pupil.id()); m.Name != "Ada" || m.Total != total || total == 0 {
		t.Fatalf("renamed to %+v, from a total of %d", m, total)
	}

	pupil.types("/leave")
	if refusal := host.pressesOn("rename", pupil, "Ben"); !strings.Contains(refusal, "left") {
		t.Errorf("renaming somebody who has left got %q", refusal)
	}
	r.restart()
	host = host.resume()
	for _, name := range []string{"Stinker", "A", "B", "C", "D", "E", "Stinker", "Stinker2"} {
		hello.Name = name
		if pupil = r.enter(hello, ""); pupil.name() != "Ada" {
			t.Fatalf("as %q they came back as %q", name, pupil.name())
		}
		pupil.drop()
	}
	r.enter(hello, "")
	if tab := r.enter(protocol.Hello{Name: "Stinker3", Device: "pupil"}, ""); strings.Contains(tab.name(), "Stinker") || len(host.waiting().Names) != 2 {
		t.Errorf("a second tab is %q, and the host is asked about %+v", tab.name(), host.waiting())
	}
}

func TestTheHostSeesWhoWasTurnedAwayUntilTheyAreIn(t *testing.T) {
	r := lobby(t, "seats=2")
	host, other := r.join("Fern"), r.join("Moss")
	ada := protocol.Hello{Name: "<b>Ada</b>", Device: "ada"}
	for range 3 {
		r.refuses(ada, "", &room.FullError{Seats: 2})
	}
	host.types("/lock")
	r.refuses(protocol.Hello{Name: "Ben"}, "", room.ErrLocked)
	r.restart()
	host = host.resume()
	want := []protocol.TurnedAway{{Name: ada.Name, Reason: protocol.ReasonFull}, {Name: "Ben", Reason: protocol.ReasonLocked}}
	if got := host.waiting().TurnedAway; !slices.Equal(got, want) || other.wasSent("Ben") {
		t.Fatalf("the host has %+v, or a guest was told", got)
	}
	host.types("/unlock", "/set seats 3")
	r.enter(ada, "")
	if got := host.waiting().TurnedAway; !slices.Equal(got, want[1:]) {
		t.Errorf("with Ada in, the list is %+v", got)
	}

	for i := range 40 {
		r.refuses(protocol.Hello{Name: fmt.Sprint("P", i)}, "", &room.FullError{Seats: 3})
	}
	if got := host.waiting().TurnedAway; len(got) != protocol.MaxTurnedAway || got[len(got)-1].Name != "P39" {
		t.Errorf("after 40 more, the list is %+v", got)
	}
	if host.types("/forget"); len(host.waiting().TurnedAway) != 0 {
		t.Error("the list was not emptied")
	}
}

func TestNoPupilInheritsAClassroom(t *testing.T) {
	r := lobby(t, "classroom=true")
	teacher := protocol.Hello{Name: "Teacher", Device: "teacher"}
	host, pupil := r.enter(teacher, ""), r.join("Ada")
	host.drop()
	r.seconds(15)
	pupil.isRefused("/set classroom off", "only the host")
	host = host.resume()
	host.types("/lock", "/leave")
	pupil.isRefused("/unlock", "only the host")
	r.restart()
	if host = r.enter(teacher, ""); host.roster().Host != host.id() || host.name() != "Teacher" {
		t.Errorf("the teacher came back to %+v", host.roster())
	}
}

func TestNothingIsEarnedWithoutProfiles(t *testing.T) {
	for _, test := range []struct {
		before, during string
		results        int
	}{{"on", "on", 1}, {"off", "off", 0}, {"on", "off", 0}} {
		var l resultLog
		var sheets []scoresheet.Sheet
		r := lobbyAt(t, site(l.keep, func(o *room.Options) {
			o.SaveEnding = func(_ lease.Lease, _ *room.Saved, made []scoresheet.Sheet) func() room.WriteState {
				sheets = made
				return func() room.WriteState { return room.Written }
			}
		}), "profiles="+test.before)
		host := r.join("Teacher")
		r.ada()
		host.types("/start")
		r.seconds(5)
		host.types("/set profiles " + test.during)
		published := len(l.results)
		r.seconds(10)
		host.types("/end")
		if len(l.finished()) != test.results || test.results == 0 && len(l.results) != published {
			t.Errorf("%+v gave %+v", test, l.results)
		}
		owned := slices.ContainsFunc(sheets[0].Standings, func(s scoresheet.Standing) bool { return s.Person.Profile != "" })
		if owned != (test.results > 0) {
			t.Errorf("%+v gave the sheet %+v", test, sheets[0])
		}
	}
}

func TestNoGuestComesToHostARoomWhoseNamesAreNotChosen(t *testing.T) {
	for _, rule := range []string{"approved", "given"} {
		r := lobby(t)
		fern, pest := protocol.Hello{Name: "Fern", Device: "fern"}, protocol.Hello{Name: "Stinker", Device: "pest"}
		host := r.enter(fern, "")
		host.types("/set names " + rule)
		isOnlyAGuest := func(when string) *guest {
			t.Helper()
			g := r.enter(pest, "")
			if g.typing("/set names chosen") == "" || strings.Contains(g.name(), "Stinker") {
				t.Fatalf("with names=%s, %s, the guest is called %q and the host is member %d", rule, when, g.name(), g.roster().Host)
			}
			return g
		}
		tabs := []*guest{isOnlyAGuest("beside the host")}
		host.drop()
		r.seconds(15)
		tabs = append(tabs, isOnlyAGuest("while the host's link is down"))
		host.resume().types("/leave")
		for _, tab := range append(tabs, isOnlyAGuest("after the host has left")) {
			tab.types("/leave")
		}
		dormant, _ := r.Dormant()
		r.Room = room.Reopen(site(), dormant)
		isOnlyAGuest("first into the reopened lobby")
		r.enter(fern, "").types("/set names chosen")
	}
}
