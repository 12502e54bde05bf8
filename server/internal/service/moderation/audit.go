package moderation

import (
	"context"
	"log/slog"
	"time"

	"glimwick/server/internal/store"
)

// auditTimeout bounds the write of one entry.
const auditTimeout = 5 * time.Second

// Audit is the log of what the operator has done.
type Audit struct {
	Store *store.Store
	Log   *slog.Logger
}

// Record cannot fail, since what the entry describes is done already. The server's own log has every entry too.
func (a Audit) Record(entry store.AuditEntry) {
	a.Log.Info("admin action", "action", entry.Action, "subject", entry.Subject, "detail", entry.Detail, "address", entry.Address, "via", entry.Via)
	ctx, cancel := context.WithTimeout(context.Background(), auditTimeout)
	defer cancel()
	if err := a.Store.Moderation.AddAuditEntry(ctx, entry); err != nil {
		a.Log.Error("an admin action is missing from the audit log", "action", entry.Action, "error", err)
	}
}
