package playtest

// This file plays one round, and notes what happens in it.

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
)

const (
	// sampleSteps is the time between two looks at the lanterns, in which none walks past a whole cell.
	sampleSteps = 5
	// settleSteps is left out of the heat map, or every start would look like a busy place.
	settleSteps = 2 * second
	// A lantern is stuck when it stays within stuckRadius of one spot for stuckSteps. Banking takes half of that.
	stuckRadius = motion.Cell * 3 / 2
	stuckSteps  = 5 * second
)

// A seat is one bot's part in a round.
type seat struct {
	*bot.Bot
	// start is the one that it began at, or its team's base.
	start *Start
	// anchor is the spot that it has been near since the step anchored.
	anchor   game.Point
	anchored int
}

func (t *Test) playRound(pause func() error) error {
	w, seats := t.startRound()
	moves := make([]game.Move, len(seats))
	firstTheft := w.Rules.RoundSteps
	for w.Phase == game.Play {
		for i := range seats {
			moves[i] = game.Move{ID: i + 1, Input: seats[i].Input(w, i+1)}
		}
		events := w.Advance(moves, nil)
		if w.Elapsed < firstTheft && slices.ContainsFunc(events, isTheft) {
			firstTheft = w.Elapsed
		}
		if w.Elapsed%sampleSteps == 0 {
			t.sample(w, seats)
			if err := pause(); err != nil {
				return err
			}
		}
	}
	t.firstThefts = append(t.firstThefts, firstTheft)
	t.countWin(w, seats)
	return nil
}

func isTheft(e game.Event) bool { return e.Kind == game.Hit && e.Who != 0 && e.Amount > 0 }

// startRound seats equal bots under the default rules. The game deals the starts at random.
func (t *Test) startRound() (*game.World, []seat) {
	rules := game.DefaultRules()
	rules.Map, rules.RoundSteps = t.m, roundSeconds*second
	if t.played%teamsEvery == teamsEvery-1 {
		rules.Teams = t.teams
	}
	random := game.Random(t.played)
	w := game.New(random.Next(), random.Below(roundSeconds*second), rules)
	var commands []game.Command
	for i := range t.bots {
		join := game.Join{ID: i + 1}
		if rules.Teams > 0 {
			// The first in the world's order wins a tie for a spark, so the teams take turns at that.
			join.Team = 1 + (i+t.played/teamsEvery)%rules.Teams
		}
		commands = append(commands, join)
	}
	w.Advance(nil, append(commands, game.Start{Rules: rules, Countdown: 1}))

	seats := make([]seat, t.bots)
	for i, l := range w.Lanterns {
		seats[i] = seat{Bot: bot.New(bot.Normal, random.Next()), start: t.startOf(l)}
	}
	return w, seats
}

// startOf goes by the nearest start, since those who share one stand round it.
func (t *Test) startOf(l *game.Lantern) *Start {
	if l.Team > 0 {
		return &t.bases[l.Team-1]
	}
	at := cellAt(l.At)
	distance := func(s *Start) int { return (s.Col-at.Col)*(s.Col-at.Col) + (s.Row-at.Row)*(s.Row-at.Row) }
	nearest := &t.starts[0]
	for i := range t.starts {
		if distance(&t.starts[i]) < distance(nearest) {
			nearest = &t.starts[i]
		}
	}
	return nearest
}

func (t *Test) sample(w *game.World, seats []seat) {
	for i, l := range w.Lanterns {
		s := &seats[i]
		if l.Lit() && w.Elapsed > settleSteps {
			t.visits[w.Arena.CellOf(l.At)]++
		}
		switch {
		case !l.Lit() || l.Banking() || !l.At.Within(s.anchor, stuckRadius):
			s.anchor, s.anchored = l.At, w.Elapsed
		case w.Elapsed-s.anchored >= stuckSteps:
			t.stalls[w.Arena.CellOf(l.At)]++
			s.anchored = w.Elapsed
		}
	}
}

// countWin leaves out a round that was drawn. In any other, each lantern was as likely to win if the map is fair.
func (t *Test) countWin(w *game.World, seats []seat) {
	var winner *Start
	for i, l := range w.Lanterns {
		if w.Place(l) != 1 {
			continue
		}
		if winner != nil && (l.Team == 0 || winner != seats[i].start) {
			return
		}
		winner = seats[i].start
	}
	winner.Wins++
	for _, s := range seats {
		s.start.Expected += 1 / float64(len(seats))
	}
	rivals := t.starts
	if w.Rules.Teams > 0 {
		rivals = t.bases
	}
	for i := range rivals {
		rivals[i].Rounds++
	}
}
