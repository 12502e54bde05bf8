package store

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/testkit/must"
)

// roundOf is a finished round of some people on one network. A player's secret is their name.
func roundOf(id, address string, names ...string) scoresheet.Sheet {
	sheet := scoresheet.Sheet{Kind: scoresheet.Round, ID: id, Finished: true, Room: "ROOM", Reason: &scoresheet.Label{Text: names[0] + " got there."}}
	for i, name := range names {
		who := scoresheet.Person{Profile: KeyOf(name).ProfileID(), Key: string(KeyOf(name)), Address: address}
		sheet.Standings = append(sheet.Standings, scoresheet.Standing{Name: name, Place: i + 1, Person: who})
	}
	return sheet
}

func (r *rig) put(sheets ...scoresheet.Sheet) {
	r.t.Helper()
	for _, sheet := range sheets {
		r.advance(time.Millisecond)
		must.Get(r.Rooms.SaveRooms(r.t.Context(), nil, RoomSheet{Sheet: sheet}))
	}
}

func (r *rig) hasSheet(id string) bool {
	_, err := r.Sheets.Get(r.t.Context(), scoresheet.Round, id)
	if !errors.Is(err, ErrNoSheet) {
		must.Succeed(r.t, err)
	}
	return err == nil
}

func TestASheetIsReplacedAndAnnouncedOnlyWhenItFirstFinishes(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.Outbox.Subscribe(map[string][]Topic{"cups": {"cup"}, "rounds": {"round"}})
	cup := roundOf("cup", "home", "Ada", "Ben")
	cup.Kind, cup.Finished = scoresheet.Cup, false
	r.put(cup)
	early := must.Get(r.Outbox.Backlog(ctx, "cups"))
	cup.Finished, cup.Standings = true, cup.Standings[1:]
	r.put(cup, cup)

	got := must.Get(r.Sheets.Get(ctx, scoresheet.Cup, "cup"))
	if len(got.Standings) != 1 || got.Standings[0].Name != "Ben" || got.Room != "ROOM" || got.Version != scoresheet.Version || r.hasSheet("cup") {
		t.Errorf("got %+v", got)
	}
	if cups, rounds := must.Get(r.Outbox.Backlog(ctx, "cups")), must.Get(r.Outbox.Backlog(ctx, "rounds")); early != 0 || cups != 1 || rounds != 0 {
		t.Errorf("%d webhooks came early, then %d, and %d for another topic", early, cups, rounds)
	}
}

func TestDeletingAProfileTakesItsNameOutOfEverySheet(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.put(roundOf("before", "home", "Adalberta", "Ben"))
	if got := must.Get(r.Profiles.Appearances(ctx, KeyOf("Adalberta").ProfileID())); !slices.Equal(got, []Appearance{{scoresheet.Round, "before", "Adalberta"}}) {
		t.Errorf("the export has %+v", got)
	}
	r.store(played("Ben", 1))
	must.Succeed(t, errors.Join(r.Profiles.Delete(ctx, KeyOf("Adalberta")), r.Profiles.SignOut(ctx, KeyOf("Ben"))))
	r.put(roundOf("meanwhile", "home", "Adalberta", "Ben"))
	sheets := must.Get(r.Sheets.OfRoom(ctx, "ROOM"))
	for i, id := range []string{"before", "meanwhile"} {
		if got := sheets[i]; got.ID != id || got.Standings[0].Name != "" || got.Standings[1].Name != "Ben" || got.Standings[1].Place != 2 || got.Reason != nil {
			t.Errorf("got %+v", got)
		}
	}
	if n := count(t, r.reader, "sheets WHERE data LIKE '%Adalberta%'"); n > 0 {
		t.Errorf("%d rows still have the name", n)
	}
}

func TestAFloodOfRoundsPushesOutOnlyItsOwn(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.skipSyncs()
	r.Outbox.Subscribe(map[string][]Topic{"receiver": {"round"}})
	r.put(roundOf("neighbour", "home", "Ada"), roundOf("classmate", "school", "Ben"), roundOf("together", "school", "Ben", "Pest"))
	for i := range 12 {
		r.put(roundOf(fmt.Sprint("flood", i), "school", "Pest"), roundOf(fmt.Sprint("disguised", i), "cafe", fmt.Sprint("Pest", i)))
	}
	must.Succeed(t, r.trimSheets(ctx, 9))
	dropped := must.Get(r.Outbox.Trim(ctx, "receiver", 9))
	waiting := must.Get(r.Outbox.Claim(ctx, "receiver", 100, time.Minute))
	for _, id := range []string{"neighbour", "classmate", "together", "flood11", "disguised11"} {
		if !r.hasSheet(id) || !slices.ContainsFunc(waiting, func(d Delivery) bool { return d.Subject == id }) {
			t.Errorf("%s or its webhook has gone", id)
		}
	}
	if sheets := count(t, r.reader, "sheets"); sheets != 9 || len(waiting) != 9 || dropped != 18 {
		t.Errorf("%d sheets and %d webhooks are left, and %d were given up", sheets, len(waiting), dropped)
	}
}

func TestSheetsAndDeliveriesExpire(t *testing.T) {
	r := newRig(t)
	r.Outbox.Subscribe(map[string][]Topic{"receiver": {"round"}})
	r.put(roundOf("old", "home", "Ada"))
	r.advance(sheetLife)
	r.put(roundOf("new", "home", "Ada"))
	must.Succeed(t, r.expire(t.Context()))
	if r.hasSheet("old") || !r.hasSheet("new") || count(t, r.reader, "sheet_names") != 1 || count(t, r.reader, "deliveries") != 1 {
		t.Error("the old sheet, its name or its webhook is left, or the new one's is not")
	}
}

func TestADeliveryIsClaimedByOneNodeUntilItsHoldRunsOut(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.Outbox.Subscribe(map[string][]Topic{"receiver": {ReportTopic}})
	must.Succeed(t, r.Moderation.AddReports(ctx, []Report{{}}))
	var claims atomic.Int64
	var first Delivery
	var nodes sync.WaitGroup
	for range 4 {
		nodes.Go(func() {
			for _, d := range must.Get(r.Outbox.Claim(ctx, "receiver", 8, time.Minute)) {
				claims.Add(1)
				first = d
			}
		})
	}
	nodes.Wait()
	r.advance(time.Minute)
	again := must.Get(r.Outbox.Claim(ctx, "receiver", 8, time.Minute))
	if claims.Load() != 1 || len(again) != 1 || again[0].ID != first.ID || again[0].Tries != 2 {
		t.Fatalf("it was claimed %d times, as %+v, and later as %+v", claims.Load(), first, again)
	}
	again[0].State = Delivered
	must.Succeed(t, errors.Join(r.Outbox.Settle(ctx, again[0], 0), r.Outbox.Settle(ctx, first, 0)))
	if got := must.Get(r.Outbox.Deliveries(ctx, "receiver", 8)); got[0].State != Delivered {
		t.Errorf("the node that had lost it made it %+v", got)
	}
}

func TestOnlyTheLatestDeliveriesThatAreOverAreKept(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	must.Succeed(t, r.write(ctx, func(tx querier) error {
		return tx.exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1010)
			INSERT INTO deliveries SELECT CAST(i AS TEXT), 'receiver', 'test', '', 0, 0, i, CASE WHEN i = 1 THEN 'waiting' ELSE 'delivered' END, 1, 0, 'x' FROM n`)
	}))
	must.Succeed(t, errors.Join(r.Outbox.AddTest(ctx, "receiver"), r.Outbox.AddTest(ctx, "receiver")))
	must.Get(r.Outbox.Trim(ctx, "receiver", MaxBacklog))
	if all, waiting := count(t, r.reader, "deliveries"), must.Get(r.Outbox.Backlog(ctx, "receiver")); all != keptDeliveries+2 || waiting != 2 {
		t.Errorf("%d are kept, of which %d wait", all, waiting)
	}
}

func TestATestGoesFirstAndARoundBeforeTheCupThatItEnds(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.Outbox.Subscribe(map[string][]Topic{"receiver": {"round", "cup"}})
	r.put(scoresheet.Sheet{Kind: scoresheet.Cup, ID: "cup", Finished: true}, roundOf("last", "home", "Ada"))
	must.Succeed(t, r.Outbox.AddTest(ctx, "receiver"))
	for _, want := range []Topic{TestTopic, "round", "cup"} {
		if got := must.Get(r.Outbox.Claim(ctx, "receiver", 1, time.Minute)); got[0].Topic != want {
			t.Errorf("got %+v, want a %s", got, want)
		}
	}
}
