package bot

import "glimwick/shared/motion"

const (
	second      = motion.StepsPerSecond
	cell        = motion.Cell
	halfTurn    = motion.Directions / 2
	quarterTurn = motion.Directions / 4
)

// Skill is how well a bot plays.
type Skill int

// The skills. Easy is what a newcomer meets: busy, but slow to throw and easy to hit.
const (
	Easy Skill = iota
	Normal
	Hard
)

// traits are the limits of a player. Durations are in steps, and chances in percent.
type traits struct {
	thinkEvery int
	// reaction is how long it takes to answer something new.
	reaction int
	// sight is how far away it notices things. It is about as far as a person's screen shows.
	sight int
	// turnRate is the most that its heading changes in a step.
	turnRate int
	// aimError is the most that a throw goes astray, in directions.
	aimError int
	// lead is how much of a target's movement it allows for.
	lead int
	// throwPause is the usual time between throws.
	throwPause int
	// dodge is the chance that it tries to get out of the way of a throw, a bite or lightning.
	dodge int
	// dash is the chance, in each thought, that it uses a dash that would help.
	dash int
	// flare is the chance, in each thought, that it uses a flare that would help.
	flare int
	// dawdle is the chance that it stops for a look round after a pickup.
	dawdle int
	// minThrowLoad is how many sparks a foe must carry to be worth a throw, and minHuntLoad to be worth going after.
	minThrowLoad, minHuntLoad int
	// bankLoad is the usual load at which it goes to bank.
	bankLoad int
}

var skills = [...]traits{
	Easy: {
		thinkEvery: 14, reaction: 22, sight: 5 * cell, turnRate: 9, aimError: 16, lead: 0, throwPause: 4 * second,
		dodge: 25, dash: 3, flare: 3, dawdle: 30, minThrowLoad: 5, minHuntLoad: 30, bankLoad: 20,
	},
	Normal: {
		thinkEvery: 10, reaction: 16, sight: 6 * cell, turnRate: 12, aimError: 10, lead: 60, throwPause: 3 * second / 2,
		dodge: 55, dash: 15, flare: 15, dawdle: 8, minThrowLoad: 7, minHuntLoad: 24, bankLoad: 22,
	},
	Hard: {
		thinkEvery: 7, reaction: 11, sight: 7 * cell, turnRate: 16, aimError: 5, lead: 90, throwPause: 3 * second / 4,
		dodge: 85, dash: 50, flare: 40, dawdle: 0, minThrowLoad: 9, minHuntLoad: 24, bankLoad: 22,
	},
}

// Habits are the parts of the game that a bot plays. Whatever they are, it dodges, and banks at the very end.
type Habits int

// The habits.
const (
	// Gathers goes looking for sparks.
	Gathers Habits = 1 << iota
	// Banks goes to a beacon whenever it has a load.
	Banks
	// Robs throws at foes, and goes after rich ones.
	Robs
	// Camps stays by a beacon.
	Camps
	// Harasses follows the nearest foe and throws all that it can, whatever that brings.
	Harasses
	// Dims hides a load from foes and moths, and stalks its prey.
	Dims
	// Lurks is always dimmed, but for the moment in which it takes a spark or banks.
	Lurks
	// BanksEarly, CarriesBig and Ambushes are the styles. A bot that has none picks one for each round.
	BanksEarly
	CarriesBig
	Ambushes

	// AllRound is how a bot plays in a room.
	AllRound = Gathers | Banks | Robs | Dims
)

func (b *Bot) does(h Habits) bool { return b.habits&h != 0 }

// about returns a number from half to one and a half times the usual, so that no two bots keep time.
func (b *Bot) about(usual int) int { return b.random.Between(usual/2, usual*3/2) }

func (b *Bot) newBankLoad() int { return b.about(b.bankLoad) }

func (b *Bot) newThrowPause() int {
	if b.does(Harasses) {
		return motion.ThrowCooldown
	}
	return b.about(b.throwPause)
}
