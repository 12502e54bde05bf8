package game

// This file is hiding on a shared screen. Everybody in front of one sees the same picture, so it can
// show no secret: whatever its players are to see is made public.

import "glimwick/shared/motion"

// Display is what a lantern's player watches the game on.
type Display int

// The displays.
const (
	// OwnDisplay is a page that nobody else looks at.
	OwnDisplay Display = iota
	// SharedScreen is a picture that foes may look at too. Its player sees only what everybody sees.
	SharedScreen
	// NoDisplay is a bot's.
	NoDisplay
)

// SetDisplay says what a lantern's player watches the game on.
type SetDisplay struct {
	ID      int     `json:"ID"`
	Display Display `json:"Display"`
}

func (c SetDisplay) apply(w *World) {
	if l := w.Lantern(c.ID); l != nil {
		l.Display = c.Display
	}
}

// Locate answers a player's "Where am I?". The answer is public, so a hidden lantern shows for a moment.
type Locate struct {
	ID int `json:"ID"`
}

func (c Locate) apply(w *World) {
	if l := w.Lantern(c.ID); l != nil {
		if l.Hidden() {
			l.show(motion.LocateSteps)
		}
		w.emit(Event{Kind: Located, Who: l.ID, At: l.At})
	}
}

// exposedOnScreen reports whether a foe at a shared screen has found a lantern, which everybody then sees.
// A person with a display of their own is never found so: a screen would otherwise pool its players' lights against them.
func (w *World) exposedOnScreen(l *Lantern) bool {
	if l.Display == OwnDisplay {
		return false
	}
	for _, foe := range w.Lanterns {
		if foe.Display == SharedScreen && l.Foe(foe) && w.lights(foe, l.At) {
			return true
		}
	}
	return false
}

// leaveFootprints marks the places of the hidden lanterns that are steered by a shared screen. They fall
// on one beat for all, and a lantern that stands still on the beat leaves none.
func (w *World) leaveFootprints() {
	if w.Elapsed%motion.FootprintSteps != 0 {
		return
	}
	for _, l := range w.Lanterns {
		if l.Display == SharedScreen && l.Hidden() && l.At != w.Past(l, 1) {
			l.Cover.LastSeen.At = l.At
			w.emit(Event{Kind: SteppedInDark, Who: l.ID, At: l.At})
		}
	}
}
