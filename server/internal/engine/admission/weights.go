package admission

// This file counts rooms, people and bots in one unit, a weight, in which one person at play is 1.
// Only the ratios matter, since the cost of a unit is measured every second. server/bench/weights measures the ratios.

import (
	"glimwick/server/internal/engine/room"
	"glimwick/shared/protocol"
)

const (
	roomWeight = 1.0
	// restingWeight is somebody outside a round. They cost about 0.85 of a player. Counting them as less raises the
	// measured cost per unit, which leaves a margin for the round's start.
	restingWeight = 0.75
	// stillBotWeight is a bot in a lobby, a countdown or a pause.
	stillBotWeight = 0.04
	// roamingShare is what a bot costs behind the results, as a share of its cost in play.
	roamingShare = 0.55
)

// botWeights are those of bots at play.
var botWeights = [...]float64{protocol.SkillEasy: 0.2, protocol.SkillNormal: 0.22, protocol.SkillHard: 0.27}

// reservedFor is the most that a room's bots can weigh without its asking again.
func reservedFor(plan room.BotPlan) float64 {
	extra := stillBotWeight
	if plan.Started {
		extra = botWeights[plan.Skill]
	}
	return float64(plan.Included)*botWeights[protocol.SkillHard] + float64(plan.Extra)*extra
}

func (d Demand) weight() float64 {
	return float64(d.People) + float64(d.Rooms)*roomWeight + reservedFor(d.Bots)
}

// BotWeight is the sum over some rooms of what their bots weigh, and of what is reserved for them.
type BotWeight struct{ current, reserved float64 }

// Add counts one room.
func (w *BotWeight) Add(bots room.BotUse) {
	each := stillBotWeight
	if bots.Playing {
		each = botWeights[bots.Skill]
	} else if bots.Roaming {
		each = botWeights[bots.Skill] * roamingShare
	}
	w.current += float64(bots.Count) * each
	w.reserved += reservedFor(bots.BotPlan)
}

// weightOf is what the rooms weigh now, and what they will once everybody who has a seat is back and at play.
// The first must not count what costs nothing yet: that would make a unit seem cheap, and the capacity large.
func weightOf(rooms int, heads room.Headcount, bots BotWeight) (current, expected float64) {
	present := float64(rooms)*roomWeight + float64(heads.Players+heads.Spectators)
	standIns := float64(heads.Away) * botWeights[protocol.SkillNormal]
	current = present - float64(heads.Resting)*(1-restingWeight) + standIns + bots.current
	return current, present + float64(heads.Away) + bots.reserved
}
