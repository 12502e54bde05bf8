//go:build linux

package main

import (
	"context"
	"maps"
	"sync"

	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/mapgen"
)

// clubSize is how many players share a lobby, when they are not in the rooms that Play opens.
const clubSize = 20

// A club is players who pass a link around. Now and then one of them opens a new lobby, and the old one empties.
type club struct {
	mu   sync.Mutex
	code string
	// opened picks what the next lobby plays.
	opened int
}

// games come in turn. Those with a mode leave out the settings that a mode may fix.
var games = []struct {
	kind     string
	settings map[string]any
}{
	{"a mode", map[string]any{"game": "capture-the-flame"}},
	{"house rules", map[string]any{"rules": "gold-rush", "moths": "wild"}},
	{"a mode", map[string]any{"game": "last-light"}},
	{"a cup", map[string]any{"cupRounds": 3}},
	{"plain Sparks", map[string]any{"mode": "teams", "weather": "wild"}},
	{"a mode", map[string]any{"game": "snuffers"}},
	{"house rules", map[string]any{"rules": "hot-potato,gold-rush", "mode": "teams"}},
	{"a mode", map[string]any{"game": "moth-siege"}},
	{"plain Sparks", map[string]any{"moths": "off", "weather": "off"}},
	{"a mode", map[string]any{"game": "king-of-the-beacon", "rules": "gold-rush"}},
}

func (c *club) lobby(ctx context.Context, p *player) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p.random.IntN(clubSize) > 0 && c.code != "" {
		return c.code, nil
	}
	game := games[c.opened%len(games)]
	mapID, mapKind, err := p.chooseMap(ctx)
	if err != nil {
		return "", err
	}
	settings := map[string]any{
		"title": "Soak", "public": p.random.IntN(2) == 0, "seats": 16, "bots": p.random.IntN(6), "map": mapID,
		"layout": p.pick("garden", "maze", "clearing"), "roundSeconds": p.pick("30", "45", "120"),
	}
	maps.Copy(settings, game.settings)
	code, err := p.browser.CreateRoom(ctx, settings)
	if err != nil {
		return "", err
	}
	c.code = code
	c.opened++
	p.soak.ledger.count(lobbyGroup, "with "+game.kind)
	p.soak.ledger.count(lobbyGroup, "on "+mapKind)
	return code, nil
}

// forget is for a lobby that a kill has undone, or that the operator has closed.
func (c *club) forget(code string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.code == code {
		c.code = ""
	}
}

// chooseMap returns a map's id, and its kind for the report. One in four is drawn and saved by the player.
func (p *player) chooseMap(ctx context.Context) (id, kind string, err error) {
	switch p.random.IntN(4) {
	case 0:
		return "", "no map", nil
	case 1:
		return arena.WildID, "a generated map", nil
	case 2:
		return arena.BuiltIns[p.random.IntN(len(arena.BuiltIns))].ID, "a built-in map", nil
	}
	var saved struct{ ID string }
	err = p.browser.Post(ctx, "/api/maps", []byte(mapgen.Generate(clubSize, p.random.IntN).String()), &saved)
	p.soak.ledger.count(playGroup, mapsSaved)
	return saved.ID, "a saved map", err
}
