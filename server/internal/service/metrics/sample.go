package metrics

import (
	"math"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
	"slices"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/service/backup"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/store"
)

// Sample is about one second of the server's life. Its counts are of that time alone, and not
// rates, so that those of all samples add up to the totals.
type Sample struct {
	// At is its end, in Unix milliseconds.
	At      int64   `json:"at"`
	Seconds float64 `json:"seconds"`

	Ticks        int64 `json:"ticks"`
	Overruns     int64 `json:"overruns"`
	SkippedSlots int64 `json:"skippedSlots"`
	Parts
	WorstTickMs     float64 `json:"worstTickMs"`
	DriftMs         float64 `json:"driftMs"`
	WorstDriftMs    float64 `json:"worstDriftMs"`
	DeliveryMs      float64 `json:"deliveryMs"`
	WorstDeliveryMs float64 `json:"worstDeliveryMs"`
	// These four are over the last 600 ticks, as one second has too few for a percentile.
	AvgTickMs float64 `json:"avgTickMs"`
	P95TickMs float64 `json:"p95TickMs"`
	P99TickMs float64 `json:"p99TickMs"`
	MaxTickMs float64 `json:"maxTickMs"`

	BroadcastEvery     int                 `json:"broadcastEvery"`
	Rooms              int                 `json:"rooms"`
	Players            int                 `json:"players"`
	Spectators         int                 `json:"spectators"`
	Bots               int                 `json:"bots"`
	CostliestSim       matchmaker.RoomCost `json:"costliestSim"`
	CostliestBroadcast matchmaker.RoomCost `json:"costliestBroadcast"`

	// MessagesIn, MessagesOut, BytesIn and BytesOut are the sockets' counts. The split is the rooms'.
	MessagesIn    int64 `json:"messagesIn"`
	MessagesOut   int64 `json:"messagesOut"`
	BytesIn       int64 `json:"bytesIn"`
	BytesOut      int64 `json:"bytesOut"`
	Frames        int64 `json:"frames"`
	Snapshots     int64 `json:"snapshots"`
	Others        int64 `json:"others"`
	FrameBytes    int64 `json:"frameBytes"`
	SnapshotBytes int64 `json:"snapshotBytes"`
	OtherBytes    int64 `json:"otherBytes"`
	SkippedFrames int64 `json:"skippedFrames"`
	// Disconnects has only the reasons that there were.
	Disconnects map[string]int64 `json:"disconnects,omitempty"`

	// Shut is the limit that kept newcomers out as the sample ended. Refused, too, has only those that there were.
	Shut    admission.Limit           `json:"shut,omitempty"`
	Refused map[admission.Limit]int64 `json:"refused,omitempty"`

	// The pings are 0 while none is known.
	MedianPingMs float64 `json:"medianPingMs"`
	P95PingMs    float64 `json:"p95PingMs"`

	InputsReplayed     int64 `json:"inputsReplayed"`
	InputsExtrapolated int64 `json:"inputsExtrapolated"`
	InputsReplaced     int64 `json:"inputsReplaced"`

	HeapBytes   uint64  `json:"heapBytes"`
	MemoryBytes uint64  `json:"memoryBytes"`
	Collections int64   `json:"collections"`
	GCPauseMs   float64 `json:"gcPauseMs"`

	StoreQueued   int   `json:"storeQueued"`
	StoreWritten  int64 `json:"storeWritten"`
	StoreRetries  int64 `json:"storeRetries"`
	StoreFailures int64 `json:"storeFailures"`

	CheckpointFailures int64 `json:"checkpointFailures,omitempty"`
	ReplayFailures     int64 `json:"replayFailures,omitempty"`
}

// Parts are what the average tick spent on each of its jobs.
type Parts struct {
	ReadMs      float64 `json:"readMs"`
	SimMs       float64 `json:"simMs"`
	BroadcastMs float64 `json:"broadcastMs"`
	// WriteMs is no part of the tick: it is how long any writes that a broadcast only queued went on after it.
	WriteMs float64 `json:"writeMs"`
}

// A reading is every counter at one moment.
type reading struct {
	at        time.Time
	span      loop.Span
	loop      engine.Stats
	admission admission.State
	sockets   transport.Stats
	store     store.Stats
	pings     pings
	memory    memory

	readOnly             bool
	checkpoints, replays outage.State
	backups              backup.Status
}

func (s Sources) read(now time.Time, before loop.Span) reading {
	return reading{
		at: now, span: s.Engine.Loop.Since(before), loop: s.Engine.Stats(), admission: s.Engine.Admission.State(), sockets: s.Hub.Stats(),
		store: s.Store.Results.Stats(), pings: s.pings(), memory: readMemory(),
		readOnly: s.Store.ReadOnly(), checkpoints: s.Checkpoints.State(), replays: s.Replays.State(), backups: s.Backups.Status(),
	}
}

func between(was, is reading) Sample {
	s := Sample{Seconds: rounded(is.at.Sub(was.at).Seconds())}
	s.addTicks(was.span.Totals, is.span, is.loop)
	s.addRooms(was.loop.Census, is.loop.Census)
	s.addSockets(was.sockets, is.sockets)
	s.Shut, s.Refused = is.admission.Shut, growth(was.admission.Refused, is.admission.Refused)
	s.MedianPingMs, s.P95PingMs = millis(is.pings.percentile(50)), millis(is.pings.percentile(95))
	s.HeapBytes, s.MemoryBytes = is.memory.heap, is.memory.total
	s.Collections, s.GCPauseMs = is.memory.collections-was.memory.collections, millis(is.memory.paused-was.memory.paused)
	s.StoreQueued, s.StoreWritten = is.store.Queued, is.store.Written-was.store.Written
	s.StoreRetries, s.StoreFailures = is.store.Retries-was.store.Retries, is.store.Failures-was.store.Failures
	s.CheckpointFailures, s.ReplayFailures = is.checkpoints.Failures-was.checkpoints.Failures, is.replays.Failures-was.replays.Failures
	return s
}

func (s *Sample) addTicks(was loop.Totals, span loop.Span, stats engine.Stats) {
	is := span.Totals
	s.Ticks, s.Overruns, s.SkippedSlots = is.Ticks-was.Ticks, is.OverrunTicks-was.OverrunTicks, is.SkippedSlots-was.SkippedSlots
	perTick := func(seconds float64) float64 { return rounded(seconds * 1000 / float64(max(s.Ticks, 1))) }
	s.ReadMs, s.SimMs = perTick(is.ReadSeconds-was.ReadSeconds), perTick(is.SimSeconds-was.SimSeconds)
	s.BroadcastMs = perTick(is.BroadcastSeconds - was.BroadcastSeconds)

	_, s.WorstTickMs = meanAndWorst(span.Ticks)
	s.DriftMs, s.WorstDriftMs = meanAndWorst(span.Drifts)
	s.DeliveryMs, s.WorstDeliveryMs = meanAndWorst(span.Deliveries)
	// Delivery is measured from the start of a tick that broadcasts, which only one in BroadcastEvery does.
	s.BroadcastEvery = stats.BroadcastEvery
	s.WriteMs = rounded(max((s.DeliveryMs-s.ReadMs-s.SimMs)/float64(s.BroadcastEvery)-s.BroadcastMs, 0))

	s.AvgTickMs, s.P95TickMs = rounded(stats.AvgTickMs), rounded(stats.P95TickMs)
	s.P99TickMs, s.MaxTickMs = rounded(stats.P99TickMs), rounded(stats.MaxTickMs)
}

func (s *Sample) addRooms(was, is matchmaker.Census) {
	s.Rooms, s.Players, s.Spectators, s.Bots = is.Rooms, is.Players, is.Spectators, is.Bots
	s.CostliestSim, s.CostliestBroadcast = is.CostliestSim, is.CostliestBroadcast
	s.CostliestSim.Share, s.CostliestBroadcast.Share = rounded(s.CostliestSim.Share), rounded(s.CostliestBroadcast.Share)

	s.Frames, s.FrameBytes = is.FramesSent-was.FramesSent, is.FrameBytes-was.FrameBytes
	s.Snapshots, s.SnapshotBytes = is.SnapshotsSent-was.SnapshotsSent, is.SnapshotBytes-was.SnapshotBytes
	s.Others, s.OtherBytes = is.OthersSent-was.OthersSent, is.OtherBytes-was.OtherBytes
	s.SkippedFrames = is.FramesSkipped - was.FramesSkipped

	s.InputsReplayed = is.InputsReplayed - was.InputsReplayed
	s.InputsExtrapolated = is.InputsExtrapolated - was.InputsExtrapolated
	s.InputsReplaced = is.InputsReplaced - was.InputsReplaced
}

func (s *Sample) addSockets(was, is transport.Stats) {
	s.MessagesIn, s.MessagesOut = is.MessagesIn-was.MessagesIn, is.MessagesOut-was.MessagesOut
	s.BytesIn, s.BytesOut = is.BytesIn-was.BytesIn, is.BytesOut-was.BytesOut
	s.Disconnects = growth(was.Disconnects, is.Disconnects)
}

// growth has the counts that have grown, and is nil if none has.
func growth[K comparable](was, is map[K]int64) (grown map[K]int64) {
	for key, count := range is {
		if count > was[key] {
			if grown == nil {
				grown = map[K]int64{}
			}
			grown[key] = count - was[key]
		}
	}
	return grown
}

func meanAndWorst(times []time.Duration) (meanMs, worstMs float64) {
	var sum, worst time.Duration
	for _, t := range times {
		sum, worst = sum+t, max(worst, t)
	}
	return millis(sum / time.Duration(max(len(times), 1))), millis(worst)
}

func millis(d time.Duration) float64 { return rounded(d.Seconds() * 1000) }

// rounded keeps an hour of samples small as JSON.
func rounded(v float64) float64 { return math.Round(v*1000) / 1000 }

// pings are the round trips of the open connections, shortest first.
type pings []time.Duration

func (s Sources) pings() pings {
	all := s.Hub.Pings()
	slices.Sort(all)
	return all
}

// percentile is by nearest rank, and 0 of none.
func (p pings) percentile(percent int) time.Duration {
	if len(p) == 0 {
		return 0
	}
	return p[(len(p)*percent+99)/100-1]
}

type memory struct {
	heap, total uint64
	collections int64
	paused      time.Duration
}

// readMemory avoids runtime.ReadMemStats, which stops the world and so the loop.
func readMemory() memory {
	classes := []runtimemetrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	runtimemetrics.Read(classes)
	var gc debug.GCStats
	debug.ReadGCStats(&gc)
	return memory{classes[0].Value.Uint64(), classes[1].Value.Uint64() - classes[2].Value.Uint64(), gc.NumGC, gc.PauseTotal}
}
