package moderation

import (
	"context"
	"log/slog"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/shared/protocol"
)

// Operator acts on the people in this server's rooms.
type Operator struct {
	Rooms *matchmaker.Matchmaker
	Log   *slog.Logger
	// Goodbye turns a *BannedError into what its person is told.
	Goodbye func(error) *protocol.Goodbye
}

// Kick removes a person, who may come back, and returns their name.
func (o Operator) Kick(ctx context.Context, code string, member int) (name string, err error) {
	return o.ask(ctx, code, func(r *room.Room) (string, error) { return r.Kick(member) })
}

// Mute stops a person's chat in their room, and returns their name.
func (o Operator) Mute(ctx context.Context, code string, member int) (name string, err error) {
	return o.ask(ctx, code, func(r *room.Room) (string, error) { return r.Mute(member, true) })
}

// Unmute undoes Mute.
func (o Operator) Unmute(ctx context.Context, code string, member int) (name string, err error) {
	return o.ask(ctx, code, func(r *room.Room) (string, error) { return r.Mute(member, false) })
}

// Watch keeps a spectator's place for the operator, and returns the token that resumes it.
func (o Operator) Watch(ctx context.Context, code string) (token string, err error) {
	return o.ask(ctx, code, (*room.Room).SeatOperator)
}

func (o Operator) ask(ctx context.Context, code string, request func(*room.Room) (string, error)) (answer string, err error) {
	err = o.Rooms.InRoom(ctx, code, func(r *room.Room) (err error) {
		answer, err = request(r)
		return err
	})
	return answer, err
}

// Announce shows a line, already cleaned, to everybody.
func (o Operator) Announce(ctx context.Context, line string) error {
	return o.Rooms.EachRoom(ctx, func(r *room.Room) { r.Announce(line) })
}

// ExpelBanned follows a new ban, and returns how many people it sent away. If the context ends first that is 0,
// and they go when the loop comes to the request.
func (o Operator) ExpelBanned(ctx context.Context) int {
	count := make(chan int, 1)
	go func() {
		expelled := 0
		err := o.Rooms.EachRoom(context.WithoutCancel(ctx), func(r *room.Room) { expelled += r.ExpelBarred(o.Goodbye) })
		if err != nil {
			o.Log.Warn("a new ban did not reach those who are connected", "error", err)
		}
		count <- expelled
	}()
	select {
	case expelled := <-count:
		return expelled
	case <-ctx.Done():
		return 0
	}
}
