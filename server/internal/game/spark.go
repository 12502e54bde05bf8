package game

import (
	"math/bits"
	"slices"

	"glimwick/shared/motion"
)

// Spark is something that lies on the ground to be gathered.
type Spark struct {
	ID    int   `json:"ID"`
	At    Point `json:"At"`
	Value int   `json:"Value"`
	// Charm is what it does, if it is a charm. A charm's Value is 0.
	Charm Charm `json:"Charm"`
	// Grown is true for one that came out of the ground, and is replaced when it is taken.
	Grown bool `json:"Grown"`
	// Settles is the Elapsed from which it can be gathered.
	Settles int `json:"Settles"`
}

// Field is the loose sparks, and where the next will grow.
type Field struct {
	// Sparks are sorted by X, so that those near a point are one short run of the list.
	Sparks []Spark `json:"Sparks"`
	// LastID is the id of the newest spark.
	LastID int `json:"LastID"`
	// Queue is the open cells, by number and shuffled, which Next goes round. Unlike picking at random,
	// that uses every cell before any twice, and so keeps the sparks spread out.
	Queue []int `json:"Queue"`
	Next  int   `json:"Next"`
}

// from returns the index of the first spark at or east of x. It runs for every lantern in every
// step, so the binary search is branchless: a branch here would be mispredicted half the time.
func (f *Field) from(x int) int {
	first := 0
	for n := len(f.Sparks); n > 0; n /= 2 {
		west := (f.Sparks[first+n/2].At.X - x) >> (bits.UintSize - 1)
		first += (n - n/2) & west
	}
	return first
}

// Near returns the run of sparks that are within reach of a point from west to east, however far
// they are to the north or south.
func (f *Field) Near(p Point, reach int) []Spark {
	return f.Sparks[f.from(p.X-reach):f.from(p.X+reach+1)]
}

func (f *Field) add(s Spark) Spark {
	f.LastID++
	s.ID = f.LastID
	f.Sparks = slices.Insert(f.Sparks, f.from(s.At.X), s)
	return s
}

func (w *World) resetSparks() {
	w.Field = Field{Queue: w.Arena.OpenCells()}
	Shuffle(&w.Random, w.Field.Queue)
	w.topUpSparks()
}

// RandomSpot returns the centre of an open cell.
func (w *World) RandomSpot(random *Random) Point {
	return w.Arena.CellCentre(w.Field.Queue[random.Below(len(w.Field.Queue))])
}

// wantedSparks is how many grown sparks there should be.
func (w *World) wantedSparks() int {
	wanted := max(minSparks, sparksPerPlayer*len(w.Lanterns)) * w.Rules.Density / 100
	if w.Sky.Now == Fog {
		return wanted * fogSparks / 100
	}
	return wanted
}

func (w *World) atLooseCap() bool {
	return len(w.Field.Sparks) >= w.wantedSparks()*looseCapPercent/100
}

// topUpSparks grows what is missing: after a pickup or a join, and now and then to make up for
// what the cap on loose sparks prevented.
func (w *World) topUpSparks() {
	missing := w.wantedSparks()
	for i := range w.Field.Sparks {
		if w.Field.Sparks[i].Grown {
			missing--
		}
	}
	for ; missing > 0 && !w.atLooseCap(); missing-- {
		w.growSpark()
	}
}

func (w *World) growSpark() {
	const scatter = motion.Cell/2 - motion.Radius/2
	f := &w.Field
	s, bare := Spark{Value: 1, Grown: true}, w.bareReach()
	// Nothing grows by a beacon, so whoever wants sparks must go out for them and carry them back.
	for range f.Queue {
		s.At, f.Next = w.Arena.CellCentre(f.Queue[f.Next]), (f.Next+1)%len(f.Queue)
		if !w.nearBeacon(s.At, bare) {
			break
		}
	}
	s.At.X += w.Random.Between(-scatter, scatter)
	s.At.Y += w.Random.Between(-scatter, scatter)
	if w.Random.Below(goldenOneIn) == 0 || w.Left() <= w.GoldenSteps() {
		s.Value = GoldenValue
	}
	w.emit(Event{Kind: SparkGrew, Spark: f.add(s)})
}

// GoldenSteps returns how long before the end new sparks turn golden: never over a third of the round.
func (w *World) GoldenSteps() int { return min(goldenSteps, w.Rules.RoundSteps/3) }

// PickupReach returns how near a spark must be for the lantern to gather it.
func (l *Lantern) PickupReach() int {
	if l.Is(Magnetic) {
		return motion.MagnetReach
	}
	return motion.PickupReach
}

// gather gives a lantern the sparks within its reach of a point.
func (w *World) gather(l *Lantern, at Point) {
	if w.Phase != Play || !l.Lit() || l.Dimmed() || !w.Can(l, Gathering) {
		return
	}
	f, reach, refill := &w.Field, l.PickupReach(), false
	for i := f.from(at.X - reach); i < len(f.Sparks) && f.Sparks[i].At.X <= at.X+reach; i++ {
		if at.Within(f.Sparks[i].At, reach) && w.Elapsed >= f.Sparks[i].Settles {
			s := f.Sparks[i]
			f.Sparks = slices.Delete(f.Sparks, i, i+1)
			i--
			l.Carried += s.Value
			l.rustle()
			refill = refill || s.Grown
			w.emit(Event{Kind: SparkTaken, Who: l.ID, Spark: s})
			if s.Charm != NoCharm {
				w.takeCharm(l, s.Charm)
			}
		}
	}
	if refill {
		w.topUpSparks()
	}
}

// spill knocks sparks out of a lantern.
func (w *World) spill(l *Lantern, amount int) {
	l.Carried -= amount
	if amount > 0 {
		l.rustle()
	}
	w.scatter(l.At, amount, w.Random.Below(motion.Directions), motion.Directions)
}

// scatter sends sparks flying from a point, in a fan round a direction. A large amount flies as spillPieces sparks of higher value.
func (w *World) scatter(from Point, amount, direction, fan int) {
	pieces := min(amount, spillPieces)
	for i := range pieces {
		value := amount / (pieces - i)
		amount -= value
		to := w.Arena.Reach(from, direction-fan/2+(2*i+1)*fan/(2*pieces), w.Random.Between(spillNearest, spillFurthest))
		w.drop(from, to, value)
	}
}

// drop lands a spark. Past the cap it merges into the nearest, so that no value is lost.
func (w *World) drop(from, to Point, value int) {
	var nearest *Spark
	if w.atLooseCap() {
		for i := range w.Field.Sparks {
			if s := &w.Field.Sparks[i]; s.Charm == NoCharm && (nearest == nil || to.Distance2(s.At) < to.Distance2(nearest.At)) {
				nearest = s
			}
		}
	}
	if nearest == nil {
		w.land(from, Spark{At: to, Value: value})
		return
	}
	nearest.Value += value
	w.emit(Event{Kind: SparkFell, At: nearest.At, Spark: *nearest})
}

// land adds a spark to the field. One that flies there cannot be gathered until it has settled.
func (w *World) land(from Point, s Spark) {
	if from != s.At {
		s.Settles = w.Elapsed + motion.SettleSteps
	}
	w.emit(Event{Kind: SparkFell, At: from, Spark: w.Field.add(s)})
}
