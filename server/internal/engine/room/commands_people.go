package room

// This file has the commands that keep order: the host's powers over people, reports, and votes to kick.

import (
	"errors"
	"slices"

	"glimwick/server/internal/engine/room/chat"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

func handOver(c call) error {
	if !isConnected(c.target) {
		return text.Refuse("{name} is not connected.", "name", c.target.name)
	}
	c.room.hosting.appoint(c.target)
	return nil
}

func kick(c call) error {
	why := text.Msg("The host removed you from the room.").Goodbye(protocol.ReasonKicked)
	c.room.expel(c.target.person, why, text.Msg("The host removed {name}.", "name", c.target.name))
	return nil
}

func ban(c call) error {
	c.room.access.ban(c.target, &c.room.roster)
	why := text.Msg("The host banned you from this room.").Goodbye(protocol.ReasonBanned)
	c.room.expel(c.target.person, why, text.Msg("The host banned {name}.", "name", c.target.name))
	return nil
}

func mute(c call) error {
	if isMuted(c.target) {
		return c.alreadyDone(text.Msg("{name} is muted already.", "name", c.target.name))
	}
	c.room.setMuted(c.target.person, true, text.Msg("{name} is muted.", "name", c.target.name))
	return nil
}

func unmute(c call) error {
	switch {
	case !isMuted(c.target):
		return c.alreadyDone(text.Msg("{name} is not muted.", "name", c.target.name))
	case c.target.person.mutedByOperator:
		return text.Refuse("The operator muted {name}, and only the operator can lift that.", "name", c.target.name)
	}
	c.room.setMuted(c.target.person, false, text.Msg("{name} may chat again.", "name", c.target.name))
	return nil
}

func (r *Room) setMuted(who *person, muted bool, news text.Message) {
	who.muted, r.checkpoints.urgent = muted, true
	r.roster.notify(everyone, news)
	r.roster.changed()
}

func lock(c call) error   { return setLocked(c, true, text.Msg("The room is locked.")) }
func unlock(c call) error { return setLocked(c, false, text.Msg("The room is open again.")) }

func setLocked(c call, locked bool, news text.Message) error {
	if r := c.room; r.access.locked != locked {
		r.access.locked, r.checkpoints.urgent = locked, true
		r.roster.notify(everyone, news)
		r.roster.changed()
	}
	return nil
}

// Report is one player's complaint about another, for the operator.
type Report struct {
	Room string
	// From and About are names. Member, Address and Profile are those of the one reported.
	From, About string
	Member      int
	Address     string
	Profile     string
	// Reporter is who made it, and ReporterKey the key of their person, which is the same in every room.
	Reporter    Identity
	ReporterKey string
	// Reason may be empty.
	Reason string
	// Lines are the last that the reported person said openly.
	Lines []string
}

func report(c call) error {
	r := c.room
	// The word list does not apply: a report may well quote what it is about.
	reason, err := text.Clean(c.text, protocol.MaxChatLength)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return &text.Refusal{Message: text.Line.Explain(err)}
	}
	if !c.from.person.speaker.Allow(chat.Reports, r.now()) {
		return text.Refuse("You have sent several reports; wait a minute before the next.")
	}
	made := Report{
		Room: r.Code, From: c.from.name, About: c.target.name, Member: c.target.id, Address: c.target.address,
		Profile: c.target.profile.ID, Reason: reason, Lines: c.target.person.speaker.Recent(),
		Reporter: c.from.identity(), ReporterKey: c.from.person.key,
	}
	if may := r.Options.MayReport; may != nil {
		if err := may(made); err != nil {
			return err
		}
	}
	r.Log.Info("player reported", "from", made.From, "about", made.About, "reason", reason, "lines", made.Lines)
	r.Options.Events.ReportMade.publish(made)
	c.answer(text.Msg("Your report about {name} has gone to the operator.", "name", c.target.name))
	return nil
}

// voteKick removes somebody once most of the others' addresses, and two at least, have voted to.
func voteKick(c call) error {
	r := c.room
	if r.hosting.hosted {
		return text.Refuse("This room has a host, who can remove people.")
	}
	if err := c.maySpeak(); err != nil {
		return err
	}
	if !r.votes.cast(c.from, c.target.person, r.now()) {
		return text.Refuse("A vote against {name} has come from your address already.", "name", c.target.name)
	}
	others := func(p *player) bool { return p.person != c.target.person }
	votes, needed := r.votes.count(c.target.person, r.roster.all(filter(isConnected).and(others)))
	if votes < needed {
		r.roster.notify(others, text.Msg("{votes} of {needed} votes to remove {name}. To agree, type /votekick #{id}",
			"votes", votes, "needed", needed, "name", c.target.name, "id", c.target.id))
		return nil
	}
	r.access.ban(c.target, &r.roster)
	why := text.Msg("The other players voted to remove you.").Goodbye(protocol.ReasonKicked)
	r.expel(c.target.person, why, text.Msg("{name} was voted out.", "name", c.target.name))
	return nil
}

// unban takes a name, or #N for the ban with that number in the list.
func unban(c call) error {
	access := &c.room.access
	var names []chat.Name
	var items []text.Message
	for _, b := range access.bans {
		names = append(names, chat.Name{ID: b.Number, Shown: b.Name, Key: text.KeyOf(b.Name)})
		items = append(items, text.Msg("#{id} {name}", "id", b.Number, "name", b.Name))
	}
	switch {
	case len(names) == 0:
		return c.alreadyDone(text.Msg("Nobody is banned from this room."))
	case c.text == "":
		c.answerList(items)
		return nil
	}
	number, _, err := chat.Addressee(c.text, names, true)
	if err != nil { // nobody in the list is gone, so the name is ambiguous
		return text.Refuse("Several people of that name are banned. /unban lists their numbers.")
	}
	i := slices.IndexFunc(access.bans, func(b Ban) bool { return b.Number == number })
	if i < 0 {
		return c.alreadyDone(text.Msg("Nobody of that name is banned. /unban lists those who are."))
	}
	c.room.roster.notify(everyone, text.Msg("The host lifted the ban on {name}.", "name", access.bans[i].Name))
	access.setBans(slices.Delete(access.bans, i, i+1))
	c.room.checkpoints.urgent = true
	return nil
}
