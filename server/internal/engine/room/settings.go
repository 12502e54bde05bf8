package room

import (
	"fmt"
	"strings"

	"glimwick/shared/protocol"
)

// set changes one setting, on a copy, so that a refusal changes nothing.
func (r *Room) set(c call) error {
	name, value, _ := strings.Cut(c.text, " ")
	s := r.settings
	if err := s.Set(name, value); err != nil {
		return err
	}
	// Neither a title from before the word list changed, nor a ticked rule whose file has gone, may
	// stand in the way of other settings.
	if err := s.CheckTitle(r.Options.Words); err != nil && s.Title != r.settings.Title {
		return err
	}
	if err := s.CheckRules(r.Options.Rulebook); err != nil && s.Rules != r.settings.Rules {
		return err
	}
	if players := r.count(isPlayer); s.Seats < players {
		return fmt.Errorf("%d people are seated, so seats must be from %[1]d to %d", players, protocol.MaxSeats)
	}
	r.settings = s
	r.entitle(c.from)
	r.rearrange()
	return nil
}

// entitle names a room that has no title after its host.
func (r *Room) entitle(host *member) {
	if r.settings.Title == "" {
		r.settings.Title = isolate(host.name) + "’s garden"
	}
}
