package store

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/testkit/must"
)

func (r *rig) changeTournament(t *testing.T, code string, edit func(*Tournament)) error {
	return r.Tournaments.Change(t.Context(), code, func(row *Tournament) (*scoresheet.Sheet, error) {
		edit(row)
		return nil, nil
	})
}

func TestChangesToATournamentTakeTurnsAndOneThatChangesNothingKeepsItsRevision(t *testing.T) {
	r := rigOn(t, Config{})
	must.Succeed(t, r.Tournaments.Create(t.Context(), "CODE", "home", ""))
	var changing sync.WaitGroup
	for range 8 {
		changing.Go(func() {
			err := r.changeTournament(t, "CODE", func(row *Tournament) {
				row.Entrants = append(row.Entrants, Entrant{Number: len(row.Entrants) + 1})
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	changing.Wait()
	must.Succeed(t, r.changeTournament(t, "CODE", func(*Tournament) {}))
	if got := must.Get(r.Tournaments.Get(t.Context(), "CODE")); len(got.Entrants) != 8 || got.Revision != 9 {
		t.Errorf("it is stored as %+v", got)
	}
}

func TestTournamentsAreBoundedForEachNetworkAndExpire(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	for i := range MaxOpenTournaments {
		must.Succeed(t, r.Tournaments.Create(ctx, fmt.Sprint("HOME", i), "home", ""))
	}
	if err := r.Tournaments.Create(ctx, "MORE", "home", ""); !errors.Is(err, ErrTooManyTournaments) {
		t.Errorf("one more gave %v", err)
	}
	must.Succeed(t, r.Tournaments.Create(ctx, "AWAY", "away", ""))
	must.Succeed(t, r.changeTournament(t, "AWAY", func(row *Tournament) { row.Phase, row.Entrants = Finished, []Entrant{{Number: 1}} }))
	r.advance(day)
	must.Succeed(t, r.changeTournament(t, "HOME0", func(row *Tournament) { row.Data = "newer" }))
	must.Succeed(t, r.changeTournament(t, "HOME1", func(row *Tournament) { row.Data = "newer" }))
	must.Succeed(t, r.trimTournaments(ctx, 2))
	if _, err := r.Tournaments.Head(ctx, "AWAY"); err != nil || count(t, r.reader, "tournaments") != 2 {
		t.Errorf("one network has pushed another's out: %v", err)
	}

	for i, left := range []int{1, 0} {
		r.advance([]time.Duration{checkInLife + day, sheetLife}[i])
		must.Succeed(t, r.expire(ctx))
		if count(t, r.reader, "tournaments") != left || count(t, r.reader, "tournament_entrants") != left {
			t.Errorf("after expiry %d, %d tournaments are left", i+1, count(t, r.reader, "tournaments"))
		}
	}
}

func TestTournamentsThatAreMadeAtOnceStayWithinTheLimit(t *testing.T) {
	r := rigOn(t, Config{})
	r.skipSyncs()
	var making sync.WaitGroup
	for i := range 2 * MaxOpenTournaments {
		making.Go(func() {
			if err := r.Tournaments.Create(t.Context(), fmt.Sprint(i), "home", ""); err != nil && !errors.Is(err, ErrTooManyTournaments) {
				t.Error(err)
			}
		})
	}
	making.Wait()
	if n := count(t, r.reader, "tournaments"); n != MaxOpenTournaments {
		t.Errorf("%d tournaments", n)
	}
}
