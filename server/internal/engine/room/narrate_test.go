package room_test

import (
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

func TestTheHostSetsTheWeatherAndEverybodyIsWarnedFirst(t *testing.T) {
	r := lobby(t)
	host, other := r.join("Fern"), r.join("Moss")
	host.isRefused("/weather fog", "no round")
	host.types("/start")
	r.seconds(3)
	other.isRefused("/weather fog", "only the host")
	host.isRefused("/weather hail", "clear, wind, fog, rain, storm")

	garden := func() *protocol.Garden { return roomtest.Last[*protocol.Garden](other.Conn) }
	for _, weather := range []protocol.Weather{protocol.WeatherWind, protocol.WeatherFog, protocol.WeatherRain, protocol.WeatherStorm, protocol.WeatherClear} {
		host.types("/weather " + strings.ToUpper(weather.String()))
		if g := garden(); g.Coming != weather || g.Weather == weather || g.ComingAt <= other.frame().Elapsed {
			t.Fatalf("%v was announced as %+v", weather, g)
		}
		r.seconds(3)
		pace := other.own().Body.Pace
		if garden().Weather != weather || (pace.WindX != 0 || pace.WindY != 0) != (weather == protocol.WeatherWind) {
			t.Fatalf("%v came as %+v, with the pace %+v", weather, garden(), pace)
		}
	}
	if !slices.Contains(other.heard(protocol.ChatNotice), "Fern changed the weather: storm.") {
		t.Errorf("the room heard %q", other.heard(protocol.ChatNotice))
	}
}

func TestAWildRoundSendsMothsAndWeatherInFramesAndFewLinesOfChat(t *testing.T) {
	r := lobby(t, "bots=8", "botSkill=normal", "moths=wild", "weather=wild")
	g := r.join("Fern")
	// Charms drop by chance, and one round may lack some.
	g.types("/start")
	r.seconds(184)
	g.types("/start", "/weather storm")
	notices := len(g.heard(protocol.ChatNotice))
	r.seconds(184)

	seen := map[any]bool{}
	var flags protocol.Flags
	for _, f := range roomtest.All[*protocol.Frame](g.Conn) {
		for _, l := range f.Lanterns {
			flags |= l.Flags
		}
		for _, m := range f.Moths {
			seen[m.Kind], seen[m.State] = true, true
			seen["ring"] = seen["ring"] || m.Ring > 0
		}
		for _, throw := range f.Throws {
			seen[throw.Kind] = true
		}
		for _, a := range f.Appeared {
			seen[a.Spark.Charm] = true
		}
		for _, e := range f.Events {
			seen[e.Kind] = true
		}
	}
	for _, garden := range roomtest.All[*protocol.Garden](g.Conn) {
		seen["mark"] = seen["mark"] || len(garden.Marks) > 0
		seen["awake nest"] = seen["awake nest"] || garden.Nests[0].Awake
	}
	for _, own := range roomtest.All[*protocol.Own](g.Conn) {
		seen["flare wait"] = seen["flare wait"] || own.FlareWait > 0
	}
	wanted := slices.Concat([]any{"ring", "mark", "awake nest", "flare wait"},
		upTo(protocol.MothEmperor), upTo(protocol.MothFlee), upTo(protocol.ThrowFrost), upTo(protocol.CharmFrost), upTo(protocol.EventStrike))
	for _, thing := range wanted {
		if !seen[thing] {
			t.Errorf("never seen: %T %v", thing, thing)
		}
	}
	if all := 2*protocol.FlagFrost - 1; flags&all != all {
		t.Errorf("flags never seen: %b", all&^flags)
	}

	standings := roomtest.Last[*protocol.Results](g.Conn).Standings
	if !slices.ContainsFunc(standings, func(s protocol.Standing) bool { return s.Moths > 0 }) || standings[0].XP == 0 ||
		roomtest.Last[*protocol.Sync](g.Conn).Scores[0].XP == 0 {
		t.Errorf("no moths or XP in %+v", standings)
	}
	said := strings.Join(g.heard(protocol.ChatNotice)[notices:], "\n")
	if strings.Count(said, "nests are awake") != 1 || !strings.Contains(said, "brought down the Emperor") || strings.Count(said, "\n") > 8 {
		t.Errorf("the room said:\n%s", said)
	}
}

func upTo[T ~int](last T) (all []any) {
	for v := range last + 1 {
		all = append(all, v)
	}
	return all
}
