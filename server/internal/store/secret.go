package store

import (
	"context"
	"crypto/rand"
)

// Secret returns the random text of a name, which is made by whichever node asks first.
func (s *Store) Secret(ctx context.Context, name string) (secret string, err error) {
	err = s.write(ctx, func(tx querier) error {
		if err := tx.exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, rand.Text()); err != nil {
			return err
		}
		return tx.row(`SELECT value FROM secrets WHERE name = $1`, name).scan(&secret)
	})
	return secret, err
}
