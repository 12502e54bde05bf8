package moderation

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/store"
)

// maxWaitingEntries bounds those that wait for the database.
const maxWaitingEntries = 5000

// ErrAuditBehind refuses an action that the audit log would have no space to remember.
var ErrAuditBehind = errors.New("too many audit entries are waiting for the database")

// Audit is the log of what the operator has done. An entry that the database does not take is tried until it does.
type Audit struct {
	log     *slog.Logger
	now     func() time.Time
	backlog backlog[store.AuditEntry]
}

// NewAudit returns a log whose failed writes are tried again by Run.
func NewAudit(db *store.Store, log *slog.Logger, now func() time.Time) *Audit {
	return &Audit{log: log, now: now, backlog: backlog[store.AuditEntry]{
		write: db.Moderation.AddAuditEntries, wake: make(chan struct{}, 1),
		outage: outage.Watch{Log: log, Down: "the audit log cannot be written, and its entries are being retried", Up: "the audit log is being written again"},
	}}
}

// HasSpace returns ErrAuditBehind, or nil. Ask it before an action.
func (a *Audit) HasSpace() error {
	if a.Waiting() >= maxWaitingEntries {
		return ErrAuditBehind
	}
	return nil
}

// Record cannot fail, since what the entry describes is done already. It returns once the entry is stored, unless the
// database is failing. The server's own log has every entry too.
func (a *Audit) Record(entry store.AuditEntry) {
	a.log.Info("admin action", "action", entry.Action, "subject", entry.Subject, "detail", entry.Detail, "address", entry.Address, "via", entry.Via)
	entry.CreatedAt = a.now().UnixMilli()
	if a.HasSpace() == nil { // signing in and out are never refused
		a.backlog.add(entry)
	}
	a.backlog.flushUnlessFailing()
}

// Waiting is how many entries the database has yet to take.
func (a *Audit) Waiting() int { return a.backlog.len() }

// Run writes the entries that are waiting, until the context ends.
func (a *Audit) Run(ctx context.Context) {
	if unwritten := a.backlog.run(ctx); unwritten > 0 {
		a.log.Error("admin actions are missing from the audit log, and are only in this log", "entries", unwritten)
	}
}
