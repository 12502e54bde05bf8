package game

import "slices"

// MaxProps is the most things in a round, and the most zones.
const MaxProps = 16

// Thing is something that a mode has placed, for a lantern to carry. A lantern carries one at most.
type Thing struct {
	Name   string `json:"Name"`
	Emblem Emblem `json:"Emblem"`
	// Team is whose it is, or 0.
	Team   int    `json:"Team"`
	Takers Takers `json:"Takers"`
	// KeptOnHit is true if only a snuffing knocks it loose.
	KeptOnHit bool  `json:"KeptOnHit"`
	At        Point `json:"At"`

	// Carrier is the lantern that has it, or 0.
	Carrier int `json:"Carrier"`
	// Settles is the Elapsed from which it can be taken after a fall. Dropper, who let it fall, waits longer.
	Settles int `json:"Settles"`
	Dropper int `json:"Dropper"`
	// Touching has the lanterns that are at it and may not take it.
	Touching IDSet `json:"Touching"`
}

// Takers says who picks a thing up by walking into it.
type Takers int

// The takers. Foes and friends are those of the thing's team.
const (
	Anybody Takers = 0
	Foes    Takers = 1
	Friends Takers = 2
	Nobody  Takers = 3
)

// Thing returns the thing with that name, or nil.
func (w *World) Thing(name string) *Thing {
	if i := slices.IndexFunc(w.Contest.Things, func(t Thing) bool { return t.Name == name }); i >= 0 {
		return &w.Contest.Things[i]
	}
	return nil
}

// ThingOf returns the thing that a lantern carries, or nil.
func (w *World) ThingOf(l *Lantern) *Thing {
	for i := range w.Contest.Things {
		if t := &w.Contest.Things[i]; t.Carrier == l.ID && l.ID != 0 {
			return t
		}
	}
	return nil
}

func (w *World) mayTake(l *Lantern, t *Thing) bool {
	allowed := t.Takers == Anybody || t.Takers == Foes && l.Team != t.Team || t.Takers == Friends && l.Team == t.Team
	return allowed && w.ThingOf(l) == nil
}

// moveThings keeps each thing with its carrier, and gives one that lies about to the nearest lantern that may take it.
func (w *World) moveThings() {
	for i := range w.Contest.Things {
		t := &w.Contest.Things[i]
		if t.Carrier != 0 {
			t.At = w.Lantern(t.Carrier).At
			continue
		}
		var taker *Lantern
		var touching IDSet
		for _, l := range w.Lanterns {
			switch {
			case !l.At.Within(t.At, thingReach) || !l.Lit():
			case !w.mayTake(l, t):
				touching.add(l.ID)
				if !t.Touching.Has(l.ID) {
					w.emit(Event{Kind: ThingTouched, Who: l.ID, Name: t.Name})
				}
			case w.Elapsed < t.Settles || l.ID == t.Dropper && w.Elapsed < t.Settles+dropperWait:
			case taker == nil || l.At.Distance2(t.At) < taker.At.Distance2(t.At):
				taker = l
			}
		}
		t.Touching = touching
		if taker != nil {
			// Everybody sees the thing go, so everybody sees who took it.
			taker.rustle()
			w.take(taker, t)
		}
	}
}

func (w *World) take(l *Lantern, t *Thing) {
	t.Carrier, t.At, t.Touching = l.ID, l.At, IDSet{}
	w.emit(Event{Kind: ThingTaken, Who: l.ID, Name: t.Name})
}

// dropThing lets fall what a lantern carries, if anything.
func (w *World) dropThing(l *Lantern) {
	if t := w.ThingOf(l); t != nil {
		t.Carrier, t.At, t.Settles, t.Dropper = 0, w.Arena.Ground(l.At), w.Elapsed+thingSettleSteps, l.ID
		l.rustle()
		w.emit(Event{Kind: ThingDropped, Who: l.ID, Name: t.Name})
	}
}

func (w *World) knockThingLoose(l *Lantern) {
	if t := w.ThingOf(l); t != nil && !t.KeptOnHit {
		w.dropThing(l)
	}
}

// PlaceThing puts a thing on the ground, in place of any with that name, even if that one is carried.
type PlaceThing struct {
	Name      string `json:"Name"`
	Emblem    Emblem `json:"Emblem"`
	Team      int    `json:"Team"`
	Takers    Takers `json:"Takers"`
	KeptOnHit bool   `json:"KeptOnHit"`
	At        Point  `json:"At"`
}

func (c PlaceThing) apply(w *World) {
	t := w.Thing(c.Name)
	if !w.inMode() || len(c.Name) > MaxNameBytes || t == nil && len(w.Contest.Things) >= MaxProps {
		return
	}
	placed := Thing{
		Name: c.Name, Emblem: c.Emblem.clamped(), Team: Range{0, MaxTeams}.clamp(c.Team), Takers: c.Takers,
		KeptOnHit: c.KeptOnHit, At: w.Arena.Ground(c.At),
	}
	if t == nil {
		w.Contest.Things = append(w.Contest.Things, placed)
		return
	}
	// Whoever stands there does not arrive again, or a script that puts a thing back on each touch would never stop.
	placed.Touching = t.Touching
	*t = placed
}

// RemoveProp takes away the thing or the zone with that name.
type RemoveProp struct {
	Name string `json:"Name"`
}

func (c RemoveProp) apply(w *World) {
	if w.inMode() {
		w.Contest.Things = slices.DeleteFunc(w.Contest.Things, func(t Thing) bool { return t.Name == c.Name })
		w.Contest.Zones = slices.DeleteFunc(w.Contest.Zones, func(z Zone) bool { return z.Name == c.Name })
	}
}

// GiveThing hands a thing to a lit lantern, which drops any other. With the id 0, its carrier drops it.
type GiveThing struct {
	Name string `json:"Name"`
	ID   int    `json:"ID"`
}

func (c GiveThing) apply(w *World) {
	t := w.Thing(c.Name)
	switch l := w.litInRound(c.ID); {
	case t == nil || !w.inMode() || t.Carrier == c.ID:
	case c.ID == 0:
		w.dropThing(w.Lantern(t.Carrier))
	case l != nil:
		w.dropThing(l)
		w.take(l, t)
	}
}
