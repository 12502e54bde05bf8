package room

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/server/internal/rating"
	"glimwick/server/internal/text"
)

// teams is the number of teams: the round's while one is on, and otherwise the next round's.
func (s *seating) teams() int {
	if s.round.Stage == playing {
		return s.round.Teams
	}
	return s.settings.GameRules().Teams
}

// smallestTeam returns the team with the fewest players, or 0 in free for all.
func (s *seating) smallestTeam() int {
	size := func(team int) int { return s.roster.count(onTeam(team).and(isSeated)) }
	smallest := min(s.teams(), 1)
	for team := 2; team <= s.teams(); team++ {
		if size(team) < size(smallest) {
			smallest = team
		}
	}
	return smallest
}

func (s *seating) setTeam(p *player, team int) {
	if p.team != team {
		p.team = team
		s.match.Queue(game.SetTeam{ID: p.id, Team: team})
	}
}

// fillTeams gives a team to each person who has none that exists, and lets bots even out the rest.
func (s *seating) fillTeams() {
	if s.autoTeams {
		s.evenTeams()
	}
	teams := s.teams()
	for _, p := range s.roster.all(isSeated) {
		if isBot(p) || p.team > teams {
			s.setTeam(p, 0)
		}
	}
	for _, p := range slices.Concat(s.roster.all(isSeatedHuman), s.roster.all(isBot)) {
		if p.team == 0 {
			s.setTeam(p, s.smallestTeam())
		}
	}
}

// evenTeams moves the latest comers, until no team has two more people than another.
func (s *seating) evenTeams() {
	people := func(team int) int { return s.roster.count(onTeam(team).and(isSeatedHuman)) }
	for _, p := range slices.Backward(s.roster.all(isSeatedHuman)) {
		fewest := p.team
		for team := 1; team <= s.teams(); team++ {
			if people(team) < people(fewest) {
				fewest = team
			}
		}
		if p.team > 0 && people(p.team)-people(fewest) >= 2 {
			s.setTeam(p, fewest)
		}
	}
}

// dealByRating makes the next round's teams, if it has any, as equal in strength as they can be.
func (s *seating) dealByRating() {
	if s.teams() == 0 {
		return
	}
	players := s.roster.all(isSeated)
	game.Shuffle(s.random, players) // so that equals do not always get the same side
	ratings := make([]rating.Rating, len(players))
	for i, p := range players {
		ratings[i] = strength(p, s.botLevel())
	}
	for i, team := range rating.Balance(ratings, s.teams()) {
		s.setTeam(players[i], team)
	}
}

func (s *seating) mayChangeTeams() error {
	switch {
	case s.round.Stage == playing:
		return text.Refuse("Teams cannot change during a round.")
	case s.teams() == 0:
		return errNoTeams
	}
	return nil
}

// deal puts people on teams in a snake draft, so that the first team does not get the best of each pass.
func (s *seating) deal(players []*player) {
	s.autoTeams = true
	teams := s.teams()
	for i, p := range players {
		turn := i % (2 * teams)
		s.setTeam(p, min(turn+1, 2*teams-turn))
	}
	s.rearrange()
}

// followTeam handles the game's Reteamed event.
func (s *seating) followTeam(e *game.Event) {
	if p := s.roster.byID(e.Who); p != nil && isSeated(p) {
		p.team = e.Amount
		s.roster.changed()
	}
}

// restoreTeams undoes a mode's changes of team, once its round is over.
func (s *seating) restoreTeams() {
	for _, p := range s.roster.all(isSeated) {
		if l := s.match.Lantern(p.seat); l != nil && l.Role.Reteamed {
			s.setTeam(p, l.Role.FormerTeam)
		}
	}
}
