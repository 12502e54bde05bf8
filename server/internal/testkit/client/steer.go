package client

import (
	"math"
	"math/rand/v2"
	"time"

	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// thinkEvery is the frames from one decision to the next.
	thinkEvery = 5
	// bankAt is the load with which a player heads for a beacon.
	bankAt = 12
	// throwRange is how near another lantern must be to be thrown at.
	throwRange = 6 * motion.Cell
)

// A View is a copy of what one player has decoded, for all in its room to steer by.
type View struct {
	sparks   []protocol.Spark
	lanterns []protocol.Lantern
	beacons  []protocol.Beacon
}

// View is of use only from a player that is not Partial.
func (p *Player) View() *View {
	v := &View{lanterns: p.Frame.Lanterns, beacons: p.Garden.Beacons, sparks: make([]protocol.Spark, 0, len(p.Sparks))}
	for _, spark := range p.Sparks {
		v.sparks = append(v.sparks, spark)
	}
	return v
}

// A Driver gives the server the work that a person would: it gathers, banks, throws, dashes and dims.
// It finds no paths. When it gets nowhere it walks off in any direction for a while.
type Driver struct {
	input  motion.Input
	x, y   int // its position at the last decision
	detour int // decisions left of the current detour
	dimmed int // decisions left with the shutters closed
}

// Due reports whether the frame that has just come is one on which the player's driver thinks.
func (p *Player) Due() bool { return p.dueAt(p.Frames) }

func (p *Player) dueAt(frames int) bool { return (frames+p.Welcome.You)%thinkEvery == 0 }

// Play sends the player's inputs that are due, as last decided.
func (d *Driver) Play(p *Player, now time.Time) error {
	sent, err := p.Play(now, d.input)
	if sent {
		d.input.Buttons &= heldButtons
	}
	return err
}

// Think decides what the player does next.
func (d *Driver) Think(v *View, p *Player) {
	id, body := p.Welcome.You, p.Own.Body
	stuck := max(body.X-d.x, d.x-body.X)+max(body.Y-d.y, d.y-body.Y) < motion.Cell/4
	d.x, d.y = body.X, body.Y
	d.input.Buttons = motion.ButtonMove

	goal, enemy, carried := newSearch(body), newSearch(body), 0
	for _, lantern := range v.lanterns {
		if lantern.ID == id {
			carried = lantern.Carried
		} else {
			enemy.consider(lantern.X, lantern.Y)
		}
	}
	if carried >= bankAt {
		for _, beacon := range v.beacons {
			goal.consider(beacon.X, beacon.Y)
		}
	} else {
		for _, spark := range v.sparks {
			goal.consider(spark.X, spark.Y)
		}
	}

	switch {
	case d.detour > 0:
		d.detour--
	case stuck:
		d.input.Heading, d.detour = rand.IntN(motion.Directions), 2
	default:
		d.input.Heading = motion.Toward(goal.dx, goal.dy)
	}
	// A throw every two seconds or so while somebody is near, and a dash every five.
	if enemy.square < throwRange*throwRange && rand.IntN(8) == 0 {
		d.input.Buttons |= motion.ButtonThrow
		d.input.Aim, d.input.Lag = motion.Toward(enemy.dx, enemy.dy), firstLead
	}
	if rand.IntN(20) == 0 {
		d.input.Buttons |= motion.ButtonDash
	}
	// Where the rules allow it, two seconds in the dark every twelve or so.
	if d.dimmed == 0 && rand.IntN(40) == 0 {
		d.dimmed = 8
	}
	if d.dimmed > 0 && p.Own.MayDim {
		d.dimmed--
		d.input.Buttons = motion.ButtonMove | motion.ButtonDim
	}
}

// A search finds the nearest of some places.
type search struct {
	x, y, dx, dy int
	square       int64
}

func newSearch(from motion.Body) search { return search{x: from.X, y: from.Y, square: math.MaxInt64} }

func (s *search) consider(x, y int) {
	dx, dy := x-s.x, y-s.y
	if square := int64(dx)*int64(dx) + int64(dy)*int64(dy); square < s.square {
		s.dx, s.dy, s.square = dx, dy, square
	}
}
