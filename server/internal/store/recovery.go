package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	// A recovery code is 20 of Crockford's 32 letters: 100 bits, too many to guess even from a stolen hash.
	codeLetters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeLength  = 20
	codeGroup   = 5
	// maxDevices is how many browsers share a profile. Past it, the oldest is revoked.
	maxDevices = 10
)

// ErrBadCode means that a text does not have the form of a recovery code.
var ErrBadCode = errors.New("a recovery code has 20 letters and digits, in four groups of five")

// NewRecoveryCode gives a key's profile a code, in place of any that it had. It cannot be read back.
func (s *Profiles) NewRecoveryCode(ctx context.Context, key Key) (string, error) {
	var random [codeLength]byte
	_, _ = rand.Read(random[:]) // documented never to fail
	var code strings.Builder
	for i, b := range random {
		if i > 0 && i%codeGroup == 0 {
			code.WriteByte('-')
		}
		code.WriteByte(codeLetters[int(b)%len(codeLetters)])
	}
	hashed, _ := hashCode(code.String())
	return code.String(), s.update(ctx, key, `UPDATE profiles SET recovery_hash = $3, used_at = $2 WHERE id = $1`, hashed)
}

// hashCode takes a code as people copy it: in any case, spaced in any way, with O for 0 and I or L for 1.
func hashCode(typed string) (hashed string, ok bool) {
	code := strings.Map(func(r rune) rune {
		switch {
		case r == 'O':
			return '0'
		case r == 'I' || r == 'L':
			return '1'
		case r >= '0' && r <= '9' || r >= 'A' && r <= 'Z':
			return r
		}
		return -1
	}, strings.ToUpper(norm.NFKC.String(typed)))
	return hash("recovery " + code), len(code) == codeLength
}

// Recover gives a new key the profile that has a code. The profile's other keys go on working.
func (s *Profiles) Recover(ctx context.Context, code string, key Key) error {
	hashed, ok := hashCode(code)
	if !ok {
		return ErrBadCode
	}
	// A wrong guess must not queue for the one write connection.
	var id string
	err := s.read(ctx).row(`SELECT id FROM profiles WHERE recovery_hash = $1`, hashed).scanOr(ErrNoProfile, &id)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx querier) error {
		used, err := tx.count(`UPDATE profiles SET used_at = $2 WHERE recovery_hash = $1`, hashed, s.now())
		if err := expectRows(used, err); err != nil {
			return err
		}
		const revokeOldest = `UPDATE devices SET profile_id = NULL, since = $3 WHERE profile_id = $1
			AND key_hash NOT IN (SELECT key_hash FROM devices WHERE profile_id = $1 ORDER BY since DESC LIMIT $2)`
		if err := tx.exec(revokeOldest, id, maxDevices-1, s.now()); err != nil {
			return err
		}
		if err := s.link(tx, key, id); err != nil {
			return err
		}
		return rememberKeysIfBanned(tx, id)
	})
}

// SignOut revokes one key. Its profile stays, for its other keys and its recovery code.
func (s *Profiles) SignOut(ctx context.Context, key Key) error {
	return s.write(ctx, func(tx querier) error {
		return tx.exec(`UPDATE devices SET profile_id = NULL, since = $2 WHERE key_hash = $1`, key, s.now())
	})
}

// expectRows is ErrNoProfile for a statement that changed nothing.
func expectRows(changed int64, err error) error {
	if err != nil || changed > 0 {
		return err
	}
	return ErrNoProfile
}
