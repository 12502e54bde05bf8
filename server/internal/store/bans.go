package store

import "context"

// maxBannedKeys bounds the browsers that are remembered for one banned profile. Past it, the oldest is forgotten.
const maxBannedKeys = 5 * maxDevices

// Ban keeps a profile, an address or both off the server. Its times are Unix milliseconds.
type Ban struct {
	ID      string `json:"id"`
	Profile string `json:"profile"`
	// Address is an address, or a range of them.
	Address string `json:"address"`
	// Name is what the player was called.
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

// Bans returns those that name a profile, newest first.
func (s *Profiles) Bans(ctx context.Context, profileID string) ([]Ban, error) {
	return list(s.read(ctx), (*Ban).fields, `SELECT `+banColumns+` FROM bans WHERE profile_id = $1 ORDER BY created_at DESC`, profileID)
}

// AddBan stores a ban, with the keys of its profile, and forgets those that had expired by its time.
func (s *Moderation) AddBan(ctx context.Context, b Ban) error {
	return s.write(ctx, func(tx querier) error {
		if err := tx.exec(`DELETE FROM bans WHERE expires_at BETWEEN 1 AND $1`, b.CreatedAt); err != nil {
			return err
		}
		// A browser that is recovering the profile comes either before the ban or after it.
		if err := tx.exec(`SELECT 1 FROM profiles WHERE id = $1`+s.forUpdate, b.Profile); err != nil {
			return err
		}
		if err := tx.exec(`INSERT INTO bans (`+banColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7)`, b.fields()...); err != nil {
			return err
		}
		return rememberKeysIfBanned(tx, b.Profile)
	})
}

// rememberKeysIfBanned notes a profile's keys where deleting the profile, or signing out, does not reach them.
func rememberKeysIfBanned(tx querier, profileID string) error {
	const remember = `INSERT INTO banned_keys (key_hash, profile_id, since) SELECT key_hash, profile_id, since FROM devices
		WHERE profile_id = $1 AND EXISTS (SELECT 1 FROM bans WHERE profile_id = $1) ON CONFLICT DO NOTHING`
	added, err := tx.count(remember, profileID)
	if err != nil || added == 0 {
		return err
	}
	const forget = `DELETE FROM banned_keys WHERE profile_id = $1
		AND key_hash NOT IN (SELECT key_hash FROM banned_keys WHERE profile_id = $1 ORDER BY since DESC LIMIT $2)`
	return tx.exec(forget, profileID, maxBannedKeys)
}

// BannedKeys returns the profile's id for each key that has had a profile while it was banned. The ban may have ended.
func (s *Moderation) BannedKeys(ctx context.Context) (map[Key]string, error) {
	fields := func(row *[2]string) []any { return []any{&row[0], &row[1]} }
	rows, err := list(s.read(ctx), fields, `SELECT key_hash, profile_id FROM banned_keys`)
	profiles := make(map[Key]string, len(rows))
	for _, row := range rows {
		profiles[Key(row[0])] = row[1]
	}
	return profiles, err
}

// RemoveBan lifts a ban, if there is one with that id.
func (s *Moderation) RemoveBan(ctx context.Context, id string) error {
	return s.write(ctx, func(tx querier) error {
		return tx.exec(`DELETE FROM bans WHERE id = $1`, id)
	})
}
