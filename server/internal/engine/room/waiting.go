package room

// This file is what waits for the host: names to approve, and people who were turned away.

import (
	"errors"
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// TurnedAway is somebody who found the room full or locked, and has not come in since.
type TurnedAway struct {
	// Person is their key, or empty for a client that sent no device.
	Person string          `json:"Device"`
	Name   string          `json:"Name"`
	Reason protocol.Reason `json:"Reason"`
}

// is goes by the name only for those who cannot be told apart otherwise.
func (t TurnedAway) is(person, name string) bool {
	return t.Person == person && (person != "" || t.Name == name)
}

type waitingList struct {
	turnedAway []TurnedAway
	// changed is true while message is behind turnedAway.
	changed bool
	// shown is what the host was last sent, and message is that encoded.
	shown   protocol.Waiting
	message match.Latest
}

// noteRefusal lists a newcomer whom the host could let in. Somebody who keeps trying is listed once.
func (w *waitingList) noteRefusal(r *Room, person, name string, refusal error) {
	entry := TurnedAway{Person: person, Name: name}
	switch _, full := errors.AsType[*FullError](refusal); {
	case !r.hosting.hosted:
		return
	case full:
		entry.Reason = protocol.ReasonFull
	case errors.Is(refusal, ErrNoSpaceToWatch):
		entry.Reason = protocol.ReasonPacked
	case errors.Is(refusal, ErrLocked):
		entry.Reason = protocol.ReasonLocked
	default:
		return
	}
	switch i := slices.IndexFunc(w.turnedAway, func(t TurnedAway) bool { return t.is(person, name) }); {
	case i < 0:
		w.turnedAway = appendLatest(w.turnedAway, entry, protocol.MaxTurnedAway)
		if len(w.turnedAway) == 1 && r.rounds.Stage != waiting { // the lobby shows the count itself
			line := text.Msg("Somebody was turned away. The menu shows who.").Chat(protocol.ChatNotice)
			line.Urgent = true
			r.roster.say(r.hosting.mayCommand, line)
		}
	case w.turnedAway[i] == entry:
		return
	default:
		w.turnedAway[i] = entry
	}
	w.changed, r.checkpoints.urgent = true, true
}

func (w *waitingList) noteEntry(person, name string) {
	w.turnedAway = slices.DeleteFunc(w.turnedAway, func(t TurnedAway) bool { return t.is(person, name) })
	w.changed = true
}

// publish brings the message up to date, and leaves it alone if it says the same.
func (w *waitingList) publish(n *naming) {
	var now protocol.Waiting
	for _, p := range n.roster.all(n.awaitsApproval) {
		now.Names = append(now.Names, protocol.NameRequest{Member: p.id, Name: p.chosenName})
	}
	for _, t := range w.turnedAway {
		if n.settings.Names == protocol.NamingGiven {
			t.Name = ""
		}
		now.TurnedAway = append(now.TurnedAway, protocol.TurnedAway{Name: t.Name, Reason: t.Reason})
	}
	if !slices.Equal(now.Names, w.shown.Names) || !slices.Equal(now.TurnedAway, w.shown.TurnedAway) {
		w.shown = now
		w.message.Publish(&w.shown)
	}
	w.changed = false
}

func forgetTurnedAway(c call) error {
	c.room.waiting.turnedAway, c.room.waiting.changed = nil, true
	c.room.checkpoints.urgent = true
	return nil
}
