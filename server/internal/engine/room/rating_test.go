package room_test

import (
	"testing"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/rating"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// varied is a room that Play opens for today's clients, with short rounds.
func varied(t fataler, change ...func(*room.Options)) *rig {
	s := site(change...)
	s.Options.RoundSeconds = 30
	return &rig{Room: room.NewHostless(s, room.VariedPlay), t: t}
}

// today is the hello of a client that names every feature.
func today(name string) protocol.Hello {
	return protocol.Hello{Name: name, Device: name, Features: protocol.Features()}
}

func (r *rig) rated(hello protocol.Hello, as rating.Rating) *guest {
	g := r.arrive(hello, room.Profile{ID: hello.Name, Key: hello.Name, Level: 1, Rating: as})
	r.tick()
	return g
}

// standStill has some guests send inputs that press nothing, for so many seconds or to the round's end.
func (r *rig) standStill(seconds int, guests ...*guest) {
	for tick := 0; tick < 20*seconds && r.Summary().Phase != "results"; tick++ {
		for _, g := range guests {
			g.Post(&protocol.Inputs{Seen: g.frame().Step, First: g.frame().Step + 1, Inputs: make([]motion.Input, 3)})
		}
		r.tick()
	}
}

func (l *resultLog) finishedBy(profile string) (result room.Result) {
	for _, r := range l.finished() {
		if r.Profile.ID == profile {
			result = r
		}
	}
	return result
}

func withBots(n int) func(*room.Options) { return func(o *room.Options) { o.Bots = n } }

func TestBotsPlayAtTheLevelOfThoseSeatedAlsoAfterARestart(t *testing.T) {
	r := varied(t)
	expert := rating.Rating{Mean: bot.Level(80).Strength() + 100, Deviation: 100}
	ada := r.rated(today("Ada"), expert)
	level := func() bot.Level { return r.Save().Open.Round.BotLevel }
	r.restart()
	ada = r.rated(ada.withToken(), expert)
	if level() != 80 || ada.roster().Settings.BotSkill != protocol.SkillHard {
		t.Fatalf("an expert has bots of level %d, and %+v", level(), ada.roster().Settings)
	}

	program := today("Program")
	program.Bot = true
	r.rated(program, rating.Rating{})
	r.rated(today("Ben"), rating.Known(bot.Level(20).Strength()))
	r.until(func() bool { return r.Summary().Phase == "results" })
	r.TakeReceipt(room.Receipt{Result: room.Result{Profile: room.Profile{ID: "Ada"}}, State: protocol.SaveDone, Rating: rating.Known(bot.Level(60).Strength())})
	r.until(func() bool { return r.Summary().Phase == "countdown" })
	if level() != 40 {
		t.Errorf("people of levels 60 and 20 have bots of level %d", level())
	}
}

func TestARoundIsWeighedAgainstBotsOfKnownLevelAndOnlyOnce(t *testing.T) {
	var l resultLog
	r := varied(t, l.keep, withBots(2))
	ada := r.rated(today("Ada"), rating.Rating{})
	r.standStill(99, ada)
	r.restart()
	rival := rating.Known(bot.LevelFor(rating.Initial.Cautious()).Strength())
	want := rating.Weigh([]rating.Side{{Members: []rating.Rating{rival}, Place: 1}, {Members: []rating.Rating{{}}, Place: 2}})[1]
	if twice := l.finished(); len(twice) != 2 || twice[0] != twice[1] || twice[0].Evidence != want || want.Surprise >= 0 {
		t.Errorf("got %+v, want the same result twice, with %+v", twice, want)
	}
}

func TestOnlyAPersonWhoPlayedTheRoundIsARival(t *testing.T) {
	program := today("Ben")
	program.Bot = true
	for name, c := range map[string]struct {
		second      func(r *rig, ada *guest) []*guest
		rated, rank bool
	}{
		"a person":       {func(r *rig, _ *guest) []*guest { return []*guest{r.rated(today("Ben"), rating.Rating{})} }, true, true},
		"a declared bot": {func(r *rig, _ *guest) []*guest { return []*guest{r.rated(program, rating.Rating{})} }, false, false},
		"a second tab":   {func(r *rig, _ *guest) []*guest { return []*guest{r.rated(today("Ada"), rating.Rating{})} }, false, false},
		"a stand-in":     {func(r *rig, _ *guest) []*guest { r.rated(today("Ben"), rating.Rating{}); return nil }, false, false},
		"a late joiner": {func(r *rig, ada *guest) []*guest {
			r.standStill(10, ada)
			return []*guest{r.rated(today("Ben"), rating.Rating{})}
		}, false, true},
		"a leaver": {func(r *rig, ada *guest) []*guest {
			ben := r.rated(today("Ben"), rating.Rating{})
			r.standStill(25, ada, ben)
			ben.types("/leave")
			return nil
		}, false, false},
	} {
		var l resultLog
		r := varied(t, l.keep, withBots(0))
		ada := r.rated(today("Ada"), rating.Rating{})
		r.standStill(99, append(c.second(r, ada), ada)...)
		for _, who := range []string{"Ada", "Ben"} {
			if got := l.finishedBy(who); (got.Evidence != rating.Evidence{}) != c.rated || got.Ranked != (who == "Ada" || c.rank) {
				t.Errorf("with %s, %s has %+v", name, who, got)
			}
		}
	}
}

func TestADeclaredBotStaysMarkedAndCanStillBeKicked(t *testing.T) {
	r := lobby(t)
	host, program := r.join("Fern"), r.enter(protocol.Hello{Name: "Program", Bot: true}, "")
	r.restart()
	host, program.hello.Bot = host.resume(), false
	program = program.resume()
	host.types("/start")
	r.seconds(4)
	host.types("/end")
	if m := host.member(program.id()); !m.Bot || m.Person == 0 || !program.standing().Bot || host.standing().Bot {
		t.Errorf("it is shown as %+v and %+v", m, program.standing())
	}
	host.types("/kick Program")
	program.wasSentAway(protocol.ReasonKicked)
}

func TestWithNoStandInASilentLanternStandsStill(t *testing.T) {
	r := lobby(t, "standIn=false")
	g := r.join("Fern")
	g.types("/start")
	r.restart()
	g = g.resume()
	moved := func() bool {
		before := g.details()
		r.seconds(8)
		return g.details().X != before.X || g.details().Y != before.Y
	}
	if moved() || g.frame().Lanterns[0].Flags&protocol.FlagStandIn != 0 {
		t.Error("somebody stood in")
	}
	g.types("/set standIn true")
	if !moved() {
		t.Error("nobody stood in")
	}
}

func TestTheSameSeedGivesTheSameArenaStartAndSparksInAnyRoomAndRound(t *testing.T) {
	opening := func(roomSeed uint64, rounds int, seed string) string {
		s := site()
		s.Seed, s.FirstStep = roomSeed, int(roomSeed)*7
		g := lobbyAt(t, s, "seed="+seed).join("Fern")
		for range rounds - 1 {
			g.types("/start", "/end")
		}
		g.types("/start")
		seen := &protocol.Snapshot{}
		for _, spark := range roomtest.Last[*protocol.Snapshot](g.Conn).Sparks {
			spark.ID = 1
			seen.Sparks = append(seen.Sparks, spark)
		}
		seen.Sparks = append(seen.Sparks, protocol.Spark{X: g.details().X, Y: g.details().Y})
		return string(g.rig.Details().Map.Cells) + string(protocol.Encode(seen))
	}
	if first := opening(1, 1, "0"); first != opening(2, 3, "0") || first == opening(1, 1, "1") || opening(1, 1, "none") == opening(2, 1, "") {
		t.Error("a seed does not decide the opening")
	}
	g := lobby(t).join("Fern")
	for _, bad := range []string{"-1", "1.5", "oak", "1234567890123456"} {
		g.isRefused("/set seed "+bad, "whole number")
	}
}
