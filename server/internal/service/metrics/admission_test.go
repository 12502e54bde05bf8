package metrics_test

import (
	"fmt"
	"strings"
	"testing"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/metrics"
	"glimwick/shared/protocol"
)

func TestTheOperatorIsToldWhenTheServerIsFullAndWhy(t *testing.T) {
	b := newBenchOf(t, engine.Config{Limits: admission.Limits{MaxConnections: 1}})
	expect := func(headline, warning string, logLines int) {
		t.Helper()
		v := b.verdict()
		if v.Headline != headline || !strings.Contains(fmt.Sprint(v.Warnings), warning) || strings.Count(b.log.String(), "\n") != logLines {
			t.Fatalf("%+v, and the log:\n%s", v, &b.log)
		}
	}
	code, _ := b.open()
	b.serve(func() error {
		_ = b.engine.Rooms.Join(t.Context(), room.Visitor{Conn: &costlyConn{bench: b}, Hello: protocol.Hello{Name: "Late"}}) // counted below
		return nil
	})
	for range 3 {
		b.second()
	}
	expect("Full", "for 3s, 1 so far: --max-connections", 1)
	if got := b.scrape(); got[`glimwick_refusals_total{reason="connections"}`] != "1" || got["glimwick_headroom_ratio"] != "0" {
		t.Errorf("%v", got)
	}

	b.serve(func() error { return b.engine.Rooms.Close(t.Context(), code) })
	b.second()
	expect("Full just now", "for 3s, 1 in all", 1)
	b.engine.Admission.CountRefusal(admission.LimitAddress)
	for range 9 {
		b.second()
	}
	expect("Keeping up", "[]", 2)
	if b.verdict().Level != metrics.Good {
		t.Errorf("%+v", b.verdict())
	}
}
