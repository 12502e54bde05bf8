package store

import "context"

// Ban keeps a profile, an address or both off the server. Its times are Unix milliseconds.
type Ban struct {
	ID      string `json:"id"`
	Profile string `json:"profile"`
	// Address is an address, or a range of them.
	Address string `json:"address"`
	// Name is what the player was called, for the operator's eyes.
	Name      string `json:"name"`
	Reason    string `json:"reason"`
	CreatedAt int64  `json:"createdAt"`
	// ExpiresAt is 0 for a ban that lasts until it is lifted.
	ExpiresAt int64 `json:"expiresAt"`
}

const banColumns = `id, profile_id, address, name, reason, created_at, expires_at`

func (b *Ban) fields() []any {
	return []any{&b.ID, &b.Profile, &b.Address, &b.Name, &b.Reason, &b.CreatedAt, &b.ExpiresAt}
}

// Bans returns the bans, newest first. Some may have expired.
func (s *Moderation) Bans(ctx context.Context) ([]Ban, error) {
	return list(s.read(ctx), (*Ban).fields, `SELECT `+banColumns+` FROM bans ORDER BY created_at DESC`)
}

// AddBan stores a ban, and forgets those that had expired by its time.
func (s *Moderation) AddBan(ctx context.Context, b Ban) error {
	return s.write(ctx, func(tx querier) error {
		if err := tx.exec(`DELETE FROM bans WHERE expires_at BETWEEN 1 AND $1`, b.CreatedAt); err != nil {
			return err
		}
		return tx.exec(`INSERT INTO bans (`+banColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7)`, b.fields()...)
	})
}

// RemoveBan lifts a ban, if there is one with that id.
func (s *Moderation) RemoveBan(ctx context.Context, id string) error {
	return s.write(ctx, func(tx querier) error {
		return tx.exec(`DELETE FROM bans WHERE id = $1`, id)
	})
}
