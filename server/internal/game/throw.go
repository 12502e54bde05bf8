package game

import "glimwick/shared/motion"

// ThrowKind is what a throw does when it hits.
type ThrowKind int

// The kinds of throw.
const (
	// SparkThrow costs a spark, hurts and spills.
	SparkThrow ThrowKind = 0
	// Puff is thrown by a lantern that carries no sparks, and only pushes.
	Puff ThrowKind = 1
	// EmberThrow is a spark that burns too.
	EmberThrow ThrowKind = 2
	// FrostThrow is a spark that chills too.
	FrostThrow ThrowKind = 3
)

// Throw is a throw in the air.
type Throw struct {
	motion.Flight
	ID    int       `json:"ID"`
	Owner int       `json:"Owner"`
	Kind  ThrowKind `json:"Kind"`
	// Rewind is how many steps in the past its targets are, as the thrower saw them.
	Rewind int `json:"Rewind"`
	// Ambush is true for one that was thrown from hiding.
	Ambush bool `json:"Ambush,omitempty"`
}

// At returns where the throw is.
func (t *Throw) At() Point { return Point{X: t.X, Y: t.Y} }

func (w *World) throw(l *Lantern, in motion.Input) {
	t := Throw{Flight: l.Body.Launch(in.Aim), Owner: l.ID, Kind: Puff, Rewind: w.rewind(l, in)}
	if w.Phase == Play && l.Carried > 0 {
		l.Carried--
		switch {
		case l.Is(ThrowsEmbers):
			t.Kind = EmberThrow
		case l.Is(ThrowsFrost):
			t.Kind = FrostThrow
		default:
			t.Kind = SparkThrow
		}
	}
	t.Ambush = w.InAmbush(l)
	w.giveAway(l)
	w.LastThrow++
	t.ID = w.LastThrow
	w.Throws = append(w.Throws, t)
}

func (w *World) flyThrows() {
	w.landThrows(func(t *Throw) bool { return !t.Fly(&w.Arena.Grid) || w.hitLantern(t) || w.hitMoth(t) })
}

// landThrows ends the throws that are done. A thrown spark stays where it falls, or hops to the nearest
// open ground from water, scenery or a gate.
func (w *World) landThrows(done func(*Throw) bool) {
	flying := w.Throws[:0]
	for i := range w.Throws {
		t := &w.Throws[i]
		switch {
		case !done(t):
			flying = append(flying, *t)
		case t.Kind != Puff:
			from, to := t.At(), w.Arena.Ground(t.At())
			if w.Arena.Open(from) {
				from = to
			}
			w.drop(from, to, 1)
		}
	}
	w.Throws = flying
}

// hitLantern hits the nearest foe that a throw touches, if there is one.
func (w *World) hitLantern(t *Throw) bool {
	const furthest = motion.ThrowReach + motion.FullLoadGrowth
	var thrower, target *Lantern
	nearest := 0
	for _, l := range w.Lanterns {
		distance := t.At().Distance2(w.Past(l, t.Rewind))
		if distance > furthest*furthest {
			continue
		}
		thrower = w.Lantern(t.Owner)
		reach := motion.ThrowReach + motion.FullLoadGrowth*l.load()/FullLoad
		if distance <= reach*reach && thrower.Foe(l) && l.Lit() && l.Immune == 0 && (target == nil || distance < nearest) {
			target, nearest = l, distance
		}
	}
	if target != nil {
		w.hit(thrower, target, t)
	}
	return target != nil
}

// hitMoth scorches a moth that a thrown spark touches. A puff goes through.
func (w *World) hitMoth(t *Throw) bool {
	for _, m := range w.Moths {
		if t.Kind != Puff && m.Health > 0 && t.At().Within(m.past(t.Rewind), motion.MothReach) {
			w.knockMoth(w.Lantern(t.Owner), m, motion.Toward(t.VX, t.VY), hitKnock)
			if t.Kind == EmberThrow {
				w.igniteMoth(m)
			}
			return true
		}
	}
	return false
}
