package metrics

// Every series here exists from the start, and no label names a room or a player, so the set of
// series never changes. The names are a promise to dashboards: add to them, and rename none.

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/service/certificate"
	"glimwick/server/internal/service/cluster"
)

const prefix = "glimwick_"

// Handler serves the metrics to Prometheus, with those of the Go runtime and the process.
func (r *Recorder) Handler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		r.histograms.tick, r.histograms.drift, r.histograms.delivery, prometheus.CollectorFunc(r.sources.collect),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// histograms are fed once a second, off the loop.
type histograms struct{ tick, drift, delivery prometheus.Histogram }

// The buckets have an edge at the budget of each tick rate.
var buckets = []float64{0.0005, 0.001, 0.002, 0.005, 0.01, 0.0167, 0.025, 0.0334, 0.05, 0.075, 0.1, 0.25, 0.5, 1}

func newHistograms() histograms {
	histogram := func(name, help string) prometheus.Histogram {
		return prometheus.NewHistogram(prometheus.HistogramOpts{Name: prefix + name, Help: help, Buckets: buckets})
	}
	return histograms{
		tick:     histogram("tick_duration_seconds", "How long a tick took to read, simulate and broadcast."),
		drift:    histogram("tick_drift_seconds", "How late a tick began."),
		delivery: histogram("delivery_duration_seconds", "From the start of a tick until the last write of its broadcast was done."),
	}
}

func (h histograms) observe(span loop.Span) {
	for histogram, times := range map[prometheus.Histogram][]time.Duration{h.tick: span.Ticks, h.drift: span.Drifts, h.delivery: span.Deliveries} {
		for _, t := range times {
			histogram.Observe(t.Seconds())
		}
	}
}

func (s Sources) collect(to chan<- prometheus.Metric) {
	out := exposition(to)
	out.loop(s.Engine.Stats())

	space := s.Engine.Admission.State()
	out.gauge("headroom_ratio", "The free share of the tightest limit. At 0, newcomers are refused.", space.Headroom)
	labelled(out, prometheus.CounterValue, "refusals_total", "Newcomers who were turned away, and hosts who were refused bots.", "reason", space.Refused)

	sockets := s.Hub.Stats()
	out.gauge("connections", "Open WebSocket connections.", float64(sockets.Open))
	out.counters("socket_messages_total", "WebSocket messages.", "direction", counts{"in": sockets.MessagesIn, "out": sockets.MessagesOut})
	out.counters("socket_bytes_total", "Payload of WebSocket messages.", "direction", counts{"in": sockets.BytesIn, "out": sockets.BytesOut})
	out.counters("disconnects_total", "Connections that have ended.", "reason", sockets.Disconnects)

	writer := s.Store.Results.Stats()
	out.gauge("store_queued_results", "Results that wait for the database.", float64(writer.Queued))
	out.counters("store_results_total", "Results that have left the queue.", "outcome", counts{"written": writer.Written, "lost": writer.Failures, "stale": writer.Stale})
	out.counter("store_retries_total", "Writes of results that failed, and were put back.", writer.Retries)

	webhooks := s.Webhooks.Stats()
	out.gauge("webhook_backlog", "Webhooks that wait in the outbox, whichever node queued them.", float64(webhooks.Backlog))
	out.counters("webhook_tries_total", "Tries to deliver a webhook.", "outcome", counts{"delivered": webhooks.Delivered, "failed": webhooks.Failed})
	out.counter("webhook_given_up_total", "Webhooks that will never be delivered.", webhooks.GivenUp)

	backups := s.Backups.Status()
	out.gauge("backup_interval_seconds", "The time from one scheduled backup to the next, or 0 with no schedule.", float64(backups.EverySeconds))
	out.gauge("backup_age_seconds", "Age of the newest scheduled backup, or of the server until there is one.", float64(backups.AgeSeconds))
	out.counter("backup_failures_total", "Scheduled backups that failed, and are tried again.", backups.Failures)

	var served certificate.Stats
	if s.Certificate != nil {
		served = s.Certificate()
	}
	out.gauge("certificate_expiry_timestamp_seconds", "When the certificate that is served expires, or 0 with none.", float64(served.Expires))
	out.gauge("certificate_failed_orders", "Orders under --domain that have failed since the last that succeeded.", float64(served.FailedOrders))

	out.cluster(s.Cluster())
	out.counters("write_failures_total", "Writes that failed, and are tried again.", "of",
		counts{"checkpoint": s.Checkpoints.State().Failures, "replay": s.Replays.State().Failures})
	replays := s.ReplayStore.Stats()
	out.gauge("replay_waiting_bytes", "Recorded play that waits for the disk or the database.", float64(replays.WaitingBytes))
	lost := prometheus.NewDesc(prefix+"replay_lost_seconds_total", "Recorded play that will never be written.", nil, nil)
	out <- prometheus.MustNewConstMetric(lost, prometheus.CounterValue, replays.LostSeconds)
	var dropped int64
	if s.LogDropped != nil {
		dropped = s.LogDropped()
	}
	out.counter("log_dropped_lines_total", "Lines of the log that standard error did not take.", dropped)

	pings := s.pings()
	out.gauge("ping_median_seconds", "Median round trip of the open connections, or 0.", pings.percentile(50).Seconds())
	out.gauge("ping_p95_seconds", "Round trip that 95% of the open connections are within, or 0.", pings.percentile(95).Seconds())
}

func (out exposition) cluster(stats cluster.Stats) {
	up := 0.0
	if stats.InTouch {
		up = 1
	}
	out.gauge("directory_up", "1 while this node's lease is being renewed.", up)
	out.gauge("nodes", "Nodes whose leases hold, as this one last knew.", float64(stats.Nodes))
	out.counters("room_moves_total", "Rooms that this node took over, and that were taken from it while they ran.", "way", counts{"adopted": stats.Adopted, "lost": stats.Lost})
}

func (out exposition) loop(l engine.Stats) {
	out.gauge("tick_budget_seconds", "The time from one tick to the next.", l.BudgetMs/1000)
	out.gauge("broadcast_every_ticks", "Ticks to a broadcast.", float64(l.BroadcastEvery))
	out.counter("ticks_total", "Ticks that have ended.", l.Ticks)
	out.counter("tick_overruns_total", "Ticks that took longer than the budget, or began a whole slot late.", l.OverrunTicks)
	out.counter("skipped_slots_total", "Ticks that were due and did not run.", l.SkippedSlots)
	out.counter("dropped_steps_total", "Game steps that were never run, after a stall of over a second.", l.DroppedSteps)
	labelled(out, prometheus.CounterValue, "tick_part_seconds_total", "Time spent in each part of the tick.", "part",
		map[string]float64{"read": l.ReadSeconds, "simulate": l.SimSeconds, "broadcast": l.BroadcastSeconds})
	out.counters("panics_total", "Panics that were caught. One in a room closes it.", "scope", counts{"room": l.RoomPanics, "tick": l.TickPanics})

	out.gauge("rooms", "Open rooms.", float64(l.Rooms))
	out.gauge("dormant_rooms", "Empty lobbies whose links still work.", float64(l.DormantRooms))
	out.counter("rooms_reaped_total", "Rooms that were closed for being empty.", l.RoomsReaped)
	labelled(out, prometheus.GaugeValue, "members", "Who is in the rooms. Away is somebody whose seat is being kept.", "role",
		map[string]int{"player": l.Players, "away": l.Away, "spectator": l.Spectators, "bot": l.Bots})

	out.counters("sent_messages_total", "Protocol messages that rooms have sent.", "kind",
		counts{"frame": l.FramesSent, "snapshot": l.SnapshotsSent, "other": l.OthersSent})
	out.counters("sent_bytes_total", "Size of the protocol messages that rooms have sent.", "kind",
		counts{"frame": l.FrameBytes, "snapshot": l.SnapshotBytes, "other": l.OtherBytes})
	out.counter("skipped_frames_total", "Frames that were not sent to a client that had fallen behind.", l.FramesSkipped)
	out.counters("input_steps_total", "People's steps, by what was done about their input.", "outcome",
		counts{"replayed": l.InputsReplayed, "extrapolated": l.InputsExtrapolated, "replaced": l.InputsReplaced})
}

// An exposition takes the values of one scrape.
type exposition chan<- prometheus.Metric

type counts = map[string]int64

func (out exposition) gauge(name, help string, value float64) {
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(prefix+name, help, nil, nil), prometheus.GaugeValue, value)
}

func (out exposition) counter(name, help string, value int64) {
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(prefix+name, help, nil, nil), prometheus.CounterValue, float64(value))
}

func (out exposition) counters(name, help, label string, values counts) {
	labelled(out, prometheus.CounterValue, name, help, label, values)
}

func labelled[K ~string, N int | int64 | float64](out exposition, kind prometheus.ValueType, name, help, label string, values map[K]N) {
	desc := prometheus.NewDesc(prefix+name, help, []string{label}, nil)
	for which, value := range values {
		out <- prometheus.MustNewConstMetric(desc, kind, float64(value), string(which))
	}
}
