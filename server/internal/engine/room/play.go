package room

// This file is what a hostless room decides in a host's place. There are two kinds: one varies its rounds, and
// one plays only the game that a client of the first release knows.

import (
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A PlayKind is a kind of hostless room.
type PlayKind int

// The kinds. The numbers are stored, and every hostless room that the first release saved is of the first.
const (
	ReleasedPlay PlayKind = 0
	VariedPlay   PlayKind = 1
	// SoloPlay is never given by Play: see solo.go.
	SoloPlay PlayKind = 2
)

// PlayFor returns the kind of room that Play gives a client. One that names no known feature is of the first release.
func PlayFor(hello *protocol.Hello) PlayKind {
	if slices.ContainsFunc(protocol.Features(), func(known string) bool { return slices.Contains(hello.Features, known) }) {
		return VariedPlay
	}
	return ReleasedPlay
}

// keptSeatAppeal is the Appeal of a room that keeps a place for the visitor. It is above that of the fullest room.
const keptSeatAppeal = 1000

// Appeal says how good a room this is for somebody who pressed Play: best if it keeps a place for
// them, and otherwise the more people the better. It is 0 if it has a host, no seat for them, too
// little of a round left, or is for another kind of client.
func (r *Room) Appeal(v Visitor) int {
	if !r.rounds.isPlay() || r.settings.Solo {
		return 0
	}
	a := newArrival(r, v)
	switch kept := a.keptPlayer(); {
	case kept != nil && isWatching(kept) && !v.Hello.Watch && r.seating.maySit(kept) != nil:
		return 0 // they would get their place to watch from, and no seat
	case kept != nil:
		return keptSeatAppeal
	case r.rounds.kind != PlayFor(&v.Hello) || !r.rounds.worthJoining() || a.checkNewcomer() != nil:
		return 0
	}
	return 1 + len(r.connections.list)
}

// PlayAppeal returns the room's kind, and its Appeal to a stranger whose client is of that kind.
func (r *Room) PlayAppeal() (PlayKind, int) {
	var stranger Visitor
	if r.rounds.kind == VariedPlay {
		stranger.Hello.Features = protocol.Features()
	}
	return r.rounds.kind, r.Appeal(stranger)
}

// playsReleasedGame reports whether a hostless room's next round must be the released game. A released client that
// was given a varied room's code is let in, and has that from the next round on, for as long as it has a seat.
func (rs *rounds) playsReleasedGame() bool {
	return rs.kind == ReleasedPlay || rs.roster.find(isSeatedReleased) != nil
}

func (rs *rounds) openBallot() {
	if rs.kind == VariedPlay {
		rs.ballot.open()
	}
}

// resultsTime is how long the results that are on show stay, in steps.
func (rs *rounds) resultsTime() int {
	if rs.ballot.cards != nil {
		return ballotSteps
	}
	return resultsSteps
}

// prepareHostless sets up the round that is about to begin: its mode and map, its bots and its teams.
func (rs *rounds) prepareHostless() {
	if rs.kind == SoloPlay {
		return
	}
	s := rs.settings
	s.Light = !rs.playsReleasedGame()
	if rs.kind == ReleasedPlay {
		return
	}
	rs.BotLevel = levelFor(rs.roster)
	s.BotSkill = protocol.Skill(slices.Index(options.BotSkills[:], rs.BotLevel.Nearest()))
	if err := rs.choose(rs.ballot.close()); err != nil {
		rs.roster.notify(everyone, text.Msg("That mode is no longer on this server, so the next round is plain Sparks."))
		_ = rs.choose(Pick{}) // which needs nothing that can be missing
	}
	if party := rs.ballot.party(); party.fill > 0 {
		s.Bots = party.fill
		if teams := rs.seating.teams(); teams > 0 {
			s.Bots = party.players(teams)
		}
	}
	rs.seating.rearrange()
	rs.seating.dealByRating()
}
