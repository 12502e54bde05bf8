package game

import "glimwick/shared/motion"

func (w *World) hit(thrower, target *Lantern, t *Throw) {
	direction := motion.Toward(t.VX, t.VY)
	if target.Protected() || t.Kind == Puff {
		if !target.Protected() {
			w.knock(target, direction, puffKnock)
		}
		w.giveAway(target)
		w.emit(Event{Kind: Pushed, Who: thrower.ID, Whom: target.ID, At: target.At})
		return
	}
	if t.Ambush {
		spilled := w.rob(target, thrower, direction, hitDamage, motion.AmbushSpill)
		w.emit(Event{Kind: Ambushed, Who: thrower.ID, Whom: target.ID, Amount: spilled, At: target.At})
	} else {
		w.rob(target, thrower, direction, hitDamage, hitSpill)
	}
	switch t.Kind {
	case EmberThrow:
		w.ignite(target, thrower.ID)
	case FrostThrow:
		target.grant(Chilled)
	}
	// The thrown spark bounces off, or its victim would gather it at once. The throw becomes a puff,
	// so that landThrows does not drop the spark a second time.
	w.scatter(target.At, 1, direction+motion.Directions/2, 0)
	t.Kind = Puff
	w.snuffIfSpent(target)
}

// rob knocks a lantern back, wounds it, and spills a percentage of what it carries, rounded up, with the
// leader's bounty on top. It returns the spill. by is nil for lightning.
func (w *World) rob(l, by *Lantern, direction, damage, percent int) int {
	event := Event{Kind: Hit, Whom: l.ID, Amount: (l.Carried*percent + 99) / 100, At: l.At}
	if l.ID == w.Leader {
		event.Amount = min(event.Amount+bounty, l.Carried)
	}
	if by != nil {
		event.Who = by.ID
		by.Stolen += event.Amount
	}
	w.knock(l, direction, hitKnock)
	w.wound(l, damage, event.Who)
	// The spill flies back towards the thrower, who would otherwise be robbing for the bystanders.
	l.Carried -= event.Amount
	w.scatter(l.At, event.Amount, direction+motion.Directions/2, spillFan)
	w.interruptVisit(l)
	w.knockThingLoose(l)
	w.giveAway(l)
	l.Immune = immuneSteps
	w.emit(event)
	return event.Amount
}

func (w *World) knock(l *Lantern, direction, speed int) {
	if w.Rules.Knockback > 0 {
		l.Body.Knock(direction, speed*w.Rules.Knockback/100)
	}
}

// wound takes flame, and returns how much. by is a lantern's id, or 0 for moths, weather and scripts.
func (w *World) wound(l *Lantern, damage, by int) int {
	damage = min(damage*w.Rules.Damage/100, l.Flame)
	l.Flame -= damage
	// Damage that no lantern caused clears the last attacker's credit only if it takes the last flame.
	if by != 0 || damage > 0 && l.Flame == 0 {
		l.HurtBy = by
	}
	return damage
}

func (w *World) snuffIfSpent(l *Lantern) {
	if l.Flame > 0 || !l.Lit() {
		return
	}
	event := Event{Kind: Snuffed, Whom: l.ID, Amount: l.Carried, At: l.At}
	if by := w.Lantern(l.HurtBy); by != nil {
		event.Who = by.ID
		by.Stolen += l.Carried
	}
	w.spill(l, l.Carried)
	w.endVisit(l)
	w.dropThing(l)
	l.Out, l.Immune, l.Statuses, l.Cover = outSteps, 0, Statuses{}, Cover{}
	w.hold(l)
	w.emit(event)
}

func (w *World) recoverLanterns() {
	for _, l := range w.Lanterns {
		l.Immune, l.Shield = max(l.Immune-1, 0), max(l.Shield-1, 0)
		if l.Lit() || l.Role.Gone {
			continue
		}
		l.Out--
		switch l.Out {
		case motion.PaceNotice:
			// It is moved to where it will return while still out, so that its client has the position before it can act.
			l.place(w.returnSpot(l))
		case 0:
			l.Flame, l.Shield = FullFlame, shieldSteps
			w.emit(Event{Kind: Returned, Who: l.ID, At: l.At})
		}
	}
}
