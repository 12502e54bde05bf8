package store

import (
	"math"
	"testing"

	"glimwick/server/internal/lease"
)

func TestAnyTextAndAnyNumberIsStoredAlikeByBothEngines(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	const odd, stored = "a\x00b\xff 🏮", "a\uFFFDb\uFFFD 🏮"
	e := played("Ada", math.MaxInt32+1)
	e.Name, e.Won = odd, true
	r.store(e, played("Ben", 1))
	if p := r.profile("Ada"); p.Name != stored || p.BestScore != e.Score || !must(r.Profiles.History(ctx, p.ID, 1))[0].Won {
		t.Errorf("got %+v", p)
	}
	check(t, r.Moderation.AddReports(ctx, []Report{{Said: odd}}))
	check(t, r.Moderation.AddAuditEntries(ctx, []AuditEntry{{Detail: odd}}))
	check(t, r.Moderation.AddBan(ctx, Ban{ID: odd, ExpiresAt: math.MaxInt64}))
	report, entry, ban := must(r.Moderation.ResolveReport(ctx, 1, true)), must(r.Moderation.AuditEntries(ctx, math.MaxInt64, 9))[0], must(r.Moderation.Bans(ctx))[0]
	if report.Said != stored || entry.Detail != stored || ban.ID != stored || ban.ExpiresAt != math.MaxInt64 {
		t.Errorf("got %+v, %+v and %+v", report, entry, ban)
	}
	if resolved := must(r.Moderation.Reports(ctx, true, math.MaxInt64, 9)); len(resolved) != 1 || must(r.Moderation.OpenReports(ctx)) != 0 {
		t.Errorf("got %+v", resolved)
	}
	check(t, r.Moderation.RemoveBan(ctx, odd))
	_, err := r.Leaderboards.Standing(ctx, Today, odd)
	expectError(t, err, ErrNoProfile)
	if must(r.Rooms.HasRoom(ctx, odd)) || len(must(r.Moderation.Bans(ctx))) != 0 {
		t.Error("a room was found, or the ban is still there")
	}
	r.keep(lease.Lease{Code: "ROOM"}, odd)
	if data := must(r.Rooms.SavedRooms(ctx))[0].Data; string(data) != odd {
		t.Errorf("a checkpoint's bytes came back as %q", data)
	}
	check(t, r.Rooms.SetRoomsAside(ctx, map[string]string{"ROOM": odd}))
	if count(t, r.reader, "rooms_set_aside") != 1 || must(r.Rooms.HasRoom(ctx, "ROOM")) {
		t.Error("the room was not set aside")
	}
}
