package store

import (
	"context"
	"crypto/rand"
	"slices"
)

// Secret returns the random text of a name, which is made by whichever node asks first.
func (s *Store) Secret(ctx context.Context, name string) (secret string, err error) {
	err = s.write(ctx, func(tx querier) (err error) {
		secret, err = secretOf(tx, name)
		return err
	})
	return secret, err
}

// RotateSecrets returns a series' secret for each of some days, written as 2006-01-02, and deletes those of earlier days.
func (s *Store) RotateSecrets(ctx context.Context, series string, days []string) (secrets map[string]string, err error) {
	days = slices.Sorted(slices.Values(days)) // nodes that lock rows in one order cannot deadlock
	secrets, prefix := map[string]string{}, series+" "
	err = s.write(ctx, func(tx querier) error {
		err := tx.exec(`DELETE FROM secrets WHERE name LIKE $1 AND name < $2`, prefix+"%", prefix+days[0])
		for _, day := range days {
			if err == nil {
				secrets[day], err = secretOf(tx, prefix+day)
			}
		}
		return err
	})
	return secrets, err
}

func secretOf(tx querier, name string) (secret string, err error) {
	if err := tx.exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, rand.Text()); err != nil {
		return "", err
	}
	err = tx.row(`SELECT value FROM secrets WHERE name = $1`, name).scan(&secret)
	return secret, err
}
