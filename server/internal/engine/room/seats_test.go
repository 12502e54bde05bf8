package room_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/server/internal/text"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

func TestBotsFillTheRoomToSixAndGiveWayToPeople(t *testing.T) {
	r := hostless(t)
	for people := 1; people <= 7; people++ {
		g := r.join(fmt.Sprint("P", people))
		s, want := r.Summary(), max(people, 6)
		if s.People != people || s.Players != want || len(g.frame().Lanterns) != want {
			t.Fatalf("with %d people: %+v and %d lanterns", people, s, len(g.frame().Lanterns))
		}
		if g.frame().Phase != protocol.PhasePlay {
			t.Fatalf("player %d has to wait, in phase %v", people, g.frame().Phase)
		}
	}
}

func TestAReloadTakesTheSeatAndTheOldSocketsCloseDoesNotEvictIt(t *testing.T) {
	r := lobby(t)
	old := r.join("Fern")
	r.join("Moss")
	fresh := old.resume()
	old.wasSentAway(protocol.ReasonDisplaced)
	old.drop()
	r.seconds(70)
	if p := fresh.details(); fresh.id() != old.id() || !p.Connected || !p.Host || r.Summary().People != 2 {
		t.Errorf("after the reload: %+v in %+v", p, r.Summary())
	}
}

func TestASeatIsFreedOnceAMinuteAfterTheLastDrop(t *testing.T) {
	r := lobby(t)
	host, g := r.join("Fern"), r.join("Moss")
	g.drop()
	r.seconds(50)
	g = g.resume()
	g.drop()
	r.seconds(59)
	if !g.present() || host.member(g.id()).Connected {
		t.Fatalf("59 s after the last drop the seat should be kept, and shown as away: %+v", host.roster())
	}
	r.seconds(70)
	left := slices.DeleteFunc(host.heard(protocol.ChatNotice), func(line string) bool { return line != "Moss left." })
	if g.present() || len(left) != 1 {
		t.Errorf("present %v, and announced %d times", g.present(), len(left))
	}
}

func TestABotPlaysADroppedSeatAndItsScoreAndChatAreThereOnReturn(t *testing.T) {
	r := lobby(t, "password=moon")
	host := r.enter(protocol.Hello{Name: "Fern", Password: "moon"}, "")
	g := r.enter(protocol.Hello{Name: "Moss", Password: "moon"}, "")
	host.types("/start", "/lock")
	g.drop()
	host.types("where are you?")
	r.seconds(30)
	score := g.details().Score
	if flags := host.frame().Lanterns[1].Flags; score == 0 || flags&protocol.FlagStandIn == 0 {
		t.Fatalf("no bot played the seat: score %d, flags %b", score, flags)
	}
	g.hello.Password = ""
	back := g.resume()
	if back.id() != g.id() || back.details().Score < score-1 || back.frame().Lanterns[1].Flags&protocol.FlagStandIn != 0 {
		t.Errorf("came back as %+v, having had %d", back.details(), score)
	}
	if got := back.heard(protocol.ChatRoom); !slices.Equal(got, []string{"where are you?"}) {
		t.Errorf("missed chat: %q", got)
	}
}

func TestAReturnToARoomThatHasFilledOffersToWatch(t *testing.T) {
	r := lobby(t, "seats=2")
	r.join("Fern")
	late := r.join("Moss")
	late.drop()
	r.refuses(protocol.Hello{Name: "Reed"}, "", &room.FullError{Seats: 2})
	r.seconds(62)
	reed := r.join("Reed")
	r.refuses(late.withToken(), "", &room.FullError{Seats: 2})

	watcher := r.watcher("Moss")
	if watcher.own() != nil || len(watcher.frame().Lanterns) != 2 {
		t.Errorf("a spectator got %+v and %+v", watcher.own(), watcher.frame())
	}
	watcher.isRefused("/sit", "seats are taken")
	reed.types("/leave")
	watcher.types("/sit")
	if watcher.own() == nil {
		t.Error("the spectator got no lantern")
	}
}

func TestWhoeverLeavesARoundToWatchMustWaitToSitAgain(t *testing.T) {
	r := lobby(t)
	fern := r.join("Fern")
	fern.types("/watch")
	fern.types("/sit")
	fern.types("/start")
	fern.types("/watch")
	r.seconds(19)
	fern.isRefused("/sit", "again in 1 s")
	r.seconds(1)
	fern.types("/sit")
	if p, _ := r.player(fern.id()); len(r.Details().Players) != 1 {
		t.Errorf("after sitting out: %+v", p)
	}
}

func TestOnePersonsRosterChangesAreRateLimited(t *testing.T) {
	r := lobby(t)
	fern, pest := r.join("Fern"), r.join("Pest")
	fern.Got = nil
	for range 100 { // for ten seconds, as fast as commands are carried out
		pest.typing("/ready")
		r.tick()
	}
	rosters := 0
	for _, m := range fern.Got {
		if _, is := m.(*protocol.Roster); is {
			rosters++
		}
	}
	if rosters < 10 || rosters > 15 {
		t.Errorf("%d rosters were sent", rosters)
	}
}

func TestTwentyMayWatchAndAHostNeedsNoSeat(t *testing.T) {
	r := lobby(t, "bots=4")
	host := r.join("Projector")
	host.types("/watch")
	for i := range protocol.MaxSpectators - 1 {
		r.watcher(fmt.Sprint("W", i))
	}
	r.refuses(protocol.Hello{Name: "One more", Watch: true}, "", room.ErrNoSpaceToWatch)
	r.join("Fern").isRefused("/watch", "places to watch")
	host.types("/start")
	if f := host.frame(); f.Phase != protocol.PhaseCountdown || len(f.Lanterns) != 4 {
		t.Errorf("the watching host's start gave %+v", f)
	}
}

func TestARefusedVisitorIsToldWhy(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	host.types("/set password caf\u00e9 noir")
	r.refuses(protocol.Hello{Name: "Moss"}, "", room.ErrPasswordNeeded)
	r.refuses(protocol.Hello{Name: "Moss", Password: "tea"}, "", room.ErrWrongPassword)
	r.refuses(protocol.Hello{Name: "Moss", Token: "guessed"}, "", room.ErrPasswordNeeded)
	r.enter(protocol.Hello{Name: "Moss", Password: "cafe\u0301 noir "}, "")
	host.types("/set password", "/lock")
	r.refuses(protocol.Hello{Name: "Reed"}, "", room.ErrLocked)
	host.types("/unlock")
	r.refuses(protocol.Hello{Name: "\u200b "}, "", text.ErrBlank)
	r.join("Reed")
}

func TestEqualNamesAreNumbered(t *testing.T) {
	r := lobby(t)
	var names []string
	for _, name := range []string{"Fern", "Fern", "FERN", "Fe\u200brn", "Fern 2"} {
		names = append(names, r.join(name).details().Name)
	}
	if want := []string{"Fern", "Fern 2", "FERN 3", "Fern 4", "Fern 2 2"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestACodeIsFoundInWhateverWasTypedOrPasted(t *testing.T) {
	for _, typed := range []string{
		"CDF347", "cdf347", " cdf 347\n", "CDF-347", "ｃｄｆ３４７", "https://example.org/r/cdf347",
		"http://192.0.2.1:8080/play/r/CDF347/?from=chat#top", "Come and play! https://example.org/r/CDF347 now",
		"https://example.org/r/CDF347。", "“https://example.org/r/CDF347”", "<https://example.org/r/CDF347>,see you",
		"https://example.org/r/CDF347\u200bok", "https://example.org/r/CDF347%E3%80%82", "CDF347%E2%80%8B", "r/../r/CDF%20347", "CDF347 100%",
	} {
		if got := room.CleanCode(typed); got != "CDF347" {
			t.Errorf("%q gave %q", typed, got)
		}
	}
	if strings.ContainsAny(protocol.CodeAlphabet, "0OQ1IL5S2Z8B6GUV") {
		t.Errorf("%s has characters that look like others", protocol.CodeAlphabet)
	}
}

func TestAnIdlerIsWarnedAndThenRemovedButOnlyInPlay(t *testing.T) {
	r := lobbyAt(t, site(func(o *room.Options) { o.IdleTimeout = 30 * time.Second }))
	busy, idler, watcher := r.join("Fern"), r.join("Moss"), r.watcher("Reed")
	r.seconds(60)
	busy.types("/start")
	play := func(seconds int) {
		for range seconds {
			first := busy.frame().Step + 1
			busy.Post(&protocol.Inputs{First: first, Inputs: []motion.Input{{Buttons: motion.ButtonMove}}})
			idler.Post(&protocol.Inputs{First: first, Inputs: make([]motion.Input, 3)})
			r.seconds(1)
		}
	}
	play(27)
	if !idler.present() || len(idler.heard(protocol.ChatWarning)) != 1 {
		t.Fatalf("after 24 s of play: present %v, warnings %q", idler.present(), idler.heard(protocol.ChatWarning))
	}
	play(8)
	idler.wasSentAway(protocol.ReasonIdle)
	if !busy.present() || !watcher.present() || len(busy.heard(protocol.ChatWarning)) != 0 {
		t.Error("somebody who was not idling was troubled")
	}
}

func TestAnIdlerIsRemovedSoonerOnceAHostlessRoomIsFull(t *testing.T) {
	r := hostless(t)
	idler := r.join("Idler")
	r.seconds(60)
	for r.Summary().People < r.Summary().Seats {
		r.join("Other")
	}
	r.seconds(3)
	if !idler.present() || len(idler.heard(protocol.ChatWarning)) != 1 {
		t.Fatal("the idler should have been warned first")
	}
	r.seconds(17)
	idler.wasSentAway(protocol.ReasonIdle)
}

func TestAHostlessRoomShowsResultsAndRestartsByItself(t *testing.T) {
	r := hostless(t, func(o *room.Options) { o.RoundSeconds = 30 })
	g := r.join("Fern")
	r.seconds(31)
	results := roomtest.Last[*protocol.Results](g.Conn)
	if results == nil || len(results.Standings) != 6 || results.Standings[0].Place != 1 || g.frame().Wait == 0 {
		t.Fatalf("results %+v in frame %+v", results, g.frame())
	}
	if roomtest.Last[*protocol.Results](r.watcher("Late").Conn) == nil {
		t.Error("somebody who joins during the results is not shown them")
	}
	r.seconds(13)
	if round := roomtest.Last[*protocol.Arena](g.Conn).Round; round != 2 || g.frame().Phase != protocol.PhasePlay {
		t.Errorf("round %d, phase %v", round, g.frame().Phase)
	}
}
