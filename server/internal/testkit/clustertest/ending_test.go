//go:build infra

package clustertest

import (
	"bytes"
	"testing"

	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/protocol"
)

func TestARoundsEndOutlastsAnOutageOfPostgreSQLAndTheDeathOfItsNode(t *testing.T) {
	r := start(t, testbed.Options{})
	code := r.lobby(r.Nginx, false)
	ada := r.join(r.Nginx, "Ada", code)
	owner := r.ownerOf(r.Nginx, code)
	survivor := r.others(owner)[0]
	begin(ada)

	r.check(r.Postgres.Stop())
	ada.awaitPlay()
	ada.commands <- "end"
	ada.await("is told that the result must wait", func(s seen) bool { return s.saved.State == protocol.SaveDelayed })
	r.check(r.Postgres.Start(t.Context()))
	ada.awaitSaved()
	first := ada.now().replay
	r.expectReplay(survivor, first)
	recorded, err := replay.Read(bytes.NewReader(r.send(survivor, "GET", "/api/replays/"+first+"/file", nil).body))
	r.check(err)
	if missing := recorded.Missing().String(); missing != "" {
		t.Errorf("the replay lacks %s", missing)
	}

	ada.commands <- "start"
	ada.await("plays again", func(s seen) bool { return s.frame.Phase == protocol.PhasePlay })
	ada.awaitPlay()
	ada.commands <- "end"
	ada.await("sees the results", func(s seen) bool { return s.frame.Phase == protocol.PhaseResults })
	owner.Kill()
	ada.await("is back", func(s seen) bool { return len(s.gaps) > 0 })
	if gap := ada.now().gaps[0]; gap.after.Phase != protocol.PhaseResults || gap.after.Elapsed != gap.before.Elapsed {
		t.Errorf("the round ended at step %d, and came back at %d in the phase %v", gap.before.Elapsed, gap.after.Elapsed, gap.after.Phase)
	}
	r.await("both rounds are stored", func() bool { return r.profileOf(ada, survivor).Rounds == 2 })
}
