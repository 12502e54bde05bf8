package moderation

import (
	"context"
	"log/slog"
	"slices"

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

// A Target is one player in a room. A member's id passes to somebody else once they have left, so Name, if it is not
// empty, must be theirs too.
type Target struct {
	Room   string
	Member int
	Name   string
}

// Kick removes a person, who may come back, and returns their name.
func (o Operator) Kick(ctx context.Context, who Target) (name string, err error) {
	return o.sanction(ctx, who, func(r *room.Room) (string, error) { return r.Operator().Kick(who.Member) })
}

// Mute stops a person's chat in their room, and returns their name.
func (o Operator) Mute(ctx context.Context, who Target) (name string, err error) {
	return o.sanction(ctx, who, func(r *room.Room) (string, error) { return r.Operator().Mute(who.Member, true) })
}

// Unmute undoes Mute.
func (o Operator) Unmute(ctx context.Context, who Target) (name string, err error) {
	return o.sanction(ctx, who, func(r *room.Room) (string, error) { return r.Operator().Mute(who.Member, false) })
}

func (o Operator) sanction(ctx context.Context, who Target, apply func(*room.Room) (string, error)) (name string, err error) {
	return o.ask(ctx, who.Room, func(r *room.Room) (string, error) {
		details := r.Details()
		isAnother := func(p room.PlayerDetails) bool { return p.ID == who.Member && p.Name != who.Name }
		if who.Name != "" && slices.ContainsFunc(slices.Concat(details.Players, details.Spectators), isAnother) {
			return "", room.ErrNoSuchPerson
		}
		return apply(r)
	})
}

// Watch keeps a spectator's place for the operator, and returns the token that resumes it.
func (o Operator) Watch(ctx context.Context, code string) (token string, err error) {
	return o.ask(ctx, code, func(r *room.Room) (string, error) { return r.Operator().Watch() })
}

// StopWatching takes the operator out of every room. If the loop is slow, that happens when it comes to the request.
func (o Operator) StopWatching(ctx context.Context) {
	o.inEachRoom(ctx, "the operator has signed out, and may still be watching", func(r *room.Room) int {
		r.Operator().StopWatching()
		return 0
	})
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
	return o.Rooms.EachRoom(ctx, func(r *room.Room) { r.Operator().Announce(line) })
}

// ExpelBanned follows a new ban, and returns how many people it sent away. If the context ends first that is 0,
// and they go when the loop comes to the request.
func (o Operator) ExpelBanned(ctx context.Context) int {
	return o.inEachRoom(ctx, "a new ban did not reach those who are connected", func(r *room.Room) int { return r.Operator().ExpelBarred(o.Goodbye) })
}

// inEachRoom returns the sum of what act returns. The request stands even if the context ends, and then the sum is 0.
func (o Operator) inEachRoom(ctx context.Context, failure string, act func(*room.Room) int) int {
	done := make(chan int, 1)
	go func() {
		sum := 0
		err := o.Rooms.EachRoom(context.WithoutCancel(ctx), func(r *room.Room) { sum += act(r) })
		if err != nil {
			o.Log.Warn(failure, "error", err)
		}
		done <- sum
	}()
	select {
	case sum := <-done:
		return sum
	case <-ctx.Done():
		return 0
	}
}
