package webhook

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
)

// backOff is the wait after each failed try. After the last, about a day from the first, a delivery is given up.
var backOff = []time.Duration{
	2 * time.Second, 5 * time.Second, 15 * time.Second, 30 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute,
	time.Hour, 2 * time.Hour, 4 * time.Hour, 8 * time.Hour, 8 * time.Hour,
}

const (
	// atOnce is how many requests a receiver may have open. A chat has one, which keeps its lines in order.
	atOnce = 8
	// settleTimeout is how long recording an answer may take, also while the server stops.
	settleTimeout = 3 * time.Second
	// trimEvery is how often the backlog is counted and bounded.
	trimEvery = 5 * time.Second
	// testRetries is fewer than for others, since a test that arrived hours later would only puzzle.
	testRetries = 3
	// maxRetryAfter bounds the pause that a receiver can ask for.
	maxRetryAfter = 5 * time.Minute
)

// A sender delivers to one receiver.
type sender struct {
	Receiver
	service *Service
	log     *slog.Logger
	outage  outage.Watch
	backlog atomic.Int64
}

func (s *sender) run(ctx context.Context) {
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: atOnce, IdleConnTimeout: 30 * time.Second,
		MaxResponseHeaderBytes: 64 << 10, DisableCompression: true,
	}
	defer transport.CloseIdleConnections()
	var trimming sync.WaitGroup
	defer trimming.Wait()
	trimming.Go(func() {
		for s.trim(ctx); sleep.For(ctx, trimEvery); {
			s.trim(ctx)
		}
	})
	for ctx.Err() == nil {
		sleep.For(ctx, s.deliverDue(ctx, transport))
	}
}

// deliverDue tries one batch, and returns how long to wait before the next. It waits after a failure too, so
// that a dead receiver with a long backlog costs the database a few writes a second.
func (s *sender) deliverDue(ctx context.Context, transport http.RoundTripper) (wait time.Duration) {
	config, most := s.service.config, atOnce
	if s.Plain {
		most = 1
	}
	batch, err := s.service.store.Outbox.Claim(ctx, s.ID, most, config.Timeout+settleTimeout)
	if err != nil || len(batch) == 0 { // a database that fails is logged by those who need it more
		return config.PollEvery
	}
	answers := make([]answer, len(batch))
	var trying sync.WaitGroup
	for i, d := range batch {
		trying.Go(func() { answers[i] = s.try(ctx, transport, d) })
	}
	trying.Wait()
	for _, got := range answers {
		if !got.accepted {
			wait = max(wait, config.PollEvery, min(got.retryAfter, maxRetryAfter))
		}
	}
	return wait
}

// try sends a claimed delivery, and records what came of it. If that is not recorded, the claim runs out and it is sent again.
func (s *sender) try(ctx context.Context, transport http.RoundTripper, d store.Delivery) (got answer) {
	service := s.service
	sending, cancel := context.WithTimeout(ctx, service.config.Timeout)
	defer cancel()
	body, err := service.bodyOf(sending, d, s.Plain)
	gone := errors.Is(err, store.ErrNoSheet) || errors.Is(err, store.ErrNoSuchReport) || errors.Is(err, errReopened)
	switch {
	case errors.Is(err, errReopened):
		got.summary = "Its last round is being played again."
	case gone:
		got.summary = "What it was about has been deleted."
	case err != nil:
		got.summary = "What it is about could not be read from the database."
	default:
		got = s.post(sending, transport, service.headerOf(d.ID, body), body)
	}

	var retryIn time.Duration
	d.Answer = got.summary
	switch {
	case got.accepted:
		d.State = store.Delivered
		service.delivered.Add(1)
		s.outage.Note(nil, time.Now())
	case ctx.Err() != nil: // it is due at once for the next server
	case gone || d.Tries > len(backOff) || d.Topic == store.TestTopic && d.Tries > testRetries:
		d.State = store.GivenUp
		service.failed.Add(1)
		service.givenUp.Add(1)
		s.log.Warn("a webhook was given up", "delivery", d.ID, "topic", d.Topic, "tries", d.Tries, "answer", got.summary)
	default:
		retryIn = max(backOff[d.Tries-1], min(got.retryAfter, maxRetryAfter))
		service.failed.Add(1)
		s.outage.Note(errors.New(got.summary), time.Now())
	}
	settling, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
	defer cancel()
	_ = service.store.Outbox.Settle(settling, d, retryIn)
	return got
}

func (s *sender) trim(ctx context.Context) {
	outbox := s.service.store.Outbox
	dropped, _ := outbox.Trim(ctx, s.ID, store.MaxBacklog) // the next turn tries again
	if dropped > 0 {
		s.service.givenUp.Add(dropped)
		s.log.Warn("webhooks were given up, since the backlog is full", "deliveries", dropped)
	}
	if backlog, err := outbox.Backlog(ctx, s.ID); err == nil {
		s.backlog.Store(int64(backlog))
	}
}
