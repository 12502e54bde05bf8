package engine_test

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestTwoPressesOfPlayInOneTickMakeOneRoom(t *testing.T) {
	r := newRig(t, engine.Config{})
	a, b := &roomtest.Conn{}, &roomtest.Conn{}
	play := func(c *roomtest.Conn) func() {
		return func() { _ = r.Rooms.Join(t.Context(), room.Visitor{Conn: c, Hello: protocol.Hello{Name: "Fern"}}) }
	}
	r.ask(play(a), play(b))
	if codeOf(a) != codeOf(b) || r.Stats().Rooms != 1 {
		t.Errorf("rooms %s and %s", codeOf(a), codeOf(b))
	}
}

func TestPlayPicksTheFullestHostlessRoomWithSpaceAndAMinuteLeft(t *testing.T) {
	r := newRig(t, engine.Config{})
	hosted := r.join(r.create(map[string]string{"public": "true"}))
	hosted.Post(&protocol.Command{Verb: "start"})
	var first []*roomtest.Conn
	for range 12 {
		first = append(first, r.join(""))
	}
	r.skip(10 * time.Second)
	second := r.join("")
	if codeOf(first[0]) == codeOf(hosted) || codeOf(first[11]) != codeOf(first[0]) || codeOf(second) == codeOf(first[0]) {
		t.Fatal("Play should fill one hostless room, and then open another")
	}
	for _, c := range first[:3] {
		c.Post(&protocol.Command{Verb: "leave"})
	}
	r.skip(105 * time.Second)
	if got := codeOf(r.join("")); got != codeOf(first[0]) {
		t.Errorf("with 64 s left in the fuller room, Play chose %s", got)
	}
	r.skip(5 * time.Second)
	if got := codeOf(r.join("")); got != codeOf(second) {
		t.Errorf("with 59 s left in the fuller room, Play chose %s", got)
	}
}

func TestRoomsThatAreNeverJoinedOrHaveEmptiedAreReaped(t *testing.T) {
	r := newRig(t, engine.Config{})
	var code string
	for range 100 {
		code = r.create(nil)
	}
	played := r.join("")
	played.Dropped = true
	r.skip(50 * time.Second)
	if s := r.Stats(); s.Rooms != 101 || s.Away != 1 {
		t.Fatalf("too soon: %+v", s.Census)
	}
	r.skip(15 * time.Second)
	if s := r.Stats(); s.Rooms != 0 || s.RoomsReaped != 101 || s.DormantRooms != 0 {
		t.Errorf("after a minute: %+v", s.Census)
	}
	r.refuses(protocol.Hello{Code: code}, protocol.ReasonNoSuchRoom)
	r.refuses(protocol.Hello{Code: codeOf(played)}, protocol.ReasonNoSuchRoom)
	r.refuses(protocol.Hello{Code: "?!"}, protocol.ReasonNoSuchRoom)
}

func TestALinkSentAtNoonWorksInTheEveningButNotADayAfterItsLastUse(t *testing.T) {
	r := newRig(t, engine.Config{})
	code := r.create(map[string]string{"title": "Tonight", "password": "moon"})
	invite := protocol.Hello{Code: "https://example.org/r/" + strings.ToLower(code), Password: "moon"}
	for range 2 {
		c, err := r.tryJoin(invite)
		if err != nil || roomtest.Last[*protocol.Roster](c).Settings.Title != "Tonight" || r.Stats().DormantRooms != 0 {
			t.Fatalf("%v: %+v", err, r.Stats().Census)
		}
		c.Post(&protocol.Command{Verb: "leave"})
		r.skip(23 * time.Hour)
		r.refuses(protocol.Hello{Code: code}, protocol.ReasonPassword)
		r.ask(func() { err = r.Rooms.Find(t.Context(), code) })
		if err != nil {
			t.Errorf("a dormant lobby is not found: %v", err)
		}
		if s := r.Stats(); s.Rooms != 0 || s.DormantRooms != 1 {
			t.Fatalf("dormant: %+v", s.Census)
		}
	}
	r.skip(61 * time.Minute)
	r.refuses(invite, protocol.ReasonNoSuchRoom)
}

func TestPastTheRoomLimitNewcomersAreToldThatTheServerIsFull(t *testing.T) {
	r := newRig(t, engine.Config{Limits: admission.Limits{MaxRooms: 1}})
	code := r.create(nil)
	r.refuses(protocol.Hello{}, protocol.ReasonServerFull)
	r.join(code)
}

func TestARequestThatWasGivenUpIsNotCarriedOut(t *testing.T) {
	r := newRig(t, engine.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := r.Rooms.Create(ctx, options.Default(), matchmaker.Opener{})
	r.tick()
	if err == nil || r.Stats().Rooms != 0 {
		t.Errorf("%v, and %d rooms", err, r.Stats().Rooms)
	}
}

func TestPlayKeepsReleasedClientsAndTodaysInRoomsOfTheirOwn(t *testing.T) {
	r := newRig(t, engine.Config{})
	play := func(features ...string) string {
		c, err := r.tryJoin(protocol.Hello{Features: features})
		if err != nil {
			t.Fatal(err)
		}
		return codeOf(c)
	}
	released, today := play(), play(protocol.Features()...)
	if released == today || play() != released || play("unheardOf") != released || play(protocol.FeatureModes) != today {
		t.Errorf("rooms %s and %s were not kept apart", released, today)
	}
}

func TestOnlyTheHolderOfTheKeyCancelsAReservedRoomAndThenItsLinkEnds(t *testing.T) {
	saved := lastSaved{}
	r := newRig(t, engine.Config{Rooms: matchmaker.Config{Checkpoints: saved}})
	settings := options.Default()
	var key, code string
	settings.Reservation, key = room.NewReservation(time.Now().Add(time.Hour))
	r.ask(func() { code, _ = r.Rooms.Create(t.Context(), settings, matchmaker.Opener{}) })
	guest, plain := r.join(code), r.join(r.create(nil))
	host, _ := r.tryJoin(protocol.Hello{Code: code, HostKey: key})
	types := func(c *roomtest.Conn, line string) {
		c.Post(&protocol.Say{Text: line})
		r.run(3 * time.Second)
	}

	types(plain, "/unreserve")
	types(host, "/host #"+strconv.Itoa(roomtest.Last[*protocol.Welcome](guest).You))
	types(guest, "/unreserve")
	if plain.Goodbye != nil || guest.Goodbye != nil || saved[code] == nil {
		t.Fatalf("without the key, the goodbyes are %+v and %+v", plain.Goodbye, guest.Goodbye)
	}
	types(guest, "/host #"+strconv.Itoa(roomtest.Last[*protocol.Welcome](host).You))
	types(host, "/unreserve")
	if guest.Goodbye == nil || !strings.Contains(guest.Goodbye.Text, "reservation is over") || saved[code] != nil {
		t.Errorf("the guest was told %+v, and the checkpoint is %v", guest.Goodbye, saved[code])
	}
	r.refuses(protocol.Hello{Code: code, HostKey: key}, protocol.ReasonNoSuchRoom)
}
