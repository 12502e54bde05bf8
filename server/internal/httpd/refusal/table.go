package refusal

import (
	"errors"
	"fmt"
	"net/http"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/gallery"
	"glimwick/server/internal/service/moderation"
	"glimwick/server/internal/service/playtest"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// sentinels has a row for each error that has no details.
var sentinels = []struct {
	err     error
	refusal *Refusal
}{
	{room.ErrBanned, For(protocol.ReasonBanned, "You are banned from this room.")},
	{room.ErrLocked, For(protocol.ReasonLocked, "The host has locked this room.")},
	{room.ErrSolo, For(protocol.ReasonLocked, "This room is for one person and their bots.")},
	{room.ErrPasswordNeeded, For(protocol.ReasonPassword, "This room needs a password.")},
	{room.ErrWrongPassword, For(protocol.ReasonPassword, "That is not this room's password.")},
	{room.ErrKicked, For(protocol.ReasonKicked, "You were removed from the room while your connection was down.")},
	{room.ErrNoSpaceToWatch, For(protocol.ReasonPacked, "All {places} places to watch this room from are taken.", "places", protocol.MaxSpectators)},
	{room.ErrAudienceFull, For(protocol.ReasonPacked, "All {places} places to watch this room from are taken.", "places", protocol.MaxAudience)},
	{room.ErrAudienceNeedsCode, For(protocol.ReasonNoSuchRoom, "To be in an audience, give the code of its room.")},
	{room.ErrNotInHeat, For(protocol.ReasonLocked, "This room is a heat of a tournament. Play or watch from the tournament’s page.")},

	{matchmaker.ErrNoSuchRoom, For(protocol.ReasonNoSuchRoom, "There is no room with that code. It may have closed.")},
	{matchmaker.ErrRoomFailed, because(protocol.ReasonRoomClosed, matchmaker.FailedMessage)},
	{loop.ErrStopped, because(protocol.ReasonStopping, matchmaker.StoppingMessage)},
	{loop.ErrBusy, For(protocol.ReasonServerFull, "The server is too busy just now. Try again soon.")},

	{admission.ErrFull, For(protocol.ReasonServerFull, "The server is full. It takes nobody new, so that the games on it stay smooth.")},
	{admission.ErrNoSpaceForRoom, For(protocol.ReasonServerFull, "The server is full. It has no space for another room.")},
	{admission.ErrTooManyRooms, For(protocol.ReasonTooMany, "Your network already has {rooms} rooms open. Join one of them, or wait for one to close.", "rooms", admission.MaxRoomsEach)},

	{playtest.ErrBusy, &Refusal{Status: http.StatusServiceUnavailable, RetryAfter: 30, Message: text.Msg("The server has no time to test a map just now. Try again in a minute.")}},
	{playtest.ErrTooMany, &Refusal{Status: http.StatusTooManyRequests, RetryAfter: 10, Message: text.Msg("Too many playtests from your network.")}},

	{cluster.ErrMoving, because(protocol.ReasonUnavailable, matchmaker.MovingMessage)},
	{cluster.ErrUpgrading, For(protocol.ReasonUnavailable, "This room needs a newer server, and the servers are being upgraded. Try again in a minute.")},
	{cluster.ErrNoDirectory, For(protocol.ReasonUnavailable, "The servers cannot reach their directory, so no room can open just now. Games that are on carry on.")},
	{cluster.ErrNoDatabase, For(protocol.ReasonUnavailable, "The servers cannot reach their database, so no room can open just now. Games that are on carry on.")},
	{cluster.ErrCannotLook, For(protocol.ReasonUnavailable, "No open room has that code, and the servers cannot reach their database to look further.")},

	{store.ErrUnavailable, For(protocol.ReasonUnavailable, "The server cannot reach its database just now. Try again soon.")},
	{store.ErrDamaged, For(protocol.ReasonUnavailable, "The server’s database is damaged. Its log tells the operator how to restore it.")},
	{store.ErrRevoked, &Refusal{Status: http.StatusConflict, Message: text.Msg("This profile has just been deleted. Reload the page.")}},
	{store.ErrNoSheet, &Refusal{Status: http.StatusNotFound, Message: text.Msg("There are no such results. Old ones are deleted to make space.")}},
	{store.ErrNoTournament, &Refusal{Status: http.StatusNotFound, Message: text.Msg("There is no tournament with that code. It may have expired.")}},
	{store.ErrBadCode, For(protocol.ReasonMalformed, "That is not a whole code: a recovery code has 20 letters and digits, in four groups of five.")},

	{store.ErrNoReservation, &Refusal{Status: http.StatusNotFound, Message: text.Msg("That room is not reserved, or its reservation is over.")}},
	{store.ErrTooManyReservations, &Refusal{Status: http.StatusTooManyRequests, RetryAfter: 3600, Message: text.Msg("Your network has {rooms} rooms reserved, which is the limit. Use one of them, or wait for one to end.", "rooms", store.MaxReservationsEach)}},
	{store.ErrReservationsFull, &Refusal{Status: http.StatusConflict, Message: text.Msg("This server has no space for more reservations. You can still host a game when the time comes.")}},

	{store.ErrNoMap, &Refusal{Status: http.StatusNotFound, Message: text.Msg("There is no such map. It may have been deleted.")}},
	{store.ErrAuthorsMapsFull, &Refusal{Status: http.StatusConflict, Message: text.Msg("You have {maps} saved maps, which is the limit. Delete one first.", "maps", store.MaxMapsEach)}},
	{store.ErrNetworkMapsFull, &Refusal{Status: http.StatusConflict, Message: text.Msg("Your network has {maps} saved maps, which is the limit. Delete one first.", "maps", store.MaxMapsByNetwork)}},
	{store.ErrMapsFull, &Refusal{Status: http.StatusConflict, Message: text.Msg("This server has no space for more maps. Keep yours as text for now.")}},
	{gallery.ErrUploadsOff, &Refusal{Status: http.StatusForbidden, Message: text.Msg("This server takes no new maps. You can still try yours, and keep it as text.")}},
	{store.ErrNoDaily, &Refusal{Status: http.StatusNotFound, Message: text.Msg("There is no daily garden for that day.")}},

	{store.ErrTooManyTournaments, For(protocol.ReasonTooMany, "Your network has {count} tournaments that are not over. Finish one, or call it off.", "count", store.MaxOpenTournaments)},
	{tournament.ErrNotOrganiser, &Refusal{Status: http.StatusForbidden, Message: text.Msg("Only the organiser can do that. Open the organiser’s link.")}},
	{tournament.ErrNotEntrant, &Refusal{Status: http.StatusForbidden, Message: text.Msg("Only that person and the organiser can do that.")}},
	{tournament.ErrNewer, For(protocol.ReasonUnavailable, "This tournament needs a newer server. Try again in a minute.")},

	{moderation.ErrTooManyBans, &Refusal{Status: http.StatusConflict, Message: text.Msg("There are {bans} bans, which is the limit. Lift some first.", "bans", moderation.MaxBans)}},
	{moderation.ErrAuditBehind, For(protocol.ReasonUnavailable, "The audit log is too far behind, as the server cannot reach its database. Nothing was done.")},
	{moderation.ErrNoSuchBan, &Refusal{Status: http.StatusNotFound, Message: text.Msg("There is no such ban. It may have ended.")}},
}

// ofType has a case for each error that has details.
func ofType(err error) *Refusal {
	if refused, is := errors.AsType[*Refusal](err); is {
		return refused
	}
	if full, is := errors.AsType[*room.FullError](err); is {
		return For(protocol.ReasonFull, "This room is full: all {seats} seats are taken. You can watch.", "seats", full.Seats)
	}
	if name, is := errors.AsType[*room.NameError](err); is {
		return because(protocol.ReasonBadName, text.Name.Explain(name.Cause))
	}
	if settings, is := errors.AsType[*matchmaker.SettingsError](err); is {
		return BadRequest(settings.Cause)
	}
	if typed, is := errors.AsType[*text.Refusal](err); is {
		return because(protocol.ReasonMalformed, typed.Message)
	}
	if conflict, is := errors.AsType[*tournament.ConflictError](err); is {
		return &Refusal{Status: http.StatusConflict, Message: conflict.Message}
	}
	if elsewhere, is := errors.AsType[*cluster.ElsewhereError](err); is {
		refused := For(protocol.ReasonElsewhere, "Another server has this room.")
		refused.Node = elsewhere.Node.ID
		return refused
	}
	if silent, is := errors.AsType[*cluster.SilentLoopError](err); is {
		return For(protocol.ReasonUnavailable, "The game's loop does not answer: {cause}", "cause", argumentOf(silent.Cause))
	}
	if ban, is := errors.AsType[*moderation.BannedError](err); is {
		refused := because(protocol.ReasonBanned, banMessage(ban))
		refused.Everywhere = true
		return refused
	}
	if network, is := errors.AsType[*moderation.NetworkError](err); is {
		return because(protocol.ReasonMalformed, networkMessage(network))
	}
	return nil
}

func banMessage(ban *moderation.BannedError) text.Message {
	switch {
	case ban.Left == 0 && ban.Reason == "":
		return text.Msg("You are banned from this server.")
	case ban.Left == 0:
		return text.Msg("You are banned from this server. The reason given: {reason}", "reason", ban.Reason)
	case ban.Reason == "":
		return text.Msg("You are banned from this server for {time}.", "time", moderation.Roughly(ban.Left))
	}
	return text.Msg("You are banned from this server for {time}. The reason given: {reason}", "time", moderation.Roughly(ban.Left), "reason", ban.Reason)
}

func networkMessage(e *moderation.NetworkError) text.Message {
	if e.Widest > 0 {
		return text.Msg("{range} is too wide a range: /{widest} is the widest.", "range", e.Typed, "widest", e.Widest)
	}
	return text.Msg("{typed} is neither an address, as in 203.0.113.7, nor a range, as in 203.0.113.0/24.", "typed", fmt.Sprintf("%.60q", e.Typed))
}
