package room

// This file is the host's command for changing a setting.

import (
	"slices"
	"strings"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// set works on a copy of the settings, so that a refusal changes nothing.
func set(c call) error {
	r := c.room
	name, value, _ := strings.Cut(c.text, " ")
	option, cupIsOn := strings.ToLower(name), r.rounds.cups.isOn()
	if cupIsOn && slices.Contains(cupOptions, option) {
		return errPlaylistFixed(name)
	}
	next := r.settings
	if err := next.Choose(r.Options.Rulebook, name, value); err != nil {
		return err
	}
	switch {
	case cupIsOn && next.Game != r.settings.Game: // the option rules can name a mode too
		return errPlaylistFixed("game")
	case option == "map" && next.LacksMap():
		return r.mapFetch.start(next.Map, r.Options.Maps, c.from)
	case option == "map":
		r.mapFetch = mapFetch{}
	case option == "layout": // whoever picks a layout means to play on it
		next.Map, next.SavedMap, r.mapFetch = "", nil, mapFetch{}
	case option == "classroom": // the way back from the preset unseats nobody
		next.Seats = max(next.Seats, r.roster.count(isSeatedHuman))
	}
	if err := c.checkSettings(&next); err != nil {
		return err
	}
	c.applySettings(next)
	return nil
}

// checkSettings returns why the room cannot have settings that are valid in themselves.
func (c call) checkSettings(next *options.Settings) error {
	r := c.room
	// Neither a title from before the word list changed, nor a ticked rule whose file has gone, may
	// stand in the way of other settings.
	if err := next.CheckTitle(r.Options.Words); err != nil && next.Title != r.settings.Title {
		return err
	}
	if err := next.CheckRules(r.Options.Rulebook); err != nil && next.Rules != r.settings.Rules {
		return err
	}
	if seated := r.roster.count(isSeatedHuman); next.Seats < seated {
		return text.Refuse("{seated} people are seated, so seats must be from {seated} to {most}.", "seated", seated, "most", protocol.MaxSeats)
	}
	admitted := r.rounds.admitBots(r.rounds.botPlan(next))
	if !admitted {
		return errNoSpaceForBots
	}
	return nil
}

// applySettings gives the room new settings, and carries out those that apply at once.
func (c call) applySettings(next options.Settings) {
	r := c.room
	was := r.settings
	r.settings, r.match.NoStandIns = next, !next.StandIn
	if next.Classroom && !was.Classroom || next.Supervised() && !was.Supervised() {
		r.hosting.waitFor(c.from.person)
	}
	if next.Names != was.Names {
		r.naming.reconsider(r.roster.all(isHuman)...)
	}
	if !next.Profiles {
		r.progress.abandon()
	}
	if next.BotSkill != was.BotSkill && r.rounds.Stage != waiting {
		for _, p := range r.roster.all(isBot) {
			r.seating.giveBrain(p)
		}
	}
	r.settings.NameAfter(c.from.name)
	r.seating.rearrange()
}
