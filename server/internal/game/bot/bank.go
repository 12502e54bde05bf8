package bot

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// ringWalk is the circle that a bot walks in a beacon's ring.
const ringWalk = game.BeaconRadius * 7 / 8

// walkSteps is a safe guess at how long it takes to get somewhere, loaded and round hedges.
func (v view) walkSteps(to game.Point) int {
	return v.walk(to) * 150 / (motion.WalkSpeed * v.Rules.Speed)
}

// chooseBeacon returns where the nearest beacon will be by the time that the lantern has got there.
// On the way it keeps to its choice, since a path round hedges may pass nearer to another.
func (b *Bot) chooseBeacon(v view) game.Point {
	p := &b.plan
	var best game.Point
	for i, beacon := range v.Beacons {
		at := beacon.At
		if v.Elapsed+v.walkSteps(at) > beacon.Until || p.banking && p.beacon == beacon.Next {
			at = beacon.Next
		}
		if p.banking && at == p.beacon {
			return at
		}
		if i == 0 || v.walk(at) < v.walk(best) {
			best = at
		}
	}
	p.beacon = best
	return best
}

func (b *Bot) timeToBank(v view, beacon game.Point) bool {
	p, carried := &b.plan, v.me.Carried
	if carried == 0 || !v.Can(v.me, game.Banking) {
		if p.banking {
			p.banking, p.bankLoad = false, b.newBankLoad()
		}
		return false
	}
	roundEnding := v.Left() < v.walkSteps(beacon)+3*second
	p.banking = p.banking || roundEnding || b.does(Banks) && carried >= max(b.enough(v, beacon), 4)
	return p.banking
}

func (b *Bot) bank(v view, beacon game.Point) {
	b.plan.sneaking = shutters{b}.sneaks(v, beacon)
	if v.me.At.Within(beacon, game.BeaconRadius) || !b.gatherOnTheWay(v, beacon) {
		b.circle(v, beacon, ringWalk)
	}
}
