package options

import (
	"slices"

	"glimwick/server/internal/game"
	"glimwick/server/internal/game/arena"
	"glimwick/server/internal/game/bot"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

var (
	layouts = [...]arena.Layout{protocol.LayoutGarden: arena.Garden, protocol.LayoutMaze: arena.Maze, protocol.LayoutClearing: arena.Clearing}
	amounts = [...]game.Amount{protocol.AmountOff: game.AmountOff, protocol.AmountNormal: game.AmountNormal, protocol.AmountWild: game.AmountWild}
)

// BotSkills has the skill of the bots for each value of the option botSkill.
var BotSkills = [...]bot.Skill{protocol.SkillEasy: bot.Easy, protocol.SkillNormal: bot.Normal, protocol.SkillHard: bot.Hard}

// GameRules returns the rules of a round that is played with these settings.
func (s *Settings) GameRules() game.Rules {
	rules := game.Rules{
		Layout: layouts[s.Layout], Map: s.chosenMap(), RoundSteps: s.RoundSeconds * motion.StepsPerSecond,
		Moths: amounts[s.Moths], Weather: amounts[s.Weather], Light: s.Light, LongRewind: true,
		Seed: gameSeed(s.Seed), GenerateMap: s.Map == arena.WildID, Mode: s.gameMode(),
	}
	if s.Mode == protocol.ModeTeams {
		rules.Teams = s.Teams
	}
	for _, rule := range game.Options {
		i := slices.IndexFunc(protocol.Options, func(option protocol.Option) bool { return option.Name == rule.Name })
		rule.Set(&rules, *protocol.Options[i].Field(&s.Settings).(*int))
	}
	return rules
}
