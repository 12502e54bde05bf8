package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

func (r *rig) expectRevoked(secret string) {
	r.t.Helper()
	if p, err := r.Profiles.Profile(r.t.Context(), KeyOf(secret)); !errors.Is(err, ErrRevoked) {
		r.t.Errorf("%s got %+v and %v, want a revoked key", secret, p, err)
	}
}

func TestAProfileHasItsIDBeforeItHasRows(t *testing.T) {
	r := newRig(t)
	before := r.profile("Ada")
	if before.Stored() || count(t, r.reader, "profiles") != 0 {
		t.Errorf("looking made %+v", before)
	}
	e := played("Ada", 7)
	e.Name = `Robert'); DROP TABLE profiles; 🏮`
	r.store(e)
	if after := r.profile("Ada"); after.ID != before.ID || after.Name != e.Name || !after.Stored() {
		t.Errorf("got %+v, then %+v", before, after)
	}
}

func TestARecoveryCodeWorksAsPeopleCopyItAndOnlyTheNewestDoes(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.store(played("Ada", 7))
	old := must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("Ada")))
	code := must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("Ada")))
	for i, typed := range []string{
		code, " " + strings.ToLower(code) + "\r\n", strings.NewReplacer("-", "\u00a0– ", "0", "o", "1", "l").Replace(code),
	} {
		device := fmt.Sprint("phone ", i)
		must.Succeed(t, r.Profiles.Recover(ctx, typed, KeyOf(device)))
		r.store(played(device, 1))
	}
	if p := r.profile("Ada"); p.Rounds != 4 || !p.Recoverable || p != r.profile("phone 0") {
		t.Errorf("got %+v", p)
	}
	for typed, want := range map[string]error{old: ErrNoProfile, code[1:]: ErrBadCode, "": ErrBadCode} {
		if err := r.Profiles.Recover(ctx, typed, KeyOf("thief")); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", typed, err, want)
		}
	}
	if tested.holds(r, code) || tested.holds(r, strings.ReplaceAll(code, "-", "")) || !tested.holds(r, "phone 2") {
		t.Error("the files hold the code, or the search finds nothing at all")
	}
}

func TestAKeyThatIsSignedOutOrOneTooManyCannotComeBack(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	code := must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("Ada")))
	for i := range maxDevices {
		r.advance(time.Second)
		must.Succeed(t, r.Profiles.Recover(ctx, code, KeyOf(fmt.Sprint(i))))
	}
	must.Succeed(t, r.Profiles.SignOut(ctx, KeyOf("5")))
	r.expectRevoked("5")
	r.expectRevoked("Ada")
	r.advance(revokedLife + day)
	must.Succeed(t, r.expire(ctx))
	r.expectRevoked("Ada") // though the profile's id comes from it
	if !r.profile("0").Stored() || count(t, r.reader, "devices") != maxDevices-1 {
		t.Errorf("%d devices are left", count(t, r.reader, "devices"))
	}
}

func TestDeletingLeavesNothingAndARoundThatIsStillOnDoesNotUndoIt(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.store(played("Adalbertine", 7), played("Benedicta", 5))
	code := must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("Adalbertine")))
	must.Succeed(t, r.Profiles.Recover(ctx, code, KeyOf("phone")))
	must.Succeed(t, r.Profiles.Delete(ctx, KeyOf("phone")))

	receipts := r.store(played("Adalbertine", 9), played("Benedicta", 5))
	if receipts[0].Outcome != Lost || receipts[1].Outcome != Saved {
		t.Errorf("got %+v", receipts)
	}
	r.expectRevoked("Adalbertine")
	r.expectRevoked("phone")
	if err := r.Profiles.Recover(ctx, code, KeyOf("tablet")); !errors.Is(err, ErrNoProfile) || r.board(AllTime) != "Benedicta 10" {
		t.Errorf("got %v and %s", err, r.board(AllTime))
	}
	must.Succeed(t, r.Close())
	if tested.holds(r, "Adalbertine") || !tested.holds(r, "Benedicta") {
		t.Error("the file holds the deleted name, or not the other")
	}
}

func TestUnusedProfilesExpireWhenTheySayTheyWill(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.skipSyncs()
	r.store(played("guest", 7), played("kept", 7), played("regular", 7))
	must.Get(r.Profiles.NewRecoveryCode(ctx, KeyOf("kept")))
	for i := range expiryBatch + 1 {
		must.Succeed(t, r.Profiles.SetLook(ctx, KeyOf(fmt.Sprint(i)), 0))
	}
	for _, next := range []struct {
		name string
		left int
	}{{"0", 3}, {"guest", 2}, {"kept", 1}} {
		r.advance(time.UnixMilli(r.profile(next.name).ExpiresAt).Sub(r.config.Now()))
		r.store(played("regular", 1))
		must.Succeed(t, r.expire(ctx))
		early := !r.profile(next.name).Stored()
		r.advance(time.Second)
		must.Succeed(t, r.expire(ctx))
		if left := count(t, r.reader, "profiles"); early || left != next.left {
			t.Errorf("%s: early is %v, and %d are left", next.name, early, left)
		}
	}
	if results, standings := count(t, r.reader, "results"), count(t, r.reader, "standings"); results != 4 || standings != len(Periods) {
		t.Errorf("%d results and %d standings are left", results, standings)
	}
}
