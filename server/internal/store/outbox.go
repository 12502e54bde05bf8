package store

// This file is the transactional outbox of webhooks. A delivery is added in the transaction that stores its subject, so
// there is never one without the other. Any node may claim one that is due, which hides it from the others for a while.

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"glimwick/server/internal/scoresheet"
)

const (
	// MaxBacklog bounds the deliveries that wait for one receiver. Past it, those that are furthest over a fair share are given up.
	MaxBacklog = 10_000
	// keptDeliveries is how many of a receiver's are kept once they are over, for the admin panel.
	keptDeliveries = 1000
	// deliveryLife is how long any is kept, such as one for a receiver that is no longer set.
	deliveryLife = 7 * day
)

// Topic is what a delivery is about: the kind of a sheet, or one of these.
type Topic string

// The topics that are no kind of sheet.
const (
	ReportTopic Topic = "report"
	TestTopic   Topic = "test"
)

// DeliveryState is how far a delivery has come.
type DeliveryState string

// The states.
const (
	Waiting   DeliveryState = "waiting"
	Delivered DeliveryState = "delivered"
	GivenUp   DeliveryState = "given-up"
)

// Delivery is one message for one receiver. Its times are Unix milliseconds.
type Delivery struct {
	// ID is the same for every try.
	ID       string `json:"id"`
	Receiver string `json:"receiver"`
	Topic    Topic  `json:"topic"`
	// Subject is the id of the sheet or the report.
	Subject   string        `json:"subject"`
	CreatedAt int64         `json:"createdAt"`
	State     DeliveryState `json:"state"`
	Tries     int           `json:"tries"`
	// DueAt is when one that waits is next tried.
	DueAt int64 `json:"dueAt"`
	// Answer says what came of the last try.
	Answer string `json:"answer"`
}

const deliveryColumns = `id, receiver, topic, subject, created_at, state, tries, due_at, answer`

func (d *Delivery) fields() []any {
	return []any{&d.ID, &d.Receiver, &d.Topic, &d.Subject, &d.CreatedAt, &d.State, &d.Tries, &d.DueAt, &d.Answer}
}

// Outbox holds webhooks until they are delivered.
type Outbox struct{ *database }

// Subscribe sets the topics that each receiver gets, by its id. It must be called before anything is stored.
func (s *Outbox) Subscribe(topics map[string][]Topic) { s.subscriptions = topics }

func (s *database) enqueue(tx querier, topic Topic, subject string, owner share) error {
	for receiver, topics := range s.subscriptions {
		if !slices.Contains(topics, topic) {
			continue
		}
		if err := s.addDelivery(tx, receiver, topic, subject, owner); err != nil {
			return err
		}
	}
	return nil
}

func (s *database) addDelivery(tx querier, receiver string, topic Topic, subject string, owner share) error {
	const insert = `INSERT INTO deliveries (` + deliveryColumns + `, network, party) VALUES ($1, $2, $3, $4, $5, $6, 0, $7, '', $8, $9)`
	// Deliveries go in the order of this time alone, which an index gives however long the backlog is.
	now := s.now()
	due := now
	switch topic {
	case TestTopic: // ahead of the backlog
		due = 0
	case Topic(scoresheet.Round): // ahead of the cup that it ends
		due -= time.Second.Milliseconds()
	}
	return tx.exec(insert, "msg_"+rand.Text(), receiver, topic, subject, now, Waiting, due, owner.network, owner.party)
}

// AddTest queues a test for a receiver, unless one is waiting for its first answer.
func (s *Outbox) AddTest(ctx context.Context, receiver string) error {
	const query = `SELECT EXISTS (SELECT 1 FROM deliveries WHERE receiver = $1 AND state = $2 AND topic = $3 AND answer = '')`
	return s.write(ctx, func(tx querier) error {
		if err := s.engine.lockName(tx, "webhook test"); err != nil {
			return err
		}
		var queued bool
		if err := tx.row(query, receiver, Waiting, TestTopic).scan(&queued); err != nil || queued {
			return err
		}
		return s.addDelivery(tx, receiver, TestTopic, "", share{})
	})
}

// Claim returns up to so many of a receiver's deliveries that are due, and counts a try of each. Nobody can claim them
// again until hold has passed, as it does if the server dies before it calls Settle.
func (s *Outbox) Claim(ctx context.Context, receiver string, most int, hold time.Duration) (claimed []Delivery, err error) {
	const query = `SELECT ` + deliveryColumns + ` FROM deliveries WHERE receiver = $1 AND state = $2 AND due_at <= $3 ORDER BY due_at LIMIT $4`
	due, err := list(s.read(ctx), (*Delivery).fields, query, receiver, Waiting, s.now(), most)
	if err != nil || len(due) == 0 {
		return nil, err
	}
	// The count of tries is a fencing token: of the nodes that have read the same one, only the first changes it.
	const claim = `UPDATE deliveries SET tries = tries + 1, due_at = $1 WHERE id = $2 AND tries = $3 AND state = $4`
	err = s.write(ctx, func(tx querier) error {
		claimed = nil
		for _, d := range due {
			won, err := tx.count(claim, s.now()+hold.Milliseconds(), d.ID, d.Tries, Waiting)
			if err != nil {
				return err
			}
			if won > 0 {
				d.Tries++
				claimed = append(claimed, d)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return claimed, nil
}

// Settle records the state and the answer of a claimed delivery. One that still waits is due again after retryIn.
func (s *Outbox) Settle(ctx context.Context, d Delivery, retryIn time.Duration) error {
	const update = `UPDATE deliveries SET state = $1, answer = $2, due_at = $3 WHERE id = $4 AND tries = $5`
	return s.write(ctx, func(tx querier) error {
		return tx.exec(update, d.State, d.Answer, s.now()+retryIn.Milliseconds(), d.ID, d.Tries)
	})
}

// Backlog counts the deliveries that wait for a receiver.
func (s *Outbox) Backlog(ctx context.Context, receiver string) (n int, err error) {
	err = s.read(ctx).row(`SELECT count(*) FROM deliveries WHERE receiver = $1 AND state = $2`, receiver, Waiting).scan(&n)
	return n, err
}

// Trim brings a receiver's backlog within a bound, and returns how many deliveries it gave up for that. It also
// deletes the oldest of those that are over.
func (s *Outbox) Trim(ctx context.Context, receiver string, backlog int) (dropped int64, err error) {
	const waiting = `SELECT topic AS label, id, network, party, created_at AS made_at FROM deliveries WHERE receiver = $1 AND state = $2`
	dropped, err = s.trimFairly(ctx, backlog, waiting, []any{receiver, Waiting}, func(tx querier, _, id string) (int64, error) {
		return tx.count(`UPDATE deliveries SET state = $1, answer = 'The backlog was full.' WHERE id = $2 AND state = $3`, GivenUp, id, Waiting)
	})
	if err != nil {
		return dropped, err
	}
	const lastKept = `SELECT created_at FROM deliveries WHERE receiver = $1 AND state <> $2 ORDER BY created_at DESC LIMIT 1 OFFSET $3`
	oldest, err := list(s.read(ctx), only[int64], lastKept, receiver, Waiting, keptDeliveries)
	if err != nil || len(oldest) == 0 {
		return dropped, err
	}
	return dropped, s.sweep(ctx, sweep{"deliveries", "id", "receiver = $2 AND state <> $3 AND created_at <= $4", []any{receiver, Waiting, oldest[0]}}, expiryBatch)
}

// Deliveries returns a receiver's latest, newest first.
func (s *Outbox) Deliveries(ctx context.Context, receiver string, limit int) ([]Delivery, error) {
	const query = `SELECT ` + deliveryColumns + ` FROM deliveries WHERE receiver = $1 ORDER BY created_at DESC, id LIMIT $2`
	return list(s.read(ctx), (*Delivery).fields, query, receiver, limit)
}
