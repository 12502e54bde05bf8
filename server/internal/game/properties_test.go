package game_test

import (
	"flag"
	"maps"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/shared/motion"
)

// TestMain makes the properties quick and repeatable. -rapid.checks=5000 -rapid.seed=0 searches afresh.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.checks": "20", "rapid.seed": "1"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// A riot is a world with everything on, whose players mash their controls, fall behind, flood,
// come and go, under a host who gives orders at random. All of it follows from one seed.
type riot struct {
	*game.World
	random game.Random
	held   map[int]motion.Input
	// stalled holds the step until which a lantern's input is late.
	stalled map[int]int
	lastID  int
}

const riotSteps = 25 * second

func newRiot(seed uint64) *riot {
	r := &riot{random: game.Random(seed), held: map[int]motion.Input{}, stalled: map[int]int{}}
	r.World = game.New(r.random.Next(), r.random.Below(30*second), r.rules())
	// Moths that die easily let a short round get as far as loot and charms.
	for i := range r.Templates {
		r.Templates[i].Health /= 4
		r.Templates[i].Respawn /= 8
	}
	return r
}

func (r *riot) rules() game.Rules {
	n := &r.random
	return game.Rules{
		Layout: arena.Layout(n.Below(3)), RoundSteps: n.Between(6, 24) * second, Teams: []int{0, 0, 2, 4}[n.Below(4)],
		Speed: n.Between(50, 150), Damage: n.Between(0, 300), Knockback: n.Between(0, 300), Density: n.Between(50, 100),
		Moths: game.AmountWild, Weather: game.AmountWild, Light: n.Below(4) > 0,
	}
}

func (r *riot) commands() []game.Command {
	n := &r.random
	id := n.Between(1, r.lastID+1)
	switch roll := n.Below(1500); {
	case r.lastID < 6 || roll < 5:
		r.lastID++
		return []game.Command{game.Join{ID: r.lastID, Team: n.Below(r.Rules.Teams + 1)}}
	case roll < 9:
		return []game.Command{game.Leave{ID: id}}
	case roll < 15:
		return []game.Command{game.SetAway{ID: id, Away: n.Below(2) == 0}}
	case roll < 17:
		return []game.Command{game.SetTeam{ID: id, Team: n.Below(game.MaxTeams + 1)}}
	case roll < 20:
		return []game.Command{game.SetWeather{Weather: game.Weather(n.Below(5))}}
	case roll == 20:
		return [][]game.Command{{game.Pause{}}, {game.End{}}, {game.Pause{}, game.Resume{}}}[n.Below(3)]
	case roll < 40:
		return []game.Command{game.Prepare{Rules: r.rules()}}
	case roll < 100:
		return []game.Command{game.Resume{}, game.Start{Rules: r.rules(), Countdown: n.Below(2) * 10}}
	case roll < 200:
		return []game.Command{r.effect()}
	}
	return nil
}

func (r *riot) moves() (moves []game.Move) {
	n := &r.random
	for _, l := range r.Lanterns {
		if n.Below(200) == 0 {
			r.stalled[l.ID] = r.Step + n.Below(40)
		}
		if n.Below(20) == 0 {
			// They mostly go for each other, or little would happen.
			aim := l.At.Toward(r.Lanterns[n.Below(len(r.Lanterns))].At)
			in := motion.Input{Buttons: motion.Buttons(n.Below(16)), Heading: n.Below(motion.Directions), Aim: aim, Lag: n.Below(128)}
			if n.Below(2) == 0 {
				in.Buttons, in.Heading = in.Buttons|motion.ButtonMove, aim
			}
			if (r.Step/(4*second)+l.ID)%3 == 0 { // Each lies low for a while, or nobody would get to hide.
				in.Buttons = in.Buttons&motion.ButtonMove | motion.ButtonDim
				if l.Hidden() && n.Below(3) == 0 {
					in.Buttons |= motion.ButtonThrow
				}
			}
			r.held[l.ID] = in
		}
		for owed := r.Step + n.Between(1, 2) - l.Applied; owed > 0 && r.Step >= r.stalled[l.ID]; owed-- {
			moves = append(moves, game.Move{ID: l.ID, Input: r.held[l.ID]})
		}
	}
	return moves
}

func (r *riot) step() []game.Event { return r.Advance(r.moves(), r.commands()) }

// forAllRiots checks something after each step. watch returns the check for one riot.
func forAllRiots(t *testing.T, watch func(t *rapid.T, r *riot) func([]game.Event)) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r := newRiot(rapid.Uint64().Draw(t, "seed"))
		check := watch(t, r)
		for range riotSteps {
			check(r.step())
		}
	})
}

func TestRiotsReachEveryKindOfEvent(t *testing.T) {
	seen := map[game.EventKind]bool{}
	for seed := range uint64(20) {
		r := newRiot(seed)
		for range riotSteps {
			for _, e := range r.step() {
				seen[e.Kind] = true
			}
		}
	}
	for kind := game.ArenaMade; kind <= game.BonusPaid; kind++ {
		if !seen[kind] {
			t.Errorf("no event of kind %d, so the properties say nothing about it", kind)
		}
	}
}

func TestTheSameSeedAndInputsGiveTheSameWorld(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		a, b := newRiot(seed), newRiot(seed)
		for range riotSteps {
			a.step()
			b.step()
		}
		if !reflect.DeepEqual(a.World, b.World) {
			t.Fatal("the worlds differ")
		}
	})
}

// everySpark adds up the sparks wherever they are: lying, flying, carried, eaten or banked.
func everySpark(w *game.World) int {
	sum := loose(w)
	for _, bank := range w.TeamBanks {
		sum += bank
	}
	for _, l := range w.Lanterns {
		sum += l.Carried
	}
	for _, throw := range w.Throws {
		if throw.Kind != game.Puff {
			sum++
		}
	}
	for _, m := range w.Moths {
		sum += m.Eaten
	}
	for _, e := range w.Encounters {
		for _, m := range e.Slain {
			sum += m.Eaten
		}
	}
	return sum
}

func TestSparksComeOnlyFromTheGroundFromLootAndFromEffects(t *testing.T) {
	forAllRiots(t, func(t *rapid.T, r *riot) func([]game.Event) {
		ledger := everySpark(r.World)
		return func(events []game.Event) {
			for _, e := range events {
				switch e.Kind {
				case game.ArenaMade:
					ledger = everySpark(r.World)
					return
				case game.SparkGrew:
					ledger += e.Spark.Value
				case game.Looted, game.Granted, game.BonusPaid:
					ledger += e.Amount
				case game.Forfeited:
					ledger -= e.Amount
				}
			}
			if got := everySpark(r.World); got != ledger {
				t.Fatalf("step %d: there are %d sparks, and the ledger has %d", r.Step, got, ledger)
			}
		}
	})
}

func TestTheSparksRebuiltFromEventsAreTheWorlds(t *testing.T) {
	forAllRiots(t, func(t *rapid.T, r *riot) func([]game.Event) {
		lying := func() map[int]game.Spark {
			sparks := map[int]game.Spark{}
			for _, s := range r.Field.Sparks {
				sparks[s.ID] = s
			}
			return sparks
		}
		rebuilt := lying()
		return func(events []game.Event) {
			for _, e := range events {
				switch e.Kind {
				case game.ArenaMade:
					rebuilt = lying()
					return
				case game.SparkGrew, game.SparkFell:
					rebuilt[e.Spark.ID] = e.Spark
				case game.SparkTaken:
					delete(rebuilt, e.Spark.ID)
				}
			}
			if len(rebuilt) != len(r.Field.Sparks) || r.Every(second) && !maps.Equal(rebuilt, lying()) {
				t.Fatalf("step %d: the sets differ", r.Step)
			}
		}
	})
}

func TestNothingEntersAHedgeOutrunsTheClockOrLeavesItsRange(t *testing.T) {
	const fastest = (motion.MaxSpeed + motion.MaxWind) * 3 / 2
	forAllRiots(t, func(t *rapid.T, r *riot) func([]game.Event) {
		before := map[int]game.Lantern{}
		return func(events []game.Event) {
			g := &r.Arena.Grid
			for _, e := range events {
				if e.Kind == game.ArenaMade {
					clear(before)
				}
				if (e.Kind == game.SparkGrew || e.Kind == game.SparkFell) && g.HedgeAt(e.Spark.At.X, e.Spark.At.Y) || e.Amount < 0 {
					t.Fatalf("step %d: %+v", r.Step, e)
				}
			}
			for _, l := range r.Lanterns {
				was, known := before[l.ID]
				moved := game.Point{X: l.Body.X - was.Body.X, Y: l.Body.Y - was.Body.Y}
				switch {
				case g.HedgeAt(l.At.X, l.At.Y) || g.HedgeAt(l.Body.X, l.Body.Y):
					t.Fatalf("step %d: lantern %d is in a hedge", r.Step, l.ID)
				case l.Applied > r.Step || known && l.Lit() && !moved.Within(game.Point{}, fastest*(l.Applied-was.Applied)):
					t.Fatalf("step %d: lantern %d moved by %v in inputs %d to %d", r.Step, l.ID, moved, was.Applied, l.Applied)
				case l.Carried < 0 || l.Flame > game.FullFlame || l.Lit() != (l.Flame > 0) || l.Body.Pace.Speed > 200:
					t.Fatalf("step %d: %+v", r.Step, *l)
				}
				before[l.ID] = *l
			}
			for _, m := range r.Moths {
				if m.At.X < 0 || m.At.Y < 0 || m.At.X >= g.Width*cell || m.At.Y >= g.Height*cell || m.Health < 0 || m.Health > r.Template(m).Health {
					t.Fatalf("step %d: %+v", r.Step, *m)
				}
			}
		}
	})
}
