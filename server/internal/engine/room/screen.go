package room

// This file is the shared screen: a member that shows the game to people who sit in front of it, and
// play with gamepads or phones. What it may show of hidden lanterns is in game/screen.go.

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
)

var errScreenSeat = text.Refuse("A shared screen takes no seat. Join with a gamepad or a phone.")

func isScreen(p *player) bool { return p.screen }

// display is what the game is told of a player.
func (p *player) display() game.Display {
	switch {
	case isBot(p):
		return game.NoDisplay
	case p.atScreen:
		return game.SharedScreen
	}
	return game.OwnDisplay
}

// setDisplay follows a hello. A tab that has become a screen keeps its role as host, and gives up its seat.
func (s *seating) setDisplay(p *player, screen, atScreen bool) {
	before := p.display()
	p.screen, p.atScreen = screen, atScreen && !screen
	switch {
	case !isSeated(p):
	case screen:
		s.standUp(p)
	case p.display() != before:
		s.match.Queue(game.SetDisplay{ID: p.id, Display: p.display()})
	}
}

// mayBecomeScreen returns why a player who is kept cannot come back as a screen.
func (s *seating) mayBecomeScreen(p *player) error {
	switch {
	case s.settings.Solo:
		return ErrSolo
	case isSeated(p) && !s.hasSpaceToWatch():
		return ErrNoSpaceToWatch
	}
	return nil
}

func where(c call) error {
	switch {
	case !isSeated(c.from):
		return errNotSeated
	case c.room.rounds.isPlay() && c.room.rounds.kind == ReleasedPlay: // their clients do not know the event
		return text.Refuse("That does not work in this room.")
	}
	c.room.match.Queue(game.Locate{ID: c.from.id})
	return nil
}
