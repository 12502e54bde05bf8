package room_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func TestEachLineReachesItsAudienceAndNobodyElse(t *testing.T) {
	r := lobby(t, "mode=teams")
	fern, mate, foe, watcher := r.join("Fern"), r.join("Moss"), r.join("Moss Rose"), r.watcher("Reed")
	fern.types("/pick 1")
	mate.types("/pick 1")
	foe.types("/pick 2")
	fern.types("<img src=x onerror=alert(1)>", "/me waves", "/team flank left", `/w "moss rose" truce?`)

	for text, want := range map[string][]*guest{
		"<img src=x onerror=alert(1)>": {fern, mate, foe, watcher},
		"waves":                        {fern, mate, foe, watcher},
		"flank left":                   {fern, mate},
		"truce?":                       {fern, foe},
		"Reed joined.":                 {fern, mate, foe},
	} {
		for _, g := range []*guest{fern, mate, foe, watcher} {
			if got := bytes.Contains(protocol.Encode(g.Got...), []byte(text)); got != slices.Contains(want, g) {
				t.Errorf("%q reached %s: %v", text, g.hello.Name, got)
			}
		}
	}
	watcher.isRefused("/team let me in", "needs a seat")
}

func TestAnUnknownCommandSuggestsTheNearest(t *testing.T) {
	g := lobby(t).join("Fern")
	g.isRefused("/kcik Moss", "/kick?")
	g.isRefused("/votkick", "/votekick?")
	g.isRefused("/"+strings.Repeat("é", 1400), "no such command")
	g.types("/WHO")
	if got := g.heard(protocol.ChatNotice); !slices.Equal(got, []string{"#1 Fern (host)"}) {
		t.Errorf("/who gave %q", got)
	}
}

func TestChatIsLimitedInRateAndLength(t *testing.T) {
	r := lobby(t)
	talker, listener := r.join("Fern"), r.join("Moss")
	for range 500 {
		talker.Post(&protocol.Say{Text: "spam"})
	}
	r.tick()
	if heard, errors := len(listener.heard(protocol.ChatRoom)), talker.heard(protocol.ChatError); heard != 6 || len(errors) > 40 || talker.Goodbye != nil {
		t.Fatalf("%d lines got through, with %d errors", heard, len(errors))
	}
	r.seconds(6)
	talker.types(strings.Repeat("é", 200))
	talker.isRefused(strings.Repeat("é", 201), "201 characters")
	talker.isRefused("\u200b", "blank")
}

func TestAMuteOutlastsLeavingAndEmotesOutlastTheChatSwitch(t *testing.T) {
	r := lobby(t)
	host, g := r.join("Fern"), r.join("Moss")
	host.types("/mute Moss")
	g.types("/leave")
	r.enter(protocol.Hello{Name: "Somebody new", Device: g.hello.Device}, "").isRefused("hello", "muted")
	g = r.enter(g.hello, "")
	for _, line := range []string{"hello", "/me sulks", "/w Fern please", "/emote 1"} {
		g.isRefused(line, "muted")
	}
	host.types("/unmute Moss", "/set chat off")
	g.isRefused("hello", "chat off")
	g.isRefused("/emote 8", "from 0 to 7")
	g.types("/emote 7")
	if got := host.heard(protocol.ChatEmote); !slices.Equal(got, []string{"7"}) {
		t.Errorf("emotes %q", got)
	}
}

func TestTheWordListCoversNamesTitlesAndChat(t *testing.T) {
	list, _ := text.ParseList([]byte("slug"))
	r := lobbyAt(t, site(func(o *room.Options) { o.Words = list }))
	r.refuses(protocol.Hello{Name: "Big SLUG"}, "", text.ErrListed)
	host := r.join("Fern")
	host.isRefused("/set title slug club", "does not allow")
	host.isRefused("you slug", "does not allow")
}

func TestARightToLeftNameKeepsANoticeInOrder(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	r.join("ليلى")
	if got := host.heard(protocol.ChatNotice); !slices.Equal(got, []string{"\u2068ليلى\u2069 joined."}) {
		t.Errorf("got %+q", got)
	}
}

func TestAReportReachesTheOperatorWithWhatWasSaid(t *testing.T) {
	var reports []room.Report
	r := lobbyAt(t, site(func(o *room.Options) {
		o.Events.ReportMade.Subscribe(func(report room.Report) { reports = append(reports, report) })
	}))
	g, pest := r.join("Fern"), r.join("Pest")
	pest.types("boo", "/w Fern in private")
	g.types("/report Pest rude", "/report Pest", "/report Pest")
	g.isRefused("/report Pest", "wait a minute")
	if got := reports[0]; len(reports) != 3 || got.About != "Pest" || got.Reason != "rude" || !slices.Equal(got.Lines, []string{"boo"}) {
		t.Errorf("reports: %+v", reports)
	}
}

func TestAVoteKickCountsEachAddressOnce(t *testing.T) {
	r := hostless(t)
	pest, first := r.join("Pest"), r.join("Fern")
	tab, second := r.enter(protocol.Hello{Name: "Tab"}, first.address), r.join("Moss")
	first.types("/votekick Pest")
	first.isRefused("/votekick Pest", "already")
	tab.isRefused("/votekick Pest", "already")
	r.seconds(61)
	second.types("/votekick Pest")
	if !pest.present() {
		t.Fatal("a vote that had run out was counted")
	}
	first.types("/votekick Pest")
	pest.wasSentAway(protocol.ReasonKicked)
	if r.Appeal(room.Visitor{Hello: pest.hello}) != 0 {
		t.Error("Play would bring the pest straight back")
	}

	hosted := lobby(t)
	hosted.join("Fern")
	hosted.join("Moss").isRefused("/votekick Fern", "has a host")
}

// Case folding is the slow part of a look-up, and each fold allocates, so allocations measure its cost to the loop.
func TestLookingUpANameAllocatesNoMoreInAFullRoomOrForALongLine(t *testing.T) {
	cost := func(crowd int, line string) float64 {
		r := lobby(t, "seats=32")
		g := r.join("Fern")
		for range crowd {
			r.join("Moss")
		}
		return testing.AllocsPerRun(20, func() {
			g.Post(&protocol.Say{Text: line})
			r.Read()
		})
	}
	const short = "/w A B C D E F G H I"
	alone := cost(0, short)
	if crowded := cost(31, short); crowded > 2*alone {
		t.Errorf("%v allocations in a crowd, and %v alone", crowded, alone)
	}
	if long := cost(0, "/w "+strings.Repeat(strings.Repeat("ﷺ", 100)+" ", 9)); long > 2*alone {
		t.Errorf("%v allocations for a long line, and %v for a short one", long, alone)
	}
}

func TestAMemberNumberWinsOverANameThatLooksLikeIt(t *testing.T) {
	r := lobby(t)
	host, troll, decoy, other := r.join("Fern"), r.join("Moss"), r.join("#2"), r.join("#99")
	host.types("/kick #2", "/kick #99")
	if troll.present() || !decoy.present() || other.present() {
		t.Errorf("still here: member 2 %v, the one named #2 %v, the one named #99 %v", troll.present(), decoy.present(), other.present())
	}
}

func TestADefaultTitleWithAListedWordDoesNotBlockOtherSettings(t *testing.T) {
	list, _ := text.ParseList([]byte("garden"))
	host := lobbyAt(t, site(func(o *room.Options) { o.Words = list })).join("Fern")
	host.types("/set seats 4")
	host.isRefused("/set title My garden", "does not allow")
}

func TestUnbanNeitherGuessesNorIsBlockedByAName(t *testing.T) {
	r := lobby(t)
	host := r.join("Fern")
	for _, name := range []string{"Slip", "#1", "Pest", "Pest"} {
		host.try(&protocol.Command{Verb: "ban", Target: r.join(name).id()})
	}
	host.isRefused(`/unban "Pest"`, "several")
	host.isRefused("/unban @Pest", "several")
	host.types("/unban #1")
}

// A room of the first stored format may hold names that look alike.
func TestACommandDoesNotGuessBetweenLookAlikesInARestoredRoom(t *testing.T) {
	r := lobby(t)
	host, iris, other := r.join("Fern"), r.join("Iris"), r.join("Other")
	saved := r.Save()
	saved.Open.Players[2].Name = "lris"
	r.Room = room.Restore(r.Site, saved)
	host = host.resume()
	host.isRefused("/kick lris", "several")
	host.types(fmt.Sprintf("/kick #%d", other.id()))
	if !iris.present() || other.present() {
		t.Errorf("the room has %+v", r.Names())
	}
}
