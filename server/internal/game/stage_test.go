package game_test

import (
	"slices"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

const (
	second = motion.StepsPerSecond
	cell   = motion.Cell
	east   = 0
	south  = motion.Directions / 4
	west   = motion.Directions / 2
)

// start returns a world one step into play, with lanterns numbered from 1.
func start(seed uint64, players int, rules game.Rules) *game.World {
	w := game.New(seed, 0, rules)
	var commands []game.Command
	var moves []game.Move
	for id := 1; id <= players; id++ {
		join := game.Join{ID: id}
		if rules.Teams > 0 {
			join.Team = 1 + id%rules.Teams
		}
		commands, moves = append(commands, join), append(moves, game.Move{ID: id})
	}
	w.Advance(moves, append(commands, game.Start{Rules: rules}))
	return w
}

// A stage is a world in which a test sets a scene, and then lets Advance play it.
type stage struct {
	*game.World
	t *testing.T
	// inputs are held down until they are changed. A lantern in late gets none at all.
	inputs map[int]motion.Input
	late   map[int]bool
	// events is all that has happened since the scene was set, or since the last forget.
	events []game.Event
}

// live returns a stage with a round as the game lays it out, but no moths or weather unless asked for.
func live(t *testing.T, players int, changes ...func(*game.Rules)) *stage {
	rules := game.DefaultRules()
	rules.Moths, rules.Weather = game.AmountOff, game.AmountOff
	for _, change := range changes {
		change(&rules)
	}
	return &stage{World: start(1, players, rules), t: t, inputs: map[int]motion.Input{}, late: map[int]bool{}}
}

// bare returns a stage with no hedges but the outer one, and no sparks. The lanterns stand in a
// row, three cells apart, and the beacon is out of their way.
func bare(t *testing.T, players int, changes ...func(*game.Rules)) *stage {
	s := live(t, players, changes...)
	g := &s.Arena.Grid
	for row := 1; row < g.Height-1; row++ {
		clear(g.Cells[row*g.Width+1 : (row+1)*g.Width-1])
	}
	s.Field.Sparks, s.Leader = nil, 0
	s.Beacons[0].At, s.Beacons[0].Next = at(20, 13), at(20, 13)
	for i, l := range s.Lanterns {
		put(l, at(4+3*i, 6))
		l.Carried = 0
	}
	return s
}

func inTeams(r *game.Rules) { r.Teams = 2 }

// at returns the centre of a cell.
func at(col, row int) game.Point { return game.Point{X: col*cell + cell/2, Y: row*cell + cell/2} }

func put(l *game.Lantern, p game.Point) {
	l.Body.X, l.Body.Y, l.Body.VX, l.Body.VY, l.At = p.X, p.Y, 0, 0, p
	for i := range l.Trail {
		l.Trail[i] = p
	}
}

func walking(heading int) motion.Input {
	return motion.Input{Buttons: motion.ButtonMove, Heading: heading}
}

func (s *stage) lay(spark game.Spark) {
	s.Field.LastID++
	spark.ID = s.Field.LastID
	s.Field.Sparks = append(s.Field.Sparks, spark)
	slices.SortFunc(s.Field.Sparks, func(a, b game.Spark) int { return a.At.X - b.At.X })
}

func (s *stage) step(commands ...game.Command) {
	var moves []game.Move
	for _, l := range s.Lanterns {
		if !s.late[l.ID] {
			moves = append(moves, game.Move{ID: l.ID, Input: s.inputs[l.ID]})
		}
	}
	for _, c := range commands {
		if join, is := c.(game.Join); is {
			moves = append(moves, game.Move{ID: join.ID})
		}
	}
	s.events = append(s.events, s.Advance(moves, commands)...)
}

func (s *stage) run(steps int) {
	for range steps {
		s.step()
	}
}

// until runs to the next event of a kind, and returns it.
func (s *stage) until(kind game.EventKind) game.Event {
	s.t.Helper()
	for range 200 * second {
		before := len(s.events)
		s.step()
		if i := slices.IndexFunc(s.events[before:], func(e game.Event) bool { return e.Kind == kind }); i >= 0 {
			return s.events[before+i]
		}
	}
	s.t.Fatalf("no event of kind %d came", kind)
	return game.Event{}
}

func (s *stage) pulse() { s.until(game.Pulsed) }

// press gives a lantern an input for one step.
func (s *stage) press(id int, in motion.Input) {
	held := s.inputs[id]
	s.inputs[id] = in
	s.step()
	s.inputs[id] = held
}

// throwAt has lantern 1 throw at another, and waits until the throw has come down.
func (s *stage) throwAt(id int) {
	s.press(1, motion.Input{Buttons: motion.ButtonThrow, Aim: s.Lantern(1).At.Toward(s.Lantern(id).At)})
	s.land()
}

func (s *stage) land() {
	for len(s.Throws) > 0 {
		s.step()
	}
}

func (s *stage) all(kind game.EventKind) []game.Event {
	return slices.DeleteFunc(slices.Clone(s.events), func(e game.Event) bool { return e.Kind != kind })
}

func (s *stage) count(kind game.EventKind) int { return len(s.all(kind)) }

func (s *stage) forget() { s.events = nil }

func loose(w *game.World) (value int) {
	for _, spark := range w.Field.Sparks {
		value += spark.Value
	}
	return value
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func between(t *testing.T, what string, got, low, high int) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s: got %d, want %d to %d", what, got, low, high)
	}
}
