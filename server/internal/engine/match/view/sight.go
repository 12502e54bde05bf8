package view

// This file keeps hidden lanterns out of what everybody gets, and puts them into the private parts
// of those who see them. Who sees whom is the game's to say.

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

var greedFlags = [...]protocol.Flags{0, protocol.FlagBigLoad, protocol.FlagHugeLoad}

// secrets is what the last frame left out.
type secrets struct {
	// hidden are the lanterns that it showed as they were last seen.
	hidden []*game.Lantern
	events []secretEvent
	sight  protocol.Sight
}

// A secretEvent has the place of a lantern that was hidden when it happened.
type secretEvent struct {
	protocol.Event
	lantern int
}

// addEvent adds an event to the next frame, unless its place is that of a hidden lantern.
func (v *View) addEvent(w *game.World, e *game.Event, event protocol.Event) {
	if l := w.Lantern(e.Subject()); l != nil && l.Hidden() && !v.ShowsHidden {
		v.secrets.events = append(v.secrets.events, secretEvent{event, l.ID})
	} else {
		v.frame.Events = append(v.frame.Events, event)
	}
}

// sharedLantern returns a lantern's entry in the frame.
func (v *View) sharedLantern(w *game.World, l *game.Lantern) protocol.Lantern {
	if !l.Hidden() || v.ShowsHidden {
		return lantern(w, l)
	}
	v.secrets.hidden = append(v.secrets.hidden, l)
	seen := &l.Cover.LastSeen
	// Who leads follows from the scores, which are no secret. A stale flag would make two leaders.
	flags := protocol.FlagHidden | protocol.Flags(seen.StatusFlags) | greedFlags[w.GreedOf(seen.Carried)] |
		flag(protocol.FlagDimmed, seen.Dimmed) | flag(protocol.FlagLeader, l.ID == w.Leader)
	return protocol.Lantern{ID: l.ID, X: seen.At.X, Y: seen.At.Y, Flame: seen.Flame, Carried: seen.Carried, Flags: flags}
}

// Sight returns what some players see between them beyond the last Frame, or nil if that is nothing.
// Found is about the first.
func (v *View) Sight(w *game.World, viewers ...*game.Lantern) *protocol.Sight {
	if len(v.secrets.hidden) == 0 && len(v.secrets.events) == 0 {
		return nil
	}
	seen := func(l *game.Lantern) bool {
		return slices.ContainsFunc(viewers, func(viewer *game.Lantern) bool { return w.Sees(viewer, l) })
	}
	s := &v.secrets.sight
	s.Lanterns, s.Events = s.Lanterns[:0], s.Events[:0]
	for _, l := range v.secrets.hidden {
		if seen(l) {
			s.Lanterns = append(s.Lanterns, lantern(w, l))
		}
	}
	for _, e := range v.secrets.events {
		if l := w.Lantern(e.lantern); l != nil && seen(l) {
			s.Events = append(s.Events, e.Event)
		}
	}
	if len(s.Lanterns) == 0 && len(s.Events) == 0 {
		return nil
	}
	s.Found = w.Found(viewers[0])
	return s
}
