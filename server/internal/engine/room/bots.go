package room

// This file describes a room's bots to admission, and asks it before they become more work.

import (
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// IncludedFill is the number of seats that bots may fill in any lobby, however full the server is. It is the default setting.
var IncludedFill = protocol.DefaultSettings().Bots

// BotPlan is the bots that a room may run without asking again.
type BotPlan struct {
	// Included is the places that people leave free below IncludedFill, with a bot in them or not. Extra is the bots beyond those.
	Included, Extra int
	Skill           protocol.Skill
	// Started is true from a round's start until the room is back in its lobby, pauses included, and always in a hostless room.
	Started bool
}

// LobbyBots returns the plan of a room that has a host, with so many people seated.
func LobbyBots(s *options.Settings, seated int, started bool) BotPlan {
	included := max(IncludedFill-seated, 0)
	return BotPlan{Included: included, Extra: max(min(s.Bots, s.Seats)-seated-included, 0), Skill: s.BotSkill, Started: started}
}

// HostlessBots returns the plan of a room that has no host. Nobody can change its settings, so nothing is kept in case they do.
func HostlessBots(s *options.Settings, seated int) BotPlan {
	return BotPlan{Extra: max(min(s.Bots, s.Seats)-seated, 0), Skill: s.BotSkill, Started: true}
}

// BotUse is what a room's bots are doing at the moment.
type BotUse struct {
	BotPlan
	Count int
	// Bots play in a round, and roam the arena behind its results. At any other time they stand still.
	Playing, Roaming bool
}

// Bots describes the room's bots.
func (r *Room) Bots() BotUse {
	phase := r.match.World.Phase
	return BotUse{BotPlan: r.rounds.botPlan(&r.settings), Count: r.roster.count(isBot), Playing: phase == game.Play, Roaming: phase == game.Results}
}

func (rs *rounds) botPlan(s *options.Settings) BotPlan {
	seated := rs.roster.count(isSeatedHuman)
	if !rs.hosting.hosted {
		return HostlessBots(s, seated)
	}
	return LobbyBots(s, seated, rs.Stage != waiting)
}

// admitBots reports whether the room may go over to a plan.
func (rs *rounds) admitBots(next BotPlan) bool {
	admit := rs.site.Options.AdmitBots
	return admit == nil || admit(rs.botPlan(rs.settings), next)
}

// admitStart asks for what the room's bots will weigh once a round is on.
func (rs *rounds) admitStart() error {
	plan := rs.botPlan(rs.settings)
	plan.Started = true
	admitted := rs.admitBots(plan)
	if !admitted {
		return errNoSpaceToStart
	}
	return nil
}

var (
	errNoSpaceToStart = text.Refuse("The server is too busy for a round with this many bots. Let bots fill to {bots} or fewer and start again, or try later.", "bots", IncludedFill)
	errNoSpaceForBots = text.Refuse("The server is too busy for more bots, or harder ones. Bots can always fill to {bots}; for more, try later.", "bots", IncludedFill)
)
