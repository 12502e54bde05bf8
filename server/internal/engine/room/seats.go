package room

import (
	"errors"
	"fmt"
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/game/bot"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// sitOutSteps is far longer than being snuffed takes, so that watching is no way to a fresh lantern.
const sitOutSteps = 20 * second

var botNames = []string{
	"Thistle", "Sorrel", "Bramble", "Clover", "Yarrow", "Juniper", "Nettle", "Poppy", "Tansy", "Hazel", "Rowan",
	"Fennel", "Marigold", "Teasel", "Borage", "Comfrey", "Lupin", "Aster", "Bryony", "Campion", "Dahlia", "Elder",
	"Foxglove", "Gorse", "Heather", "Iris", "Laurel", "Mallow", "Myrtle", "Primrose", "Quince", "Saffron",
}

var botSkills = [...]bot.Skill{protocol.SkillEasy: bot.Easy, protocol.SkillNormal: bot.Normal, protocol.SkillHard: bot.Hard}

// hasFreeSeat counts people only, as bots give way to them.
func (r *Room) hasFreeSeat() bool { return r.count(isPlayer) < r.settings.Seats }

func (r *Room) hasStandingRoom() bool { return r.count(isSpectator) < protocol.MaxSpectators }

// seat gives a member a lantern. A bot that is no longer needed goes first, so that the seats are
// never over their limit and the newcomer takes the bot's side.
func (r *Room) seat(m *member) {
	if !m.bot {
		r.dismissBots(r.wantedBots() - 1)
	}
	m.slot, m.team = 0, r.smallestTeam(isSeated)
	for r.find(func(other *member) bool { return other.seated && other.slot == m.slot }) != nil {
		m.slot++
	}
	m.seated, m.ready, m.idle, m.warnedAt = true, m.bot, 0, 0
	m.inputs = inputRing{heardAt: r.now()}
	r.giveBrain(m)
	r.order(game.Join{ID: m.id, Team: m.team})
	r.entering = append(r.entering, m)
}

func (r *Room) unseat(m *member) {
	if m.seated {
		m.seated, m.ready, m.slot, m.team = false, false, 0, 0
		r.order(game.Leave{ID: m.id})
	}
}

// giveBrain makes a stand-in no better than middling, so that walking away is never the best play.
func (r *Room) giveBrain(m *member) {
	skill := r.settings.BotSkill
	if !m.bot {
		skill = min(skill, protocol.SkillNormal)
	}
	m.brain = bot.New(botSkills[skill], r.random.Next())
}

func (r *Room) markAway(m *member) {
	r.order(game.SetAway{ID: m.id, Away: m.link == nil})
	r.rosterChanged()
}

// rearrange follows any change of people or settings: bots come or go, teams are mended, and the
// lobby shows the arena that this company would get.
func (r *Room) rearrange() {
	r.dismissBots(r.wantedBots())
	for r.count(isBot) < r.wantedBots() {
		m := r.enrol(r.freeBotName())
		m.bot = true
		r.seat(m)
	}
	if r.round.Stage != playing {
		r.dealTeams()
	}
	if r.round.Stage == waiting {
		// Laying out an arena is the dearest thing that a command can ask for, and only the last would be seen.
		r.orders = slices.DeleteFunc(r.orders, func(c game.Command) bool {
			_, stale := c.(game.Prepare)
			return stale
		})
		r.order(game.Prepare{Rules: r.settings.GameRules()})
	}
	r.rosterChanged()
}

func (r *Room) wantedBots() int {
	return min(r.settings.Bots, r.settings.Seats) - r.count(isPlayer)
}

// dismissBots sends bots away until at most keep are left: from the team with the fewest people,
// since a person is about to join it, and there the one with the least to lose.
func (r *Room) dismissBots(keep int) {
	for r.count(isBot) > max(keep, 0) {
		var leaver *member
		least := 0
		for _, m := range r.all(isBot) {
			claim := r.teamSize(m.team, isPlayer) << 32
			if l := r.world.Lantern(m.id); l != nil {
				claim += l.Score()
			}
			if leaver == nil || claim <= least {
				leaver, least = m, claim
			}
		}
		r.strikeOff(leaver)
	}
}

func (r *Room) freeBotName() string {
	first := r.random.Below(len(botNames))
	for i := range botNames {
		if name := botNames[(first+i)%len(botNames)]; r.named(text.Fold(name)) == nil {
			return name
		}
	}
	return botNames[first] // enrol numbers it
}

func (r *Room) sit(c call) error {
	switch {
	case c.from.seated:
		return errors.New("you have a seat already")
	case !r.hasFreeSeat():
		return fmt.Errorf("all %d seats are taken", r.settings.Seats)
	case r.round.Stage == playing && r.now() < c.from.sitsAt:
		return fmt.Errorf("you have just left this round: you can sit again in %d s", (c.from.sitsAt-r.now()+second-1)/second)
	}
	r.seat(c.from)
	r.rearrange()
	return nil
}

func (r *Room) watch(c call) error {
	switch {
	case !c.from.seated:
		return errors.New("you are watching already")
	case !r.hasStandingRoom():
		return fmt.Errorf("all %d places to watch from are taken", protocol.MaxSpectators)
	}
	if r.round.Stage == playing {
		c.from.sitsAt = r.now() + sitOutSteps
	}
	r.unseat(c.from)
	r.rearrange()
	return nil
}

func (r *Room) setReady(c call) error {
	if !c.from.seated {
		return errNotSeated
	}
	ready := !c.from.ready
	if c.text != "" {
		if err := options.ParseSwitch("ready", c.text, &ready); err != nil {
			return err
		}
	}
	c.from.ready = ready
	r.rosterChanged()
	return nil
}

func (r *Room) leave(c call) error {
	r.dismiss(c.from, refusal(protocol.ReasonLeft, "You left the room."), "%s left.")
	return nil
}
