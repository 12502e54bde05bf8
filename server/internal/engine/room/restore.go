package room

import (
	"maps"
	"slices"

	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
)

// Reopen returns a lobby as it was left, unlocked. Whoever comes first is host until the creator returns, unless it is reserved.
func Reopen(site Site, d Dormant) *Room {
	d.Settings.Refresh(site.Options.Rulebook)
	world := game.New(site.Seed, site.FirstStep, d.Settings.GameRules())
	world.Round = d.Rounds
	r := reassemble(site, d, world)
	r.hosting.entered, r.hosting.reopened, r.hosting.keptForKey = true, true, d.Settings.Reserved()
	r.rounds.cups.reopen()
	return r
}

// Restore returns a room as it was saved. Every seat is kept as after a dropped link, and a round
// that was on is paused until its players have come back.
func Restore(site Site, s *Saved) *Room {
	open := s.Open
	site.FirstStep = open.World.Step
	r := reassemble(site, s.Dormant, open.World.Clone())
	r.match.World.AdoptRules()
	r.random, r.roster.lastID, r.access.locked, r.votes = open.Random, open.LastID, open.Locked, slices.Clone(open.Votes)
	r.seating.autoTeams = open.AutoTeams
	r.rounds.heat = restoreHeat(r, open.Heat)
	r.rounds.kind, r.rounds.BotLevel = open.Play, open.Round.BotLevel
	for _, saved := range open.Players {
		r.restorePlayer(saved)
	}
	for _, gone := range open.Departed {
		r.roster.noteDeparture(gone.ID, gone.Name)
	}
	h := &r.hosting
	h.hosted, h.entered, h.reopened, h.host = open.Hosted, open.Entered, open.Reopened, r.roster.byID(open.Host)
	if !h.hosted && !r.settings.Solo {
		r.settings.Light = open.World.Rules.Light // the first release saved no such setting, and its default is on
	}
	h.keptForKey = open.KeptForKey
	if lender := r.roster.byID(open.Lender); lender != nil {
		h.lender = lender.person
	}

	r.scripts.restore(open.Scripts)
	r.match.ShowResults(open.Results)
	r.progress.restore(open.Progress)
	r.rounds.ballot.restore(open.Ballot)
	r.rounds.restore(open.Round)
	// A mode that this node lacks is dropped only between rounds, when there is somebody to tell.
	if found := r.settings; found.Refresh(site.Options.Rulebook) == "" {
		r.settings = found
	}
	return r
}

// reassemble makes a room with all that a dormant one keeps.
func reassemble(site Site, d Dormant, world *game.World) *Room {
	r := assemble(site, d.Settings, world)
	maps.Copy(r.tally, d.Tally)
	r.rounds.cups.Cup = d.Cup.clone()
	r.rounds.cups.fetchMap()
	r.hosting.creator, r.access.revoked = d.Creator, slices.Clone(d.Revoked)
	r.waiting.turnedAway, r.waiting.changed = slices.Clone(d.TurnedAway), true
	if len(d.Bans) > 0 {
		r.access.setBans(slices.Clone(d.Bans))
	}
	for _, p := range d.People {
		r.people.list = append(r.people.list, &person{
			key: p.Key, anonymous: p.Anonymous, operator: p.Operator, muted: p.Muted, mutedByOperator: p.MutedByOperator,
			speaker: chat.NewSpeaker(p.Spent, world.Step), aliases: slices.Clone(p.Aliases), renamed: p.Renamed, holdsHostKey: p.HoldsHostKey,
		})
	}
	return r
}

func (r *Room) restorePlayer(s SavedPlayer) {
	p := &player{
		id: s.ID, name: s.Name, nameKey: text.KeyOf(s.Name), chosenName: s.ChosenName, token: s.Token, address: s.Address, profile: s.Profile,
		ready: s.Ready, slot: s.Slot, team: s.Team, maySitAt: s.MaySitAt, record: s.Record, tallyKey: s.TallyKey, expected: s.Expected,
		declaredBot: s.DeclaredBot, released: s.Released, vote: s.Vote, screen: s.Screen, atScreen: s.AtScreen,
	}
	if !s.Bot {
		p.person = r.people.enter(s.Person, r.now())
	}
	r.roster.insert(p)
	if s.Seated {
		p.seat = &match.Seat{ID: p.id, Bot: s.Bot, Played: s.Played}
		r.seating.giveBrain(p)
		r.match.Attach(p.seat)
	}
	if !s.Bot {
		r.drop(p)
	}
}
