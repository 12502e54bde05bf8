// Package webhook posts what has happened to the operator's addresses. The store puts each delivery into its outbox,
// in the transaction that stores the result or the report. This package takes them out, signs them and tries until they are accepted.
package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/store"
)

// MaxReceivers bounds the addresses, since each adds a row to the transaction that a round's results wait for.
const MaxReceivers = 16

// Config is the operator's settings. With no URLs, the service does nothing.
type Config struct {
	URLs []string
	// Secret is in base64, with or without "whsec_" before it. With none, nothing is signed.
	Secret string
	// PublicURL is where players reach the game, and ends with a slash. With none, messages have no links.
	PublicURL string
	// PollEvery is how often the outbox is asked for what is due: 500 ms.
	PollEvery time.Duration
	// Timeout is how long a receiver has to answer: 10 s.
	Timeout time.Duration
	Log     *slog.Logger
	Now     func() time.Time
}

// ErrNoSuchReceiver is the error for an id that none of this server's receivers has.
var ErrNoSuchReceiver = errors.New("there is no such receiver")

// Service is safe from any goroutine.
type Service struct {
	config  Config
	store   *store.Store
	signer  *standardwebhooks.Webhook
	senders []*sender

	delivered, failed, givenUp atomic.Int64
}

// New subscribes the receivers to the store's outbox. Nothing is sent until Run.
func New(db *store.Store, config Config) (*Service, error) {
	config.PollEvery, config.Timeout = cmp.Or(config.PollEvery, 500*time.Millisecond), cmp.Or(config.Timeout, 10*time.Second)
	if len(config.URLs) > MaxReceivers {
		return nil, fmt.Errorf("webhook-url has %d addresses, and may have %d at most", len(config.URLs), MaxReceivers)
	}
	s := &Service{config: config, store: db}
	if config.Secret != "" {
		var err error
		if s.signer, err = standardwebhooks.NewWebhook(config.Secret); err != nil {
			return nil, errors.New("webhook-secret cannot be used; use whsec_ and then a key in base64")
		}
	}
	subscriptions := map[string][]store.Topic{}
	for i, address := range config.URLs {
		receiver, err := parseReceiver(address)
		if err == nil && subscriptions[receiver.ID] != nil {
			err = errors.New("it is given twice")
		}
		if err != nil {
			return nil, fmt.Errorf("address %d of webhook-url cannot be used: %w", i+1, err)
		}
		subscriptions[receiver.ID] = receiver.Topics
		log := config.Log.With("receiver", receiver.Origin, "id", receiver.ID)
		s.senders = append(s.senders, &sender{
			Receiver: receiver, service: s, log: log,
			outage: outage.Watch{Log: log, Down: "a webhook was not delivered, and will be tried again", Up: "webhooks are being delivered again"},
		})
	}
	db.Outbox.Subscribe(subscriptions)
	return s, nil
}

// Run delivers until the context ends. Each receiver has a goroutine and connections of its own, so none waits for another.
func (s *Service) Run(ctx context.Context) {
	if s.signer == nil && slices.ContainsFunc(s.senders, func(to *sender) bool { return !to.Plain }) {
		s.config.Log.Warn("webhooks are not signed, so a receiver cannot tell them from forgeries", "fix", "set webhook-secret")
	}
	var running sync.WaitGroup
	for _, to := range s.senders {
		running.Go(func() { to.run(ctx) })
	}
	running.Wait()
}

// headerOf returns the headers of one try, which has its own time and signature.
func (s *Service) headerOf(id string, body []byte) http.Header {
	now, header := s.config.Now(), http.Header{}
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", "Glimwick")
	header.Set(standardwebhooks.HeaderWebhookID, id)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, fmt.Sprint(now.Unix()))
	if s.signer != nil {
		signature, _ := s.signer.Sign(id, now, body) // an HMAC cannot fail
		header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	}
	return header
}

// Test queues a test for the receiver with that id, and returns the receiver.
func (s *Service) Test(ctx context.Context, id string) (Receiver, error) {
	for _, to := range s.senders {
		if to.ID == id {
			return to.Receiver, s.store.Outbox.AddTest(ctx, id)
		}
	}
	return Receiver{}, ErrNoSuchReceiver
}

// Status is how one receiver is doing, over all nodes.
type Status struct {
	Receiver
	Signed bool `json:"signed"`
	// Backlog is how many deliveries wait.
	Backlog int `json:"backlog"`
	// Deliveries are the latest, newest first.
	Deliveries []store.Delivery `json:"deliveries"`
}

// Statuses returns each receiver, with up to so many of its deliveries.
func (s *Service) Statuses(ctx context.Context, deliveries int) ([]Status, error) {
	all := []Status{}
	for _, to := range s.senders {
		backlog, err := s.store.Outbox.Backlog(ctx, to.ID)
		if err != nil {
			return nil, err
		}
		latest, err := s.store.Outbox.Deliveries(ctx, to.ID, deliveries)
		if err != nil {
			return nil, err
		}
		all = append(all, Status{to.Receiver, s.signer != nil, backlog, latest})
	}
	return all, nil
}

// Stats are this server's figures since its start.
type Stats struct {
	// Delivered and Failed count tries, and GivenUp deliveries.
	Delivered, Failed, GivenUp int64
	// Backlog is how many waited when they were last counted, whichever node queued them.
	Backlog int64
}

// Stats does not wait for the database. For a nil Service, all are 0.
func (s *Service) Stats() Stats {
	if s == nil {
		return Stats{}
	}
	stats := Stats{Delivered: s.delivered.Load(), Failed: s.failed.Load(), GivenUp: s.givenUp.Load()}
	for _, to := range s.senders {
		stats.Backlog += to.backlog.Load()
	}
	return stats
}
