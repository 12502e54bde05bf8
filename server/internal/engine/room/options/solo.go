package options

import (
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
)

// DraftID is the id of the map in a room that tries one which has not been saved.
const DraftID = "draft"

// PlayAlone makes these the settings of an unlisted room for one person, on a map that is shown under an id.
func (s *Settings) PlayAlone(id string, m *arena.Map) {
	s.Solo, s.Public, s.Map, s.SavedMap = true, false, id, m
	s.Title, s.NamedAfter = s.soloTitle().String(), ""
}

func (s *Settings) soloTitle() text.Message {
	if s.Daily != "" {
		return text.Msg("Daily garden")
	}
	// Translators: the title of a room in which somebody tries a map that they are drawing.
	return text.Msg("Trying a map")
}
