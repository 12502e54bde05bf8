package room

import (
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// sitOutSteps is how long somebody who left a round to watch must wait to sit again. It is far longer than
// a respawn, so that nobody gains by swapping a damaged lantern for a new one.
const sitOutSteps = 20 * second

var botNames = []string{
	"Thistle", "Sorrel", "Bramble", "Clover", "Yarrow", "Juniper", "Nettle", "Poppy", "Tansy", "Hazel", "Rowan",
	"Fennel", "Marigold", "Teasel", "Borage", "Comfrey", "Lupin", "Aster", "Bryony", "Campion", "Dahlia", "Elder",
	"Foxglove", "Gorse", "Heather", "Iris", "Laurel", "Mallow", "Myrtle", "Primrose", "Quince", "Saffron",
}

// seating is who has a lantern, on which team, and how many bots fill the rest. teams.go has the teams.
type seating struct {
	settings *options.Settings
	match    *match.Match
	roster   *roster
	random   *game.Random
	round    *Round
	progress *progress
	kind     *PlayKind

	// autoTeams keeps the teams even between rounds. It ends when somebody picks a team, until they are dealt anew.
	autoTeams bool
}

// hasFreeSeat counts people only, as bots give way to them.
func (s *seating) hasFreeSeat() bool { return s.roster.count(isSeatedHuman) < s.settings.Seats }

func (s *seating) hasSpaceToWatch() bool { return s.roster.count(isWatching) < protocol.MaxSpectators }

// maySit returns why a player who is watching cannot take a seat.
func (s *seating) maySit(p *player) error {
	switch wait := p.maySitAt - s.match.World.Step; {
	case isOperator(p):
		return text.Refuse("The operator only watches. To play, join as anybody does.")
	case isScreen(p):
		return errScreenSeat
	case !s.hasFreeSeat():
		return text.Refuse("All {seats} seats are taken.", "seats", s.settings.Seats)
	case s.round.Stage == playing && wait > 0:
		return text.Refuse("You have just left this round: you can sit again in {seconds} s.", "seconds", (wait+second-1)/second)
	}
	return nil
}

// seat gives a player a lantern. A bot that is no longer needed goes first, so that the seats are
// never over their limit and the newcomer takes the bot's side.
func (s *seating) seat(p *player) {
	if isHuman(p) {
		s.dismissBots(s.wantedBots() - 1)
	}
	p.slot, p.team = 0, s.smallestTeam()
	for s.roster.find(func(other *player) bool { return isSeated(other) && other.slot == p.slot }) != nil {
		p.slot++
	}
	p.seat, p.ready, p.idle = &match.Seat{ID: p.id, Bot: isBot(p), Display: p.display()}, isBot(p), idleTimer{}
	s.giveBrain(p)
	s.match.Sit(p.seat, p.team)
	s.progress.enter(p)
}

func (s *seating) unseat(p *player) {
	if isSeated(p) {
		s.match.Leave(p.seat)
		p.seat, p.ready, p.slot, p.team, p.vote = nil, false, 0, 0, 0
	}
}

// standUp makes a seated player one who watches.
func (s *seating) standUp(p *player) {
	if s.round.Stage == playing {
		p.maySitAt = s.match.World.Step + sitOutSteps
	}
	s.unseat(p)
	s.rearrange()
}

// giveBrain gives a seat its bot. A person's stand-in has normal skill at most, so that walking away is never the best play.
func (s *seating) giveBrain(p *player) {
	level := s.botLevel()
	if isHuman(p) {
		level = min(level, bot.Normal.Level())
	}
	p.seat.Brain = bot.NewAtLevel(level, s.random.Next())
}

// botLevel is the round's own in a room that varies, and elsewhere that of the setting.
func (s *seating) botLevel() bot.Level {
	if *s.kind == VariedPlay {
		return s.round.BotLevel
	}
	return options.BotSkills[s.settings.BotSkill].Level()
}

// rearrange follows any change of people or settings: bots come or go, teams are filled up, and the
// lobby shows the arena that these players would get.
func (s *seating) rearrange() {
	s.dismissBots(s.wantedBots())
	for s.roster.count(isBot) < s.wantedBots() {
		s.seat(s.roster.add(nil, s.freeBotName()))
	}
	if s.round.Stage != playing {
		s.fillTeams()
	}
	if s.round.Stage == waiting {
		s.match.Prepare(s.settings.GameRules())
	}
	s.roster.changed()
}

func (s *seating) wantedBots() int {
	return min(s.settings.Bots, s.settings.Seats) - s.roster.count(isSeatedHuman)
}

// dismissBots sends bots away until at most keep are left: from the team with the fewest people,
// since a person is about to join it, and there the one with the fewest points. In Last Light that is one who is out.
func (s *seating) dismissBots(keep int) {
	for s.roster.count(isBot) > max(keep, 0) {
		var leaver *player
		lowest := 0
		for _, p := range s.roster.all(isBot) {
			rank := s.roster.count(onTeam(p.team).and(isSeatedHuman)) << 32
			if l := s.match.Lantern(p.seat); l != nil {
				rank += s.match.World.Points(l)
			}
			if leaver == nil || rank <= lowest {
				leaver, lowest = p, rank
			}
		}
		s.unseat(leaver)
		s.roster.remove(leaver)
	}
}

func (s *seating) freeBotName() string {
	first := s.random.Below(len(botNames))
	for i := range botNames {
		if name := botNames[(first+i)%len(botNames)]; !s.roster.nameTaken(text.KeyOf(name)) {
			return name
		}
	}
	return botNames[first] // the roster numbers it
}
