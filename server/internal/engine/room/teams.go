package room

import (
	"errors"
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
)

// teams is the number of teams: the round's while one is on, and otherwise the next round's.
func (r *Room) teams() int {
	if r.round.Stage == playing {
		return r.round.Teams
	}
	return r.settings.GameRules().Teams
}

func (r *Room) teamSize(team int, is func(*member) bool) int {
	return r.count(func(m *member) bool { return m.team == team && is(m) })
}

// smallestTeam returns the team with the fewest members of a kind, or 0 in free for all.
func (r *Room) smallestTeam(is func(*member) bool) int {
	smallest := min(r.teams(), 1)
	for team := 2; team <= r.teams(); team++ {
		if r.teamSize(team, is) < r.teamSize(smallest, is) {
			smallest = team
		}
	}
	return smallest
}

func (r *Room) setTeam(m *member, team int) {
	if m.team != team {
		m.team = team
		r.order(game.SetTeam{ID: m.id, Team: team})
	}
}

// dealTeams gives a team to each player who has none that exists, and lets bots even out the rest.
func (r *Room) dealTeams() {
	teams := r.teams()
	for _, m := range r.all(isSeated) {
		if m.bot || m.team > teams {
			r.setTeam(m, 0)
		}
	}
	for _, m := range slices.Concat(r.all(isPlayer), r.all(isBot)) {
		if m.team == 0 {
			r.setTeam(m, r.smallestTeam(isSeated))
		}
	}
}

func (r *Room) mayChangeTeams() error {
	switch {
	case r.round.Stage == playing:
		return errors.New("teams cannot change during a round")
	case r.teams() == 0:
		return errNoTeams
	}
	return nil
}

// pick moves the caller to a team, or for the host, anybody.
func (r *Room) pick(c call) error {
	m := c.from
	if c.target != nil && c.target != m {
		if m != r.hosting.host {
			return errors.New("only the host can move somebody else")
		}
		m = c.target
	}
	switch err := r.mayChangeTeams(); {
	case err != nil:
		return err
	case m.bot:
		return errors.New("bots go where they are needed by themselves")
	case !m.seated:
		return errNotSeated
	}
	var team int
	if err := options.ParseNumber("team", c.text, 1, r.teams(), &team); err != nil {
		return err
	}
	r.setTeam(m, team)
	r.rearrange()
	return nil
}

func (r *Room) shuffle(call) error {
	players := r.all(isPlayer)
	game.Shuffle(&r.random, players)
	return r.redeal(players)
}

// balance deals the players by what they have scored this evening.
func (r *Room) balance(call) error {
	players := r.all(isPlayer)
	slices.SortStableFunc(players, func(a, b *member) int { return b.record.Total - a.record.Total })
	return r.redeal(players)
}

// redeal goes there and back over the teams, so that the first team does not get the best of each pass.
func (r *Room) redeal(players []*member) error {
	if err := r.mayChangeTeams(); err != nil {
		return err
	}
	teams := r.teams()
	for i, m := range players {
		turn := i % (2 * teams)
		r.setTeam(m, min(turn+1, 2*teams-turn))
	}
	r.rearrange()
	return nil
}
