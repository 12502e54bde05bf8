package metrics_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/metrics"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/httpdtest"
	"glimwick/shared/protocol"
)

// bench is a real loop on a clock that moves only when told, and a recorder that samples it each second of that clock.
type bench struct {
	t           *testing.T
	engine      *engine.Engine
	store       *store.Store
	recorder    *metrics.Recorder
	now, due    time.Time
	sampled     time.Time
	writesTake  time.Duration
	pendingDone func()
	log         strings.Builder
}

func newBench(t *testing.T) *bench { return newBenchOf(t, engine.Config{}) }

func newBenchOf(t *testing.T, config engine.Config) *bench {
	b := &bench{t: t, now: time.Unix(1e9, 0)}
	b.due, b.sampled = b.now, b.now
	config.Rooms.Seed, config.Loop.Now, config.Loop.Flush = 1, func() time.Time { return b.now }, func(done func()) { b.pendingDone = done }
	b.engine = engine.New(config)
	b.store = httpdtest.OpenStore(t, store.Config{})
	log := slog.New(slog.NewTextHandler(&b.log, nil))
	b.recorder = metrics.NewRecorder(metrics.Sources{Engine: b.engine, Cluster: cluster.NewLone(b.engine.Rooms, time.Now).Stats, Hub: transport.NewHub(transport.Config{}), Store: b.store, Log: log}, b.now)
	return b
}

func (b *bench) tick() {
	if b.now.Before(b.due) {
		b.now = b.due
	}
	b.due = b.engine.Loop.Tick()
	if done := b.pendingDone; done != nil {
		b.now, b.pendingDone = b.now.Add(b.writesTake), nil
		done()
	}
}

// second ticks until a sample is due, and returns it.
func (b *bench) second() metrics.Sample {
	for b.tick(); b.now.Sub(b.sampled) < time.Second; {
		b.tick()
	}
	b.sampled = b.now
	b.recorder.Take(b.now)
	return b.recorder.History(1, 0).Samples[0]
}

func (b *bench) verdict() metrics.Verdict { return b.recorder.History(0, 0).Verdict }

// serve ticks once for a request.
func (b *bench) serve(request func() error) {
	b.t.Helper()
	answer := make(chan error)
	go func() { answer <- request() }()
	for b.engine.Loop.Waiting() == 0 {
		time.Sleep(100 * time.Microsecond)
	}
	b.tick()
	if err := <-answer; err != nil {
		b.t.Fatal(err)
	}
}

// open makes a room with one person in it.
func (b *bench) open() (code string, conn *costlyConn) {
	conn = &costlyConn{bench: b}
	b.serve(func() (err error) {
		code, err = b.engine.Rooms.Create(b.t.Context(), options.Default(), matchmaker.Opener{})
		return err
	})
	b.serve(func() error {
		return b.engine.Rooms.Join(b.t.Context(), room.Visitor{Conn: conn, Hello: protocol.Hello{Name: "Wick", Code: code}})
	})
	return code, conn
}

// A costlyConn moves the clock on when it is used, which to the loop is time spent.
type costlyConn struct {
	bench             *bench
	reading, stallOne time.Duration
	closed            bool
}

func (c *costlyConn) Receive(into []protocol.Message) ([]protocol.Message, bool) {
	c.bench.now = c.bench.now.Add(c.reading)
	return into, !c.closed
}
func (c *costlyConn) Send(...[]byte)          { c.bench.now, c.stallOne = c.bench.now.Add(c.stallOne), 0 }
func (c *costlyConn) Backlog() int            { return 0 }
func (c *costlyConn) Ping() time.Duration     { return 0 }
func (c *costlyConn) Close(*protocol.Goodbye) { c.closed = true }

func TestAStallBetweenTicksAppearsAsDriftAndAnOverrun(t *testing.T) {
	b := newBench(t)
	for range 10 {
		if s := b.second(); s.Overruns != 0 || s.WorstDriftMs != 0 || b.verdict().Level != metrics.Good {
			t.Fatalf("before the stall: %+v", s)
		}
	}
	b.now = b.due.Add(320 * time.Millisecond)
	if s := b.second(); s.WorstDriftMs != 320 || s.Overruns != 1 || s.SkippedSlots != 6 || s.Ticks != 14 {
		t.Errorf("the stall's sample is %+v", s)
	}
	if v := b.verdict(); v.Level != metrics.Strained || v.Cause != metrics.Machine || !strings.Contains(v.Detail, "1 of 194 ticks overran") {
		t.Errorf("the verdict is %+v", v)
	}
	for range 10 {
		if s := b.second(); s.Overruns != 0 || s.WorstDriftMs != 0 {
			t.Fatalf("after the stall: %+v", s)
		}
	}
	if v := b.verdict(); v.Level != metrics.Good {
		t.Errorf("10 s later the verdict is %+v", v)
	}
}

func TestAStallInOneRoomsSendingIsBlamedOnThatRoom(t *testing.T) {
	b := newBench(t)
	b.open()
	code, conn := b.open()
	b.open()
	conn.stallOne = 200 * time.Millisecond
	if s := b.second(); s.WorstTickMs != 200 || s.WorstDeliveryMs != 200 || s.Overruns != 1 || s.Rooms != 3 || s.Players != 3 {
		t.Errorf("the sample is %+v", s)
	}
	if v := b.verdict(); v.Cause != metrics.Sending || v.Room != code || !strings.HasSuffix(v.Headline, "sending takes the most, in room "+code) {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestSlowWritesCountThoughTheTickIsShortAndBroadcastingLessOftenHalvesThem(t *testing.T) {
	b := newBench(t)
	_, conn := b.open()
	conn.reading, b.writesTake = 2*time.Millisecond, 40*time.Millisecond
	b.second()
	if s := b.second(); s.Parts != (metrics.Parts{ReadMs: 2, WriteMs: 40}) || s.DeliveryMs != 42 || s.Frames+s.SkippedFrames != 20 {
		t.Errorf("the sample is %+v", s)
	}
	if v := b.verdict(); v.Level != metrics.Strained || v.Cause != metrics.Sending {
		t.Errorf("the verdict is %+v", v)
	}
	if err := b.engine.Loop.SetBroadcastEvery(2); err != nil {
		t.Fatal(err)
	}
	b.second()
	if s := b.second(); s.WriteMs != 20 || s.DeliveryMs != 42 || s.Frames+s.SkippedFrames != 10 {
		t.Errorf("broadcasting every second tick, the sample is %+v", s)
	}
}

func TestALoopThatStopsTickingIsCalledStuck(t *testing.T) {
	b := newBench(t)
	if v := b.verdict(); v.Level != metrics.Starting {
		t.Errorf("with no samples the verdict is %+v", v)
	}
	b.second()
	b.recorder.Take(b.now.Add(time.Second))
	if v := b.verdict(); v.Level != metrics.Behind {
		t.Errorf("after one second the verdict is %+v", v)
	}
	b.recorder.Take(b.now.Add(2 * time.Second))
	if v := b.verdict(); v.Level != metrics.Stuck {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestResultsThatWaitForTheDatabaseShowInTheSamples(t *testing.T) {
	b := newBench(t)
	for _, round := range []string{"a", "b"} {
		b.store.Results.Record(store.Entry{Key: store.KeyOf("secret"), Result: store.Result{Round: round}})
	}
	if s := b.second(); s.StoreQueued != 2 || b.scrape()["glimwick_store_queued_results"] != "2" {
		t.Errorf("the sample is %+v", s)
	}
}

func TestTheHistoryIsAnHourAndCanBeFollowed(t *testing.T) {
	b := newBench(t)
	for i := range metrics.Kept + 5 {
		b.recorder.Take(b.now.Add(time.Duration(i+1) * time.Second))
	}
	all := b.recorder.History(2*metrics.Kept, 0).Samples
	if len(all) != metrics.Kept || all[0].At != b.now.Add(6*time.Second).UnixMilli() {
		t.Fatalf("%d samples, from %d", len(all), all[0].At)
	}
	if next := b.recorder.History(60, all[len(all)-3].At).Samples; len(next) != 2 || next[1].At != all[len(all)-1].At {
		t.Errorf("after the third from last come %+v", next)
	}
}

func TestTheVerdictSaysWhichJobIsTheCauseAndWhetherOneRoomIs(t *testing.T) {
	one, many := matchmaker.RoomCost{Code: "CDFHJK", Share: 0.8}, matchmaker.RoomCost{Code: "MNPRTW", Share: 0.02}
	for want, sample := range map[string]metrics.Sample{
		"Keeping up": {Parts: metrics.Parts{SimMs: 20, WriteMs: 10}},
		"Near the limit: simulating takes the most, in room CDFHJK": {Parts: metrics.Parts{SimMs: 30, WriteMs: 10}, CostliestSim: one},
		"Falling behind: simulating takes the most":                 {Parts: metrics.Parts{SimMs: 55}, Overruns: 18, CostliestSim: many, CostliestBroadcast: one},
		"Falling behind: sending takes the most":                    {Parts: metrics.Parts{SimMs: 20, BroadcastMs: 15, WriteMs: 16}, CostliestSim: one, CostliestBroadcast: one},
		"Near the limit: reading takes the most":                    {Parts: metrics.Parts{ReadMs: 30, SimMs: 10}},
		"Falling behind: the machine is busy":                       {Parts: metrics.Parts{SimMs: 2}, Overruns: 4, WorstTickMs: 3, WorstDriftMs: 90},
	} {
		sample.Ticks, sample.Seconds = 20, 1
		if got := metrics.Judge([]metrics.Sample{sample}, 50).Headline; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
