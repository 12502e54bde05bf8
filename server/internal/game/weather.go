package game

import "glimwick/shared/motion"

// Weather is the state of the sky.
type Weather int

// The kinds of weather.
const (
	Clear Weather = 0
	// Wind pushes lanterns and throws.
	Wind Weather = 1
	// Fog draws light in, and sparks grow thicker.
	Fog Weather = 2
	// Rain puts out burning and grounds the moths.
	Rain Weather = 3
	// Storm marks the leader's spot, and strikes it on the next pulse.
	Storm Weather = 4
)

// Sky is the weather and its forecast. Its times are on the clock of Elapsed.
type Sky struct {
	Now   Weather `json:"Now"`
	Since int     `json:"Since"`
	// Coming arrives at ComingAt. It equals Now while nothing is announced.
	Coming   Weather `json:"Coming"`
	ComingAt int     `json:"ComingAt"`
	// Wind is the direction in which the wind blows, or will.
	Wind int `json:"Wind"`
	// Marks are where lightning strikes on the next pulse.
	Marks []Point `json:"Marks"`
}

// SetWeather announces a kind of weather, even in a round whose weather is off. It lasts as long as any other spell.
type SetWeather struct {
	Weather Weather `json:"Weather"`
}

func (c SetWeather) apply(w *World) {
	switch s := &w.Sky; {
	case !w.InRound() || c.Weather < Clear || c.Weather > Storm:
	case c.Weather == s.Now:
		s.Since, s.Coming, s.ComingAt = w.Elapsed, s.Now, 0
	default:
		w.announce(c.Weather, requestedNotice)
	}
}

// rollWeather may announce a change, once the present spell has lasted its minimum. Clear spells
// alternate with others, except in a wild round.
func (w *World) rollWeather() {
	s, wild := &w.Sky, w.Rules.Weather == AmountWild
	least, oneIn := spellSteps, spellEndsOneIn
	if s.Now == Clear && wild {
		least, oneIn = 0, 1
	} else if s.Now == Clear {
		least, oneIn = calmSteps, calmEndsOneIn
	}
	if s.Coming != s.Now || w.Elapsed < s.Since+least || w.Left() <= 2*weatherNotice ||
		s.Now == Clear && w.Rules.Weather == AmountOff || w.Random.Below(oneIn) != 0 {
		return
	}
	next := Clear
	if s.Now == Clear || wild {
		for next == Clear || next == s.Now {
			next = Weather(w.Random.Between(int(Wind), int(Storm)))
		}
	}
	w.announce(next, weatherNotice)
}

func (w *World) announce(weather Weather, notice int) {
	s := &w.Sky
	s.Coming, s.ComingAt = weather, w.Elapsed+notice
	if weather == Wind {
		s.Wind = w.Random.Below(motion.Directions)
	}
	w.emit(Event{Kind: WeatherAnnounced, Amount: int(weather)})
}

func (w *World) changeWeather() {
	s := &w.Sky
	if s.Coming == s.Now || w.Elapsed < s.ComingAt {
		return
	}
	s.Now, s.Since, s.ComingAt = s.Coming, w.Elapsed, 0
	w.emit(Event{Kind: WeatherChanged, Amount: int(s.Now)})
	switch s.Now {
	case Fog:
		w.topUpSparks()
	case Rain:
		for _, l := range w.Lanterns {
			l.Statuses[Burning] = 0
		}
		for _, m := range w.Moths {
			m.Burning = 0
		}
	}
}

// wind returns the push that there will be once a change of pace announced now takes effect.
func (w *World) wind() (x, y int) {
	weather := w.Sky.Now
	if w.Elapsed+motion.PaceNotice >= w.Sky.ComingAt {
		weather = w.Sky.Coming
	}
	if weather != Wind {
		return 0, 0
	}
	return motion.Along(w.Sky.Wind, windSpeed)
}

// strikeMarks is the storm's attack: it strikes what it marked on the last pulse, and marks anew.
func (w *World) strikeMarks() {
	for _, mark := range w.Sky.Marks {
		w.emit(Event{Kind: Struck, Amount: StrikeRadius, At: mark})
		for _, l := range w.Lanterns {
			if l.Lit() && !l.Protected() && mark.Within(l.At, StrikeRadius) {
				w.rob(l, nil, mark.Toward(l.At), strikeDamage, hitSpill)
			}
		}
	}
	w.Sky.Marks = nil
	if leader := w.Lantern(w.Leader); w.Sky.Now == Storm && leader != nil && leader.Lit() {
		w.Sky.Marks = []Point{leader.At}
	}
}
