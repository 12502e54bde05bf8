package store

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/must"
)

func TestTotalsCountOnceInWhateverOrderAndHoweverOftenTheyAreWritten(t *testing.T) {
	r, players := newRig(t), 0
	r.skipSyncs()
	rapid.Check(t, func(t *rapid.T) {
		players++
		name := fmt.Sprint(players)
		var entries []Entry
		want := Profile{}
		for range rapid.IntRange(1, 2).Draw(t, "rounds") {
			e := Entry{Key: KeyOf(name), Name: name, Result: Result{Round: played(name, 0).Round}}
			for range rapid.IntRange(1, 3).Draw(t, "pulses") {
				more := rapid.IntRange(0, 9).Draw(t, "more")
				e.XP, e.Banked, e.Stolen, e.Moths = e.XP+more, e.Banked+2*more, e.Stolen+3*more, e.Moths+1
				entries = append(entries, e)
			}
			e.Finished = rapid.Bool().Draw(t, "finished")
			if e.Finished {
				e.Won, e.Score = true, e.Banked
				entries = append(entries, e, e)
				want.Rounds, want.Wins, want.BestScore = want.Rounds+1, want.Wins+1, max(want.BestScore, e.Score)
			}
			want.XP, want.Banked, want.Stolen, want.Moths = want.XP+e.XP, want.Banked+e.Banked, want.Stolen+e.Stolen, want.Moths+e.Moths
		}
		for _, e := range rapid.Permutation(entries).Draw(t, "order") {
			r.store(e)
		}
		p := r.profile(name)
		got := Profile{XP: p.XP, Rounds: p.Rounds, Wins: p.Wins, BestScore: p.BestScore, Banked: p.Banked, Stolen: p.Stolen, Moths: p.Moths}
		if got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestWhatWaitsSharesATransactionAndOnlyTheLatestTotalsAreWritten(t *testing.T) {
	r := newRig(t)
	for player := range 100 {
		e := played(fmt.Sprint(player), 5)
		for e.XP = 1; e.XP <= 3; e.XP++ {
			e.Finished = e.XP == 3
			r.Results.Record(e)
		}
	}
	queued := r.Results.Stats().Queued
	receipts := r.store()
	if s := r.Results.Stats(); queued != 100 || s.Queued != 0 || s.Written != 100 || s.Batches != 1 || len(receipts) != 100 || receipts[99].XP != 3 {
		t.Errorf("%d were queued, then %+v and %d receipts", queued, s, len(receipts))
	}
}

func TestALockedOrFullDatabaseDelaysAResultAndThenGivesItUp(t *testing.T) {
	for cause, obstruct := range tested.obstacles {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t)
			r.store(played("Ada", 7))
			r.run()
			big := func() Entry {
				e := played("Ada", 9)
				e.Mode = strings.Repeat("needs new pages ", 1000)
				return e
			}

			relent := obstruct(r)
			r.Results.Record(big())
			r.expectReceipt(Delayed)
			if s := r.Results.Stats(); s.Queued != 1 || s.Retries == 0 || !strings.Contains(s.LastError, cause) || r.profile("Ada").Rounds != 1 {
				t.Errorf("got %+v and %+v", s, r.profile("Ada"))
			}
			relent()
			if got := r.expectReceipt(Saved); got.XP != 20 || got.Entry.Name != "Ada" || r.Results.Stats().LastError != "" {
				t.Errorf("got %+v and %+v", got, r.Results.Stats())
			}
			if r.logged("being retried") != 1 || r.logged("saved again") != 1 {
				t.Errorf("the log is %s", r.log.String())
			}

			relent = obstruct(r)
			r.Results.Record(big())
			r.expectReceipt(Delayed)
			r.advance(r.retryFor)
			r.expectReceipt(Lost)
			relent()
			if s := r.Results.Stats(); s.Queued != 0 || s.Failures != 1 || r.logged("given up") != 1 || r.profile("Ada").Rounds != 2 {
				t.Errorf("got %+v and %+v", s, r.profile("Ada"))
			}
		})
	}
}

func TestAFullQueueRefusesRunningTotalsFirstAndFinishedResultsLast(t *testing.T) {
	r := newRig(t)
	taken := map[bool]int{}
	for _, finished := range []bool{false, true} {
		for i := range maxQueued {
			if r.Results.Record(Entry{Result: Result{Round: fmt.Sprint(finished, i), Finished: finished}}) {
				taken[finished]++
			}
		}
	}
	if s := r.Results.Stats(); taken[true] != reserved || s.Queued != maxQueued || s.Failures != maxQueued {
		t.Errorf("took %v, and %+v", taken, s)
	}
	if !r.Results.Record(Entry{Result: Result{Round: fmt.Sprint(false, 0), Finished: true}}) {
		t.Error("a result that needs no new place was refused")
	}
}

func TestStoppingWritesWhatIsQueued(t *testing.T) {
	r := newRig(t)
	stop := r.run()
	e := played("Ada", 0)
	e.Finished = false
	r.Results.Record(e)
	stop()
	if p := r.profile("Ada"); p.XP != 10 || p.Rounds != 0 {
		t.Errorf("got %+v", p)
	}
}

func TestSettlingWritesARoomsRunningTotalsAndNoOthers(t *testing.T) {
	r := newRig(t)
	closed, open := played("Ada", 0), played("Ben", 0)
	closed.Finished, closed.Lease.Code = false, "CLOSED"
	open.Finished, open.Lease.Code = false, "OPEN"
	r.Results.Record(open)
	r.Results.Record(closed)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	must.Succeed(t, r.Results.Settle(ended, lease.Lease{Code: "EMPTY"}))
	expectError(t, r.Results.Settle(ended, closed.Lease), context.Canceled)
	r.run()
	must.Succeed(t, r.Results.Settle(t.Context(), closed.Lease))
	if p, stats := r.profile("Ada"), r.Results.Stats(); p.XP != 10 || stats.Written != 1 || stats.Queued != 1 {
		t.Errorf("got %+v, with %+v", p, stats)
	}
}

func TestARoundThatAKillSetBackHasAReceiptForWhatIsStored(t *testing.T) {
	r := newRig(t)
	ahead := played("Ada", 9)
	ahead.Finished, ahead.XP = false, 30
	end, again := ahead, ahead
	end.Finished, end.XP = true, 20
	again.Finished, again.XP = true, 50
	r.store(ahead)
	for _, e := range []Entry{end, again} {
		if got := r.store(e)[0]; got.Gained != 30 || got.XP != 30 {
			t.Errorf("an ending with %d XP got %+v", e.XP, got)
		}
	}
}
