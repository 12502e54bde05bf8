package httpd

// A browser that connects straight to a node does not bring the cookie of the game's own address.
// It brings a ticket: the cookie's value, sealed by the node that sent it.

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"time"
)

// ticketLife is far longer than a reconnection takes, since two machines' clocks are compared.
const ticketLife = time.Minute

// Tickets issues and redeems tickets, with a key that all the nodes share.
type Tickets struct{ sealer cipher.AEAD }

func newTickets(secret string) Tickets {
	key := sha256.Sum256([]byte("tickets " + secret))
	block, _ := aes.NewCipher(key[:])                // fails only on a key of the wrong length
	sealer, _ := cipher.NewGCMWithRandomNonce(block) // and this on a cipher that is not AES
	return Tickets{sealer}
}

// Issue seals the value of a profile's cookie, together with the time.
func (t Tickets) Issue(profileSecret string, now time.Time) string {
	plain := append(binary.BigEndian.AppendUint64(nil, uint64(now.Unix())), profileSecret...)
	return base64.RawURLEncoding.EncodeToString(t.sealer.Seal(nil, nil, plain, nil))
}

// Redeem opens a ticket. It is valid if one of the cluster's nodes issued it within ticketLife.
func (t Tickets) Redeem(ticket string, now time.Time) (profileSecret string, valid bool) {
	sealed, _ := base64.RawURLEncoding.DecodeString(ticket) // what is left does not open
	plain, err := t.sealer.Open(nil, nil, sealed, nil)
	if err != nil {
		return "", false
	}
	return string(plain[8:]), now.Sub(time.Unix(int64(binary.BigEndian.Uint64(plain)), 0)).Abs() <= ticketLife
}
