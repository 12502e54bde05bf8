package room

import (
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const (
	// crowdedIdle is the idle timeout in a full hostless room, where somebody else could use the seat.
	crowdedIdle = 45 * second
	// idleNotice is how long before removal an idler is warned, unless the timeout is very short.
	idleNotice = 20 * second
)

// An idleTimer counts the steps of play since a player last did anything. warnedAt is that count when they were warned, or 0.
type idleTimer struct{ steps, warnedAt int }

// removeIdlers counts only time in play: not time in the lobby or a pause.
func (r *Room) removeIdlers() {
	limit := int(r.Options.IdleTimeout.Seconds() * second)
	if r.match.World.Phase != game.Play || limit == 0 {
		return
	}
	if !r.hosting.hosted && !r.seating.hasFreeSeat() {
		limit = min(limit, crowdedIdle)
	}
	notice := max(min(idleNotice, limit/3), housekeepingEvery)

	for _, p := range r.roster.all(filter(isSeated).and(isConnected)) {
		idle := &p.idle
		idle.steps += housekeepingEvery
		switch {
		case idle.warnedAt == 0 && idle.steps >= limit-notice:
			idle.warnedAt = idle.steps
			r.roster.tell(only(p), protocol.ChatWarning, text.Msg("Still there? Move within {seconds} seconds to keep your seat.", "seconds", notice/second))
		case idle.warnedAt != 0 && idle.steps >= max(limit, idle.warnedAt+notice):
			why := text.Msg("You were away for {seconds} seconds, so your seat was freed.", "seconds", idle.steps/second)
			r.dismiss(why.Goodbye(protocol.ReasonIdle), text.Msg("{name} was idle, and left.", "name", p.name), p)
		}
	}
}
