package store

import (
	"errors"
	"io/fs"
	"testing"
	"time"

	"glimwick/server/internal/testkit/must"
)

func TestACertificatesFolderHoldsItsOwnFilesAlone(t *testing.T) {
	files, ctx := open(t, Config{}).Certificates, t.Context()
	for _, name := range []string{"a_b/key", "a_b/deep/chain", "a_bc/key", "axb/key", "a_b/key"} {
		must.Succeed(t, files.Store(ctx, name, []byte("\x00\xff"+name)))
	}
	if got := must.Get(files.Under(ctx, "a_b")); len(got) != 2 {
		t.Errorf("the folder has %v", got)
	}
	must.Succeed(t, files.Delete(ctx, "a_b"))
	if _, err := files.Load(ctx, "a_b/deep/chain"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted file gave %v", err)
	}
	if got := must.Get(files.Under(ctx, "axb/key")); len(got) != 1 || got[0].Size != 9 || string(must.Get(files.Load(ctx, "a_bc/key"))) != "\x00\xffa_bc/key" {
		t.Errorf("the neighbours are %v", got)
	}
}

func TestACertificatesLockHasOneHolderUntilItIsGivenUpOrRunsOut(t *testing.T) {
	now := wednesday
	locks, ctx := open(t, Config{Now: func() time.Time { return now }}).Certificates, t.Context()
	expect := func(holder string, want bool, when string) {
		t.Helper()
		if got := must.Get(locks.TryLock(ctx, "order", holder, time.Minute)); got != want {
			t.Errorf("%s, %s got the lock: %v", when, holder, got)
		}
	}
	expect("a", true, "at first")
	now = now.Add(59 * time.Second)
	expect("a", true, "renewing")
	now = now.Add(59 * time.Second)
	expect("b", false, "while it was held")
	now = now.Add(time.Second)
	expect("b", true, "when it had run out")
	must.Succeed(t, locks.Unlock(ctx, "order", "a"))
	expect("a", false, "after giving up what it had lost")
	must.Succeed(t, locks.Unlock(ctx, "order", "b"))
	expect("a", true, "when it was given up")
}
