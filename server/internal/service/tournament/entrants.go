package tournament

// This file is what people who play can ask for.

import (
	"context"
	"slices"
	"strconv"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// minPassBytes keeps a program from choosing a pass that another could guess.
const minPassBytes = 16

var (
	errStarted = &ConflictError{text.Msg("This tournament has started already.")}
	errOver    = &ConflictError{text.Msg("This tournament is over.")}
)

// Applicant is somebody who checks in.
type Applicant struct {
	Name string
	// Pass is a secret of their choosing, which will take their seats. Profile is the id of theirs, or empty.
	Pass, Profile string
}

// CheckIn enters somebody, and returns their number and the name that they got. A pass or a profile that is entered
// already keeps its number, also after the start, and takes the new pass. Before the start it takes the new name too.
func (s *Service) CheckIn(ctx context.Context, code string, who Applicant) (entered store.Entrant, err error) {
	name, err := s.Rooms.Words.Vet(who.Name, protocol.MaxNameLength, protocol.MaxNameBytes)
	if err != nil {
		return entered, &room.NameError{Cause: err}
	}
	if len(who.Pass) < minPassBytes || len(who.Pass) > protocol.MaxSecretBytes {
		return entered, text.Refuse("A pass must have from {least} to {most} bytes.", "least", minPassBytes, "most", protocol.MaxSecretBytes)
	}
	pass := room.Fingerprint(who.Pass)
	err = s.change(ctx, code, func(t *state) error {
		e := t.find(func(e store.Entrant) bool { return e.Pass == pass })
		if e == nil && who.Profile != "" {
			e = t.find(func(e store.Entrant) bool { return e.Profile == who.Profile })
		}
		switch {
		case e != nil && t.isOut(*e):
			return &ConflictError{text.Msg("You are no longer in this tournament.")}
		case t.Phase == store.Finished || t.Phase == store.CalledOff:
			return errOver
		case e == nil && t.Phase == store.Running:
			return &ConflictError{text.Msg("Check-in has closed, and this profile has no place in the tournament.")}
		case e == nil && len(t.field()) >= MaxEntrants:
			return &ConflictError{text.Msg("This tournament is full: {most} people have checked in.", "most", MaxEntrants)}
		case e == nil:
			t.LastNumber++
			// Of those who have deleted their profiles, only the number is left, and nothing refers to that yet.
			t.Entrants = slices.DeleteFunc(t.Entrants, func(e store.Entrant) bool { return e.Pass == "" })
			t.Entrants = append(t.Entrants, store.Entrant{Number: t.LastNumber, Profile: who.Profile})
			e = &t.Entrants[len(t.Entrants)-1]
		}
		e.Pass = pass
		if t.Phase == store.CheckingIn {
			e.Name = t.uniqueName(name, e.Number, s.views.nameKey)
		}
		entered = *e
		return nil
	})
	return entered, err
}

// uniqueName puts a number after a name if another entrant has one like it, as a room does.
func (t *state) uniqueName(chosen string, entrant int, keyOf func(string) text.NameKey) string {
	name := chosen
	for twin := 2; ; twin++ {
		key := keyOf(name)
		if t.find(func(e store.Entrant) bool { return e.Number != entrant && keyOf(e.Name).Like(key) && !t.isOut(e) }) == nil {
			return name
		}
		name = chosen + " " + strconv.Itoa(twin)
	}
}

// Withdraw takes out the entrant who has a number and a pass. Before the start, they may check in again.
func (s *Service) Withdraw(ctx context.Context, code string, number int, pass string) error {
	return s.change(ctx, code, func(t *state) error {
		switch e := t.entrant(number); {
		case e == nil || t.isOut(*e):
			return nil
		case e.Pass != room.Fingerprint(pass):
			return ErrNotEntrant
		case t.Phase == store.CheckingIn:
			t.Entrants = slices.DeleteFunc(t.Entrants, func(e store.Entrant) bool { return e.Number == number })
			return nil
		}
		return t.takeOut(number)
	})
}

// takeOut removes an entrant from a tournament that has started.
func (t *state) takeOut(number int) error {
	if t.Phase != store.Running {
		return errOver
	}
	t.Bracket.Remove(number)
	return nil
}
