package game

import (
	"slices"

	"glimwick/shared/motion"
)

// Loot is one line of a table: a charm or some sparks, drawn in proportion to its weight.
type Loot struct {
	Weight int   `json:"Weight"`
	Charm  Charm `json:"Charm"`
	Sparks int   `json:"Sparks"`
}

// lootTable returns a built-in moth's loot: its lines of sparks, and then the charms that it drops.
func lootTable(moth Look, sparks ...Loot) []Loot {
	var charms []Loot
	var order [len(CharmTable)]int
	for charm := range CharmTable {
		for _, drop := range CharmTable[charm].Drops {
			if drop.Moth == moth {
				charms, order[charm] = append(charms, Loot{Weight: drop.Weight, Charm: Charm(charm)}), drop.Order
			}
		}
	}
	slices.SortStableFunc(charms, func(a, b Loot) int { return order[a.Charm] - order[b.Charm] })
	return append(sparks, charms...)
}

func (w *World) draw(table []Loot) Loot {
	total := 0
	for _, line := range table {
		total += line.Weight
	}
	roll := w.Random.Below(max(total, 1))
	for _, line := range table {
		roll -= line.Weight
		if roll < 0 {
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
	w.emit(Event{Kind: Looted, Whom: m.ID, Amount: sparks, At: at})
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
	if lying < maxCharms {
		to := w.Arena.Reach(from, w.Random.Below(motion.Directions), spillNearest)
		w.land(from, Spark{At: to, Charm: charm})
	}
}

func (w *World) takeCharm(l *Lantern, charm Charm) {
	row := &CharmTable[charm]
	for _, s := range row.Ends {
		l.Statuses[s] = 0
	}
	l.grant(row.Grants)
	w.emit(Event{Kind: Charmed, Who: l.ID, Amount: int(charm), At: l.At})
}
