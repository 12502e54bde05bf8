package game

import (
	"slices"

	"glimwick/shared/motion"
)

// ZoneRange bounds a zone's radius.
var ZoneRange = Range{0, 100 * motion.Cell}

// Circle is a zone's place and size at one time.
type Circle struct {
	At     Point `json:"At"`
	Radius int   `json:"Radius"`
}

// Zone is a circle that a mode has marked. It goes evenly from From, at the Elapsed Since, to To at Until.
type Zone struct {
	Name string   `json:"Name"`
	Look ZoneLook `json:"Look"`
	// Team is whose it is, or 0.
	Team int `json:"Team"`
	// Lantern is the one that it follows, or 0. While there is one, the circles' places are zero.
	Lantern int    `json:"Lantern"`
	From    Circle `json:"From"`
	To      Circle `json:"To"`
	Since   int    `json:"Since"`
	Until   int    `json:"Until"`
	// Inside has the lit lanterns that were in it in the last step.
	Inside IDSet `json:"Inside"`
}

// ZoneLook is how a zone is drawn. The numbers are those of the wire, which lacks the last.
type ZoneLook int

// Undrawn is a zone that only the script and the bots know of.
const Undrawn ZoneLook = 4

// ZoneLookIDs names the looks, by number.
var ZoneLookIDs = []string{"ring", "base", "night", "danger", Undrawn: "none"}

// Zone returns the zone with that name, or nil.
func (w *World) Zone(name string) *Zone {
	if i := slices.IndexFunc(w.Contest.Zones, func(z Zone) bool { return z.Name == name }); i >= 0 {
		return &w.Contest.Zones[i]
	}
	return nil
}

// CircleOf returns where a zone is, some steps from now.
func (w *World) CircleOf(z *Zone, ahead int) Circle {
	c := z.To
	if left, span := z.Until-w.Elapsed-ahead, z.Until-z.Since; left > 0 && span > 0 {
		c.At.X += (z.From.At.X - c.At.X) * left / span
		c.At.Y += (z.From.At.Y - c.At.Y) * left / span
		c.Radius += (z.From.Radius - c.Radius) * left / span
	}
	if z.Lantern != 0 {
		c.At = w.Lantern(z.Lantern).At
	}
	return c
}

// Holds reports whether a lantern is lit and in the circle.
func (c Circle) Holds(l *Lantern) bool { return l.At.Within(c.At, c.Radius) && l.Lit() }

// watchZones reports who has entered each zone, and who has left it, if only by being snuffed.
func (w *World) watchZones() {
	for i := range w.Contest.Zones {
		z := &w.Contest.Zones[i]
		var inside IDSet
		circle := w.CircleOf(z, 0)
		for _, l := range w.Lanterns {
			switch is, was := circle.Holds(l), z.Inside.Has(l.ID); {
			case is && !was:
				w.emit(Event{Kind: ZoneEntered, Who: l.ID, Name: z.Name})
				fallthrough
			case is:
				inside.add(l.ID)
			case was:
				w.emit(Event{Kind: ZoneLeft, Who: l.ID, Name: z.Name})
			}
		}
		z.Inside = inside
	}
}

// leaveContest follows a lantern's leaving. Its thing falls, and a zone that followed it stays where it was last seen.
func (w *World) leaveContest(l *Lantern) {
	w.dropThing(l)
	for i := range w.Contest.Zones {
		z := &w.Contest.Zones[i]
		if z.Inside.Has(l.ID) {
			w.emit(Event{Kind: ZoneLeft, Who: l.ID, Name: z.Name})
		}
		if z.Lantern == l.ID {
			z.Lantern, z.From.At, z.To.At = 0, l.SeenAt(), l.SeenAt()
		}
	}
}

// PlaceZone marks a circle, or one round a lantern. A zone that has the name already glides there over Steps.
type PlaceZone struct {
	Name    string   `json:"Name"`
	Look    ZoneLook `json:"Look"`
	Team    int      `json:"Team"`
	Lantern int      `json:"Lantern"`
	Circle  Circle   `json:"Circle"`
	Steps   int      `json:"Steps"`
}

func (c PlaceZone) apply(w *World) {
	z := w.Zone(c.Name)
	full := z == nil && len(w.Contest.Zones) >= MaxProps
	if !w.inMode() || full || len(c.Name) > MaxNameBytes || c.Lantern != 0 && w.Lantern(c.Lantern) == nil {
		return
	}
	placed := Zone{Name: c.Name, Look: max(0, min(c.Look, Undrawn)), Team: Range{0, MaxTeams}.clamp(c.Team), Lantern: c.Lantern}
	placed.To = Circle{At: w.Arena.Clamp(c.Circle.At), Radius: ZoneRange.clamp(c.Circle.Radius)}
	placed.From = placed.To
	if steps := WaitRange.clamp(c.Steps); z != nil && steps > 0 {
		placed.From, placed.Since, placed.Until = w.CircleOf(z, 0), w.Elapsed, w.Elapsed+steps
		if z.Lantern != 0 {
			placed.From.At = w.Lantern(z.Lantern).SeenAt()
		}
	}
	if c.Lantern != 0 {
		placed.From.At, placed.To.At = Point{}, Point{}
	}
	if z == nil {
		w.Contest.Zones = append(w.Contest.Zones, placed)
		return
	}
	placed.Inside = z.Inside
	*z = placed
}
