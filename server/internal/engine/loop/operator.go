package loop

// This file is what the server's operator may do to the rooms.

import (
	"context"

	"glimwick/shared/protocol"
)

var errClosedByOperator = &protocol.Goodbye{Reason: protocol.ReasonRoomClosed, Text: "The server's operator closed this room."}

// CloseRoom sends everybody away. Unlike that of a reaped lobby, the room's link stops working.
func (l *Loop) CloseRoom(ctx context.Context, code string) error {
	return l.inRoom(ctx, code, func(e *entry) error {
		l.rooms.close(e, errClosedByOperator)
		return nil
	})
}

// Kick is room.Room's, on the loop.
func (l *Loop) Kick(ctx context.Context, code string, member int) (name string, err error) {
	err = l.inRoom(ctx, code, func(e *entry) (err error) {
		name, err = e.Kick(member)
		return err
	})
	return name, err
}

// Mute is room.Room's, on the loop.
func (l *Loop) Mute(ctx context.Context, code string, member int, muted bool) (name string, err error) {
	err = l.inRoom(ctx, code, func(e *entry) (err error) {
		name, err = e.Mute(member, muted)
		return err
	})
	return name, err
}

// SeatOperator is room.Room's, on the loop.
func (l *Loop) SeatOperator(ctx context.Context, code string) (token string, err error) {
	err = l.inRoom(ctx, code, func(e *entry) (err error) {
		token, err = e.SeatOperator()
		return goodbyeFor(err)
	})
	return token, err
}

// ExpelBarred follows a new ban: it removes from every room those whom room.Options.Barred now refuses.
func (l *Loop) ExpelBarred(ctx context.Context) (expelled int, err error) {
	err = l.do(ctx, func() error {
		goodbye := func(err error) *protocol.Goodbye {
			return &protocol.Goodbye{Reason: protocol.ReasonBanned, Text: err.Error()}
		}
		l.rooms.each(func(e *entry) { expelled += e.ExpelBarred(goodbye) })
		return nil
	})
	return expelled, err
}
