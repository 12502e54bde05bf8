package script

// This file has the Lua functions for text: chat lines and shouts, which are sent once, and the panel and signs, which stay.

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// displayAPI is game.say, game.shout, game.show and game.sign, and game.text and game.translate.
type displayAPI struct{ *instance }

func (s displayAPI) register() {
	s.Register("game", sandbox.Functions{
		"say":   func() int { return s.speak(false, maxMessageLength) },
		"shout": func() int { return s.speak(true, maxShoutLength) },
		"show":  s.show, "sign": s.sign, "text": s.makeText, "translate": s.translate,
	})
}

// speak drops lines that are over the allowance. That is no error, since a busy round can cause it.
func (s displayAPI) speak(shout bool, length int) int {
	s.world()
	line := scriptapi.Line{From: s.Name, Script: s.Script, Shout: shout}
	line.Text, line.Parts = s.messages.shown(s.CheckAny(1), "what is said", length)
	if _, several := s.Get(2).(*lua.LTable); several {
		audience := s.fields(2, "team", "except")
		if team := audience.RawGetString("team"); team != lua.LNil && team != lua.LNumber(0) {
			line.Team = s.team(team)
		}
		if except := audience.RawGetString("except"); except != lua.LNil {
			line.Except = s.id(except)
		}
	} else if s.GetTop() > 1 { // so that a private message for a player who turns out to be nil does not go to all
		line.Member = s.id(s.Get(2))
	}
	if line.Text == "" || s.batch.people[line.Member].Bot {
		return 0
	}
	allowed := s.lines.Take(1)
	if allowed {
		s.batch.output.Lines = append(s.batch.output.Lines, line)
	}
	return 0
}

func (s displayAPI) show() int {
	s.world()
	d := &s.display
	text, parts := s.messages.shown(s.Get(1), "what is shown", maxStatusLength)
	if s.GetTop() < 2 {
		s.displayChanged = s.displayChanged || differs(d.Status, d.StatusParts, text, parts)
		d.Status, d.StatusParts = text, parts
	} else if id := s.id(s.Get(2)); differs(d.Own[id], d.OwnParts[id], text, parts) && !s.batch.people[id].Bot {
		if d.Own == nil {
			d.Own = map[int]string{}
		}
		s.displayChanged, d.Own[id] = true, text
		delete(d.OwnParts, id)
		if parts != nil && d.OwnParts == nil {
			d.OwnParts = map[int][]protocol.Part{id: parts}
		} else if parts != nil {
			d.OwnParts[id] = parts
		}
	}
	return 0
}

// sign puts up a sign, moves it or, with only its name, takes it down.
func (s displayAPI) sign() int {
	w, d := s.world(), &s.display
	sign := scriptapi.Sign{Name: s.name(s.Get(1))}
	i := slices.IndexFunc(d.Signs, func(old scriptapi.Sign) bool { return old.Name == sign.Name })
	if s.Get(2) == lua.LNil {
		if i >= 0 {
			s.displayChanged, d.Signs = true, slices.Delete(d.Signs, i, i+1)
		}
		return 0
	}
	fields := s.fields(2, "player", "x", "y", "radius", "label")
	sign.Label, sign.LabelParts = s.messages.shown(fields.RawGetString("label"), "the label", maxLabelLength)
	s.optional(fields, "radius", inCells, game.Range{High: scriptapi.MaxSignRadius * motion.Cell}, &sign.Radius)
	if player := fields.RawGetString("player"); player != lua.LNil {
		sign.Lantern = s.id(player)
	} else {
		at, g := s.point(fields.RawGetString("x"), fields.RawGetString("y")), &w.Arena.Grid
		sign.At = scriptapi.Point{X: max(0, min(at.X, g.Width*motion.Cell-1)), Y: max(0, min(at.Y, g.Height*motion.Cell-1))}
	}
	switch {
	case i >= 0:
		old := d.Signs[i]
		moved := sign.Lantern != old.Lantern || sign.At != old.At || sign.Radius != old.Radius
		s.displayChanged, d.Signs[i] = s.displayChanged || moved || differs(old.Label, old.LabelParts, sign.Label, sign.LabelParts), sign
	case len(d.Signs) < scriptapi.MaxSigns:
		s.displayChanged, d.Signs = true, append(d.Signs, sign)
	default:
		s.RaiseError("a script may have %d signs up; take one down with game.sign(name)", scriptapi.MaxSigns)
	}
	return 0
}
