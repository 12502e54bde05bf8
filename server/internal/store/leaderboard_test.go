package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

func (r *rig) board(period Period) string {
	var places []string
	for _, s := range must.Get(r.Leaderboards.Leaderboard(r.t.Context(), period, 10)) {
		places = append(places, fmt.Sprint(s.Name, " ", s.Score))
	}
	return strings.Join(places, ", ")
}

func (r *rig) expectBoards(today, week, all string) {
	r.t.Helper()
	for period, want := range map[Period]string{Today: today, Week: week, AllTime: all} {
		if got := r.board(period); got != want {
			r.t.Errorf("%s: got %q, want %q", period, got, want)
		}
	}
}

func TestOnlyTheBestFiveFinishedRoundsInHostlessRoomsRank(t *testing.T) {
	r := newRig(t)
	for _, score := range []int{1, 60, 2, 50, 40, 30, 20, 3} {
		r.store(played("Ada", score))
	}
	farmed, left := played("Ben", 9000), played("Ben", 0)
	farmed.Ranked, left.Finished = false, false
	r.store(farmed, left, played("Ben", 201), played("Cy", 0))
	r.expectBoards("Ben 201, Ada 200", "Ben 201, Ada 200", "Ben 201, Ada 200")
	if ben := r.profile("Ben"); ben.XP != 30 || ben.Rounds != 2 || ben.BestScore != 9000 {
		t.Errorf("got %+v", ben)
	}
}

func TestAModesRoundCountsAsAWinButNotOnTheBoardsOrAsABestScore(t *testing.T) {
	r := newRig(t)
	held, alone := played("Ada", 900), played("Ben", 900)
	held.Game, held.Won, alone.Game = "king-of-the-beacon", true, "snuffers"
	r.store(played("Ada", 7), held, alone)
	r.expectBoards("Ada 7", "Ada 7", "Ada 7")
	if ada := r.profile("Ada"); ada.Rounds != 2 || ada.Wins != 1 || ada.BestScore != 7 {
		t.Errorf("got %+v", ada)
	}
}

func TestTheDayTurnsAtMidnightAndTheWeekOnMonday(t *testing.T) {
	r := newRig(t)
	r.advance(12*time.Hour - time.Millisecond)
	r.store(played("Ada", 10))
	r.advance(time.Millisecond)
	r.expectBoards("", "Ada 10", "Ada 10")
	r.advance(4*day - time.Millisecond)
	r.store(played("Ada", 5))
	r.expectBoards("Ada 5", "Ada 15", "Ada 15")
	r.advance(time.Millisecond)
	r.store(played("Ada", 1))
	r.expectBoards("Ada 1", "Ada 1", "Ada 16")
}

func TestAPlayersOwnRankAgreesWithTheListAndTiesGoToTheEarlier(t *testing.T) {
	r := newRig(t)
	for _, e := range []Entry{played("Cy", 5), played("Ada", 5), played("Dee", 9), played("Ben", 5)} {
		r.advance(time.Second)
		r.store(e)
	}
	if got := r.board(Week); got != "Dee 9, Cy 5, Ada 5, Ben 5" {
		t.Error(got)
	}
	for _, listed := range must.Get(r.Leaderboards.Leaderboard(t.Context(), Week, 10)) {
		if own := must.Get(r.Leaderboards.Standing(t.Context(), Week, listed.Profile)); own != listed {
			t.Errorf("got %+v, listed as %+v", own, listed)
		}
	}
	for i := range MaxRank - 1 {
		r.Results.Record(played(fmt.Sprint(i), 10))
	}
	r.store()
	for name, want := range map[string]int{"Dee": MaxRank, "Cy": 0} {
		if own := must.Get(r.Leaderboards.Standing(t.Context(), Week, r.profile(name).ID)); own.Rank != want {
			t.Errorf("got %+v, want rank %d", own, want)
		}
	}
}

func TestARemovedEntryStaysRemovedAndThePlayerKeepsTheRest(t *testing.T) {
	r := newRig(t)
	cheated := played("Ada", 9000)
	r.store(cheated, played("Ben", 5))
	must.Succeed(t, r.Leaderboards.RemoveFromLeaderboard(t.Context(), r.profile("Ada").ID))
	r.expectBoards("Ben 5", "Ben 5", "Ben 5")
	if err := r.Leaderboards.RemoveFromLeaderboard(t.Context(), r.profile("Ada").ID); !errors.Is(err, ErrNoProfile) {
		t.Errorf("the second time: %v", err)
	}
	r.store(cheated)
	r.store(played("Ada", 3))
	r.expectBoards("Ben 5, Ada 3", "Ben 5, Ada 3", "Ben 5, Ada 3")
	if ada := r.profile("Ada"); ada.XP != 20 {
		t.Errorf("got %+v", ada)
	}
}
