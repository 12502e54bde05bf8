package room

// This file has the commands about seats and teams.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func sit(c call) error {
	seating := &c.room.seating
	if isSeated(c.from) {
		return c.alreadyDone(text.Msg("You have a seat already."))
	}
	if err := seating.maySit(c.from); err != nil {
		return err
	}
	seating.seat(c.from)
	seating.rearrange()
	return nil
}

func watch(c call) error {
	seating := &c.room.seating
	switch {
	case isWatching(c.from):
		return c.alreadyDone(text.Msg("You are watching already."))
	case c.room.settings.Solo:
		return errSoloSeat
	case !seating.hasSpaceToWatch():
		return text.Refuse("All {places} places to watch from are taken.", "places", protocol.MaxSpectators)
	}
	seating.standUp(c.from)
	return nil
}

func setReady(c call) error {
	if !isSeated(c.from) {
		return errNotSeated
	}
	switch strings.ToLower(c.text) {
	case "":
		c.from.ready = !c.from.ready
	case "true", "on":
		c.from.ready = true
	case "false", "off":
		c.from.ready = false
	default:
		return text.Refuse("/ready takes on, off or nothing.")
	}
	c.room.roster.changed()
	return nil
}

func leave(c call) error {
	if c.room.rounds.heat != nil && isSeated(c.from) { // the lantern stays, so that nobody swaps it for a new one
		c.room.connections.detach(c.from, leftRoom)
		c.room.drop(c.from)
		return nil
	}
	c.room.dismiss(leftRoom, text.Msg("{name} left.", "name", c.from.name), c.from)
	return nil
}

// TeamNames are what the teams are called, from team 1 on.
var TeamNames = [protocol.MaxTeams]string{"Amber", "Sky", "Rose", "Mint"}

// pickTeam moves the caller to a team, or for the host, anybody.
func pickTeam(c call) error {
	seating := &c.room.seating
	team, name := splitTeam(c.text)
	p := c.from
	if name != "" {
		id, _, err := chat.Addressee(name, c.room.roster.names(), true)
		if err != nil {
			return err
		}
		p = c.room.roster.byID(id)
		if p == nil {
			return text.Refuse("Name somebody who is here: /{command} {usage}.", "command", "pick", "usage", text.Msg("TEAM NAME"))
		}
	} else if c.target != nil {
		p = c.target
	}
	if p != c.from && !c.room.hosting.mayCommand(c.from) {
		return text.Refuse("Only the host can move somebody else.")
	}
	if err := seating.mayChangeTeams(); err != nil {
		return err
	}
	switch teams := seating.teams(); {
	case !c.room.hosting.hosted:
		return text.Refuse("Play deals the teams itself, to make them even.")
	case isBot(p):
		return text.Refuse("Bots go where they are needed by themselves.")
	case !isSeated(p):
		return errNotSeated
	case team < 1 || team > teams:
		return text.Refuse("A team is a number from 1 to {teams}, or one of {names}.", "teams", teams, "names", text.Items(TeamNames[:teams]))
	}
	seating.autoTeams = false
	seating.setTeam(p, team)
	seating.rearrange()
	return nil
}

// splitTeam finds a team in the first word, or else the last, and returns the other words as a name.
func splitTeam(arguments string) (team int, name string) {
	words := strings.Fields(arguments)
	for _, i := range []int{0, len(words) - 1}[:min(len(words), 2)] {
		team, _ = strconv.Atoi(words[i])
		if team == 0 {
			team = 1 + slices.IndexFunc(TeamNames[:], func(name string) bool { return strings.EqualFold(name, words[i]) })
		}
		if team != 0 {
			return team, strings.Join(slices.Delete(words, i, i+1), " ")
		}
	}
	return 0, ""
}

func shuffleTeams(c call) error {
	if err := c.room.seating.mayChangeTeams(); err != nil {
		return err
	}
	players := c.room.roster.all(isSeatedHuman)
	game.Shuffle(&c.room.random, players)
	c.room.seating.deal(players)
	return nil
}

func balanceTeams(c call) error {
	if err := c.room.seating.mayChangeTeams(); err != nil {
		return err
	}
	players := c.room.roster.all(isSeatedHuman)
	slices.SortStableFunc(players, func(a, b *player) int {
		return cmp.Or(b.record.Total-a.record.Total, cmp.Compare(b.profile.Rating.Cautious(), a.profile.Rating.Cautious()))
	})
	c.room.seating.deal(players)
	return nil
}
