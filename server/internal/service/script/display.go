package script

// This file is how a script speaks: lines and shouts, which pass, and its panel and signs, which stay.

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/shared/motion"
)

func (s *instance) offerDisplay() {
	s.offer("game", functions{
		"say":   func() int { return s.speak(false, maxMessageLength) },
		"shout": func() int { return s.speak(true, maxShoutLength) },
		"show":  s.show, "sign": s.sign,
	})
}

// speak leaves out what is over the allowance. A chatty script in a wild round is no reason to end the rule.
func (s *instance) speak(shout bool, length int) int {
	s.world()
	line := scriptapi.Line{From: s.Name, Shout: shout, Text: s.text(s.CheckAny(1), "what is said", length)}
	if _, several := s.Get(2).(*lua.LTable); several {
		audience := s.fields(2, "team", "except")
		if team := audience.RawGetString("team"); team != lua.LNil && team != lua.LNumber(0) {
			line.Team = s.team(team)
		}
		if except := audience.RawGetString("except"); except != lua.LNil {
			line.Except = s.id(except)
		}
	} else if s.GetTop() > 1 { // so that a private word for a player who turns out to be nil does not go to all
		line.Member = s.id(s.Get(2))
	}
	if line.Text != "" && !s.scene.people[line.Member].Bot && s.lines.take(1) {
		s.scene.output.Lines = append(s.scene.output.Lines, line)
	}
	return 0
}

func (s *instance) show() int {
	s.world()
	d, text := &s.display, s.text(s.Get(1), "what is shown", maxStatusLength)
	if s.GetTop() < 2 {
		s.redrawn, d.Status = s.redrawn || text != d.Status, text
	} else if id := s.id(s.Get(2)); text != d.Own[id] && !s.scene.people[id].Bot {
		if d.Own == nil {
			d.Own = map[int]string{}
		}
		s.redrawn, d.Own[id] = true, text
	}
	return 0
}

// sign puts up a sign, moves it or, with only its name, takes it down.
func (s *instance) sign() int {
	w, d := s.world(), &s.display
	sign := scriptapi.Sign{Name: s.name(s.Get(1))}
	i := slices.IndexFunc(d.Signs, func(old scriptapi.Sign) bool { return old.Name == sign.Name })
	if s.Get(2) == lua.LNil {
		if i >= 0 {
			s.redrawn, d.Signs = true, slices.Delete(d.Signs, i, i+1)
		}
		return 0
	}
	fields := s.fields(2, "player", "x", "y", "radius", "label")
	sign.Label = s.text(fields.RawGetString("label"), "the label", maxLabelLength)
	s.optional(fields, "radius", inCells, game.Range{High: scriptapi.MaxSignRadius * motion.Cell}, &sign.Radius)
	if player := fields.RawGetString("player"); player != lua.LNil {
		sign.Lantern = s.id(player)
	} else {
		at, g := s.point(fields.RawGetString("x"), fields.RawGetString("y")), &w.Arena.Grid
		sign.At = scriptapi.Point{X: max(0, min(at.X, g.Width*motion.Cell-1)), Y: max(0, min(at.Y, g.Height*motion.Cell-1))}
	}
	switch {
	case i >= 0:
		s.redrawn, d.Signs[i] = s.redrawn || sign != d.Signs[i], sign
	case len(d.Signs) < scriptapi.MaxSigns:
		s.redrawn, d.Signs = true, append(d.Signs, sign)
	default:
		s.RaiseError("a script may have %d signs up; take one down with game.sign(name)", scriptapi.MaxSigns)
	}
	return 0
}
