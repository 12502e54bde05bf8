package room

// This file is the room for one person and some bots, in which a drawing is tried or the daily garden is played.
// It has no host, so nobody can pause it or change its settings, and it is gone once its person has left.

import (
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
)

var errSoloSeat = text.Refuse("This room is yours alone, so there is nobody to watch.")

// newSolo is NewLobby for settings with Solo.
func newSolo(site Site, settings options.Settings) *Room {
	rules := settings.GameRules()
	if settings.Daily != "" {
		// The bots' names and minds follow from the room's seed, and the pulse and the weather from its steps.
		site.Seed, site.FirstStep = rules.Seed, 0
	}
	r := assemble(site, settings, game.New(site.Seed, site.FirstStep, rules))
	r.hosting.hosted, r.rounds.kind = false, SoloPlay
	return r
}

// awaitsSoloist reports whether the world must stand still, so that a try is the same however long its page took to connect.
func (r *Room) awaitsSoloist() bool {
	return r.settings.Solo && !r.hosting.entered && len(r.roster.players) == 0 && !r.match.Pending()
}

// creditPlace marks the results that count for the place where they were played: among a saved map's players, or on
// a day's board. Only a person's own play does.
func (rs *rounds) creditPlace(finished []Result) {
	w, s := rs.match.World, rs.settings
	// The host may have chosen the next map already. After a restart, the two are copies.
	onSavedMap := !s.Solo && s.SavedMap != nil && w.Rules.Map != nil && s.SavedMap.String() == w.Rules.Map.String()
	for i := range finished {
		result := &finished[i]
		p := rs.roster.find(func(p *player) bool { return isSeatedHuman(p) && p.profile.ID == result.Profile.ID && p.mayRank() })
		switch {
		case p == nil:
		case onSavedMap:
			result.Map = s.Map
		case s.Daily != "" && w.Lantern(p.id).Entered == 0: // a change of profile in mid-round brings a new lantern
			result.Daily = s.Daily
		}
		rs.progress.Results[result.Profile.ID] = *result
	}
}
