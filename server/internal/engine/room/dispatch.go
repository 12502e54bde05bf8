package room

// This file takes what clients send to its handler. The checks that commands share are made here, once.

import (
	"errors"
	"slices"
	"strings"

	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// standInNoticeAfter is how long a stand-in must have played for its person to be told.
const standInNoticeAfter = second

// A request is a command that has been read. Requests wait until all connections have been read,
// since carrying one out may close a connection.
type request struct {
	from *player
	protocol.Command
	// typed is true for a command from the chat box, whose target is still a name in its text.
	typed bool
}

// A call is a request that has passed its command's checks.
type call struct {
	room         *Room
	from, target *player
	text         string
	typed        bool
}

// alreadyDone answers a command that would change nothing. A button that was pressed twice is
// no mistake, so only somebody who typed it gets an error.
func (c call) alreadyDone(why text.Message) error {
	if c.typed {
		return &text.Refusal{Message: why}
	}
	return nil
}

// A dispatcher gathers a tick's requests, and carries them out.
type dispatcher struct {
	room *Room
	// requests have been read, and not yet carried out.
	requests []request
}

// accept sorts one message from a client. Inputs go to the match, and commands join the requests.
func (d *dispatcher) accept(c *connection, message protocol.Message) {
	r, next := d.room, request{from: c.player}
	switch message := message.(type) {
	case *protocol.Inputs:
		activity := r.match.AcceptInputs(&c.stream, c.player.seat, message)
		if activity.Pressed {
			c.player.idle = idleTimer{}
		}
		if activity.StoodIn >= standInNoticeAfter {
			news := text.Msg("A bot played for you while you were away, for {seconds} s.", "seconds", activity.StoodIn/second)
			line := news.Chat(protocol.ChatNotice)
			line.Urgent = true
			r.roster.say(only(c.player), line)
		}
		return
	case *protocol.Command:
		next.Command = *message
	case *protocol.Say:
		next.Command, next.typed = chat.Parse(message.Text), true
	default:
		return
	}

	// The rate limit is what bounds the list of requests.
	c.player.idle = idleTimer{}
	allowed := c.player.person.speaker.Allow(chat.Commands, r.now())
	if allowed {
		d.requests = append(d.requests, next)
	} else if !c.throttled {
		r.roster.tell(only(c.player), protocol.ChatError, text.Msg("Too many commands: at most {rate} a second are carried out.", "rate", chat.CommandRate))
	}
	c.throttled = !allowed
}

func (d *dispatcher) run() {
	r := d.room
	for _, next := range d.requests {
		if !slices.Contains(r.roster.players, next.from) {
			continue // an earlier request has removed the sender
		}
		if err := d.carryOut(next); err != nil {
			r.roster.tell(only(next.from), protocol.ChatError, explain(err))
		}
	}
	d.requests = nil
}

// explain returns what to tell somebody whose command was refused.
func explain(err error) text.Message {
	if refusal, is := errors.AsType[*text.Refusal](err); is {
		return refusal.Message
	}
	return text.Msg("Something went wrong ({cause}).", "cause", err.Error())
}

func (d *dispatcher) carryOut(q request) error {
	r := d.room
	command, err := d.findCommand(q)
	if err != nil {
		return err
	}
	if command.notInHeat && r.rounds.heat != nil {
		return text.Refuse("/{command} cannot be used in a tournament’s heat.", "command", command.Name)
	}
	if command.ForHost && !r.hosting.mayCommand(q.from) {
		return text.Refuse("Only the host can use /{command}.", "command", command.Name)
	}
	c := call{room: r, from: q.from, target: r.roster.byID(q.Target), text: strings.TrimSpace(q.Text), typed: q.typed}
	if c.target == nil && q.Target != 0 {
		return text.Refuse("That player has left.")
	}
	if command.Target != NoTarget {
		if err := c.findTarget(command); err != nil {
			return err
		}
	}
	if command.changesRoster && !q.from.person.speaker.Allow(chat.RosterChanges, r.now()) {
		return text.Refuse("Slow down: wait a moment before /{command}.", "command", command.Name)
	}
	return command.run(c)
}

// findCommand returns the room's own command for a request, or a script's.
func (d *dispatcher) findCommand(q request) (*Command, error) {
	r, name := d.room, strings.ToLower(q.Verb)
	own := slices.IndexFunc(Commands, func(c Command) bool { return c.Name == name })
	scriptsMay := own < 0 || Commands[own].yields != nil && Commands[own].yields(r, q)
	for _, verb := range r.scripts.board.Verbs {
		if verb.Name == name && scriptsMay {
			return &Command{Name: name, run: func(c call) error { return sayToScript(c, name) }}, nil
		}
	}
	if own >= 0 {
		return &Commands[own], nil
	}
	names := make([]string, len(Commands))
	for i, c := range Commands {
		names[i] = c.Name
	}
	return nil, text.Refuse("There is no such command. Did you mean /{nearest}? /help lists them.", "nearest", text.Nearest(name, names))
}

// findTarget finds whom a typed command names, and checks that it may be used on them.
func (c *call) findTarget(command *Command) error {
	if c.typed {
		id, rest, err := chat.Addressee(c.text, c.room.roster.names(), command.Target == NameOnly)
		if err != nil {
			return err
		}
		c.target, c.text = c.room.roster.byID(id), rest
	}
	switch hosting := &c.room.hosting; {
	case c.target == nil:
		return text.Refuse("Name somebody who is here: /{command} {usage}.", "command", command.Name, "usage", command.Usage)
	case c.target == c.from || c.target.person == c.from.person && !command.ownTabs:
		return text.Refuse("You cannot do that to yourself.")
	case isBot(c.target):
		return text.Refuse("{name} is a bot.", "name", c.target.name)
	case isOperator(c.target):
		return text.Refuse("That is the server's operator, who is only watching.")
	case command.ForHost && c.target.person == hosting.lender && hosting.mayCommand(c.from):
		return text.Refuse("You are only standing in for {name}.", "name", c.target.name)
	}
	return nil
}
