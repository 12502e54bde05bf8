// Package daily makes the daily garden: one map, seed and set of bots for each day in UTC.
package daily

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/store"
)

// Players is the person and their bots.
const Players = 6

// Gardens is safe from any goroutine.
type Gardens struct {
	Store *store.Daily
	// Seconds is the length of a round in the gardens that are made from now on.
	Seconds int
	Now     func() time.Time
}

// Of returns a day's garden, or store.ErrNoDaily. The first server to be asked for today's makes and stores it, so it
// stays the same through an upgrade or a change of settings, and on nodes that differ in either.
func (g Gardens) Of(ctx context.Context, day string) (store.DailyGarden, error) {
	garden, err := g.Store.Garden(ctx, day)
	if !errors.Is(err, store.ErrNoDaily) || day != store.DayOf(g.Now()) {
		return garden, err
	}
	seed := rand.Uint32() // not of the date, or anybody could practise tomorrow's
	m := game.GenerateMap(uint64(seed), Players)
	return g.Store.AddGarden(ctx, store.DailyGarden{Day: day, Map: m.String(), Seed: int64(seed), Seconds: g.Seconds})
}

// Settings returns those of the room for one try.
func Settings(garden store.DailyGarden) (options.Settings, error) {
	m, err := arena.Parse(garden.Map)
	if err != nil {
		return options.Settings{}, fmt.Errorf("the garden of %s: %w", garden.Day, err)
	}
	s := options.Default()
	s.Bots, s.Seats, s.StandIn = Players, Players, false
	s.RoundSeconds, s.Seed, s.Daily = garden.Seconds, strconv.FormatInt(garden.Seed, 10), garden.Day
	s.PlayAlone("daily-"+garden.Day, m)
	return s, nil
}
