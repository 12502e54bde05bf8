package bot

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// styles are the ways to play a round that has light and greed.
var styles = [...]Habits{BanksEarly, CarriesBig, Ambushes}

const (
	// ambusherPrey is the percentage of the usual load for which an ambusher goes after a foe.
	ambusherPrey = 60
	// A carrier of big loads keeps away from foes from waryLoad on. With one in sight, it settles for safeBigLoad.
	waryLoad    = 15
	safeBigLoad = motion.BigLoad + 2
)

// newStyle returns the style among the bot's habits, or else any. Without light there is none.
func (b *Bot) newStyle(v view) Habits {
	if !v.Rules.Light {
		return 0
	}
	for _, style := range styles {
		if b.does(style) {
			return style
		}
	}
	return styles[b.random.Below(len(styles))]
}

// enough returns the load at which the bot goes to bank.
func (b *Bot) enough(v view, beacon game.Point) int {
	// A beacon that is close by, or a flame that is low, makes a smaller load worth the walk.
	load := b.plan.bankLoad * min(v.walk(beacon)+3*cell, 10*cell) / (10 * cell)
	switch b.plan.style {
	case CarriesBig:
		load = motion.HugeLoad
		if v.nearestFoe(b.sightRange(v), 1) != nil {
			load = safeBigLoad
		}
	case Ambushes:
		load = max(load, motion.BigLoad)
	}
	if v.me.Flame <= game.FullFlame/4 {
		return load / 2
	}
	return load
}

// shunned returns the foe near which the bot would rather not gather, or nil.
func (b *Bot) shunned(v view) *game.Lantern {
	if b.plan.style != CarriesBig || v.me.Carried < waryLoad {
		return nil
	}
	return v.nearestFoe(b.sightRange(v), 1)
}

// preyLoad returns how many sparks a foe must carry for the bot to go after it.
func (b *Bot) preyLoad() int {
	if b.plan.style == Ambushes {
		return b.minHuntLoad * ambusherPrey / 100
	}
	return b.minHuntLoad
}
