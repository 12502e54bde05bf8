package bot

import (
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

// richMoth is the sparks that a moth must hold, by what it has eaten and its table, to be worth a chase.
const richMoth = 16

// sightRange returns how far the bot sees in this weather.
func (b *Bot) sightRange(v view) int {
	if v.Sky.Now == game.Fog {
		return b.sight * game.FogLight / 100
	}
	return b.sight
}

// danger returns the centre of a ring that covers a point, or nearly, and is bitten or struck on the next pulse.
func (v view) danger(p game.Point) (centre game.Point, found bool) {
	const margin = cell / 2
	for _, m := range v.Moths {
		if m.Marked && p.Within(m.At, v.Template(m).Ring+margin) {
			return m.At, true
		}
	}
	for _, mark := range v.Sky.Marks {
		if v.UntilPulse() < second && p.Within(mark, game.StrikeRadius+margin) {
			return mark, true
		}
	}
	return game.Point{}, false
}

// escape leaves a ring, a reaction time after it was seen, and reports whether the bot is doing so.
// Whether it dodges at all is decided once for each pulse.
func (b *Bot) escape(v view) bool {
	p := &b.plan
	centre, found := v.danger(v.me.At)
	if !found || v.me.Protected() {
		return false
	}
	if pulse := v.Elapsed + v.UntilPulse(); pulse != p.pulse {
		p.pulse, p.escapeAt = pulse, pulse
		if b.chance(b.dodge) {
			p.escapeAt = v.Elapsed + b.reaction - b.thinkEvery/2
		}
	}
	if v.Elapsed < p.escapeAt {
		return false
	}
	b.leave(v, centre)
	return true
}

// dodging reports whether the bot has decided to be out of every ring on the next pulse.
func (b *Bot) dodging(v view) bool { return v.Elapsed >= b.plan.escapeAt && v.Elapsed < b.plan.pulse }

// targetMoth returns the nearest moth that is worth fighting: one that is after the bot, or a rich one.
func (b *Bot) targetMoth(v view) *game.Moth {
	var nearest *game.Moth
	reach := b.sightRange(v)
	for _, m := range v.Moths {
		if d := distance(v.me.At, m.At); d < reach && m.Health > 0 && (m.Target == v.me.ID || v.rich(m) || v.fightsMoths()) {
			nearest, reach = m, d
		}
	}
	return nearest
}

func (v view) rich(m *game.Moth) bool {
	return m.Eaten+v.Template(m).Rolls*game.GoldenValue >= richMoth
}

// huntMoth keeps a rich moth in the lantern's light, gathering there, and reports whether there is one.
func (b *Bot) huntMoth(v view) bool {
	m := b.targetMoth(v)
	if m == nil || !v.rich(m) || !b.does(Robs) || v.me.Flame <= v.Template(m).Bite {
		return false
	}
	light := v.Light(v.me)
	if !b.gather(v, func(p game.Point) bool { return p.Within(m.At, light+cell) }) {
		b.circle(v, m.At, light)
	}
	return true
}

// considerFlare flares at a moth that is after the bot, or at a loaded foe that has come too close.
func (b *Bot) considerFlare(v view) {
	if v.me.FlareWait > 0 || v.me.Hidden() || b.plan.stalking || !b.does(Robs|Harasses) || !b.chance(b.flare) {
		return
	}
	const reach = motion.FlareRadius * 3 / 4
	m := b.targetMoth(v)
	if m != nil && m.At.Within(v.me.At, reach) || v.nearestFoe(reach, 2*b.minThrowLoad) != nil ||
		b.does(Harasses) && v.nearestFoe(reach, 0) != nil {
		b.controls.press |= motion.ButtonFlare
	}
}
