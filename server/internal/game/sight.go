package game

// This file says who sees whom. The wire, the bots and the moths all ask here, so none of them has
// sight that another lacks. dim.go has what a lantern does to hide, and what gives it away, and screen.go
// what differs at a shared screen.

import "glimwick/shared/motion"

// Cover is how a lantern stands towards the dark. The zero value is a lantern in plain view.
type Cover struct {
	Shutters motion.Shutters `json:"Shutters"`
	// Shown is the steps left for which everybody sees it although it is dark, as in a glimmer.
	Shown int `json:"Shown"`
	// Hidden is true while moths and spectators do not see it, nor foes unless it is in their light.
	Hidden bool `json:"Hidden"`
	// LastSeen is how it looked as it vanished. It is zero unless Hidden.
	LastSeen Sighting `json:"LastSeen"`
}

// A Sighting is what anybody can tell of a lantern by looking at it.
type Sighting struct {
	At      Point `json:"At"`
	Flame   int   `json:"Flame"`
	Carried int   `json:"Carried"`
	Dimmed  bool  `json:"Dimmed"`
	// StatusFlags is as Lantern.StatusFlags.
	StatusFlags int `json:"StatusFlags"`
}

// Hidden reports whether the lantern is lost to moths and spectators, and to foes that have not found it.
func (l *Lantern) Hidden() bool { return l.Cover.Hidden }

// Sees reports whether one lantern's player sees another lantern, or its own.
func (w *World) Sees(viewer, l *Lantern) bool {
	if viewer.Display == SharedScreen {
		return !l.Hidden() || l == viewer
	}
	return !l.Hidden() || !viewer.Foe(l) || w.lights(viewer, l.At)
}

// Found reports whether a hidden lantern is in the light of a foe. A foe that it cannot see does not
// count, since its player is told the answer.
func (w *World) Found(l *Lantern) bool {
	if !l.Hidden() {
		return false
	}
	for _, foe := range w.Lanterns {
		if l.Foe(foe) && w.lights(foe, l.At) && w.Sees(l, foe) {
			return true
		}
	}
	return false
}

// SeenAt returns where everybody knows a lantern to be, or to have been when it vanished.
func (l *Lantern) SeenAt() Point {
	if l.Hidden() {
		return l.Cover.LastSeen.At
	}
	return l.At
}

// Light returns how far a lantern's light reaches.
func (w *World) Light(l *Lantern) int {
	light := motion.BaseLight + motion.FullLoadLight*l.load()/FullLoad
	if l.Dimmed() {
		light = motion.DimLight
	}
	if w.Sky.Now == Fog {
		return light * FogLight / 100
	}
	return light
}

// lights reports whether a lantern's light falls on a point.
func (w *World) lights(l *Lantern, p Point) bool {
	return l.At.Within(p, w.Light(l)) && l.Lit() && w.ClearLine(l.At, p)
}

// ClearLine reports whether no hedge stands between two points.
func (w *World) ClearLine(p, q Point) bool { return w.Arena.ClearLine(p, q) }

// canHide reports whether anybody can hide in this round. If not, every Cover stays zero.
func (w *World) canHide() bool { return w.Rules.Light || len(w.Arena.Grid.Terrain) > 0 }

// inCover reports whether the ground at a point hides a lantern whose shutters are open.
func (w *World) inCover(p Point) bool { return w.Arena.Grid.TerrainAt(p.X, p.Y) == motion.TerrainGrass }

// floodlit reports whether everybody sees whoever is at a point.
func (w *World) floodlit(p Point) bool {
	return w.nearBeacon(p, BeaconRadius) || w.Rules.Map != nil && w.Rules.Map.Lamplit(p)
}

// updateSight decides who is hidden. It runs once everybody has moved, and before the moths look.
func (w *World) updateSight() {
	for _, l := range w.Lanterns {
		c := &l.Cover
		hidden := c.Shutters.Dark == motion.HideSteps && c.Shown == 0 && !w.floodlit(l.At) && !w.exposedOnScreen(l)
		c.Shown = max(c.Shown-1, 0)
		switch {
		case hidden == c.Hidden:
		case hidden:
			c.Hidden = true
			c.LastSeen = Sighting{At: w.Past(l, 1), Flame: l.Flame, Carried: l.Carried, Dimmed: l.Dimmed(), StatusFlags: l.StatusFlags()}
		default:
			l.show(0)
		}
	}
}

// show lets everybody see a lantern at once, and for some steps more. Its shutters stay as they are.
func (l *Lantern) show(steps int) {
	l.Cover = Cover{Shutters: l.Cover.Shutters, Shown: max(l.Cover.Shown, steps)}
}
