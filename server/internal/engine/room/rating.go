package room

// This file says what a ranked round shows of its players' strength, and how strong their bots are to be.

import (
	"cmp"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/rating"
	"glimwick/shared/protocol"
)

// ratedShare is the percentage of a round that a lantern must have been in, for its place to say how well it was played.
const ratedShare = 75

// strength is a player's rating. A bot's is that of its level.
func strength(p *player, bots bot.Level) rating.Rating {
	if isBot(p) {
		return rating.Known(bots.Strength())
	}
	return p.profile.Rating
}

// levelFor returns the level of bots that suits those who are seated. It errs on the easy side, by more the less is known of them.
func levelFor(ro *roster) bot.Level {
	people, sum := ro.all(playsByHand), 0.0
	if len(people) == 0 {
		return bot.LevelFor(rating.Initial.Cautious())
	}
	for _, p := range people {
		sum += p.profile.Rating.Cautious()
	}
	return bot.LevelFor(sum / float64(len(people)))
}

// weigh returns the evidence about each lantern that a round rates, by id.
//
// A lantern's place says nothing if it came late, or if a stand-in or a declared bot played it. Nor is anybody their
// own rival, in a second tab. In free for all such a lantern is left out. A team has it as a member, unrated, but
// no team is rated with or against a declared bot.
func weigh(results *protocol.Results, w *game.World, ro *roster, bots bot.Level) map[int]rating.Evidence {
	if results.CalledOff || results.Uncontested {
		return nil
	}
	inTeams := w.Rules.Teams > 0 // a mode may make sides in free for all too, but places there are each player's own
	var sides []rating.Side
	sideOf, ofTeam, seen := map[int]int{}, map[int]int{}, map[string]bool{}
	for _, s := range results.Standings {
		p := ro.byID(s.ID)
		counts := 100*(w.Elapsed-w.Lantern(s.ID).Entered) >= ratedShare*w.Elapsed
		if isHuman(p) {
			who := cmp.Or(p.profile.ID, p.person.key)
			counts = counts && p.mayRank() && !seen[who]
			seen[who] = true
		}
		if inTeams && p.declaredBot {
			return nil
		} else if !inTeams && !counts {
			continue
		}
		side, known := ofTeam[s.Team]
		if !known || !inTeams {
			side, ofTeam[s.Team] = len(sides), len(sides)
			sides = append(sides, rating.Side{Place: s.Place})
		}
		sides[side].Members = append(sides[side].Members, strength(p, bots))
		if counts {
			sideOf[s.ID] = side
		}
	}
	ofSide, evidence := rating.Weigh(sides), map[int]rating.Evidence{}
	for id, side := range sideOf {
		evidence[id] = ofSide[side]
	}
	return evidence
}

// mayRank reports whether a seated player's round was a person's own play.
func (p *player) mayRank() bool { return !p.declaredBot && p.seat.Played.MostlyOwn() }
