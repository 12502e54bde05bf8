package options

import (
	"context"
	"strings"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A MapSource has the maps that people have saved.
type MapSource interface {
	// Fetch starts to read and parse a map. It is called inside a tick, so it must not block. The channel
	// must get one value in the end, and have room for it, since the caller may have stopped listening.
	Fetch(id string) <-chan FetchedMap
}

// A FetchedMap is a source's answer. Both fields are nil if it has no such map.
type FetchedMap struct {
	Map *arena.Map
	Err error
}

func (s *Settings) setMap(id string) error {
	if lower := strings.ToLower(id); lower == "none" {
		id = ""
	} else if lower == arena.WildID || arena.BuiltInMap(lower) != nil {
		id = lower
	}
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if len(id) > protocol.MaxMapIDBytes || strings.Trim(id, allowed) != "" {
		return noSuchMap(id)
	}
	if id != s.Map {
		s.Map, s.SavedMap = id, nil
	}
	return nil
}

func noSuchMap(id string) error {
	ids := []string{"none", arena.WildID}
	for _, m := range arena.BuiltIns {
		ids = append(ids, m.ID)
	}
	return text.Refuse("There is no map {id}. Give the id of a saved map, or one of {ids}.", "id", quoted(id), "ids", text.Items(ids))
}

// chosenMap returns the map to play on, or nil for a layout or the generator.
func (s *Settings) chosenMap() *arena.Map {
	if s.SavedMap != nil {
		return s.SavedMap
	}
	return arena.BuiltInMap(s.Map)
}

// LacksMap reports whether the settings name a map that has yet to be fetched.
func (s *Settings) LacksMap() bool {
	return s.Map != "" && s.Map != arena.WildID && s.chosenMap() == nil
}

// AskForMap starts to fetch a saved map. source may be nil, for a server that has none.
func AskForMap(source MapSource, id string) (<-chan FetchedMap, error) {
	if source == nil {
		return nil, noSuchMap(id)
	}
	return source.Fetch(id), nil
}

// TakeMap makes a fetched map the room's. An error leaves s unchanged.
func (s *Settings) TakeMap(id string, fetched FetchedMap) error {
	switch {
	case fetched.Err != nil:
		return fetched.Err
	case fetched.Map == nil:
		return noSuchMap(id)
	}
	s.Map, s.SavedMap = id, fetched.Map
	return nil
}

// AwaitMap fetches the map that the settings lack, if any. It blocks, so it is not for the loop.
func (s *Settings) AwaitMap(ctx context.Context, source MapSource) error {
	if !s.LacksMap() {
		return nil
	}
	answer, err := AskForMap(source, s.Map)
	if err != nil {
		return err
	}
	select {
	case fetched := <-answer:
		return s.TakeMap(s.Map, fetched)
	case <-ctx.Done():
		return ctx.Err()
	}
}
