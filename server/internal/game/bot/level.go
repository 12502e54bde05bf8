package bot

// Level is skill on a fine scale, from 0 to MaxLevel. The three skills are evenly spaced on it, with as much again
// below Easy and above Hard.
type Level int

const (
	levelsPerSkill = 25
	// MaxLevel is the best that a bot plays.
	MaxLevel Level = 4 * levelsPerSkill
)

// Level returns the level that plays exactly as the skill does.
func (s Skill) Level() Level { return Level(s+1) * levelsPerSkill }

// Nearest returns the skill that is most like the level.
func (l Level) Nearest() Skill {
	return min(max(Skill((l+levelsPerSkill/2)/levelsPerSkill-1), Easy), Hard)
}

// The strength of level 0 and what each level adds, in the points of a rating. Duels would put the levels about twice as far
// apart. They are closer so that a rating reaches its player's level in a few rounds, which `make tuning` shows.
const (
	weakest          = 400
	strengthPerLevel = 16
)

// Strength is the rating that a bot of the level plays at.
func (l Level) Strength() float64 { return weakest + strengthPerLevel*float64(l) }

// LevelFor returns the best level that is no stronger than a rating, or else the weakest.
func LevelFor(strength float64) Level {
	return Level(min(max((strength-weakest)/strengthPerLevel, 0), float64(MaxLevel)))
}

// NewAtLevel returns a bot that plays the whole game at a level.
func NewAtLevel(level Level, seed uint64) *Bot {
	b := New(level.Nearest(), seed)
	below := min(int(level)/levelsPerSkill, len(ladder)-2)
	low, high := ladder[below], ladder[below+1]
	from, to := low.graded(), high.graded()
	for i, trait := range b.graded() {
		*trait = *from[i] + (*to[i]-*from[i])*(int(level)-below*levelsPerSkill)/levelsPerSkill
	}
	return b
}

// ladder has the traits at every levelsPerSkill levels.
var ladder = [...]traits{gentlest(), skills[Easy], skills[Normal], skills[Hard], sharpest()}

// graded are the traits that change by degrees from one rung of the ladder to the next. Any other is the nearest skill's.
func (t *traits) graded() []*int {
	return []*int{
		&t.thinkEvery, &t.reaction, &t.sight, &t.turnRate, &t.aimError, &t.lead, &t.throwPause,
		&t.dodge, &t.dash, &t.flare, &t.dawdle, &t.minThrowLoad, &t.minHuntLoad, &t.bankLoad,
	}
}

// gentlest is for somebody who is still finding the keys.
func gentlest() traits {
	t := skills[Easy]
	t.thinkEvery, t.reaction, t.sight, t.turnRate, t.aimError, t.throwPause = 24, 36, 4*cell, 7, 24, 8*second
	t.dodge, t.dash, t.flare, t.dawdle, t.bankLoad = 5, 0, 0, 90, 12
	return t
}

// sharpest sees no further than Hard does, and is as quick as a very good player.
func sharpest() traits {
	t := skills[Hard]
	t.thinkEvery, t.reaction, t.turnRate, t.aimError, t.lead, t.throwPause = 5, 8, 24, 2, 100, second/2
	t.dodge, t.dash, t.flare = 100, 90, 70
	return t
}
