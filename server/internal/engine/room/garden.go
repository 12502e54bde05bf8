package room

import (
	"fmt"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

// newsworthyXP is what an encounter must bring to be told in chat.
const newsworthyXP = 30

// narrate puts the garden's great moments in chat. Every spawn, death and change of weather is in
// the frames, for the page to show; a line for each would drown what people say.
func (r *Room) narrate(e *game.Event) {
	switch e.Kind {
	case game.MothSpawned:
		if e.Whom == 1 && r.world.NestsAwake() { // a house rule may release moths before
			r.notify(everyone, "The nests are awake. Moths go for the brightest lantern: step out of their rings.")
		}
	case game.EncounterEnded:
		if t := &r.world.Templates[e.Whom]; e.Amount*t.XP >= newsworthyXP && len(e.Fought) > 0 {
			r.notify(everyone, "%s brought down the %s.", r.fighters(e.Fought), t.Name)
		}
	}
}

// fighters names the first of those who fought, and counts the rest.
func (r *Room) fighters(ids []int) string {
	first := "Somebody"
	if m := r.member(ids[0]); m != nil {
		first = isolate(m.name)
	}
	switch others := len(ids) - 1; others {
	case 0:
		return first
	case 1:
		return first + " and one other"
	default:
		return fmt.Sprintf("%s and %d others", first, others)
	}
}

func (r *Room) weather(c call) error {
	var weather protocol.Weather
	if err := options.ParseChoice("weather", c.text, protocol.WeatherNames, &weather); err != nil {
		return err
	}
	if r.round.Stage != playing {
		return errNoRound
	}
	r.order(game.SetWeather{Weather: view.GameWeather(weather)})
	r.notify(everyone, "%s changed the weather: %s.", c.from.name, weather.String())
	return nil
}
