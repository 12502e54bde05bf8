package checkpoint_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestAReservedRoomOutlastsOtherLobbiesUntilItsReservationEnds(t *testing.T) {
	const day = 24 * time.Hour
	m, ctx, settings := newMachine(t), t.Context(), options.Default()
	var key, code string
	settings.Reservation, key = room.NewReservation(m.now.Add(14 * day))
	m.check(m.ask(func() (err error) {
		code, err = m.Rooms.Create(ctx, settings, matchmaker.Opener{})
		return err
	}))
	m.check(m.store.Reservations.Add(ctx, "id", "home", store.Reservation{EndsAt: settings.Reservation.EndsAt}))
	m.check(m.store.Reservations.Confirm(ctx, "id", code))
	find := func() error { return m.ask(func() error { return m.Rooms.Find(ctx, code) }) }

	m.restartAfter(10 * day)
	for i := range 10_001 { // as many as push any other dormant lobby out
		m.check(m.Rooms.Restore(strconv.Itoa(i), &room.Saved{}, 0))
	}
	m.tick()
	guest := m.enter(protocol.Hello{Name: "Ben", Code: code})
	host := m.enter(protocol.Hello{Name: "Ada", Code: code, HostKey: key})
	if guest.roster().Host != host.welcome().You {
		t.Errorf("the roster is %+v", guest.roster())
	}
	m.types(guest, "/leave")
	m.types(host, "/leave")
	for range 60 {
		m.tick()
	}
	m.restartAfter(3 * day)
	m.check(find())
	m.now = m.now.Add(day + time.Minute)
	m.tick()
	if err := find(); !errors.Is(err, matchmaker.ErrNoSuchRoom) {
		t.Errorf("after its end, looking for it gives %v", err)
	}
}

func TestEachRoundOfACupIsCountedOnceThroughKills(t *testing.T) {
	m := newMachine(t)
	ada := m.enter(protocol.Hello{Name: "Ada", Device: "ada", Code: m.create(map[string]string{"cupRounds": "2", "roundSeconds": "30", "bots": "0"})})
	m.types(ada, "/start")
	// A kill comes in the first round, between the two, and in the second.
	for _, seconds := range []int{20, 25, 30, 40} {
		m.seconds(seconds)
		m.boot()
		ada = m.enter(ada.hello)
	}
	cup := roomtest.Last[*protocol.Cup](ada.Conn)
	sheet, err := m.store.Sheets.Get(t.Context(), scoresheet.Cup, cup.ID)
	m.check(err)
	rounds, err := m.store.Sheets.OfRoom(t.Context(), ada.hello.Code)
	m.check(err)
	if !cup.Finished || cup.Standings[0].Points != 30 || !sheet.Finished || sheet.Standings[0].Score != 30 || len(rounds) != 2 {
		t.Errorf("it is %+v, stored as %+v with %d rounds", cup, sheet, len(rounds))
	}
}
