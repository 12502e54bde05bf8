package room

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// keptJobs bounds the memory that the queue keeps after a new arena's many events.
const keptJobs = 100

// A job is a player's command or, with no sender, one of the game's events.
type job struct {
	from    *member
	command protocol.Command
	// typed is true for a command from the chat box, whose target is still a name in its text.
	typed bool
	// event is the world's own, so the queue is emptied before the next step.
	event *game.Event
}

// A call is a command that has passed its verb's checks.
type call struct {
	from, target *member
	text         string
}

// accept sorts one message from a client. Inputs go to their ring, and the rest joins the queue.
func (r *Room) accept(m *member, message protocol.Message) {
	switch message := message.(type) {
	case *protocol.Inputs:
		r.acceptInputs(m, message)
	case *protocol.Command:
		r.submit(job{from: m, command: *message})
	case *protocol.Say:
		command := protocol.Command{Verb: "say", Text: message.Text}
		if line, slash := strings.CutPrefix(strings.TrimSpace(message.Text), "/"); slash {
			command.Verb, command.Text, _ = strings.Cut(line, " ")
		}
		r.submit(job{from: m, command: command, typed: true})
	}
}

// submit bounds the queue, by bounding what each sender may add to it.
func (r *Room) submit(j job) {
	v := &j.from.voice
	j.from.stir()
	allowed := r.allow(v.commands)
	if allowed {
		r.queue = append(r.queue, j)
	} else if !v.throttled {
		r.complain(j.from, fmt.Errorf("too many commands: at most %d a second are carried out", commandRate))
	}
	v.throttled = !allowed
}

// dispatch is the one place where anything that was asked for, or has happened, meets its handler.
func (r *Room) dispatch() {
	for i := range r.queue {
		j := &r.queue[i]
		switch {
		case j.from == nil:
			r.handleEvent(j.event)
		case slices.Contains(r.members, j.from): // an earlier job may have removed the sender
			if err := r.handleCommand(j); err != nil {
				r.complain(j.from, err)
			}
		}
	}
	if clear(r.queue); cap(r.queue) > keptJobs {
		r.queue = nil
	}
	r.queue = r.queue[:0]
}

func (r *Room) handleEvent(e *game.Event) {
	r.tellScripts(e)
	switch e.Kind {
	case game.ArenaMade:
		r.publishArena()
	case game.Changed:
		r.credit(e.Who, e.Totals)
	case game.RoundEnded:
		r.roundEnded()
	default:
		r.sender.view.Show(r.world, e)
		r.narrate(e)
	}
}

func (r *Room) handleCommand(j *job) error {
	v, err := r.findVerb(j.command.Verb)
	if err != nil {
		return err
	}
	if v.forHost && j.from != r.hosting.host {
		return fmt.Errorf("only the host can use /%s", v.name)
	}
	c := call{from: j.from, target: r.member(j.command.Target), text: strings.TrimSpace(j.command.Text)}
	if c.target == nil && j.command.Target != 0 {
		return errors.New("that player has left")
	}
	if v.onPerson {
		if j.typed {
			c.target, c.text = r.addressee(c.text)
		}
		if c.target == nil {
			return fmt.Errorf("name somebody who is here: /%s %s", v.name, v.usage)
		}
		if err := r.subject(c); err != nil {
			return err
		}
	}
	if v.reshuffles && !r.allow(j.from.voice.reshuffles) {
		return fmt.Errorf("slow down: wait a moment before /%s", v.name)
	}
	return v.run(r, c)
}

func (r *Room) findVerb(name string) (*verb, error) {
	name = strings.ToLower(name)
	if i := slices.IndexFunc(verbs, func(v verb) bool { return v.name == name }); i >= 0 {
		return &verbs[i], nil
	}
	if v := r.scriptVerb(name); v != nil {
		return v, nil
	}
	names := make([]string, len(verbs))
	for i, v := range verbs {
		names[i] = v.name
	}
	return nil, fmt.Errorf("there is no such command. Did you mean /%s? /help lists them", text.Nearest(name, names))
}

// addressee finds the member that a typed line starts with, and returns the rest of the line.
// Names have spaces in them, so the longest that fits wins. #ID works for one that is hard to type,
// and comes first, so that nobody can stand in its way by taking it as a name.
func (r *Room) addressee(text string) (*member, string) {
	fields := strings.Fields(strings.TrimPrefix(text, "@"))
	folded := foldStart(fields)
	if len(folded) > 0 && strings.HasPrefix(folded[0], "#") {
		if id, err := strconv.Atoi(folded[0][1:]); err == nil && r.member(id) != nil {
			return r.member(id), strings.Join(fields[1:], " ")
		}
	}
	for n := len(folded); n > 0; n-- {
		if m := r.named(strings.Join(folded[:n], " ")); m != nil {
			return m, strings.Join(fields[n:], " ")
		}
	}
	return nil, ""
}

// foldStart folds as many of a line's first words as a name and a twin's number could have.
func foldStart(fields []string) (folded []string) {
	left := protocol.MaxNameBytes + len("99")
	for _, field := range fields[:min(len(fields), protocol.MaxNameLength/2+1)] {
		if left -= len(field); left < 0 {
			break
		}
		folded = append(folded, text.Fold(field))
	}
	return folded
}
