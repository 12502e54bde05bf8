package store

import "context"

// maxAuditEntries bounds the audit log. Past it, the oldest is deleted.
const maxAuditEntries = 100_000

// AuditEntry is an entry of the audit log: one thing that an operator did.
type AuditEntry struct {
	ID        int64 `json:"id"`
	CreatedAt int64 `json:"createdAt"`
	// Address is where the request came from, and Via is "panel" or "token".
	Address string `json:"address"`
	Via     string `json:"via"`
	// Action is a fixed name, such as "kick". Subject and Detail are for people, and may be empty.
	Action  string `json:"action"`
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
}

const auditColumns = `id, created_at, address, via, action, subject, detail`

func (d *AuditEntry) fields() []any {
	return []any{&d.ID, &d.CreatedAt, &d.Address, &d.Via, &d.Action, &d.Subject, &d.Detail}
}

// AddAuditEntries appends to the audit log, under the next ids.
func (s *Moderation) AddAuditEntries(ctx context.Context, entries []AuditEntry) error {
	return s.write(ctx, func(tx querier) error {
		next, err := s.nextID(tx, "audit")
		if err != nil {
			return err
		}
		for _, entry := range entries {
			entry.ID, next = next, next+1
			if err := tx.exec(`INSERT INTO audit (`+auditColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7)`, entry.fields()...); err != nil {
				return err
			}
		}
		return tx.exec(`DELETE FROM audit WHERE id < $1`, next-maxAuditEntries)
	})
}

// nextID finds the id after a table's last, and keeps it for the transaction. Unlike a sequence's, such ids have no gaps.
func (s *Moderation) nextID(tx querier, table string) (id int64, err error) {
	if err := s.engine.lockName(tx, table); err != nil {
		return 0, err
	}
	err = tx.row(`SELECT coalesce(max(id), 0) + 1 FROM ` + table).scan(&id)
	return id, err
}

// AuditEntries returns the entries with ids below before, newest first.
func (s *Moderation) AuditEntries(ctx context.Context, before int64, limit int) ([]AuditEntry, error) {
	return list(s.read(ctx), (*AuditEntry).fields, `SELECT `+auditColumns+` FROM audit WHERE id < $1 ORDER BY id DESC LIMIT $2`, before, limit)
}
