package loop

import (
	"errors"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// goodbyeFor turns a room's refusal into the goodbye that a client gets. Any other error stays as it is.
func goodbyeFor(err error) error {
	goodbye := func(reason protocol.Reason, why text.Message) error {
		return &protocol.Goodbye{Reason: reason, Text: why.String()}
	}
	if full, is := errors.AsType[*room.FullError](err); is {
		return goodbye(protocol.ReasonFull, text.Msg("This room is full: all {seats} seats are taken. You can watch.", "seats", full.Seats))
	}
	if name, is := errors.AsType[*room.NameError](err); is {
		return goodbye(protocol.ReasonBadName, text.Name.Explain(name.Cause))
	}
	switch {
	case errors.Is(err, room.ErrBanned):
		return goodbye(protocol.ReasonBanned, text.Msg("You are banned from this room."))
	case errors.Is(err, room.ErrLocked):
		return goodbye(protocol.ReasonLocked, text.Msg("The host has locked this room."))
	case errors.Is(err, room.ErrPasswordNeeded):
		return goodbye(protocol.ReasonPassword, text.Msg("This room needs a password."))
	case errors.Is(err, room.ErrWrongPassword):
		return goodbye(protocol.ReasonPassword, text.Msg("That is not this room's password."))
	case errors.Is(err, room.ErrNoSpaceToWatch):
		return goodbye(protocol.ReasonPacked, text.Msg("All {places} places to watch this room from are taken.", "places", protocol.MaxSpectators))
	}
	return err
}
