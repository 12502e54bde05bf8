package api

import (
	"errors"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/cluster"
	"glimwick/shared/protocol"
)

// guess runs try, which tells a network whether a room has a code, under the limit on wrong codes.
// Only wrong guesses count, but past the limit a right one must be refused too, or the refusal would
// tell them apart. Those who share the guesser's address keep the rooms that are public or known to them.
func guess(limits *httpd.Limits, rooms cluster.Rooms, from, code string, try func() error) error {
	if !limits.HasTried(from, code) && limits.Codes.Exhausted(from) && rooms.Public(code) == nil {
		return limits.Codes.Refuse(from)
	}
	err := try()
	if errors.Is(err, matchmaker.ErrNoSuchRoom) || errors.Is(err, cluster.ErrCannotLook) {
		limits.Miss(from, code)
	}
	return err
}

// bounded shortens a code that may be any text, before it becomes a key of the limits.
func bounded(code string) string { return code[:min(len(code), 2*protocol.CodeLength)] }
