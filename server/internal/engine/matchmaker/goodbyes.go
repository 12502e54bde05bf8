package matchmaker

import (
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// What a room's people are told when it is closed under them. A request that fails for the same cause is told the same.
var (
	StoppingMessage = text.Msg("The server is stopping. Your seat is kept for when it is back.")
	FailedMessage   = text.Msg("This room was closed by a fault in the server. It has been logged.")
	MovingMessage   = text.Msg("This room is moving to another server. Try again in a few seconds.")
)

var (
	closedByStop     = StoppingMessage.Goodbye(protocol.ReasonStopping)
	closedByFault    = FailedMessage.Goodbye(protocol.ReasonRoomClosed)
	closedByMove     = MovingMessage.Goodbye(protocol.ReasonUnavailable)
	closedByOperator = text.Msg("The server's operator closed this room.").Goodbye(protocol.ReasonRoomClosed)
)
