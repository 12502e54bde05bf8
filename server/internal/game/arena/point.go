package arena

import "glimwick/shared/motion"

// Point is a position in the arena, in motion's units.
type Point struct {
	X int `json:"X"`
	Y int `json:"Y"`
}

// Distance2 returns the square of the distance to q, which is enough for comparing.
func (p Point) Distance2(q Point) int {
	return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y)
}

// Within reports whether q is at most reach away.
func (p Point) Within(q Point, reach int) bool { return p.Distance2(q) <= reach*reach }

// Toward returns the direction from p to q; east when they are the same point.
func (p Point) Toward(q Point) int { return motion.Toward(q.X-p.X, q.Y-p.Y) }

// Along returns the point that lies a distance away in a direction.
func (p Point) Along(direction, distance int) Point {
	x, y := motion.Along(direction, distance)
	return Point{X: p.X + x, Y: p.Y + y}
}
