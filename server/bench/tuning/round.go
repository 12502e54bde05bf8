package main

import (
	"runtime"
	"slices"
	"sync"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
)

const second = motion.StepsPerSecond

type player struct {
	skill  bot.Skill
	habits bot.Habits
}

func equals(n int, skill bot.Skill) []player {
	return slices.Repeat([]player{{skill, bot.AllRound}}, n)
}

// A match is who plays. The rules are always the default ones, with moths and weather.
type match struct {
	players []player
	teams   int
	// stopAfter cuts a round short, in steps, when only its start is of interest.
	stopAfter int
}

// A record is what happened in one round. Times are in steps; what never happened took the whole round.
type record struct {
	seats      []seat
	firstTheft int
}

// A seat is one player's part of a record.
type seat struct {
	team int
	// start is where it entered, from the centre.
	start       game.Point
	firstPickup int
	// halfTimePlace and place are its team's in Teams.
	halfTimePlace, place int
	score, banked        int
	// still is the longest that it stayed within a cell of one spot while it was in play.
	still int
	// anchor is the spot that it has been near since the step anchored.
	anchor   game.Point
	anchored int
}

// A study plays matches, and keeps what is measured over all of them.
type study struct {
	rounds    int
	firstSeed uint64
	played    int
	// longestStill is of the bots that play the whole game. The others may stay put on purpose.
	longestStill int
}

// onEveryCore plays some rounds side by side, and returns their records in order.
func onEveryCore[R any](rounds int, play func(i int) R) []R {
	records := make([]R, rounds)
	var wg sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		wg.Go(func() {
			for i := worker; i < rounds; i += workers {
				records[i] = play(i)
			}
		})
	}
	wg.Wait()
	return records
}

// play returns the records of rounds with consecutive seeds.
func (s *study) play(m match, rounds int) []record {
	records := onEveryCore(rounds, func(i int) record { return m.play(s.firstSeed + uint64(i)) })
	s.played += rounds
	for _, r := range records {
		for i, seat := range r.seats {
			if m.players[i].habits&(bot.AllRound|bot.Lurks) == bot.AllRound {
				s.longestStill = max(s.longestStill, seat.still)
			}
		}
	}
	return records
}

// start takes the layouts in turn. Lanterns are numbered from 1, in the order of the players.
func (m match) start(seed uint64) (*game.World, []*bot.Bot) {
	rules := game.DefaultRules()
	rules.Layout, rules.Teams = arena.Layout(seed%3), m.teams
	random := game.Random(seed)
	w := game.New(random.Next(), random.Below(30*second), rules)
	var bots []*bot.Bot
	var commands []game.Command
	var moves []game.Move
	for i, p := range m.players {
		bots = append(bots, bot.NewWithHabits(p.skill, random.Next(), p.habits))
		join := game.Join{ID: i + 1}
		if m.teams > 0 {
			join.Team = 1 + i%m.teams
		}
		commands, moves = append(commands, join), append(moves, game.Move{ID: join.ID})
	}
	w.Advance(moves, append(commands, game.Start{Rules: rules, Countdown: 1}))
	return w, bots
}

func newRecord(w *game.World) record {
	r := record{firstTheft: w.Rules.RoundSteps}
	for _, l := range w.Lanterns {
		start := game.Point{X: l.At.X - w.Arena.Glades[0].X, Y: l.At.Y - w.Arena.Glades[0].Y}
		r.seats = append(r.seats, seat{team: l.Team, start: start, firstPickup: w.Rules.RoundSteps})
	}
	return r
}

func (m match) play(seed uint64) record {
	w, bots := m.start(seed)
	r := newRecord(w)
	moves := make([]game.Move, len(bots))
	for w.Phase == game.Play && (m.stopAfter == 0 || w.Elapsed < m.stopAfter) {
		for i, b := range bots {
			moves[i] = game.Move{ID: i + 1, Input: b.Input(w, i+1)}
		}
		r.watch(w, w.Advance(moves, nil))
	}
	for i, l := range w.Lanterns {
		s := &r.seats[i]
		s.place, s.score, s.banked = w.Place(l), l.Score(), l.Banked
	}
	return r
}

func (r *record) watch(w *game.World, events []game.Event) {
	for i := range events {
		switch e := &events[i]; {
		case e.Kind == game.SparkTaken:
			s := &r.seats[e.Who-1]
			s.firstPickup = min(s.firstPickup, w.Elapsed)
		case e.Kind == game.Hit && e.Who != 0 && e.Amount > 0:
			r.firstTheft = min(r.firstTheft, w.Elapsed)
		}
	}
	for i, l := range w.Lanterns {
		s := &r.seats[i]
		if !freeToMove(w, l) || !l.At.Within(s.anchor, motion.Cell) {
			s.anchor, s.anchored = l.At, w.Elapsed
		}
		s.still = max(s.still, w.Elapsed-s.anchored)
		if w.Elapsed == w.Rules.RoundSteps/2 {
			s.halfTimePlace = w.Place(l)
		}
	}
}

// freeToMove is false for a lantern that is snuffed, or that a mode has frozen or told to keep inside a small zone.
func freeToMove(w *game.World, l *game.Lantern) bool {
	zone := w.Zone(l.Role.Goal.Within)
	return l.Lit() && !l.Stiff() && (zone == nil || w.CircleOf(zone, 0).Radius >= 3*motion.Cell)
}
