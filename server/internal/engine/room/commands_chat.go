package room

// This file has the commands that say something.

import (
	"strconv"

	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func sayToRoom(c call) error   { return speak(c, protocol.ChatRoom, everyone) }
func sayAsAction(c call) error { return speak(c, protocol.ChatAction, everyone) }

func sayToTeam(c call) error {
	switch {
	case !isSeated(c.from):
		return errNotSeated
	case c.from.team == 0:
		return errNoTeams
	}
	return speak(c, protocol.ChatTeam, onTeam(c.from.team))
}

func whisper(c call) error {
	return speak(c, protocol.ChatWhisper, func(p *player) bool { return p == c.from || p == c.target })
}

func speak(c call, kind protocol.ChatKind, to filter) error {
	if !c.room.settings.Chat {
		return text.Refuse("The host has turned chat off; emotes still work.")
	}
	if err := c.maySpeak(); err != nil {
		return err
	}
	said, err := c.vetText()
	if err != nil {
		return err
	}
	line := &protocol.Chat{Kind: kind, From: c.from.id, Name: c.from.name, Text: said}
	if kind == protocol.ChatWhisper {
		line.To = c.target.name
	} else {
		c.from.person.speaker.Said(said)
	}
	c.room.roster.say(to, line)
	return nil
}

func emote(c call) error {
	number, err := strconv.Atoi(c.text)
	if err != nil || number < 0 || number >= protocol.Emotes {
		return text.Refuse("An emote is a whole number from 0 to {last}.", "last", protocol.Emotes-1)
	}
	if err := c.maySpeak(); err != nil {
		return err
	}
	c.room.roster.say(everyone, &protocol.Chat{Kind: protocol.ChatEmote, From: c.from.id, Name: c.from.name, Text: strconv.Itoa(number)})
	return nil
}

// sayToScript runs a command that a house rule has added. It is limited and vetted as chat is, since
// the script may repeat it to everybody.
func sayToScript(c call, verb string) (err error) {
	if err := c.maySpeak(); err != nil {
		return err
	}
	if c.text != "" {
		c.text, err = c.vetText()
	}
	if err == nil {
		c.room.scripts.runner.TellCommand(c.from.id, verb, c.text)
	}
	return err
}

func (c call) maySpeak() error {
	switch {
	case isMuted(c.from):
		return text.Refuse("You are muted in this room.")
	case !c.from.person.speaker.Allow(chat.Lines, c.room.now()):
		return text.Refuse("Slow down: at most {rate, plural, one {# message} other {# messages}} a second.", "rate", chat.LineRate)
	}
	return nil
}

func (c call) vetText() (string, error) {
	clean, err := c.room.Options.Words.Vet(c.text, protocol.MaxChatLength, protocol.MaxTextBytes)
	if err != nil {
		return "", &text.Refusal{Message: text.Line.Explain(err)}
	}
	return clean, nil
}

func (c call) answer(message text.Message) { c.room.roster.notify(only(c.from), message) }

// answerList sends a list in as many lines as it takes.
func (c call) answerList(items []text.Message) {
	const lineBytes, lineItems = 1000, 60 // an item has four parts at most
	var line []any
	for i, item := range items {
		line = append(line, item)
		// Translators: a line that is only a list. Keep it as it is.
		message := text.Msg("{list}", "list", line)
		if len(message.String()) > lineBytes || len(line) == lineItems || i == len(items)-1 {
			c.answer(message)
			line = nil
		}
	}
}

func help(c call) error {
	list := func(forHost bool) (usages []any) {
		for _, command := range Commands {
			switch {
			case command.ForHost != forHost:
			case command.Usage.Template == "":
				usages = append(usages, "/"+command.Name)
			default:
				// Translators: as in "/kick NAME". Keep it as it is.
				usages = append(usages, text.Msg("{command} {usage}", "command", "/"+command.Name, "usage", command.Usage))
			}
		}
		return usages
	}
	c.answer(text.Msg("Commands: {commands}", "commands", list(false)))
	for _, verb := range c.room.scripts.board.Verbs {
		c.answer(text.Msg("/{command}: {help}", "command", verb.Name, "help", text.Scripted(verb.Script, verb.Help)))
	}
	if c.room.hosting.mayCommand(c.from) {
		c.answer(text.Msg("For the host: {commands}", "commands", list(true)))
	}
	return nil
}

func who(c call) error {
	var items []text.Message
	for _, p := range c.room.roster.players {
		item := text.Msg("#{id} {name}", "id", p.id, "name", p.name)
		switch {
		case isBot(p):
			item = text.Msg("{member} (bot)", "member", item)
		case p == c.room.hosting.host:
			item = text.Msg("{member} (host)", "member", item)
		case isAway(p):
			item = text.Msg("{member} (away)", "member", item)
		case isWatching(p):
			item = text.Msg("{member} (watching)", "member", item)
		}
		items = append(items, item)
	}
	c.answerList(items)
	return nil
}
