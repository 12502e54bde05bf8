package room

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
)

// newsworthyXP is what an encounter must bring to be told in chat.
const newsworthyXP = 30

// narrate posts the game's few major events in chat. Every spawn, death and change of weather is in
// the frames, for the page to show; a line for each would drown what people say.
func narrate(e *game.Event, w *game.World, ro *roster) {
	switch e.Kind {
	case game.MothSpawned:
		if e.Whom == 1 && w.NestsAwake() { // a house rule may release moths before
			ro.notify(everyone, text.Msg("The nests are awake. Moths go for the brightest lantern: step out of their rings."))
		}
	case game.EncounterEnded:
		if t := &w.Templates[e.Whom]; e.Amount*t.XP >= newsworthyXP && len(e.Fought) > 0 {
			ro.notify(everyone, broughtDown(ro.byID(e.Fought[0]), len(e.Fought)-1, t.Name))
		}
	}
}

// broughtDown names the first of those who fought, if they are still here, and counts the others.
func broughtDown(first *player, others int, moth string) text.Message {
	switch {
	case first == nil:
		return text.Msg("The {moth} was brought down.", "moth", moth)
	case others == 0:
		return text.Msg("{name} brought down the {moth}.", "name", first.name, "moth", moth)
	}
	return text.Msg("{name} and {others, plural, one {one other} other {# others}} brought down the {moth}.",
		"name", first.name, "others", others, "moth", moth)
}
