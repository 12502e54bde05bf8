package game

import "glimwick/shared/motion"

// Charm is a piece of loot that acts when it is picked up.
type Charm int

// The charms.
const (
	NoCharm Charm = 0
	Mend    Charm = 1
	Shield  Charm = 2
	Magnet  Charm = 3
	Ember   Charm = 4
	Frost   Charm = 5
)

var charmStatus = [...]Status{Mend: Mending, Shield: Shielded, Magnet: Magnetic, Ember: ThrowsEmbers, Frost: ThrowsFrost}

// Loot is one line of a table: a charm or some sparks, drawn in proportion to its weight.
type Loot struct {
	Weight int   `json:"Weight"`
	Charm  Charm `json:"Charm"`
	Sparks int   `json:"Sparks"`
}

func (w *World) draw(table []Loot) Loot {
	total := 0
	for _, line := range table {
		total += line.Weight
	}
	ticket := w.Random.Below(max(total, 1))
	for _, line := range table {
		if ticket -= line.Weight; ticket < 0 {
			return line
		}
	}
	return Loot{}
}

// dropLoot scatters what a dead moth ate, and what its table gives.
func (w *World) dropLoot(m *Moth) {
	t, at := w.Template(m), w.Arena.Ground(m.At)
	sparks := 0
	for range t.Rolls {
		loot := w.draw(t.Loot)
		sparks += loot.Sparks
		if loot.Charm != NoCharm {
			w.dropCharm(at, loot.Charm)
		}
	}
	w.tell(Event{Kind: Looted, Whom: m.ID, Amount: sparks, At: at})
	w.scatter(at, m.Eaten+sparks, 0, motion.Directions)
}

// dropCharm lays a charm among the sparks. Charms cannot merge, so they have a cap of their own.
func (w *World) dropCharm(from Point, charm Charm) {
	lying := 0
	for i := range w.Field.Sparks {
		if w.Field.Sparks[i].Charm != NoCharm {
			lying++
		}
	}
	if lying < mostCharms {
		to := w.Arena.Reach(from, w.Random.Below(motion.Directions), spillNearest)
		w.land(from, Spark{At: to, Charm: charm})
	}
}

func (w *World) takeCharm(l *Lantern, charm Charm) {
	if charm == Ember || charm == Frost {
		l.Statuses[ThrowsEmbers], l.Statuses[ThrowsFrost] = 0, 0
	}
	l.grant(charmStatus[charm])
	w.tell(Event{Kind: Charmed, Who: l.ID, Amount: int(charm), At: l.At})
}
