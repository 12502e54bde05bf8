package room

// This file is the one way in for whatever chooses a round in a host's place.

import (
	"cmp"

	"glimwick/server/internal/engine/room/options"
	"glimwick/shared/protocol"
)

// A Pick is a mode and a place to play it, as the options game, map and layout name them. The zero value is Sparks in a generated garden.
type Pick struct {
	Game   string `json:"Game,omitempty"`
	Map    string `json:"Map,omitempty"`
	Layout string `json:"Layout,omitempty"`
}

// appliedTo returns some settings with the pick, and with all that its mode needs. An error is a *text.Refusal.
func (p Pick) appliedTo(s options.Settings, book Rulebook) (options.Settings, error) {
	// The last mode goes first, since it may have locked the layout.
	for _, option := range [][2]string{
		{"game", options.Sparks}, {"layout", cmp.Or(p.Layout, protocol.LayoutGarden.String())}, {"map", p.Map}, {"game", cmp.Or(p.Game, options.Sparks)},
	} {
		if err := s.Choose(book, option[0], option[1]); err != nil {
			return s, err
		}
	}
	return s, nil
}

// choose makes a pick the next round's. Call it between rounds. After an error nothing has changed.
func (rs *rounds) choose(p Pick) error {
	s, err := p.appliedTo(*rs.settings, rs.site.Options.Rulebook)
	if err == nil {
		*rs.settings = s
		rs.seating.rearrange()
	}
	return err
}
