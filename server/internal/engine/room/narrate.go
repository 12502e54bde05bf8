package room

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
)

// newsworthyXP is what an encounter must bring to be told in chat.
const newsworthyXP = 30

// narrate posts the game's few major events in chat. Every spawn, death and change of weather is in
// the frames, for the page to show; a line for each would drown what people say.
func narrate(e *game.Event, w *game.World, ro *roster, shown *board) {
	switch e.Kind {
	case game.MothSpawned:
		if e.Whom == 1 && w.NestsAwake() { // a house rule may release moths before
			ro.notify(everyone, text.Msg("The nests are awake. Moths go for the brightest lantern: step out of their rings."))
		}
	case game.EncounterEnded:
		if t := &w.Templates[e.Whom]; e.Amount*t.XP >= newsworthyXP && len(e.Fought) > 0 {
			ro.notify(everyone, broughtDown(ro.byID(e.Fought[0]), len(e.Fought)-1, mothName(t.Name, shown)))
		}
	}
}

var builtInMoths = []text.Message{
	// Translators: the name of the smallest kind of moth.
	text.Msg("Flutter"),
	// Translators: the name of the kind of moth whose bite chills.
	text.Msg("Frostwing"),
	// Translators: the name of the largest kind of moth.
	text.Msg("Emperor"),
}

// mothName returns a kind of moth as an argument. One that a house rule has defined may be in its translations.
func mothName(name string, shown *board) any {
	for _, moth := range builtInMoths {
		if moth.Template == name {
			return moth
		}
	}
	for _, panel := range shown.Panels {
		if panel.Translated[name] {
			return text.Scripted(panel.Script, name)
		}
	}
	return name
}

// broughtDown names the first of those who fought, if they are still here, and counts the others.
func broughtDown(first *player, others int, moth any) text.Message {
	switch {
	case first == nil:
		return text.Msg("The {moth} was brought down.", "moth", moth)
	case others == 0:
		return text.Msg("{name} brought down the {moth}.", "name", first.name, "moth", moth)
	}
	return text.Msg("{name} and {others, plural, one {one other} other {# others}} brought down the {moth}.",
		"name", first.name, "others", others, "moth", moth)
}
