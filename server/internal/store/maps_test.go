package store

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

func (r *rig) saveMap(author, address, text string) (Map, error) {
	return r.Maps.Save(r.t.Context(), Upload{Drawing: Drawing{Text: text}, Key: KeyOf(author), Address: address, Published: true})
}

func playedOn(m Map, name, address string) Entry {
	e := played(name, 1)
	e.Map, e.Address = m.ID, address
	return e
}

func triedDaily(name, day string, score int) Entry {
	e := played(name, score)
	e.Ranked, e.Daily = false, day
	return e
}

// fillMaps adds rows that belong to a profile, in one statement.
func (r *rig) fillMaps(count int, profileID string, network int64) {
	const insert = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
		INSERT INTO maps (id, profile_id, network, text, name, author, theme, fewest, most, published, held, created_at, used_at)
		SELECT $4 || i, $2, CAST($3 AS BIGINT), '', '', '', '', 0, 0, false, false, 0, 0 FROM n`
	must.Succeed(r.t, r.write(r.t.Context(), func(tx querier) error {
		return tx.exec(insert, count, profileID, network, fmt.Sprint(network, "-", count, "-"))
	}))
}

func TestAMapPastALimitIsRefusedAndPushesNoneOut(t *testing.T) {
	r := newRig(t)
	expect := func(author, address string, want error) {
		t.Helper()
		if _, err := r.saveMap(author, address, "another"); !errors.Is(err, want) {
			t.Fatalf("%s at %s got %v, want %v", author, address, err, want)
		}
	}
	first := must.Get(r.saveMap("Ada", "school", "first"))
	r.fillMaps(MaxMapsEach-1, first.Profile, bucketOf("school"))
	expect("Ada", "home", ErrAuthorsMapsFull)
	if again := must.Get(r.saveMap("Ada", "school", "first")); again.ID != first.ID {
		t.Errorf("the same text was saved as %s and as %s", first.ID, again.ID)
	}
	r.fillMaps(MaxMapsByNetwork-MaxMapsEach, first.Profile, bucketOf("school"))
	expect("Ben", "school", ErrNetworkMapsFull)

	r.fillMaps(fewMaps, first.Profile, bucketOf("club"))
	r.fillMaps(mapsCrowdedAt-MaxMapsByNetwork-fewMaps, first.Profile, -1)
	expect("Ben", "club", ErrMapsFull)
	expect("Ben", "home", nil)
	must.Get(r.Maps.Get(t.Context(), first.ID))
}

func TestAMapsPlayersArePeopleAndOneOfThemCannotInflateThem(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.skipSyncs()
	popular := must.Get(r.saveMap("Ada", "home", "popular"))
	r.advance(time.Second)
	newer := must.Get(r.saveMap("Ada", "home", "newer"))
	expect := func(what string, want int) {
		t.Helper()
		if got := must.Get(r.Maps.Get(ctx, popular.ID)).Players; got != want {
			t.Fatalf("after %s it has %d players, want %d", what, got, want)
		}
	}
	r.store(playedOn(popular, "Ada", "home"))
	expect("its author's round", 0)
	r.store(playedOn(popular, "Ben", "a"), playedOn(popular, "Ben", "a"), playedOn(popular, "Ben", "b"), playedOn(Map{ID: "GONE"}, "Ben", "a"))
	expect("one person's rounds", 1)
	for i := range 3 * playersByNetwork {
		name := fmt.Sprint("Sock", i)
		r.store(playedOn(popular, name, "c"))
		must.Succeed(t, r.Profiles.Delete(ctx, KeyOf(name)))
	}
	expect("many profiles of one network", 1+playersByNetwork)

	for which, want := range map[MapList]string{NewestMaps: newer.ID, MostPlayedMaps: popular.ID} {
		if got := must.Get(r.Maps.List(ctx, which, 0, 10)); len(got) != 2 || got[0].ID != want {
			t.Errorf("list %d is %+v, want %s first", which, got, want)
		}
	}
}

func TestAMapThatNobodyUsesExpiresAndOneInUseKeepsItsAuthor(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	unused, hosted := must.Get(r.saveMap("Ada", "", "unused")), must.Get(r.saveMap("Ben", "", "hosted"))
	r.advance(mapLife - day)
	must.Succeed(t, r.Maps.Touch(ctx, hosted))
	r.advance(2 * day)
	must.Succeed(t, r.expire(ctx))
	if _, err := r.Maps.Get(ctx, unused.ID); !errors.Is(err, ErrNoMap) || r.profile("Ada").Stored() {
		t.Errorf("the unused map gave %v, and its author is %+v", err, r.profile("Ada"))
	}
	must.Get(r.Maps.Get(ctx, hosted.ID))

	must.Succeed(t, r.Profiles.Delete(ctx, KeyOf("Ben")))
	if n := count(t, r.reader, "maps"); n != 0 {
		t.Errorf("%d maps outlasted their authors", n)
	}
}

func TestADaysBoardHasEachPersonsBestTryOfThatDay(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	today, yesterday := DayOf(wednesday), DayOf(wednesday.Add(-day))
	expect := func(day string, want ...string) {
		t.Helper()
		var got []string
		for _, best := range must.Get(r.Daily.Board(ctx, day)) {
			got = append(got, fmt.Sprint(best.Name, " ", best.Score))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the board of %s is %q, want %q", day, got, want)
		}
	}
	best := triedDaily("Ben", today, 30)
	r.store(triedDaily("Ben", today, 10), best, triedDaily("Ben", today, 20), triedDaily("Cy", yesterday, 99))
	r.advance(time.Second)
	r.store(triedDaily("Ada", today, 30), triedDaily("Ben", today, 30))
	expect(today, "Ben 30", "Ada 30")
	expect(yesterday, "Cy 99")

	if removed := must.Get(r.Daily.RemoveScore(ctx, today, KeyOf("Ben").ProfileID())); removed.Round != best.Round {
		t.Errorf("Ben's entry was of round %s, want the first with that score", removed.Round)
	}
	r.store(best) // as a restored room hands it over again
	must.Succeed(t, r.Profiles.Delete(ctx, KeyOf("Ada")))
	expect(today)

	r.advance(dailyLife)
	must.Succeed(t, r.expire(ctx))
	expect(yesterday)
}

func TestAFullBoardLosesItsLowestScore(t *testing.T) {
	r, today := newRig(t), DayOf(wednesday)
	must.Succeed(t, r.write(t.Context(), func(tx querier) error {
		const numbers = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) `
		return errors.Join(
			tx.exec(numbers+`INSERT INTO profiles (id, created_at, used_at) SELECT 'p' || i, 1, 1 FROM n`, MaxDailyScores),
			tx.exec(numbers+`INSERT INTO daily_scores (`+dailyColumns+`) SELECT $2, 'p' || i, '', i, '', 1 FROM n`, MaxDailyScores, today),
		)
	}))
	r.store(triedDaily("Ada", today, 500), triedDaily("Ben", today, 0))
	board := must.Get(r.Daily.Board(t.Context(), today))
	if n := count(t, r.reader, "daily_scores"); n != MaxDailyScores || board[n-1].Score != 2 {
		t.Errorf("it has %d rows, down to %+v", n, board[len(board)-1])
	}
}

func TestTheFirstGardenThatIsStoredForADayStays(t *testing.T) {
	r, first := newRig(t), DailyGarden{Day: "2026-03-04", Map: "first", Seed: 1 << 40, Seconds: 60}
	must.Get(r.Daily.AddGarden(t.Context(), first))
	if got := must.Get(r.Daily.AddGarden(t.Context(), DailyGarden{Day: first.Day, Map: "second"})); got != first {
		t.Errorf("the day has %+v", got)
	}
}
