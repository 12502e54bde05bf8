package tournament

// This file is what the organiser can ask for. Each request names the state that it wants, or the thing that it
// means, so one that is doubled changes nothing more, and one from a stale page is refused.

import (
	"cmp"
	"context"
	"slices"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/rating"
	"glimwick/server/internal/service/tournament/bracket"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// An allocation needs nobody to be connected, so what one network may hold is bounded: maxRunningEach tournaments,
// and more than maxLargeEach only while they have MaxEntrants between them.
const maxRunningEach, maxLargeEach = 4, 2

// Organiser acts on one tournament, for somebody who has shown the right to.
type Organiser struct {
	service  *Service
	code     string
	operator bool
}

// Organiser returns the powers that a key gives. The server's operator needs none.
func (s *Service) Organiser(ctx context.Context, code, key string, operator bool) (*Organiser, error) {
	t, err := s.load(ctx, code)
	if err != nil {
		return nil, err
	}
	if !operator && room.Fingerprint(key) != t.Key {
		return nil, ErrNotOrganiser
	}
	return &Organiser{s, code, operator}, nil
}

// Configure replaces the settings, until the start.
func (o *Organiser) Configure(ctx context.Context, settings Settings) error {
	chosen, err := o.service.choose(ctx, settings)
	if err != nil {
		return err
	}
	return o.service.change(ctx, o.code, func(t *state) error {
		if t.Phase != store.CheckingIn && t.Settings != chosen.Settings {
			return errStarted
		}
		t.Settings, t.Room, t.GameName, t.MapName = chosen.Settings, chosen.Room, chosen.GameName, chosen.MapName
		return nil
	})
}

// Start closes the check-in, allocates the space and draws the first stage.
func (o *Organiser) Start(ctx context.Context) error {
	s := o.service
	t, err := s.load(ctx, o.code)
	if err != nil {
		return err
	}
	if err := t.mayStart(); err != nil || t.Phase != store.CheckingIn {
		return err
	}
	ratings := map[string]rating.Rating{}
	for _, e := range t.field() {
		if ratings[e.Profile], err = s.Store.Profiles.Rating(ctx, e.Profile); err != nil {
			return err
		}
	}
	return o.withAllocation(ctx, t, func(t *state) error {
		if err := t.mayStart(); err != nil || t.Phase != store.CheckingIn {
			return err
		}
		field := t.field()
		slices.SortStableFunc(field, func(a, b store.Entrant) int {
			return cmp.Compare(ratings[b.Profile].Cautious(), ratings[a.Profile].Cautious())
		})
		var seeds []int
		for _, e := range field {
			seeds = append(seeds, e.Number)
		}
		t.Bracket = bracket.New(seeds, t.Settings.HeatSize, t.Settings.Advance)
		t.Phase, t.Node = store.Running, s.Cluster.Status().Self
		return nil
	})
}

func (t *state) mayStart() error {
	switch count := len(t.field()); {
	case t.Phase == store.CalledOff:
		return errOver
	case t.Phase == store.CheckingIn && count < MinEntrants:
		return &ConflictError{text.Msg("A tournament needs {least} people. Checked in so far: {count}.", "least", MinEntrants, "count", count)}
	}
	return nil
}

// allocation is a place for everybody, and the rooms of two stages: one's results stay on show as the next begins.
func (t *state) allocation() matchmaker.Allocation {
	people := len(t.field())
	heats := bracket.HeatsFor(people, t.Settings.HeatSize)
	if t.Bracket != nil {
		heats = len(t.Bracket.Current())
	}
	return matchmaker.Allocation{People: people, Rooms: heats + (heats+1)/2}
}

// withAllocation makes a change that sets a tournament running, if this server has the space for it.
func (o *Organiser) withAllocation(ctx context.Context, t *state, edit func(*state) error) error {
	s := o.service
	s.allocating.Lock()
	defer s.allocating.Unlock()
	if !o.operator {
		if err := s.checkShare(ctx, t); err != nil {
			return err
		}
	}
	defer s.nudge() // after a failure, the director lets the allocation go
	if err := s.Local.Allocate(ctx, t.Code, t.allocation(), matchmaker.Opener{Operator: o.operator}); err != nil {
		return err
	}
	return s.change(ctx, o.code, edit)
}

// checkShare refuses a tournament whose network holds its share of allocations already.
func (s *Service) checkShare(ctx context.Context, t *state) error {
	live, err := s.Store.Tournaments.Live(ctx, 0)
	if err != nil {
		return err
	}
	others, people := 0, t.allocation().People
	for _, head := range live {
		if head.Network != t.Network || head.Code == t.Code || head.Phase != store.Running {
			continue
		}
		other, err := s.load(ctx, head.Code)
		if err != nil {
			return err
		}
		others, people = others+1, people+other.allocation().People
	}
	if others >= maxRunningEach || others >= maxLargeEach && people > MaxEntrants {
		return &ConflictError{text.Msg("Your network has {count} tournaments running. Wait for one of them to end.", "count", others)}
	}
	return nil
}

// Pause stops the heats that are on and keeps others from starting, or with false lets them go on.
func (o *Organiser) Pause(ctx context.Context, paused bool) error {
	return o.service.change(ctx, o.code, func(t *state) error {
		if t.Phase != store.Running {
			return &ConflictError{text.Msg("This tournament is not running.")}
		}
		t.Paused = paused
		return nil
	})
}

// Remove takes an entrant out for good: neither their pass nor their profile can check in again.
func (o *Organiser) Remove(ctx context.Context, number int) error {
	return o.service.change(ctx, o.code, func(t *state) error {
		switch e := t.entrant(number); {
		case e == nil || t.isOut(*e):
			return nil
		case t.Phase != store.CheckingIn:
			return t.takeOut(number)
		}
		t.Barred = append(t.Barred, number)
		if len(t.Barred) > maxBarred {
			t.Entrants = slices.DeleteFunc(t.Entrants, func(e store.Entrant) bool { return e.Number == t.Barred[0] })
			t.Barred = t.Barred[1:]
		}
		return nil
	})
}

// Rerun names the attempt at a heat that is to be thrown away. All three count from 1.
type Rerun struct {
	Stage   int `json:"stage"`
	Heat    int `json:"heat"`
	Attempt int `json:"attempt"`
}

// Rerun plays a heat of the latest stage again, whether it has ended or not.
func (o *Organiser) Rerun(ctx context.Context, r Rerun) error {
	edit := func(t *state) error {
		switch b := t.Bracket; {
		case t.Phase == store.CalledOff:
			return errOver
		case b == nil || r.Stage < 1 || r.Stage > t.stage() || r.Heat < 1 || r.Heat > len(b.Stages[r.Stage-1].Heats):
			return text.Refuse("There is no heat {heat} in stage {stage}.", "heat", r.Heat, "stage", r.Stage)
		case r.Attempt >= 1 && r.Attempt == b.Stages[r.Stage-1].Heats[r.Heat-1].Attempt-1:
			return nil
		case r.Stage < t.stage():
			return &ConflictError{text.Msg("The next stage has been drawn, so that heat cannot be run again.")}
		case r.Attempt != b.Current()[r.Heat-1].Attempt:
			return &ConflictError{text.Msg("Nothing was done: that heat has been run again since.")}
		}
		t.Bracket.Rerun(r.Heat - 1)
		t.runs()[r.Heat-1], t.Phase = run{}, store.Running
		return nil
	}
	t, err := o.service.load(ctx, o.code)
	if err != nil {
		return err
	}
	if t.Phase == store.Finished { // it has let its allocation go
		return o.withAllocation(ctx, t, edit)
	}
	return o.service.change(ctx, o.code, edit)
}

// Announce shows words on the tournament's page and in all its rooms. Their number must be the next.
func (o *Organiser) Announce(ctx context.Context, a Announcement) (err error) {
	a.Text, err = o.service.Rooms.Words.Vet(a.Text, protocol.MaxChatLength, protocol.MaxTextBytes)
	if err != nil {
		return &text.Refusal{Message: text.Line.Explain(err)}
	}
	return o.service.change(ctx, o.code, func(t *state) error {
		if a != t.Announcement && a.Number != t.Announcement.Number+1 {
			return &ConflictError{text.Msg("Nothing was announced: the next announcement has the number {number}.", "number", t.Announcement.Number+1)}
		}
		t.Announcement = a
		return nil
	})
}

// CallOff ends a tournament with no champion, and closes its rooms.
func (o *Organiser) CallOff(ctx context.Context) error {
	return o.service.change(ctx, o.code, func(t *state) error {
		if t.Phase == store.Finished {
			return errOver
		}
		t.Phase, t.Paused, t.NextAt = store.CalledOff, false, 0
		return nil
	})
}
