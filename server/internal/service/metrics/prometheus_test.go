package metrics_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// scrape returns each series' value, by its name and labels.
func (b *bench) scrape() map[string]string {
	reply := httptest.NewRecorder()
	b.recorder.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	series := map[string]string{}
	for line := range strings.Lines(reply.Body.String()) {
		if at := strings.LastIndex(line, " "); line[0] != '#' {
			series[line[:at]] = strings.TrimSpace(line[at:])
		}
	}
	return series
}

func TestTheSeriesAreTheSameAfterAHundredRoomsHaveComeAndGone(t *testing.T) {
	b := newBench(t)
	before := b.scrape()
	sameSeries := func(now map[string]string) {
		t.Helper()
		for name := range now {
			if _, was := before[name]; !was {
				t.Errorf("%s is new", name)
			}
		}
		if len(now) != len(before) {
			t.Errorf("%d series, and %d before", len(now), len(before))
		}
	}
	var conns []*costlyConn
	for range 100 {
		_, conn := b.open()
		conns = append(conns, conn)
	}
	during := b.scrape()
	sameSeries(during)
	if during["glimwick_rooms"] != "100" || during[`glimwick_members{role="player"}`] != "100" {
		t.Errorf("with 100 rooms: %v", during)
	}

	for _, conn := range conns {
		conn.closed = true
	}
	for b.engine.Stats().Rooms > 0 {
		b.now = b.now.Add(time.Second)
		b.second()
	}
	after := b.scrape()
	sameSeries(after)
	if after["glimwick_rooms"] != "0" || after["glimwick_rooms_reaped_total"] != "100" {
		t.Errorf("with none left: %v", after)
	}
	if ticks := after["glimwick_ticks_total"]; after["glimwick_tick_duration_seconds_count"] != ticks {
		t.Errorf("%s ticks, and %s in the histogram", ticks, after["glimwick_tick_duration_seconds_count"])
	}
}
