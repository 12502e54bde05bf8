package room_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// tab is another tab of the same browser, with no token and no password.
func (g *guest) tab(name string) protocol.Hello {
	return protocol.Hello{Name: name, Device: g.hello.Device}
}

// restart saves the room and restores it. Every connection is lost.
func (r *rig) restart() {
	saved := r.Save()
	if err := saved.Check(); err != nil {
		r.t.Fatalf("%v", err)
	}
	r.Room = room.Restore(r.Site, saved)
}

// sleep makes the room dormant once its seats have been freed, and reopens it.
func (r *rig) sleep() {
	r.restart()
	r.seconds(62)
	dormant, _ := r.Dormant()
	r.Room = room.Reopen(site(), dormant)
}

func TestAClosedTabsSeatRoleAndTallyAreTheBrowsersWithNoPassword(t *testing.T) {
	r := lobby(t, "password=moon")
	host := r.enter(protocol.Hello{Name: "Fern", Password: "moon"}, "")
	other := r.enter(protocol.Hello{Name: "Moss", Password: "moon"}, "")
	host.types("/start", "/lock")
	r.seconds(20)
	host.types("/end")
	total := host.member(host.id()).Total

	for _, away := range []int{0, 30} { // the second is long enough for the role to be lent
		host.Dropped = true
		r.seconds(away)
		back := r.enter(host.tab("Fern"), "")
		got := other.roster()
		if m := other.member(host.id()); back.id() != host.id() || got.Host != host.id() || len(got.Members) != 2 || m.Name != "Fern" || m.Total != total || total == 0 {
			t.Fatalf("after %d s: came back as %d to %+v", away, back.id(), got)
		}
		host = back
	}
	other.drop()
	if back := r.enter(other.tab("Reed"), ""); back.id() != other.id() || back.details().Name != "Reed" {
		t.Errorf("under another name: %+v", back.details())
	}
}

func TestTwoOpenTabsAreTwoPlayersAndAnEmptyDeviceMatchesNobody(t *testing.T) {
	r := lobby(t)
	first := r.join("Fern")
	if second := r.enter(first.tab("Fern"), ""); second.id() == first.id() || second.details().Name != "Fern 2" || first.Goodbye != nil {
		t.Errorf("the second tab is %+v", second.details())
	}
	gone := r.arrive(protocol.Hello{Name: "Moss"}, room.Profile{})
	r.tick()
	first.types("/mute Moss")
	gone.drop()
	next := r.arrive(protocol.Hello{Name: "Moss"}, room.Profile{})
	r.tick()
	if next.id() == gone.id() || next.details().Muted {
		t.Errorf("a client with no device was taken for another: %+v", next.details())
	}
}

func TestAskingToWatchDoesNotTakeAKeptSeat(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	host.types("/lock")
	host.drop()
	screen := host.tab("Screen")
	screen.Watch = true
	if g := r.enter(screen, ""); g.id() == host.id() || r.Summary().People != 1 {
		t.Errorf("the watcher is %+v in %+v", g.details(), r.Summary())
	}
}

func TestPlayPrefersTheRoomThatKeepsASeatForThePerson(t *testing.T) {
	kept, fuller := hostless(t), hostless(t)
	g := kept.join("Fern")
	g.drop()
	for i := range 5 {
		fuller.enter(protocol.Hello{Name: "Other", Device: fmt.Sprint("other", i)}, "")
	}
	if v := (room.Visitor{Hello: g.tab("Fern")}); kept.Appeal(v) <= fuller.Appeal(v) {
		t.Errorf("appeals %d and %d", kept.Appeal(v), fuller.Appeal(v))
	}
}

func TestSanctionsReachEveryTabOfAPerson(t *testing.T) {
	r := lobby(t)
	host, one := r.join("Fern"), r.join("Troll")
	two := r.enter(one.tab("Alias"), one.address)
	if a, b := host.member(one.id()).Person, host.member(two.id()).Person; a != b || a == host.member(host.id()).Person {
		t.Errorf("the roster has %+v", host.roster().Members)
	}
	host.types("/mute Troll")
	two.isRefused("hello", "muted")
	host.types("/unmute Alias")
	one.types("hello")
	host.types("/kick Troll")
	two.wasSentAway(protocol.ReasonKicked)

	one, two = r.enter(one.hello, one.address), r.enter(two.hello, one.address)
	host.types("/ban Alias")
	one.wasSentAway(protocol.ReasonBanned)
	two.wasSentAway(protocol.ReasonBanned)
	r.refuses(protocol.Hello{Name: "Private window"}, one.address, room.ErrBanned)

	r.enter(host.tab("Me too"), "")
	host.isRefused("/kick Me too", "yourself")
}

func TestAnUnmuteHoldsUnderEveryNameAndAMuteThroughSleep(t *testing.T) {
	r := lobby(t)
	host, troll := r.join("Fern"), r.join("Troll")
	host.types("/mute Troll")
	troll.types("/leave")
	r.sleep()
	host = r.enter(host.hello, "")
	renamed := r.enter(troll.tab("Troll2"), "")
	renamed.isRefused("hello", "muted")
	host.types("/unmute Troll2")
	renamed.types("/leave")
	r.enter(troll.hello, "").types("hello")
}

func TestSomebodyKickedWhileTheirLinkIsDownIsToldOnReconnecting(t *testing.T) {
	for name, fail := range map[string]func(*guest){
		"closed":  func(g *guest) { g.drop() },
		"stalled": func(g *guest) { g.Deaf = true; g.rig.seconds(2) },
	} {
		t.Run(name, func(t *testing.T) {
			r := lobby(t)
			host, pest := r.join("Fern"), r.join("Pest")
			fail(pest)
			host.types("/kick Pest")
			r.refuses(pest.withToken(), "", room.ErrKicked)
			r.restart()
			r.refuses(pest.withToken(), "", room.ErrKicked)
			r.enter(pest.hello, "") // a kick is no ban
		})
	}
}

func TestARemovedCreatorHasNoClaimOnTheReopenedRoom(t *testing.T) {
	for command, want := range map[string]error{"/ban Fern": room.ErrBanned, "/kick Fern": room.ErrPasswordNeeded} {
		r := lobby(t)
		creator, host := r.join("Fern"), r.join("Moss")
		creator.types("/host Moss")
		host.types(command, "/set password moon")
		r.sleep()
		r.refuses(creator.hello, "", want)
		if back := r.enter(host.hello, ""); !back.details().Host {
			t.Errorf("after %s, the one who took over came back as %+v", command, back.details())
		}
	}
}

func TestVotesAndLimitsOutlastRejoiningAndARestart(t *testing.T) {
	r := hostless(t)
	pest, first, second := r.join("Pest"), r.join("Fern"), r.join("Moss")
	first.types("/votekick Pest")
	pest.types("/report Fern", "/report Fern", "/report Fern", "a", "b", "c", "d", "e", "f", "/leave")
	pest = r.enter(pest.tab("Angel"), pest.address)
	pest.isRefused("g", "slow down")
	r.restart()
	pest, _, second = pest.resume(), first.resume(), second.resume()
	pest.isRefused("/report Fern", "wait a minute")
	second.types("/votekick Angel")
	pest.wasSentAway(protocol.ReasonKicked)
}

func TestTheHostLiftsABanByNameOrNumber(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	host.isRefused("/unban Pest", "nobody is banned")
	var pests []*guest
	for _, name := range []string{"Pest", "Pest", "Slip"} {
		pests = append(pests, r.join(name))
		host.types("/ban " + name)
	}
	r.sleep()
	host = r.enter(host.hello, "")
	host.types("/unban")
	if got := host.heard(protocol.ChatNotice); !slices.Contains(got, "#1 Pest, #2 Pest, #3 Slip") {
		t.Errorf("the list is %q", got)
	}
	if got := roomtest.Last[*protocol.Bans](host.Conn); len(got.Bans) != 3 || got.Bans[2] != (protocol.Ban{Number: 3, Name: "Slip"}) {
		t.Errorf("the host was sent %+v", got)
	}
	host.isRefused("/unban Pest", "several")
	host.types("/unban slip", "/unban #1")
	if got := host.try(&protocol.Command{Verb: "unban", Text: "#1"}); got != "" {
		t.Errorf("a second press was answered with %q", got)
	}
	if back := r.enter(pests[0].hello, pests[0].address); roomtest.Last[*protocol.Bans](back.Conn) != nil || len(roomtest.Last[*protocol.Bans](host.Conn).Bans) != 1 {
		t.Error("a guest was sent the bans, or the host's list is stale")
	}
	r.enter(pests[2].hello, pests[2].address)
	r.refuses(pests[1].hello, "", room.ErrBanned)
}

func TestACommandNeverGuessesBetweenPeople(t *testing.T) {
	r := lobby(t)
	host, fern, twin := r.join("Host"), r.join("Fern"), r.join("Fern")
	moss, rose := r.join("Moss"), r.join("Moss Rose")
	host.types("/w Fern 2 one")
	host.isRefused("/w Moss Rose two", "could mean Moss or Moss Rose")
	host.types(`/w “Moss” Rose "three"`, fmt.Sprintf("/w #%d four", rose.id()))
	twin.types("/leave")
	r.restart()
	host, back := host.resume(), fern.resume()
	for _, line := range []string{"/w Fern 2 hello", "/kick Fern 2", fmt.Sprintf("/kick #%d", twin.id())} {
		host.isRefused(line, "Fern 2 has left")
	}
	host.isRefused("/kick Fern 3", "name somebody")
	for g, want := range map[*guest][]string{fern: nil, back: nil, twin: {"one"}, moss: {`Rose "three"`}, rose: {"four"}} {
		g.hasHeard(protocol.ChatWhisper, want...)
	}
	if !back.present() {
		t.Error("Fern was kicked")
	}
}

func TestANameWithQuotesOrAnAtSignGetsNobodyElseKicked(t *testing.T) {
	r := lobby(t)
	host, fern := r.join("Host"), r.join("Fern")
	for _, name := range []string{`"Fern"`, "@Fern"} {
		troll := r.join(name)
		host.isRefused("/kick "+name, fmt.Sprintf("as in #%d", troll.id()))
	}
	if !fern.present() {
		t.Error("Fern was kicked")
	}
}

func TestLookAlikeNamesAreNumberedAsTwins(t *testing.T) {
	r := lobby(t)
	for _, pair := range [][2]string{{"Fern", "F\u0435rn"}, {"Bob", "\u0412ob"}, {"Iris", "lris"}, {"ivy", "IVY"}} {
		r.join(pair[0])
		if got := r.join(pair[1]).details().Name; got != pair[1]+" 2" {
			t.Errorf("%+q beside %q is called %+q", pair[1], pair[0], got)
		}
	}
}

func TestAnotherProfileDoesNotInheritASeatsLanternOrName(t *testing.T) {
	var l resultLog
	r := hostless(t, l.keep, func(o *room.Options) { o.RoundSeconds = 60 })
	ada := r.ada()
	r.until(func() bool { return l.last().Banked > 0 })
	earned := l.last()

	// A slow look-up guesses another id for the same key, and a browser that blocks cookies brings a new profile each time.
	for _, same := range []room.Visitor{{Profile: room.Profile{ID: "guess", Key: "key"}}, {Profile: room.Profile{ID: "x", Key: "y"}, Cookieless: true}} {
		same.Conn, same.Hello = &roomtest.Conn{}, ada.withToken()
		err := r.Join(same)
		r.tick()
		if err != nil || ada.details().Score == 0 {
			t.Fatalf("%+v lost the lantern: %v", same.Profile, err)
		}
	}

	hello := ada.withToken()
	hello.Name = "Bea"
	bea := r.arrive(hello, room.Profile{ID: "bea", Key: "other", Level: 3})
	r.tick()
	if p := bea.details(); p.Score != 0 || p.Name != "Bea" || p.Profile != "bea" || r.Summary().People != 1 {
		t.Fatalf("came in as %+v", p)
	}
	r.until(func() bool { return l.last().Finished })
	if got := l.last(); got.Profile.ID != "bea" || got.Name != "Bea" || got.Banked != bea.standing().Banked || earned.Profile.ID != "ada" {
		t.Errorf("got %+v", got)
	}
}

func TestATokenRenamesItsSeatOnlyWhenAskedTo(t *testing.T) {
	r := lobby(t)
	g := r.join("Fern")
	id := g.id()
	// Each old connection is still open, as one is that has died silently.
	for _, try := range []struct {
		name   string
		rename bool
		want   string
	}{{"", false, "Fern"}, {"Moss", false, "Fern"}, {"Moss", true, "Moss"}} {
		hello := g.withToken()
		hello.Name, hello.Rename = try.name, try.rename
		g = r.enter(hello, "")
		if p := g.details(); g.id() != id || p.Name != try.want || !p.Host || r.Summary().People != 1 {
			t.Errorf("%+v came in as %+v, one of %d", try, p, r.Summary().People)
		}
	}
}

func TestTheOperatorOnlyWatches(t *testing.T) {
	r := hostless(t)
	r.join("Fern")
	token, _ := r.Operator().Watch()
	operator := r.arrive(protocol.Hello{Token: token}, adasProfile)
	r.tick()
	operator.isRefused("/sit", "only watches")
	if p := operator.details(); p.Profile != "" {
		t.Errorf("the operator plays for a profile: %+v", p)
	}
	r.Operator().StopWatching()
	operator.wasSentAway(protocol.ReasonKicked)
	r.refuses(protocol.Hello{Name: "Operator", Token: token}, "", room.ErrKicked)
}

func TestPeopleWhoOnlyJoinAndLeaveAreNotSaved(t *testing.T) {
	r := lobby(t)
	r.join("Fern")
	for i := range 60 {
		r.arrive(protocol.Hello{Name: fmt.Sprint("N", i), Device: fmt.Sprint("passer", i%2*i)}, room.Profile{}).Post(&protocol.Command{Verb: "leave"})
		r.tick()
	}
	r.seconds(4)
	if d, _ := r.Dormant(); len(d.Tally) != 0 || len(d.People) != 1 {
		t.Errorf("%d records and %d people are kept", len(d.Tally), len(d.People))
	}
}

func TestAButtonPressedTwiceDoesNoMoreAndIsNoError(t *testing.T) {
	r := lobby(t)
	host, g := r.join("Fern"), r.join("Moss")
	for _, command := range []protocol.Command{
		{Verb: "watch"}, {Verb: "sit"}, {Verb: "lock"}, {Verb: "mute", Target: g.id()}, {Verb: "start"}, {Verb: "end", Text: "round"},
	} {
		if got := host.try(&command) + host.try(&command); got != "" {
			t.Errorf("%s was answered with %q", command.Verb, got)
		}
	}
	if phase := host.frame().Phase; phase != protocol.PhaseResults || len(g.heard(protocol.ChatNotice)) != 2 {
		t.Errorf("phase %v, after %q", phase, g.heard(protocol.ChatNotice))
	}
}

func TestATeamIsPickedByItsNameAndTheHostPicksForOthers(t *testing.T) {
	r := lobby(t, "mode=teams", "teams=3")
	host, g := r.join("Fern"), r.join("Moss Rose")
	for line, want := range map[string]int{"/pick rose Moss Rose": 3, "/pick Moss Rose 1": 1, "/pick Sky #2": 2} {
		host.types(line)
		if g.details().Team != want {
			t.Errorf("%q gave team %d", line, g.details().Team)
		}
	}
	g.types("/pick Amber")
	g.isRefused("/pick Mint", "Amber, Sky, Rose")
	g.isRefused("/pick Sky Fern", "only the host")
	if g.details().Team != 1 {
		t.Errorf("got %+v", g.details())
	}
}

func TestAReopenedRoomCountsItsRoundsOn(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	host.types("/start", "/end", "/start", "/end")
	r.sleep()
	if arena := roomtest.Last[*protocol.Arena](r.enter(host.hello, "").Conn); arena.Round != 2 {
		t.Errorf("it reopened after round %d", arena.Round)
	}
}

func TestAPlayerIsToldThatABotPlayedForThem(t *testing.T) {
	r, g := aloneInRound(t)
	g.drop()
	r.seconds(12)
	g = g.resume()
	for range 2 {
		g.Post(circling(g.frame().Step+1, 3))
		r.tick()
	}
	if got := g.heard(protocol.ChatNotice); len(got) != 1 || !strings.Contains(got[0], "A bot played for you while you were away, for 10 s") {
		t.Errorf("got %q", got)
	}
}

func TestOnASharedComputerAKeptSeatsTallyStaysWithItsName(t *testing.T) {
	r := lobby(t)
	g := r.join("Fern")
	g.types("/start")
	r.seconds(20)
	g.types("/end")
	seat, total := g.id(), g.member(g.id()).Total
	if total == 0 {
		t.Fatal("nothing was scored")
	}
	for _, next := range []struct {
		name  string
		total int
	}{{"FERN", total}, {"Moss", 0}, {"Fern", total}} {
		g.drop()
		g = r.enter(g.tab(next.name), "")
		if got := g.member(g.id()).Total; got != next.total || g.id() != seat || !g.details().Host {
			t.Errorf("%s has a total of %d, want %d, and is %+v", next.name, got, next.total, g.details())
		}
	}
}
