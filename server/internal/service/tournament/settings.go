package tournament

import (
	"cmp"
	"context"
	"strconv"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// The limits of a tournament.
const (
	MinEntrants = 4
	MaxEntrants = 256
	// maxBarred bounds the rows that are kept of people who were removed before the start.
	maxBarred = 256

	// usualAdvance is how many go on from a heat that is large enough, if the organiser does not say.
	usualAdvance = 4

	minWaitSeconds, maxWaitSeconds = 5, 300
	maxBreakSeconds                = 600
)

// Settings are the organiser's choices.
type Settings struct {
	Title string `json:"title"`
	// HeatSize is the most people in a heat, from 2 to 32. Advance is how many of them go on: at most half.
	// With 0 it is half, and 4 at most.
	HeatSize int `json:"heatSize"`
	Advance  int `json:"advance"`
	// Game, Map, Layout and RoundSeconds are the room options of those names. With 0 seconds, the mode has its usual length.
	Game         string `json:"game"`
	Map          string `json:"map"`
	Layout       string `json:"layout"`
	RoundSeconds int    `json:"roundSeconds"`
	// WaitSeconds is how long a heat waits for people who have not come, and BreakSeconds the time between stages.
	WaitSeconds  int `json:"waitSeconds"`
	BreakSeconds int `json:"breakSeconds"`
}

// DefaultSettings has the value of each setting that a request leaves out.
func DefaultSettings() Settings {
	return Settings{HeatSize: 8, Game: options.Sparks, WaitSeconds: 30, BreakSeconds: 20}
}

// choose checks settings, and returns the part of a tournament that follows from them. An error is a *text.Refusal.
func (s *Service) choose(ctx context.Context, asked Settings) (chosen stored, err error) {
	asked.Advance = cmp.Or(asked.Advance, min(asked.HeatSize/2, usualAdvance))
	for _, n := range []struct {
		name            string
		value, from, to int
	}{
		{"heatSize", asked.HeatSize, protocol.MinSeats, protocol.MaxSeats},
		{"advance", asked.Advance, 1, asked.HeatSize / 2},
		{"waitSeconds", asked.WaitSeconds, minWaitSeconds, maxWaitSeconds},
		{"breakSeconds", asked.BreakSeconds, 0, maxBreakSeconds},
	} {
		if err := options.ParseNumber(n.name, strconv.Itoa(n.value), n.from, n.to, new(int)); err != nil {
			return chosen, err
		}
	}
	values := map[string]string{"title": asked.Title, "game": asked.Game, "map": asked.Map}
	if asked.Layout != "" {
		values["layout"] = asked.Layout
	}
	if asked.RoundSeconds != 0 {
		values["roundSeconds"] = strconv.Itoa(asked.RoundSeconds)
	}
	room, err := options.ParseWith(s.Rooms.Rulebook, values)
	if err == nil {
		err = room.CheckTitle(s.Rooms.Words)
	}
	if err == nil {
		err = room.AwaitMap(ctx, s.Rooms.Maps)
	}
	if err != nil {
		return chosen, err
	}
	asked.Title, asked.Game, asked.Map, asked.RoundSeconds = room.Title, room.Game, room.Map, room.RoundSeconds
	// Translators: the name of the ordinary game, in which sparks are gathered and banked.
	chosen = stored{Settings: asked, Room: room, GameName: scoresheet.LabelOf(text.Msg("Sparks"))}
	rules := room.GameRules()
	if rules.Mode != nil {
		chosen.GameName = scoresheet.LabelOf(text.Scripted(rules.Mode.Script, rules.Mode.Name))
	}
	if rules.Map != nil {
		chosen.MapName = rules.Map.Name()
	}
	return chosen, nil
}
