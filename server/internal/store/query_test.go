package store

import (
	"math"
	"testing"

	"glimwick/server/internal/lease"
	"glimwick/server/internal/testkit/must"
)

func TestAnyTextAndAnyNumberIsStoredAlikeByBothEngines(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	const odd, stored = "a\x00b\xff 🏮", "a\uFFFDb\uFFFD 🏮"
	e := played("Ada", math.MaxInt32+1)
	e.Name, e.Won = odd, true
	r.store(e, played("Ben", 1))
	if p := r.profile("Ada"); p.Name != stored || p.BestScore != e.Score || !must.Get(r.Profiles.History(ctx, p.ID, 1))[0].Won {
		t.Errorf("got %+v", p)
	}
	must.Succeed(t, r.Moderation.AddReports(ctx, []Report{{Said: odd}}))
	must.Succeed(t, r.Moderation.AddAuditEntries(ctx, []AuditEntry{{Detail: odd}}))
	must.Succeed(t, r.Moderation.AddBan(ctx, Ban{ID: odd, ExpiresAt: math.MaxInt64}))
	report, entry, ban := must.Get(r.Moderation.ResolveReport(ctx, 1, true)), must.Get(r.Moderation.AuditEntries(ctx, math.MaxInt64, 9))[0], must.Get(r.Moderation.Bans(ctx))[0]
	if report.Said != stored || entry.Detail != stored || ban.ID != stored || ban.ExpiresAt != math.MaxInt64 {
		t.Errorf("got %+v, %+v and %+v", report, entry, ban)
	}
	if resolved := must.Get(r.Moderation.Reports(ctx, true, math.MaxInt64, 9)); len(resolved) != 1 || must.Get(r.Moderation.OpenReports(ctx)) != 0 {
		t.Errorf("got %+v", resolved)
	}
	must.Succeed(t, r.Moderation.RemoveBan(ctx, odd))
	_, err := r.Leaderboards.Standing(ctx, Today, odd)
	expectError(t, err, ErrNoProfile)
	if must.Get(r.Rooms.HasRoom(ctx, odd)) || len(must.Get(r.Moderation.Bans(ctx))) != 0 {
		t.Error("a room was found, or the ban is still there")
	}
	r.keep(lease.Lease{Code: "ROOM"}, odd)
	if data := must.Get(r.Rooms.SavedRooms(ctx))[0].Data; string(data) != odd {
		t.Errorf("a checkpoint's bytes came back as %q", data)
	}
	must.Succeed(t, r.Rooms.SetRoomsAside(ctx, map[string]string{"ROOM": odd}))
	if count(t, r.reader, "rooms_set_aside") != 1 || must.Get(r.Rooms.HasRoom(ctx, "ROOM")) {
		t.Error("the room was not set aside")
	}
}
