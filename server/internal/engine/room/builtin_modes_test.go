package room_test

// These tests take each built-in mode, with its real script, through what can happen to a room.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script"
	"glimwick/server/internal/testkit/race"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	captureTheFlame = "capture-the-flame"
	kingOfTheBeacon = "king-of-the-beacon"
	lastLight       = "last-light"
	mothSiege       = "moth-siege"
	snuffers        = "snuffers"
)

var builtInModes = []string{captureTheFlame, kingOfTheBeacon, lastLight, mothSiege, snuffers}

func withBuiltIns(t *testing.T) func(*room.Options) {
	library, err := script.OpenInline("")
	if err != nil {
		t.Fatal(err)
	}
	return func(o *room.Options) { o.Rulebook = library }
}

// A modeRound is a hosted round of a mode. Its people send no input, so stand-ins play for them.
type modeRound struct {
	*rig
	resultLog
	t    *testing.T
	id   string
	host *guest
}

// inEachMode starts a round of each mode with some settings, and fails if its script does.
func inEachMode(t *testing.T, settings []string, test func(r *modeRound)) {
	race.SkipSimulation(t)
	t.Parallel()
	builtIns := withBuiltIns(t)
	for _, id := range builtInModes {
		t.Run(id, func(t *testing.T) {
			r := &modeRound{t: t, id: id}
			r.rig = lobbyAt(t, site(builtIns, r.keep), settings...)
			r.host = r.ada()
			r.host.types("/set game "+id, "/start")
			r.reach("play")
			test(r)
			if errors := r.host.heard(protocol.ChatError); len(errors) > 0 || r.host.roster().Settings.Game != id {
				t.Errorf("the host was told %q", errors)
			}
		})
	}
}

func (r *modeRound) world() *game.World { return r.Save().Open.World }

func (r *modeRound) meters() []protocol.Meter {
	return roomtest.Last[*protocol.Board](r.host.Conn).Panels[0].Meters
}

// finish plays on, and returns results that the mode has explained.
func (r *modeRound) finish() *protocol.Results {
	r.reach("results")
	r.seconds(1)
	results := roomtest.Last[*protocol.Results](r.host.Conn)
	if results.Game.ID != r.id || results.Reason == "" {
		r.t.Fatalf("the results are %+v", results)
	}
	return results
}

func TestALatecomerGetsAPartInEachMode(t *testing.T) {
	inEachMode(t, []string{"bots=4", "roundSeconds=60"}, func(r *modeRound) {
		r.seconds(10)
		late := r.join("Ben")
		r.tick()
		w := r.world()
		l := w.Lantern(late.id())
		right := map[string]func() bool{
			captureTheFlame: func() bool { return l.At.Within(w.Arena.Base(l.Team), 3*motion.Cell) && l.Carried > 0 },
			kingOfTheBeacon: l.Lit,
			lastLight:       func() bool { return l.Role.Wisp },
			mothSiege:       func() bool { return !slices.ContainsFunc(w.Lanterns, l.Foe) && !w.MayDim(l) },
			snuffers:        func() bool { return l.Team == 2 && l.Role.Frozen > 0 },
		}[r.id]()
		r.seconds(4) // by when a stand-in has taken over
		if !right || r.world().Lantern(l.ID).Role.Goal.Kind == game.NoGoal || len(roomtest.Last[*protocol.Board](late.Conn).Panels[0].Meters) == 0 {
			r.t.Errorf("the latecomer is %+v", l)
		}
		r.finish()
		if s := late.standing(); r.id == lastLight && s.Place != 4 {
			r.t.Errorf("the latecomer's standing is %+v", s)
		}
	})
}

func TestEachModeGoesOnWhenItsKeyPlayerLeaves(t *testing.T) {
	inEachMode(t, []string{"roundSeconds=90"}, func(r *modeRound) {
		r.host.types("/end")
		guests := map[int]*guest{}
		for _, name := range []string{"Ben", "Cy", "Di"} {
			g := r.join(name)
			guests[g.id()] = g
		}
		r.host.types("/start")
		r.reach("play")
		// A carrier, a king or the one snuffer. The other modes have no such part.
		isKey := func(w *game.World, l *game.Lantern) bool {
			marked := w.ThingOf(l) != nil || l.Role.Emblem != 0 && (r.id != snuffers || r.meters()[1].Value == 3)
			return guests[l.ID] != nil && (marked || r.id == lastLight || r.id == mothSiege)
		}
		key := 0
		r.until(func() bool {
			w := r.world()
			if i := slices.IndexFunc(w.Lanterns, func(l *game.Lantern) bool { return isKey(w, l) }); i >= 0 {
				key = w.Lanterns[i].ID
			}
			return key != 0
		})
		guests[key].types("/leave")
		r.tick()
		carried := slices.ContainsFunc(r.world().Contest.Things, func(t game.Thing) bool { return t.Carrier == key })
		if r.id == kingOfTheBeacon || r.id == snuffers {
			r.until(func() bool {
				return slices.ContainsFunc(r.world().Lanterns, func(l *game.Lantern) bool { return l.Role.Emblem != 0 })
			})
		}
		if phase := r.Summary().Phase; carried || phase != "play" || len(r.finish().Standings) != 3 {
			r.t.Errorf("the leaver still carries a flame: %v; the phase was %s", carried, phase)
		}
	})
}

func TestAStandInPlaysEachModeForOnePlayerAlone(t *testing.T) {
	inEachMode(t, []string{"roundSeconds=45"}, func(r *modeRound) {
		results := r.finish()
		// A team with no rivals wins nothing, as in Sparks.
		if s := r.host.standing(); s.Score == 0 || s.Won == (r.id == captureTheFlame) || results.Uncontested != (r.id == captureTheFlame) {
			r.t.Errorf("the results are %+v", results)
		}
	})
}

func TestAStandInScoresInEachModeForOneWhoHasDropped(t *testing.T) {
	inEachMode(t, []string{"roundSeconds=90"}, func(r *modeRound) {
		ben := r.join("Ben")
		ben.drop()
		r.until(func() bool {
			r.standStill(1, r.host)
			w := r.world()
			return w.Points(w.Lantern(ben.id())) > 0
		})
		if back := ben.resume(); back.id() != ben.id() || len(roomtest.Last[*protocol.Board](back.Conn).Panels[0].Meters) == 0 {
			r.t.Errorf("Ben is back as %+v", back.details())
		}
	})
}

// contest is all of a round that its mode has made.
func (r *modeRound) contest() []any {
	w := r.world()
	all := []any{w.Elapsed, w.Contest, r.meters()}
	for _, l := range w.Lanterns {
		all = append(all, l.Team, l.Role, l.Flame)
	}
	return all
}

func TestAPauseStopsEachMode(t *testing.T) {
	inEachMode(t, []string{"bots=4", "roundSeconds=45"}, func(r *modeRound) {
		r.seconds(12)
		r.host.types("/pause")
		r.seconds(1)
		before := r.contest()
		r.seconds(40)
		if after := r.contest(); !reflect.DeepEqual(before, after) {
			r.t.Errorf("it paused at %+v, and is at %+v", before, after)
		}
		r.host.types("/resume")
		r.finish()
	})
}

func TestEachModeOutlastsRestarts(t *testing.T) {
	inEachMode(t, []string{"bots=4", "roundSeconds=60"}, func(r *modeRound) {
		r.seconds(12)
		for r.Summary().Phase == "play" {
			r.host.types("/pause")
			r.seconds(1)
			before := r.contest()
			r.restart()
			r.host = r.host.resume()
			r.seconds(1)
			if after := r.contest(); !reflect.DeepEqual(before, after) {
				r.t.Fatalf("it was saved at %+v, and is at %+v", before, after)
			}
			r.host.types("/resume")
			r.seconds(9)
			r.restart() // and one in full play
			r.host = r.host.resume()
			r.seconds(9)
		}
		if results := r.finish(); !slices.ContainsFunc(results.Standings, func(s protocol.Standing) bool { return s.Won }) {
			r.t.Errorf("the results are %+v", results)
		}
	})
}

func TestXPAndWinsFollowEachModesVerdict(t *testing.T) {
	inEachMode(t, []string{"bots=4", "roundSeconds=60"}, func(r *modeRound) {
		results, w := r.finish(), r.world()
		for _, s := range results.Standings {
			// Besides sparks and moths, 3 minutes of play earn 20, and up to 40 more by the share of rivals beaten.
			l, share := w.Lantern(s.ID), func(xp int) int { return xp * w.Elapsed / (180 * motion.StepsPerSecond) }
			earned := s.XP - l.Score()/10
			if earned < share(20) || s.Won && earned < share(40) || !s.Won && l.Moths == 0 && len(w.Moths) == 0 && earned >= share(60) {
				r.t.Errorf("after %d steps a standing is %+v", w.Elapsed, s)
			}
		}
		s, stored := r.host.standing(), r.finished()
		if len(stored) != 1 || stored[0].Game != r.id || stored[0].XP != s.XP || stored[0].Won != s.Won || r.host.member(s.ID).Wins != map[bool]int{true: 1}[s.Won] {
			r.t.Errorf("the standing is %+v, and the profile gets %+v", s, stored)
		}
		if results.Game.Ranks == (r.id == mothSiege) {
			r.t.Errorf("it ranks: %v", results.Game.Ranks)
		}
	})
}

func TestAGivenLengthBoundsEachMode(t *testing.T) {
	inEachMode(t, []string{"bots=4", "roundSeconds=30"}, func(r *modeRound) {
		r.finish()
		if w := r.world(); w.Rules.RoundSteps != 30*motion.StepsPerSecond || w.Elapsed > w.Rules.RoundSteps {
			r.t.Errorf("it took %d steps of %d", w.Elapsed, w.Rules.RoundSteps)
		}
	})
}

func TestALostSiegeIsALossByEitherWayIn(t *testing.T) {
	for _, way := range []string{"game", "rules"} {
		for _, mode := range []string{"solo", "teams"} {
			var l resultLog
			r := lobbyAt(t, site(withBuiltIns(t), l.keep), "mode="+mode, "damage=300")
			ada, ben := r.ada(), r.join("Ben")
			ada.types("/set "+way+" moth-siege", "/set swarm 300", "/start")
			r.standStill(180, ada, ben)
			r.seconds(1)
			results := roomtest.Last[*protocol.Results](ada.Conn)
			if results.Outcome != protocol.OutcomeAllLost || !strings.Contains(results.Reason, "moths") ||
				ada.standing().Won || ben.standing().Won || ada.member(ada.id()).Wins != 0 || l.finished()[0].Won {
				t.Errorf("by %s, in %s: %+v", way, mode, results)
			}
		}
	}
}

func TestPlayOffersAndStartsEachMode(t *testing.T) {
	race.SkipSimulation(t)
	t.Parallel()
	r := varied(t, withBuiltIns(t), withBots(4))
	ada, unplayed := r.enter(today("Ada"), ""), slices.Clone(builtInModes)
	for round := 0; len(unplayed) > 0; round++ {
		if round == 20 {
			t.Fatalf("it never offered %v", unplayed)
		}
		r.reach("results")
		cards := ada.ballot().Cards
		i := max(slices.IndexFunc(cards, func(c protocol.Card) bool { return slices.Contains(unplayed, c.Game) }), 0)
		ada.types("/vote " + strconv.Itoa(i+1))
		r.reach("play")
		r.seconds(1)
		if id := cards[i].Game; slices.Contains(unplayed, id) {
			panels := roomtest.Last[*protocol.Board](ada.Conn).Panels
			if !ada.isPlaying(cards[i]) || ada.arena().Game.ID != id || ada.arena().Game.Goal == "" || len(panels) != 1 || len(panels[0].Meters) == 0 {
				t.Fatalf("a vote for %s started %+v, with %+v", id, ada.roster().Settings, panels)
			}
			unplayed = slices.DeleteFunc(unplayed, func(other string) bool { return other == id })
		}
	}
}
