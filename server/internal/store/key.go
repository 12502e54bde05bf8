package store

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"regexp"
)

// ErrRevoked means that a key's profile has been deleted, or that the key was signed out. The browser needs a new one.
var ErrRevoked = errors.New("this browser's profile is gone")

// A Key is the hash of a browser's secret. Every key has a profile: one that has never been used
// has an empty one, which gets its rows with the first write. So handing out a secret costs the
// database nothing, and cannot fail.
type Key string

// KeyOf returns the key of a secret, which must be random: a fast hash protects nothing else.
func KeyOf(secret string) Key { return Key(hash("device " + secret)) }

// ProfileID is the id of the profile that the key has, unless it came by one through recovery.
func (k Key) ProfileID() string { return hash("profile " + string(k))[:20] }

var profileIDForm = regexp.MustCompile(`^[0-9a-f]{20}$`)

// IsProfileID reports whether a text has the form that every profile's id has.
func IsProfileID(text string) bool { return profileIDForm.MatchString(text) }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// resolve returns the id of a key's profile, and whether that has rows yet.
func resolve(from querier, key Key) (id string, stored bool, err error) {
	// One statement, so that a profile which is being made is seen whole or not at all.
	const query = `SELECT (SELECT coalesce(profile_id, '') FROM devices WHERE key_hash = $1),
		EXISTS (SELECT 1 FROM profiles WHERE id = $2)`
	var linked sql.NullString
	var taken bool
	switch err := from.row(query, key, key.ProfileID()).scan(&linked, &taken); {
	case err != nil:
		return "", false, err
	case linked.String != "":
		return linked.String, true, nil
	case linked.Valid || taken:
		return "", false, ErrRevoked
	}
	return key.ProfileID(), false, nil
}

// lockProfile is resolve for a writer: afterwards the profile has rows, and no other transaction can change them.
func (s *database) lockProfile(tx querier, key Key) (id string, err error) {
	const lock = `SELECT id FROM profiles WHERE id = (SELECT profile_id FROM devices WHERE key_hash = $1)`
	const insert = `INSERT INTO profiles (id, created_at, used_at) VALUES ($1, $2, $2) ON CONFLICT DO NOTHING`
	for {
		err = tx.row(lock+s.forUpdate, key).scan(&id)
		if !errors.Is(err, sql.ErrNoRows) {
			return id, err
		}
		id, _, err = resolve(tx, key)
		if err != nil {
			return "", err
		}
		made, err := tx.count(insert, id, s.now())
		if err != nil {
			return "", err
		}
		if made > 0 {
			return id, s.link(tx, key, id)
		}
		// Another node has just made it.
	}
}

func (s *database) link(tx querier, key Key, id string) error {
	return tx.exec(`INSERT INTO devices (key_hash, profile_id, since) VALUES ($1, $2, $3)`, key, id, s.now())
}
