package store

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

func TestOnlyResolvedReportsMakeWayForNewOnesAndOldOnesExpire(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	open, resolved := Report{CreatedAt: r.now()}, Report{CreatedAt: r.now(), Resolved: true}
	must.Succeed(t, r.Moderation.AddReports(ctx, append([]Report{open}, slices.Repeat([]Report{resolved}, 2)...)))
	const fill = `WITH RECURSIVE n(id) AS (SELECT 4 UNION ALL SELECT id + 1 FROM n WHERE id < %d)
		INSERT INTO reports SELECT n.id, created_at, '', '', '', '', '', '', '', resolved, '', '', '' FROM n, reports WHERE reports.id = 1`
	must.Succeed(t, r.write(ctx, func(tx querier) error { return tx.exec(fmt.Sprintf(fill, MaxReports)) }))

	must.Succeed(t, r.Moderation.AddReports(ctx, []Report{open}))
	if left := must.Get(r.Moderation.Reports(ctx, true, math.MaxInt64, 10)); len(left) != 1 || left[0].ID != 3 {
		t.Errorf("the resolved ones are %+v", left)
	}
	must.Succeed(t, r.Moderation.AddReports(ctx, []Report{open, open}))
	if n := must.Get(r.Moderation.OpenReports(ctx)); n != MaxReports+1 {
		t.Errorf("%d are open", n)
	}
	r.skipSyncs()
	r.advance(reportLife + time.Second)
	must.Succeed(t, r.expire(ctx))
	if n := count(t, r.reader, "reports"); n != 0 {
		t.Errorf("%d are left", n)
	}
}

func TestADeletedProfileStaysOnlyInOpenReportsAboutIt(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.store(played("Ada", 7))
	id := r.profile("Ada").ID
	about := Report{From: "Ben", About: "Ada", Profile: id, Address: "192.0.2.1", Said: "boo", Reason: "rude"}
	by := Report{From: "Ada", About: "Ben", Reporter: Reporter{id, "192.0.2.1"}}
	all := []Report{about, by, about, by}
	all[2].Resolved, all[3].Resolved = true, true
	must.Succeed(t, r.Moderation.AddReports(ctx, all))
	if own := must.Get(r.Profiles.ReportsBy(ctx, id)); len(own) != 2 || own[0].About != "Ben" {
		t.Errorf("it made %+v", own)
	}

	must.Succeed(t, r.Profiles.Delete(ctx, KeyOf("Ada")))
	about.ID = 1
	want := []Report{
		{ID: 4, About: "Ben", Resolved: true}, {ID: 3, From: "Ben", Reason: "rude", Resolved: true},
		{ID: 2, About: "Ben", Reporter: Reporter{Address: "192.0.2.1"}}, about,
	}
	if got := append(must.Get(r.Moderation.Reports(ctx, true, 9, 9)), must.Get(r.Moderation.Reports(ctx, false, 9, 9))...); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABannedProfilesKeysAreBoundedOutlastItAndGoWithTheBan(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.skipSyncs()
	code := must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("Ada")))
	id, newest := r.profile("Ada").ID, KeyOf(fmt.Sprint(maxBannedKeys))
	must.Succeed(t, r.Moderation.AddBan(ctx, Ban{ID: "ban", Profile: id, ExpiresAt: r.now() + (30 * day).Milliseconds()}))
	for i := range maxBannedKeys + 1 {
		r.advance(time.Second)
		must.Succeed(t, r.Profiles.Recover(ctx, code, KeyOf(fmt.Sprint(i))))
	}
	must.Succeed(t, r.Profiles.Delete(ctx, newest))
	r.advance(29 * day)
	must.Succeed(t, r.expire(ctx))
	if keys := must.Get(r.Moderation.BannedKeys(ctx)); len(keys) != maxBannedKeys || keys[newest] != id {
		t.Errorf("got %v", keys)
	}
	r.advance(day)
	must.Succeed(t, r.expire(ctx))
	if keys := must.Get(r.Moderation.BannedKeys(ctx)); len(keys) != 0 {
		t.Errorf("after the ban there are %v", keys)
	}
}

func TestAReleasedDatabaseGainsItsBannedKeysAndBoardNames(t *testing.T) {
	const path = "migrations/00005_people.sql"
	r, ctx := newRig(t), t.Context()
	r.store(played("Ada", 7), played("Ben", 5))
	must.Succeed(t, r.Moderation.AddBan(ctx, Ban{ID: "ban", Profile: r.profile("Ada").ID}))
	// The tables are put back as the release had them, and the migration's statements are run on their rows.
	undo := `DROP TABLE banned_keys; ALTER TABLE profiles DROP COLUMN board_name; DROP INDEX reports_by_reporter; DROP INDEX reports_by_profile;
		ALTER TABLE reports DROP COLUMN reporter; ALTER TABLE reports DROP COLUMN reporter_address;`
	must.Succeed(t, r.write(ctx, func(tx querier) error {
		for statement := range strings.SplitSeq(undo+strings.TrimSuffix(string(must.Get(migrations.ReadFile(path))), ";\n"), ";") {
			if err := tx.exec(statement); err != nil {
				return err
			}
		}
		return nil
	}))

	private := played("Ada", 9)
	private.Name, private.Ranked = "Snugglebug", false
	r.store(private)
	if keys := must.Get(r.Moderation.BannedKeys(ctx)); len(keys) != 1 || keys[KeyOf("Ada")] == "" || !strings.HasPrefix(r.board(AllTime), "Ada 7") {
		t.Errorf("got %v and %s", keys, r.board(AllTime))
	}
}

func TestOnlyARankedRoundChangesTheNameOnTheLeaderboard(t *testing.T) {
	r := newRig(t)
	private, public := played("Ada", 9), played("Ada", 1)
	private.Name, private.Ranked, public.Name = "Snugglebug", false, "Adeline"
	r.store(played("Ada", 7))
	r.store(private)
	if p := r.profile("Ada"); r.board(AllTime) != "Ada 7" || p.Name != "Snugglebug" || p.BoardName != "Ada" {
		t.Errorf("got %s and %+v", r.board(AllTime), p)
	}
	r.store(public)
	if got := r.board(AllTime); got != "Adeline 8" {
		t.Errorf("got %s", got)
	}
}
