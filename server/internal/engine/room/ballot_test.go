package room_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/rating"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// A modeList is a rulebook whose modes only declare themselves.
type modeList []scriptapi.Rule

func (l modeList) Rules() []scriptapi.Rule                                         { return l }
func (modeList) NewRunner(string, uint64, int, []scriptapi.Saved) scriptapi.Runner { return nil }
func (l modeList) offer(o *room.Options)                                           { o.Rulebook = l }

func declared(id string, builtIn, ranks bool, needs ...scriptapi.Need) scriptapi.Rule {
	mode := game.Mode{ID: id, Name: id, Goal: "Win.", Ranks: ranks, Columns: []game.Column{{ID: "score"}}}
	return scriptapi.Rule{ID: id, Name: id, BuiltIn: builtIn, Mode: &scriptapi.Mode{Mode: mode, Needs: needs}}
}

var (
	teamMode  = declared("flags", true, true, scriptapi.Need{Name: "mode", Value: "teams"})
	mazeMode  = declared("own-ranked", false, true, scriptapi.Need{Name: "layout", Value: "maze"})
	someModes = modeList{teamMode, mazeMode, declared("tag", true, false), declared("own-unranked", false, false), {ID: "house-rule"}}
)

func (r *rig) reach(phase string) { r.until(func() bool { return r.Summary().Phase == phase }) }

func (g *guest) ballot() *protocol.Ballot { return roomtest.Last[*protocol.Ballot](g.Conn) }

func (g *guest) votesFor(card int) {
	g.types(fmt.Sprint("/vote ", card, " ", g.ballot().Round))
}

// isPlaying reports whether the round is the one that a card showed.
func (g *guest) isPlaying(card protocol.Card) bool {
	a := roomtest.Last[*protocol.Arena](g.Conn)
	return g.roster().Settings.Game == card.Game && g.roster().Settings.Map == card.Map && slices.Equal(a.Grid.Cells, card.Grid.Cells)
}

func TestTheFirstRoundIsSparksAndTheNextIsTheCardWithMostVotes(t *testing.T) {
	r := varied(t, someModes.offer, withBots(4))
	ada, ben, watcher := r.enter(today("Ada"), ""), r.enter(today("Ben"), ""), r.watcher("Moss")
	if s := ada.roster().Settings; s.Game != "sparks" || s.Map != "" || !s.Light || ada.ballot() != nil {
		t.Fatalf("it began with %+v", s)
	}
	ada.isRefused("/vote 1", "no vote is on")
	r.reach("results")
	cards := ada.ballot().Cards
	ada.votesFor(1)
	ben.votesFor(3)
	ben.votesFor(2)
	ben.votesFor(2)
	for _, bad := range []string{"", "0", "4", "oak"} {
		ada.isRefused("/vote "+bad, "from 1 to 3")
	}
	ada.isRefused("/vote 2 0", "over")
	watcher.isRefused("/vote 1", "seat")

	r.restart()
	ada, ben = ada.resume(), ben.resume()
	secondTab, program := r.enter(today("Ben"), ""), today("Program")
	secondTab.votesFor(2)
	program.Bot = true
	r.enter(program, "").isRefused("/vote 1", "bots have no vote")
	if ada.member(ada.id()).Vote != 1 || ada.member(ben.id()).Vote != 2 || fmt.Sprint(secondTab.ballot().Cards) != fmt.Sprint(cards) {
		t.Fatalf("after a restart: %+v", ada.roster().Members)
	}
	r.reach("countdown")
	if !ada.isPlaying(cards[1]) || ada.member(ben.id()).Vote != 0 {
		t.Errorf("they play %+v", ada.roster())
	}
	ada.isRefused("/vote 1 1", "over")
}

// voting returns a room whose first round has just ended, and what restores it with another generator and rulebook.
func voting(t *testing.T, fill int, people ...string) func(random int, modes modeList) (*rig, []*guest) {
	first := varied(t, withBots(fill), modeList{declared("gone", true, true)}.offer)
	var hellos []protocol.Hello
	for _, name := range people {
		hellos = append(hellos, first.enter(today(name), "").withToken())
	}
	first.reach("results")
	saved := first.Save()
	saved.Open.Ballot[0].Game = "gone" // so that the cards are dealt again
	return func(random int, modes modeList) (r *rig, guests []*guest) {
		s := first.Site
		s.Options.Rulebook, saved.Open.Random = modes, game.Random(random)
		r = &rig{Room: room.Restore(s, saved), t: t}
		for _, hello := range hellos {
			guests = append(guests, r.rated(hello, rating.Known(float64(400*len(guests)+400))))
		}
		return r, guests
	}
}

func TestCardsDifferAndSuitThosePresent(t *testing.T) {
	for name, c := range map[string]struct {
		fill   int
		people []string
		want   []string
	}{
		"alone":          {0, []string{"A"}, []string{"sparks"}},
		"three, no bots": {0, []string{"A", "B", "C"}, []string{"own-ranked", "sparks", "tag"}},
		"three and bots": {3, []string{"A", "B", "C"}, []string{"flags", "own-ranked", "sparks", "tag"}},
	} {
		deal, offered := voting(t, c.fill, c.people...), []string{}
		for random := range 12 {
			_, guests := deal(random, someModes)
			places, sparks := map[string]bool{"garden": true}, false
			for _, card := range guests[0].ballot().Cards {
				place := cmp.Or(card.Map, card.Layout.String())
				if m := arena.BuiltInMap(card.Map); m != nil {
					if fewest, _ := m.Suits(); fewest > 4 || card.MapName != m.Name() {
						t.Errorf("%s: offered %s", name, card.Map)
					}
				}
				if card.Game == mazeMode.ID && place != "maze" {
					t.Errorf("%s: a mode that needs a maze is in %s", name, place)
				}
				places[place], sparks, offered = true, sparks || card.Game == "sparks", append(offered, card.Game)
			}
			if len(places) != 1+protocol.BallotCards || !sparks {
				t.Errorf("%s: with the last round's, the places are %v", name, places)
			}
		}
		slices.Sort(offered)
		if got := slices.Compact(offered); !slices.Equal(got, c.want) {
			t.Errorf("%s: offered %q, want %q", name, got, c.want)
		}
	}
}

func TestChanceSettlesATieAndWithNoVotesTheModeChanges(t *testing.T) {
	deal, winners := voting(t, 2, "Ada", "Ben"), map[int]bool{}
	for random := range 8 {
		r, guests := deal(random, someModes)
		r.reach("countdown")
		if guests[0].roster().Settings.Game == "sparks" {
			t.Error("with no votes it was Sparks again")
		}
		r, guests = deal(random, someModes)
		guests[0].votesFor(1)
		guests[1].votesFor(3)
		r.reach("countdown")
		winners[slices.IndexFunc(guests[0].ballot().Cards, guests[0].isPlaying)] = true
	}
	if len(winners) != 2 || !winners[0] || !winners[2] {
		t.Errorf("a tie of the first and last cards went to %v", winners)
	}
}

func TestAModeOfTeamsGetsEvenBalancedOnesAndLosesThemAfter(t *testing.T) {
	r, guests := voting(t, 2, "Weakest", "Middling", "Strongest")(1, modeList{teamMode})
	g := guests[0]
	voteFor := func(id string) {
		g.votesFor(1 + slices.IndexFunc(g.ballot().Cards, func(c protocol.Card) bool { return c.Game == id }))
		r.reach("countdown")
	}
	voteFor(teamMode.ID)
	teams := func() (of []int) {
		for _, m := range g.roster().Members {
			of = append(of, m.Team)
		}
		return of
	}
	if of := teams(); len(of) != 4 || of[0] != of[2] || of[1] != of[3] || of[0] == of[1] {
		t.Fatalf("the teams are %v", of)
	}
	r.reach("results")
	g.isRefused("/pick 2", "Play deals")
	voteFor("sparks")
	if of := teams(); !slices.Equal(of, []int{0, 0, 0}) {
		t.Errorf("the teams are %v", of)
	}
}

func (g *guest) playsTheReleasedGame() bool {
	a, s := roomtest.Last[*protocol.Arena](g.Conn), g.roster().Settings
	return !a.Light && !s.Light && s.Game == "sparks" && s.Map == "" && s.Layout == protocol.LayoutGarden && s.Mode == protocol.ModeSolo
}

func TestARoomForReleasedClientsNeverVariesWhoeverComesByItsCode(t *testing.T) {
	r := hostless(t, someModes.offer, withBots(2), func(o *room.Options) { o.RoundSeconds = 30 })
	g := r.rated(today("Expert"), rating.Known(2000))
	for range 2 {
		if !g.playsTheReleasedGame() || g.roster().Settings.BotSkill != protocol.SkillEasy {
			t.Errorf("it plays %+v", g.roster().Settings)
		}
		r.restart()
		g = g.resume()
		r.reach("results")
		r.reach("countdown")
	}
	if g.ballot() != nil || r.Appeal(room.Visitor{Hello: today("Ben")}) != 0 {
		t.Error("it had a vote, or draws today's clients")
	}
}

func TestAVariedRoomPlaysTheReleasedGameWhileAReleasedClientHasASeat(t *testing.T) {
	r, guests := voting(t, 2, "Ada")(1, someModes)
	ada := guests[0]
	ada.votesFor(1)
	old := r.join("Old")
	if ada.member(ada.id()).Vote != 0 || len(ada.ballot().Cards) != 0 || len(old.heard(protocol.ChatNotice)) != 1 {
		t.Errorf("the vote goes on, with %q", old.heard(protocol.ChatNotice))
	}
	r.restart()
	ada = ada.resume()
	r.reach("countdown")
	if !ada.playsTheReleasedGame() {
		t.Errorf("it plays %+v", ada.roster().Settings)
	}
	old.resume().types("/leave")
	r.reach("results")
	r.reach("countdown")
	if ada.playsTheReleasedGame() || !ada.roster().Settings.Light {
		t.Errorf("once it has gone, the room plays %+v", ada.roster().Settings)
	}
}
