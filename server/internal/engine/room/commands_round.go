package room

// This file has the host's commands for running rounds.

import (
	"slices"
	"strings"

	"glimwick/server/internal/engine/match/view"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func start(c call) error {
	switch {
	case c.room.rounds.Stage == playing:
		return c.alreadyDone(text.Msg("A round is on already."))
	case c.room.roster.count(isSeated) == 0:
		return text.Refuse("Nobody has a seat: take one, or add bots.")
	case c.room.mapFetch.pending():
		return text.Refuse("The map is still loading. Try again in a moment.")
	}
	if err := c.room.rounds.admitStart(); err != nil {
		return err
	}
	c.room.rounds.cups.open()
	if c.room.mapFetch.pending() { // the cup's first map is a saved one
		c.room.rounds.RestartAt = c.room.now() + second
		return nil
	}
	c.room.rounds.begin(game.CountdownSteps)
	return nil
}

// end goes one stage on: from a round to its results, and from those to the lobby. A button names the
// stage that it ends, "round" or "results", so that a second press does not end the next one too.
func end(c call) error {
	rounds := &c.room.rounds
	switch {
	case rounds.Stage == playing && c.text != "results":
		c.room.match.Queue(game.End{})
	case rounds.Stage == showingResults && c.text != "round":
		rounds.Stage = waiting
		rounds.cups.leaveResults()
		c.room.seating.rearrange()
	default:
		return c.alreadyDone(text.Msg("There is nothing to end."))
	}
	return nil
}

func pause(c call) error  { return setPaused(c, game.Pause{}) }
func resume(c call) error { return setPaused(c, game.Resume{}) }

func setPaused(c call, command game.Command) error {
	if c.room.rounds.Stage != playing {
		return errNoRound
	}
	c.room.rounds.Regrouping = false // the host's choice takes the place of the wait after a restart
	c.room.match.Queue(command)
	return nil
}

var weatherNames = map[protocol.Weather]text.Message{
	// Translators: the weather, in "Fern changed the weather: clear."
	protocol.WeatherClear: text.Msg("clear"),
	protocol.WeatherWind:  text.Msg("wind"),
	protocol.WeatherFog:   text.Msg("fog"),
	protocol.WeatherRain:  text.Msg("rain"),
	protocol.WeatherStorm: text.Msg("storm"),
}

func setWeather(c call) error {
	weather := protocol.Weather(slices.Index(protocol.WeatherNames, strings.ToLower(c.text)))
	switch {
	case weather < 0:
		return text.Refuse("The weather must be one of {names}.", "names", text.Items(protocol.WeatherNames))
	case c.room.rounds.Stage != playing:
		return errNoRound
	}
	c.room.match.Queue(game.SetWeather{Weather: view.GameWeather(weather)})
	c.room.roster.notify(everyone, text.Msg("{name} changed the weather: {weather}.", "name", c.from.name, "weather", weatherNames[weather]))
	return nil
}
