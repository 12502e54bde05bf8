package game

import (
	"slices"

	"glimwick/shared/motion"
)

// MothState is what a moth is doing.
type MothState int

// The states of a moth.
const (
	// Idle rests where it is.
	Idle MothState = 0
	// Patrol wanders.
	Patrol MothState = 1
	// Chase is after a lantern.
	Chase MothState = 2
	// Flee returns to its nest, hurt or full.
	Flee MothState = 3
)

// Moth is an enemy that bites lanterns and eats their sparks. It flies over hedges.
type Moth struct {
	ID int `json:"ID"`
	// Template and Nest are indexes into the world's.
	Template int   `json:"Template"`
	Nest     int   `json:"Nest"`
	At       Point `json:"At"`
	VX       int   `json:"VX"`
	VY       int   `json:"VY"`

	State MothState `json:"State"`
	// Target is the lantern that it chases, and Goal the place that it patrols to.
	Target int   `json:"Target"`
	Goal   Point `json:"Goal"`
	// Encounter is the id of the fight that it is in, or 0.
	Encounter int `json:"Encounter"`
	// Marked is true once it has shown the ring that it will bite in on the next pulse.
	Marked bool `json:"Marked"`

	// Health may be 0 for a while: a moth that is struck down between pulses is defeated on the next.
	Health int `json:"Health"`
	// HurtBy is the lantern that harmed it last, and Burning the pulses that it still burns for.
	HurtBy  int `json:"HurtBy"`
	Burning int `json:"Burning"`
	// Eaten is the sparks inside it.
	Eaten int `json:"Eaten"`
}

// Template returns the kind that a moth is of.
func (w *World) Template(m *Moth) *Template { return &w.Templates[m.Template] }

// Grounded reports whether a moth can neither fly nor bite, whatever its state.
func (w *World) Grounded(m *Moth) bool {
	return m.Health == 0 || w.Sky.Now == Rain || w.Phase == Results
}

// past estimates where a moth was some steps ago. It turns too gently to need a trail.
func (m *Moth) past(steps int) Point { return Point{X: m.At.X - m.VX*steps, Y: m.At.Y - m.VY*steps} }

// reconsiderMoths chooses each moth's state and target. It runs every reconsiderEvery steps.
func (w *World) reconsiderMoths() {
	for _, m := range w.Moths {
		t := w.Template(m)
		wantsToFlee := m.Health*100 <= t.Health*fleeHealth || m.Eaten >= t.Full
		target := w.brightest(m, mothSense)
		m.Target = 0
		switch {
		case wantsToFlee && m.State != Flee:
			m.State = Flee
		case target != nil && target.Carried > 0 && !wantsToFlee:
			m.State, m.Target = Chase, target.ID
		case m.State == Flee || m.State == Patrol:
			m.State = Idle
			w.emit(Event{Kind: MothIdled, Whom: m.ID, Amount: m.Template, At: m.At})
		default:
			m.State = Patrol
		}
	}
}

// brightest returns the lantern in sight that carries most; of equals, the nearest.
func (w *World) brightest(m *Moth, reach int) *Lantern {
	var best *Lantern
	for _, l := range w.Lanterns {
		if !l.noticeable() || !m.At.Within(l.At, reach) {
			continue
		}
		if best == nil || l.Carried > best.Carried ||
			l.Carried == best.Carried && m.At.Distance2(l.At) < m.At.Distance2(best.At) {
			best = l
		}
	}
	return best
}

// flyMoths runs in every step: each moth notices lanterns, marks its ring and moves.
func (w *World) flyMoths() {
	for _, m := range w.Moths {
		if m.State == Chase && lost(w.Lantern(m.Target)) {
			m.State, m.Target = Patrol, 0
		}
		w.notice(m)
		w.mark(m)
		w.steer(m)
	}
}

// lost reports whether a moth gives up the lantern that it chases.
func lost(target *Lantern) bool { return !target.Lit() || target.Hidden() }

// notice starts an encounter: with the moth's target once it is near, or with a lantern that comes within startleRange.
func (w *World) notice(m *Moth) {
	switch {
	case m.State == Chase:
		if target := w.Lantern(m.Target); target.present() && m.At.Within(target.At, lockRange) {
			w.engage(m, target)
		}
	case m.Health > 0:
		if l := w.brightest(m, startleRange); l != nil {
			w.provoke(m, l)
		}
	}
}

// provoke turns a moth on a lantern, unless it is already after one or fleeing.
func (w *World) provoke(m *Moth, l *Lantern) {
	w.engage(m, l)
	if m.State == Idle || m.State == Patrol {
		m.State, m.Target = Chase, l.ID
	}
}

// mark shows the ring in time for a person to see it and leave.
func (w *World) mark(m *Moth) {
	if until := w.UntilPulse(); m.State == Chase && until >= minWarning && until <= maxWarning {
		m.Marked = m.Marked || m.Encounter != 0 && m.At.Within(w.Lantern(m.Target).At, w.Template(m).Ring+motion.Cell)
	}
	m.Marked = m.Marked && !w.Grounded(m)
}

func (w *World) steer(m *Moth) {
	goal, speed := m.At, w.Template(m).Speed*w.Rules.Speed/100
	switch m.State {
	case Patrol:
		if m.At.Within(m.Goal, motion.Cell) {
			m.Goal = w.RandomSpot(&w.Random)
		}
		goal, speed = m.Goal, speed/2
	case Chase:
		// Each circles its lantern from a side of its own, so that several do not fly as one.
		goal = w.Lantern(m.Target).At.Along(m.ID*97+w.Elapsed, mothOrbit)
	case Flee:
		goal = w.Nests[m.Nest].At
	}
	switch {
	case w.Grounded(m):
		speed = 0
	case m.Marked:
		speed = speed * markedSpeed / 100
	}
	// It slows as it arrives, instead of overshooting.
	speed = min(speed, motion.Sqrt(m.At.Distance2(goal))/mothInertia)
	wantX, wantY := motion.Along(m.At.Toward(goal), speed)
	m.VX = wantX - (wantX-m.VX)*(mothInertia-1)/mothInertia
	m.VY = wantY - (wantY-m.VY)*(mothInertia-1)/mothInertia
	m.At = w.Arena.Clamp(Point{X: m.At.X + m.VX, Y: m.At.Y + m.VY})
}

// knockMoth pushes, provokes and damages a moth that a throw or a flare has reached.
func (w *World) knockMoth(l *Lantern, m *Moth, direction, knock int) {
	m.VX, m.VY = motion.Along(direction, knock*w.Rules.Knockback/100*w.Template(m).Yield/100)
	w.provoke(m, l)
	w.scorch(l, m, mothKnockDamage)
}

func (w *World) igniteMoth(m *Moth) {
	if w.Sky.Now != Rain {
		m.Burning = StatusTable[Burning].Pulses
	}
}

// removeDeadMoths removes the moths that have no health, on the pulse. Their encounter keeps them until it drops their loot.
func (w *World) removeDeadMoths() {
	for _, m := range w.Moths {
		if m.Health > 0 {
			continue
		}
		event := Event{Kind: MothDied, Whom: m.ID, Amount: m.Template, At: m.At}
		if l := w.Lantern(m.HurtBy); l != nil {
			event.Who = l.ID
			l.Moths++
		}
		w.emit(event)
		e := w.encounterOf(m)
		e.Slain = append(e.Slain, *m)
	}
	w.Moths = slices.DeleteFunc(w.Moths, func(m *Moth) bool { return m.Health == 0 })
}
