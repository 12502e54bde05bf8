package bot

import "glimwick/server/internal/game"

// trackingMargin is how far out of sight the spark that a bot wants may get, on the way round a hedge.
const trackingMargin = 3 * cell

// gather goes for the spark in sight that brings most for the walk, and reports whether there was one.
func (b *Bot) gather(v view, allowed func(game.Point) bool) bool {
	me := v.me.At
	// Distances count from a little ahead, which favours sparks that need no turn.
	ahead := me.Along(b.controls.heading, cell/2)
	var best *game.Spark
	bestAppeal := 0
	sight, dodging, threat := b.sightRange(v), b.dodging(v), b.shunned(v)
	near := v.Field.Near(me, sight+trackingMargin)
	for i := range near {
		s := &near[i]
		if max(abs(s.At.X-me.X), abs(s.At.Y-me.Y)) > sight && s.ID != b.plan.spark {
			continue
		}
		appeal := worth(s) * 1000 * cell / (distance(ahead, s.At) + cell)
		if s.ID == b.plan.spark {
			// Sticking to a choice keeps a bot from dithering between two.
			appeal += appeal / 2
		}
		if threat != nil && s.At.Within(threat.At, throwRange+cell/2) {
			appeal /= 4
		}
		if appeal <= bestAppeal || !allowed(s.At) {
			continue
		}
		if v.Rules.Map != nil && v.walk(s.At) > distance(me, s.At)+trackingMargin {
			continue // it would be out of sight long before the bot got there
		}
		if _, found := v.danger(s.At); found && dodging {
			continue
		}
		if s.ID != b.plan.spark && !inSight(&v.Arena.Grid, me, s.At) {
			appeal /= 3
		}
		if appeal > bestAppeal {
			best, bestAppeal = s, appeal
		}
	}
	if best != nil {
		b.plan.goal, b.plan.spark = best.At, best.ID
	}
	return best != nil
}

// worth counts a rich spark for less than its value, as somebody else may get there first.
func worth(s *game.Spark) int {
	if s.Charm != game.NoCharm {
		return game.GoldenValue
	}
	return 1 + min(s.Value, 2*game.GoldenValue)
}

// gatherOnTheWay goes for a spark that lies between the lantern and its destination.
func (b *Bot) gatherOnTheWay(v view, destination game.Point) bool {
	me, grid := v.me.At, &v.Arena.Grid
	direct := distance(me, destination)
	return b.gather(v, func(p game.Point) bool {
		rest := distance(p, destination)
		return rest < direct && distance(me, p)+rest <= direct+detour && inSight(grid, me, p) && inSight(grid, p, destination)
	})
}
