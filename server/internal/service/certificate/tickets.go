package certificate

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"log/slog"
	"time"

	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
)

const (
	// ticketSeries is the name of the keys in the store, where each has its day after it.
	ticketSeries = "tls ticket"
	// ticketTimeout is the longest that a locked database delays a start.
	ticketTimeout = 2 * time.Second
)

// TicketKeys keeps the keys of TLS session tickets in the store, so that a handshake can be resumed after a
// restart, and on any node. There is a random key for each day in UTC, which is deleted when the next day ends.
// It belongs to one goroutine at a time.
type TicketKeys struct {
	TLS   *tls.Config
	Store *store.Store
	Log   *slog.Logger
	Now   func() time.Time

	secrets map[string]string // by day
	day     string            // when Refresh last ran
	stored  bool              // whether the store answered then
}

// Run refreshes the keys until ctx ends.
func (k *TicketKeys) Run(ctx context.Context) {
	for sleep.For(ctx, time.Minute) {
		k.Refresh(ctx)
	}
}

// Refresh gives the TLS config today's keys. While the store fails they still rotate, in this process alone.
func (k *TicketKeys) Refresh(ctx context.Context) {
	now := k.Now().UTC()
	day := func(offset int) string { return now.AddDate(0, 0, offset).Format(time.DateOnly) }
	if k.stored && k.day == day(0) {
		return
	}
	// The first makes new tickets. Tomorrow's opens those of a node whose day has changed a moment sooner.
	days := []string{day(0), day(-1), day(1)}
	ctx, cancel := context.WithTimeout(ctx, ticketTimeout)
	defer cancel()
	secrets, err := k.Store.RotateSecrets(ctx, ticketSeries, days)
	if err != nil {
		if k.day != day(0) {
			k.Log.Warn("the keys of TLS session tickets cannot be stored, so handshakes will not resume after a restart or on another node", "error", err)
		}
		secrets = k.localSecrets(days)
	}
	k.secrets, k.day, k.stored = secrets, day(0), err == nil

	var keys [][32]byte
	for _, day := range days {
		keys = append(keys, sha256.Sum256([]byte(secrets[day])))
	}
	k.TLS.SetSessionTicketKeys(keys)
}

// localSecrets keeps those that are known, and makes the rest.
func (k *TicketKeys) localSecrets(days []string) map[string]string {
	secrets := map[string]string{}
	for _, day := range days {
		secrets[day] = k.secrets[day]
		if secrets[day] == "" {
			secrets[day] = rand.Text()
		}
	}
	return secrets
}
