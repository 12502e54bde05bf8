package game

import "glimwick/shared/motion"

func (w *World) hit(thrower, target *Lantern, t *Throw) {
	event := Event{Kind: Pushed, Who: thrower.ID, Whom: target.ID, At: target.At}
	direction := motion.Toward(t.VX, t.VY)
	switch {
	case target.Shield > 0:
	case t.Kind == Puff:
		w.knock(target, direction, puffKnock)
	default:
		w.knock(target, direction, hitKnock)
		event.Kind, event.Amount = Hit, w.loot(target)
		w.spill(target, event.Amount)
		thrower.Stolen += event.Amount
		target.Immune = immuneSteps
		w.interruptVisit(target)
	}
	w.tell(event)
	if event.Kind == Hit {
		w.hurt(target, hitDamage, thrower)
	}
}

// loot is what a hit spills: a quarter, rounded up, and the leader's bounty on top.
func (w *World) loot(target *Lantern) int {
	amount := (target.Carried + spillOneIn - 1) / spillOneIn
	if target.ID == w.Leader {
		amount += bounty
	}
	return min(amount, target.Carried)
}

func (w *World) knock(l *Lantern, direction, speed int) {
	if w.Rules.Knockback > 0 {
		l.Body.Knock(direction, speed*w.Rules.Knockback/100)
	}
}

// hurt takes flame, and snuffs a lantern that has none left. by is nil when the garden did it.
func (w *World) hurt(l *Lantern, damage int, by *Lantern) {
	if l.Flame = max(l.Flame-damage*w.Rules.Damage/100, 0); l.Flame > 0 {
		return
	}
	event := Event{Kind: Snuffed, Whom: l.ID, Amount: l.Carried, At: l.At}
	if by != nil {
		event.Who = by.ID
		by.Stolen += l.Carried
	}
	w.spill(l, l.Carried)
	w.endVisit(l)
	l.Out, l.Immune = outSteps, 0
	w.hold(l)
	w.tell(event)
}

func (w *World) recoverLanterns() {
	for _, l := range w.Lanterns {
		l.Immune, l.Shield = max(l.Immune-1, 0), max(l.Shield-1, 0)
		if l.Lit() {
			continue
		}
		switch l.Out--; l.Out {
		case motion.PaceNotice:
			// It moves while it is still out, so that its client knows the place before it may act there.
			l.place(w.safeSpot(l))
		case 0:
			l.Flame, l.Shield = FullFlame, shieldSteps
			w.tell(Event{Kind: Returned, Who: l.ID, At: l.At})
		}
	}
}
