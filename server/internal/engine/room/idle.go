package room

import (
	"fmt"

	"glimwick/server/internal/game"
	"glimwick/shared/protocol"
)

const (
	// crowdedIdle is the idle timeout in a full hostless room, where somebody else could use the seat.
	crowdedIdle = 45 * second
	// idleNotice is how long before removal an idler is warned, unless the timeout is very short.
	idleNotice = 20 * second
)

func (m *member) stir() { m.idle, m.warnedAt = 0, 0 }

// removeIdlers counts only time in play: sitting in a lobby or a pause is no offence.
func (r *Room) removeIdlers() {
	limit := int(r.Options.IdleTimeout.Seconds() * second)
	if r.world.Phase != game.Play || limit == 0 {
		return
	}
	if !r.hosting.hosted && !r.hasFreeSeat() {
		limit = min(limit, crowdedIdle)
	}
	notice := max(min(idleNotice, limit/3), housekeepingEvery)

	for _, m := range r.all(func(m *member) bool { return m.seated && m.link != nil }) {
		m.idle += housekeepingEvery
		switch {
		case m.warnedAt == 0 && m.idle >= limit-notice:
			m.warnedAt = m.idle
			text := fmt.Sprintf("Still there? Move within %d seconds to keep your seat.", notice/second)
			r.say(only(m), &protocol.Chat{Kind: protocol.ChatWarning, Text: text})
		case m.warnedAt != 0 && m.idle >= max(limit, m.warnedAt+notice):
			why := refusal(protocol.ReasonIdle, "You were away for %d seconds, so your seat was freed.", m.idle/second)
			r.dismiss(m, why, "%s was idle, and left.")
		}
	}
}
