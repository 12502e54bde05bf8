package room

import (
	"errors"
	"fmt"
	"slices"

	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// voteLife is how long a vote to kick counts.
const voteLife = 60 * second

// Report is one player's complaint about another, for the operator.
type Report struct {
	Room string
	// From and About are names. Member, Address and Profile are those of the one reported.
	From, About string
	Member      int
	Address     string
	Profile     string
	// Reason may be empty.
	Reason string
	// Lines are the last that the reported player said openly.
	Lines []string
}

func (r *Room) report(c call) error {
	if !r.allow(c.from.voice.reports) {
		return errors.New("you have sent several reports; wait a minute before the next")
	}
	// The word list does not apply: a report may well quote what it is about.
	reason, err := text.Clean(c.text, protocol.MaxChatLength)
	if err != nil && !errors.Is(err, text.ErrBlank) {
		return fmt.Errorf("that reason %w", err)
	}
	report := Report{
		Room: r.Code, From: c.from.name, About: c.target.name, Member: c.target.id, Address: c.target.address,
		Profile: c.target.profile.ID, Reason: reason, Lines: slices.Clone(c.target.voice.recent),
	}
	r.Log.Info("player reported", "from", report.From, "about", report.About, "reason", reason, "lines", report.Lines)
	r.Options.Events.ReportMade.publish(report)
	r.notify(only(c.from), "Your report about %s has gone to the operator.", c.target.name)
	return nil
}

// A vote belongs to an address, so that opening more tabs gives nobody more of them.
type vote struct {
	against *member
	address string
	at      int
}

// voteKick removes somebody once most of the others' addresses, and two at least, have voted to.
func (r *Room) voteKick(c call) error {
	if r.hosting.hosted {
		return errors.New("this room has a host, who can remove people")
	}
	if err := r.maySpeak(c.from); err != nil {
		return err
	}
	voters := map[string]bool{}
	for _, m := range r.all(isConnected) {
		if m != c.target {
			voters[m.address] = false
		}
	}
	r.votes = slices.DeleteFunc(r.votes, func(v vote) bool { return r.now()-v.at >= voteLife })
	cast := 1
	for _, v := range r.votes {
		if _, present := voters[v.address]; present && v.against == c.target {
			voters[v.address] = true
			cast++
		}
	}
	if voters[c.from.address] {
		return fmt.Errorf("a vote against %s has come from your address already", isolate(c.target.name))
	}
	r.votes = append(r.votes, vote{c.target, c.from.address, r.now()})

	if needed := max(len(voters)/2+1, 2); cast < needed {
		r.notify(allBut(c.target), "%d of %d votes to remove %s. To agree, type /votekick #%d", cast, needed, c.target.name, c.target.id)
		return nil
	}
	r.ban(c.target)
	r.dismiss(c.target, refusal(protocol.ReasonKicked, "The other players voted to remove you."), "%s was voted out.")
	return nil
}
