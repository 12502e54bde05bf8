package game

import "slices"

// Encounter is a fight between lanterns and the moths of one nest, which refer to it by its id.
type Encounter struct {
	ID   int `json:"ID"`
	Nest int `json:"Nest"`
	// Lanterns are the ids of those who are in it now, and Fought of those who have given or taken a blow.
	Lanterns []int `json:"Lanterns"`
	Fought   []int `json:"Fought"`
	// Slain are its dead moths, which hold their loot until it ends.
	Slain []Moth `json:"Slain"`
}

// present reports whether a lantern can be in an encounter.
func (l *Lantern) present() bool { return l.Lit() && !l.Away }

// noticeable reports whether moths know of a lantern. One that is hidden can only be bitten by chance.
func (l *Lantern) noticeable() bool { return l.present() && !l.Hidden() }

// encounterOf returns a moth's encounter, which is a new one if it had none.
func (w *World) encounterOf(m *Moth) *Encounter {
	for _, e := range w.Encounters {
		if e.ID == m.Encounter {
			return e
		}
	}
	w.LastEncounter++
	m.Encounter = w.LastEncounter
	w.Encounters = append(w.Encounters, &Encounter{ID: m.Encounter, Nest: m.Nest})
	return w.Encounters[len(w.Encounters)-1]
}

// engage puts a moth and a lantern in one encounter. A moth that had none joins the one that the lantern has with its nest.
func (w *World) engage(m *Moth, l *Lantern) *Encounter {
	for _, e := range w.Encounters {
		if m.Encounter == 0 && e.Nest == m.Nest && slices.Contains(e.Lanterns, l.ID) {
			m.Encounter = e.ID
		}
	}
	if m.Encounter == 0 {
		w.emit(Event{Kind: EncounterBegan, Who: l.ID, Whom: m.ID, Amount: m.Template, At: m.At})
	}
	e := w.encounterOf(m)
	e.Lanterns = include(e.Lanterns, l.ID)
	return e
}

// recordBlow records a blow between a moth and a lantern, whichever gave it.
func (w *World) recordBlow(m *Moth, l *Lantern) {
	e := w.engage(m, l)
	e.Fought = include(e.Fought, l.ID)
}

func include(ids []int, id int) []int {
	if slices.Contains(ids, id) {
		return ids
	}
	return append(ids, id)
}

// fleeEncounters takes disconnected players out of their encounters. They lose its XP.
func (w *World) fleeEncounters() {
	for _, l := range w.Lanterns {
		if l.Away {
			w.flee(l)
		}
	}
}

func (w *World) flee(l *Lantern) {
	is := func(id int) bool { return id == l.ID }
	for _, e := range w.Encounters {
		if slices.Contains(e.Lanterns, l.ID) {
			w.emit(Event{Kind: Fled, Who: l.ID, At: l.At})
		}
		e.Lanterns, e.Fought = slices.DeleteFunc(e.Lanterns, is), slices.DeleteFunc(e.Fought, is)
	}
	for _, m := range w.Moths {
		if m.Target == l.ID {
			m.State, m.Target = Patrol, 0
		}
	}
}

// scorchMoths is the lanterns' attack. Whoever has a fighting moth in its light is drawn into the fight.
func (w *World) scorchMoths() {
	for _, l := range w.Lanterns {
		var nearest *Moth
		for _, m := range w.Moths {
			if m.Encounter != 0 && m.Health > 0 && l.At.Within(m.At, w.Light(l)) &&
				(nearest == nil || l.At.Distance2(m.At) < l.At.Distance2(nearest.At)) {
				nearest = m
			}
		}
		if nearest != nil && l.noticeable() {
			w.scorch(l, nearest, scorchDamage)
		}
	}
}

func (w *World) scorch(l *Lantern, m *Moth, damage int) {
	damage = min(damage, m.Health)
	m.Health, m.HurtBy = m.Health-damage, l.ID
	w.recordBlow(m, l)
	w.emit(Event{Kind: Scorched, Who: l.ID, Whom: m.ID, Amount: damage, At: m.At})
}

// bite is the moths' attack, on everybody inside a marked ring.
func (w *World) bite() {
	for _, m := range w.Moths {
		if !m.Marked {
			continue
		}
		m.Marked = false
		t := w.Template(m)
		for _, l := range w.Lanterns {
			if !l.present() || l.Protected() || !m.At.Within(l.At, t.Ring) {
				continue
			}
			eaten := (l.Carried*t.Appetite + 99) / 100
			l.Carried, m.Eaten = l.Carried-eaten, m.Eaten+eaten
			w.emit(Event{Kind: Bitten, Who: m.ID, Whom: l.ID, Amount: eaten, At: l.At})
			w.wound(l, t.Bite, 0)
			w.interruptVisit(l)
			w.giveAway(l)
			w.recordBlow(m, l)
			if t.Chills {
				l.grant(Chilled)
			}
		}
	}
}

// endAbandonedEncounters ends the encounters that have no lantern left. A lantern has left once it is out of
// range of all the living moths, so this also ends one whose moths are dead.
func (w *World) endAbandonedEncounters() {
	for _, e := range w.Encounters {
		e.Lanterns = slices.DeleteFunc(e.Lanterns, func(id int) bool {
			l := w.Lantern(id)
			return !l.noticeable() || !slices.ContainsFunc(w.Moths, func(m *Moth) bool {
				return m.Encounter == e.ID && m.At.Within(l.At, leaveRange)
			})
		})
		if len(e.Lanterns) == 0 {
			w.endEncounter(e)
		}
	}
	w.Encounters = slices.DeleteFunc(w.Encounters, func(e *Encounter) bool { return len(e.Lanterns) == 0 })
}

func (w *World) endEncounter(e *Encounter) {
	xp := 0
	for i := range e.Slain {
		xp += w.Template(&e.Slain[i]).XP
		w.dropLoot(&e.Slain[i])
	}
	w.shareXP(e.Fought, xp)
	for _, m := range w.Moths {
		if m.Encounter == e.ID {
			m.Encounter = 0
		}
	}
	w.emit(Event{Kind: EncounterEnded, Whom: w.Nests[e.Nest].Template, Amount: len(e.Slain), Fought: e.Fought})
}

// endEncounters settles every fight as it stands, at the end of a round.
func (w *World) endEncounters() {
	w.removeDeadMoths()
	for _, e := range w.Encounters {
		w.endEncounter(e)
	}
	w.Encounters = nil
	for _, m := range w.Moths {
		m.Marked = false
	}
}
