package room

// This file has the host's command for a cup that is on.

import (
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/text"
)

var cupActions = []string{"next", "hold", "go", "replay", "off"}

// directCup takes an action. A button adds the cup's id and its turn, so that a late press is refused.
func directCup(c call) error {
	cups, ro := &c.room.rounds.cups, &c.room.roster
	words := append(strings.Fields(c.text), "", "", "")
	action, id, turn := strings.ToLower(words[0]), words[1], words[2]
	switch {
	case !slices.Contains(cupActions, action):
		return text.Refuse("/cup takes one of {actions}.", "actions", text.Items(cupActions))
	case id != "" && c.text == cups.lastRequest:
		return nil
	case cups.Cup == nil || !cups.isOn() && action != "replay":
		return text.Refuse("No cup is on.")
	case id != "" && id != cups.ID || turn != "" && turn != strconv.Itoa(cups.Turn):
		return text.Refuse("The cup has moved on since, so nothing was done.")
	}
	switch action {
	case "next":
		if err := start(c); err != nil {
			return err
		}
	case "hold":
		if !cups.Held {
			cups.hold(true)
		}
	case "go":
		if err := c.room.rounds.admitStart(); err != nil {
			return err
		}
		if cups.Held {
			cups.hold(false)
		}
	case "replay":
		if inPlay := c.room.rounds.Stage == playing; inPlay && cups.Spoiled || !inPlay && !cups.Fresh {
			return text.Refuse("Only the round that is on, or the one that has just ended, can be replayed.")
		}
		cups.replay()
		ro.notify(everyone, text.Msg("Round {number} does not count for the cup, and will be played again.", "number", len(cups.Counted)+1))
	case "off":
		cups.callOff()
		ro.notify(everyone, text.Msg("{name} has called the cup off.", "name", c.from.name))
	}
	cups.lastRequest = c.text
	return nil
}

// cupOptions are those that a cup has in hand while it is on.
var cupOptions = []string{"game", "map", "layout", "cuprounds", "cupplaylist"}

func errPlaylistFixed(option string) error {
	return text.Refuse("The cup’s playlist is fixed. To change {name}, call the cup off first.", "name", option)
}
