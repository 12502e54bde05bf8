// Package bot plays Glimwick. A bot looks at a world and returns the input that a person would give.
//
// One loop runs thousands of them, so a bot thinks only a few times a second, out of step with the
// others, and allocates nothing. In between it steers and watches for throws. Like the game, it uses
// integers and its own generator, so the same seed in the same world gives the same inputs.
package bot

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// Bot is the state of one computer player. It keeps no pointer into the world, so it can take over any lantern at any time.
type Bot struct {
	traits
	habits Habits
	random game.Random

	// step and round are the world's when the bot last played. After a gap, or in a new arena, its plans are stale.
	step, round int
	// thinkAt is the step of the next thought.
	thinkAt  int
	plan     plan
	route    route
	controls controls
	unseenAt watched
	// searchPaidAt is the step by which its searches of a map so far are paid for.
	searchPaidAt int
}

// New returns a bot that plays the whole game.
func New(skill Skill, seed uint64) *Bot { return NewWithHabits(skill, seed, AllRound) }

// NewWithHabits returns a bot that plays only part of the game, to find out whether that would pay.
func NewWithHabits(skill Skill, seed uint64, habits Habits) *Bot {
	return &Bot{traits: skills[skill], habits: habits, random: game.Random(seed), step: -1}
}

// Input returns the controls for the step that the world is about to run. Call it once for each step.
func (b *Bot) Input(w *game.World, id int) motion.Input {
	me := w.Lantern(id)
	if me == nil || w.Step+1 < me.Body.HeldUntil {
		return motion.Input{}
	}
	v := view{w, me}
	if b.step != w.Step-1 || b.round != w.Round {
		b.reset(v)
	}
	b.step, b.round = w.Step, w.Round

	if w.Step >= b.thinkAt || b.arrived(v) {
		b.thinkAt = w.Step + b.thinkEvery
		b.think(v)
	}
	fighter{b}.watchThrows(v)
	return agent{b}.dimAsAsked(v, b.steer(v))
}

// A view is the world, and the lantern that the bot plays in it.
type view struct {
	*game.World
	me *game.Lantern
}

// seesFoe reports whether a lantern is a foe that is in play, and that the bot's player would see.
func (v view) seesFoe(l *game.Lantern) bool { return v.me.Foe(l) && l.Lit() && v.Sees(v.me, l) }

// reset forgets old plans. The pause before the first thought imitates a person's reaction time, and
// also spreads the bots' thinking over the steps.
func (b *Bot) reset(v view) {
	b.plan = plan{goal: v.me.At, bankLoad: b.newBankLoad(), style: b.newStyle(v)}
	b.route, b.unseenAt = route{}, watched{}
	b.controls = controls{heading: v.me.Body.Facing, restUntil: v.Step + b.newThrowPause()}
	b.thinkAt = v.Step + b.reaction + b.random.Below(b.thinkEvery)
}

func (b *Bot) think(v view) {
	b.unseenAt.look(v)
	b.plan.sneaking, b.plan.stalking = false, false
	b.decide(v)
	// A goal may be a moth, which flies over hedges.
	if g := &b.plan.goal; !v.Arena.Open(*g) {
		*g = v.Arena.Ground(*g)
	}
	b.findWay(v)
	shutters{b}.consider(v)
	fighter{b}.considerThrow(v)
	b.considerFlare(v)
	b.considerDash(v)
}

// chance is true in that percentage of calls.
func (b *Bot) chance(percent int) bool { return b.random.Below(100) < percent }

// distance is within a few percent of the true one, and needs no square root.
func distance(p, q game.Point) int {
	dx, dy := abs(p.X-q.X), abs(p.Y-q.Y)
	return (max(dx, dy)*123 + min(dx, dy)*51) / 128
}

func abs(v int) int { return max(v, -v) }

// turn returns the shorter turn from one direction to another; clockwise is positive.
func turn(from, to int) int { return wrap(to-from+halfTurn) - halfTurn }

func wrap(direction int) int { return direction & (motion.Directions - 1) }
