package room_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestEveryHostPowerIsRefusedToAGuestAndASpectator(t *testing.T) {
	r := lobby(t, "mode=teams")
	host, victim := r.join("Fern"), r.join("Victim")
	others := []*guest{r.join("Moss"), r.watcher("Reed")}

	// The host's own help is the list of powers, so a new one is tested without being named here.
	host.types("/help")
	notices := host.heard(protocol.ChatNotice)
	var powers []string
	for word := range strings.FieldsSeq(notices[len(notices)-1]) {
		if name, ok := strings.CutPrefix(strings.TrimSuffix(word, ","), "/"); ok {
			powers = append(powers, name)
		}
	}
	for _, power := range []string{"start", "end", "pause", "lock", "kick", "ban", "mute", "host", "set", "shuffle", "balance"} {
		if !slices.Contains(powers, power) {
			t.Fatalf("/%s is not among the host's powers, %q", power, powers)
		}
	}

	before := host.roster()
	for _, g := range others {
		for _, power := range powers {
			g.isRefused("/"+power+" Victim", "only the host")
			if got := g.try(&protocol.Command{Verb: power, Target: victim.id(), Text: "seats 9"}); !strings.Contains(got, "Only the host") {
				t.Errorf("the %s button gave %s %q", power, g.hello.Name, got)
			}
		}
		if got := g.try(&protocol.Command{Verb: "pick", Target: victim.id(), Text: "1"}); !strings.Contains(got, "Only the host") {
			t.Errorf("moving somebody else gave %q", got)
		}
	}
	if !reflect.DeepEqual(before, host.roster()) || host.frame().Phase != protocol.PhaseLobby {
		t.Errorf("something changed: %+v", host.roster())
	}
}

func TestTheHostRunsARoundAndTheTallyRunsOverTheEvening(t *testing.T) {
	r := lobby(t, "roundSeconds=30", "damage=0") // so that nobody ends a round snuffed, with no score
	host, g := r.join("Fern"), r.join("Moss")
	g.types("/ready")
	if !host.member(g.id()).Ready {
		t.Error("the ready mark is not shown")
	}
	host.isRefused("/pause", "no round")

	total, wins := 0, 0
	for round := 1; round <= 2; round++ {
		host.types("/start")
		host.isRefused("/start", "already")
		r.seconds(15)
		host.types("/pause")
		paused := g.frame()
		r.seconds(5)
		if f := g.frame(); f.Phase != protocol.PhasePaused || f.Left != paused.Left || f.Lanterns[0].X != paused.Lanterns[0].X {
			t.Fatalf("the game went on in a pause: %+v, then %+v", paused, f)
		}
		host.types("/resume")
		r.seconds(5)
		host.types("/end")
		results := roomtest.Last[*protocol.Results](g.Conn)
		mine := results.Standings[slices.IndexFunc(results.Standings, func(s protocol.Standing) bool { return s.ID == g.id() })]
		total += mine.Score
		if mine.Place == 1 {
			wins++
		}
		if m := host.member(g.id()); results.Round != round || mine.Score == 0 || m.Total != total || m.Wins != wins || m.Ready {
			t.Fatalf("round %d: %+v, tallied as %+v", round, results, m)
		}
	}
	host.types("/end")
	g.types("/leave")
	back := r.enter(g.hello, "")
	if back.member(back.id()).Total != total || back.frame().Phase != protocol.PhaseLobby {
		t.Errorf("after leaving and returning: %+v in %v", back.member(back.id()), back.frame().Phase)
	}
}

func TestTheLongestPresentPersonSucceedsTheHost(t *testing.T) {
	r := lobby(t, "bots=6")
	host, second, third := r.join("Fern"), r.watcher("Moss"), r.join("Reed")
	host.types("/leave")
	host.wasSentAway(protocol.ReasonLeft)
	third.isRefused("/start", "only the host")
	second.types("/start", "/host Reed")
	second.isRefused("/end", "only the host")
	third.types("/end")
}

func TestAnAbsentHostLendsTheRoleAndGetsItBack(t *testing.T) {
	r := lobby(t)
	host, g := r.join("Fern"), r.join("Moss")
	host.drop()
	r.seconds(8)
	g.isRefused("/start", "only the host")
	r.seconds(5)
	g.types("/start")
	g.isRefused("/ban Fern", "standing in")
	g.types("/w Fern hurry up", "/report Fern has gone")
	if back := host.resume(); g.roster().Host != back.id() {
		t.Errorf("the host is %d", g.roster().Host)
	}
}

func TestAKickedPlayerMayReturnAndABannedOneMayNot(t *testing.T) {
	r := lobby(t)
	host, pest := r.join("Fern"), r.join("Old Moss")
	host.isRefused("/kick Fern", "yourself")
	host.isRefused("/kick Nobody", "name somebody")
	host.types("/kick old moss")
	pest.wasSentAway(protocol.ReasonKicked)

	pest = pest.resume()
	host.try(&protocol.Command{Verb: "ban", Target: pest.id()})
	pest.wasSentAway(protocol.ReasonBanned)
	r.refuses(pest.withToken(), "", room.ErrBanned)
	r.refuses(protocol.Hello{Name: "In disguise"}, pest.address, room.ErrBanned)
}

func TestABanSparesAnAddressThatOthersHereShare(t *testing.T) {
	r := lobby(t)
	const school = "198.51.100.1"
	host, pest := r.enter(protocol.Hello{Name: "Fern"}, school), r.enter(protocol.Hello{Name: "Pest"}, school)
	host.types(fmt.Sprintf("/ban #%d", pest.id()))
	r.refuses(pest.hello, school, room.ErrBanned)
	r.enter(protocol.Hello{Name: "Classmate"}, school)
}

func TestAReopenedLobbyIsAsItWasLeftAndItsCreatorIsHostAgain(t *testing.T) {
	r := lobby(t, "layout=maze", "password=moon")
	if _, kept := r.Dormant(); kept {
		t.Error("a lobby that nobody entered would be kept")
	}
	creator := r.enter(protocol.Hello{Name: "Fern", Password: "moon"}, "")
	creator.types("/start")
	r.seconds(20)
	creator.types("/end")
	total := creator.member(creator.id()).Total
	creator.types("/leave")
	record, kept := r.Dormant()
	if !r.Deserted() || !kept || total == 0 {
		t.Fatalf("deserted %v, kept %v, total %d", r.Deserted(), kept, total)
	}

	r.Room = room.Reopen(site(), record)
	r.refuses(protocol.Hello{Name: "Moss"}, "", room.ErrPasswordNeeded)
	early := r.enter(protocol.Hello{Name: "Moss", Password: "moon"}, "")
	early.types("/lock")
	creator.hello.Password = ""
	back := r.enter(creator.hello, "")
	got := early.roster()
	if got.Host != back.id() || got.Settings.Layout != protocol.LayoutMaze || got.Settings.Title != "Fern’s garden" || back.member(back.id()).Total != total {
		t.Errorf("reopened as %+v", got)
	}
}

func TestNoSequenceOfJoinsAndLeavesBreaksTheSeatingOrTheHost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := lobby(t, "seats=4", "bots=3", "mode=teams")
		var guests []*guest
		anybody := func() *guest {
			if len(guests) == 0 {
				t.Skip("nobody has come yet")
			}
			return rapid.SampledFrom(guests).Draw(t, "guest")
		}
		tryEnter := func(hello protocol.Hello) {
			// One that is refused, or kicked in the very tick of joining, is never welcomed.
			if g, _ := r.tryEnter(hello, ""); len(g.Got) > 0 {
				guests = append(guests, g)
			}
		}
		verbs := []string{"leave", "kick", "ban", "host", "sit", "watch", "start", "end", "shuffle"}
		settings := []string{"seats 2", "seats 5", "bots 0", "bots 9", "mode solo", "mode teams", "teams 3"}
		t.Repeat(map[string]func(*rapid.T){
			"join":   func(t *rapid.T) { tryEnter(protocol.Hello{Name: "Fern", Watch: rapid.Bool().Draw(t, "watch")}) },
			"drop":   func(*rapid.T) { anybody().Dropped = true },
			"resume": func(*rapid.T) { tryEnter(anybody().withToken()) },
			"command": func(t *rapid.T) {
				anybody().Post(&protocol.Command{Verb: rapid.SampledFrom(verbs).Draw(t, "verb"), Target: anybody().id()})
			},
			"set": func(t *rapid.T) {
				anybody().Post(&protocol.Command{Verb: "set", Text: rapid.SampledFrom(settings).Draw(t, "setting")})
			},
			"wait": func(t *rapid.T) {
				r.Read()
				for range rapid.SampledFrom([]int{1, 1, 12 * 60, 62 * 60}).Draw(t, "steps") {
					r.Step(false)
				}
				r.tick()
				checkViews(t, r, guests)
			},
			"": func(t *rapid.T) { checkSeating(t, r, guests) },
		})
	})
}

func checkSeating(t *rapid.T, r *rig, guests []*guest) {
	d := r.Details()
	people, hosts, slots := 0, 0, map[int]bool{}
	for _, p := range slices.Concat(d.Players, d.Spectators) {
		if !p.Bot {
			people++
		}
		if p.Host {
			hosts++
		}
	}
	for _, p := range d.Players {
		slots[p.Slot] = true
	}
	if hosts != min(people, 1) || len(d.Players) > d.Seats || len(slots) != len(d.Players) || len(d.Spectators) > protocol.MaxSpectators {
		t.Fatalf("%d hosts among %d people: %+v", hosts, people, d)
	}

	seatOf, live := map[string]int{}, map[int]bool{}
	for _, g := range guests {
		token := g.withToken().Token
		if id, known := seatOf[token]; known && id != g.id() {
			t.Fatalf("one token has had seats %d and %d", id, g.id())
		}
		seatOf[token] = g.id()
		if !g.Dropped && g.Goodbye == nil {
			if live[g.id()] || !g.present() {
				t.Fatalf("seat %d has two connections, or is gone", g.id())
			}
			live[g.id()] = true
		}
	}
}

// checkViews holds every connected client's roster and frame to the same seated members.
func checkViews(t *rapid.T, r *rig, guests []*guest) {
	for _, g := range guests {
		if g.Dropped || g.Goodbye != nil {
			continue
		}
		lanterns := g.frame().Lanterns
		if len(lanterns) != r.Summary().Players || slices.ContainsFunc(lanterns, func(l protocol.Lantern) bool { return !g.member(l.ID).Seated }) {
			t.Fatalf("lanterns %+v for the roster %+v", lanterns, g.roster())
		}
	}
}

func TestATeamWinsWithWhatALeaverBanked(t *testing.T) {
	r := lobby(t, "mode=teams")
	host, foe := r.join("Fern"), r.join("Moss")
	host.types("/start")
	r.seconds(4)
	foe.types("/watch")
	host.drop() // a bot plays on for the host, alone in the garden
	for r.Details().Phase != "results" && r.Save().Open.World.TeamBanks[1] == 0 {
		r.seconds(1)
	}
	host = host.resume()
	// A new lantern has no score, and the team's bank stays.
	host.types("/watch")
	r.seconds(20)
	host.Post(&protocol.Say{Text: "/sit"}, &protocol.Say{Text: "/end"})
	r.tick()
	if results := roomtest.Last[*protocol.Results](host.Conn); results.Teams[0] == 0 || results.Standings[0].Score != 0 {
		t.Fatalf("the round went otherwise than planned: %+v", results)
	}
	if wins := host.member(host.id()).Wins; wins != 1 {
		t.Errorf("the winning team's player has %d wins", wins)
	}
}

func TestLeaversLeaveNoRoundOfFourAgainstTwoUnlessPeopleChoseIt(t *testing.T) {
	for picked, want := range map[bool][3]int{false: {0, 3, 3}, true: {0, 4, 2}} {
		r := lobby(t, "mode=teams")
		var guests []*guest
		for i := range 8 {
			guests = append(guests, r.join(fmt.Sprint("P", i)))
		}
		if picked {
			guests[0].types("/pick 1")
		}
		r.restart()
		for _, i := range []int{1, 3} { // of the second team
			guests[i].resume().types("/leave")
		}
		var sizes [3]int
		for _, p := range r.Details().Players {
			sizes[p.Team]++
		}
		if sizes != want {
			t.Errorf("with a pick %v, the teams have %v", picked, sizes)
		}
	}
}
