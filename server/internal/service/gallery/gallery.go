// Package gallery vets and saves the maps that people draw, and brings them to the rooms that ask for them.
package gallery

import (
	"context"
	"errors"
	"fmt"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const (
	// keptMaps is how many parsed maps are kept, for rooms to share.
	keptMaps = 32
	// maxFetches bounds the rooms that wait for a map at once.
	maxFetches   = 256
	fetchTimeout = 5 * time.Second
)

// Uploads is the operator's choice of what becomes of a map that somebody saves.
type Uploads string

// The choices. The zero value is as Open.
const (
	Open Uploads = "open"
	// Approval holds each new map, which only its author sees until the operator has approved it.
	Approval Uploads = "approval"
	// Off refuses new maps, and the publishing of old ones.
	Off Uploads = "off"
)

// ErrUploadsOff is the error under Off.
var ErrUploadsOff = errors.New("map uploads are off")

// HeldMessage is what anybody but its author is told of a held map, and they too if they try to host it.
var HeldMessage = text.Msg("That map is waiting for the operator’s approval.")

var errBusy = text.Refuse("The map could not be loaded just now. Try again soon.")

// Gallery is safe from any goroutine.
type Gallery struct {
	store   *store.Maps
	words   *text.List
	uploads Uploads
	// parsed is by id. It never goes stale, as a saved map never changes; whether it still exists is asked each time.
	parsed *lru.Cache[string, *arena.Map]
	// fetching has an element for each fetch that is under way.
	fetching chan struct{}
}

// New takes the operator's word list, which may be nil.
func New(maps *store.Maps, words *text.List, uploads Uploads) *Gallery {
	parsed, _ := lru.New[string, *arena.Map](keptMaps) // fails only on a size below 1
	return &Gallery{store: maps, words: words, uploads: uploads, parsed: parsed, fetching: make(chan struct{}, maxFetches)}
}

// IsOpen reports whether a new drawing may be shown to others without the operator's say.
func (g *Gallery) IsOpen() bool { return g.uploads != Off && g.uploads != Approval }

// Vet returns a map with its name and author cleaned as a player's name is. The word list's refusal is a *text.Refusal.
func (g *Gallery) Vet(m *arena.Map) (*arena.Map, error) {
	draft := m.Draft()
	var err error
	if draft.Name, err = g.vetLine(draft.Name, &text.Title); err != nil {
		return nil, err
	}
	if draft.Author, err = g.vetLine(draft.Author, &text.Name); err != nil {
		return nil, err
	}
	if draft.Name == m.Name() && draft.Author == m.Author() {
		return m, nil
	}
	return arena.Parse(draft.String())
}

// vetLine lets a line be blank. The parser has limited its characters.
func (g *Gallery) vetLine(typed string, field *text.Field) (string, error) {
	clean, err := g.words.Vet(typed, protocol.MaxTextBytes, protocol.MaxTextBytes)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return "", &text.Refusal{Message: field.Explain(err)}
	}
	return clean, nil
}

// Save vets a map and stores its clean text.
func (g *Gallery) Save(ctx context.Context, m *arena.Map, author store.Key, address string, publish bool) (store.Map, error) {
	if g.uploads == Off {
		return store.Map{}, ErrUploadsOff
	}
	m, err := g.Vet(m)
	if err != nil {
		return store.Map{}, err
	}
	drawing := store.Drawing{Text: m.String(), Name: m.Name(), Author: m.Author(), Theme: arena.ThemeNames[m.Theme()]}
	drawing.Fewest, drawing.Most = m.Suits()
	return g.store.Save(ctx, store.Upload{Drawing: drawing, Key: author, Address: address, Published: publish, Held: g.uploads == Approval})
}

// Publish puts a profile's own map in the gallery, or takes it out.
func (g *Gallery) Publish(ctx context.Context, id, profileID string, published bool) (store.Map, error) {
	if g.uploads == Off && published {
		return store.Map{}, ErrUploadsOff
	}
	return g.store.Publish(ctx, id, profileID, published)
}

// Fetch implements options.MapSource.
func (g *Gallery) Fetch(id string) <-chan options.FetchedMap {
	answer := make(chan options.FetchedMap, 1)
	select {
	case g.fetching <- struct{}{}:
		go func() {
			m, err := g.load(id)
			<-g.fetching
			answer <- options.FetchedMap{Map: m, Err: err}
		}()
	default:
		answer <- options.FetchedMap{Err: errBusy}
	}
	return answer
}

// load returns nil and no error if there is no such map.
func (g *Gallery) load(id string) (*arena.Map, error) {
	ctx, cancel := context.WithTimeout(context.Background(), fetchTimeout)
	defer cancel()
	saved, err := g.store.Get(ctx, id)
	switch {
	case errors.Is(err, store.ErrNoMap):
		return nil, nil //nolint:nilnil // as options.FetchedMap has it
	case errors.Is(err, store.ErrDamaged):
		return nil, store.ErrDamaged // a host is shown the error, so it has nothing of the driver's, which may name the database's address
	case err != nil:
		return nil, store.ErrUnavailable
	case saved.Held:
		return nil, &text.Refusal{Message: HeldMessage}
	}
	_ = g.store.Touch(ctx, saved) // the room can play without, and its first result does the same
	if m, kept := g.parsed.Get(id); kept {
		return m, nil
	}
	m, err := arena.Parse(saved.Text)
	if err != nil {
		return nil, fmt.Errorf("the saved map %s: %w", id, err)
	}
	g.parsed.Add(id, m)
	return m, nil
}
