package httpd

// A browser that connects straight to a node does not bring the cookie of the game's own address.
// It brings a ticket: the cookie's value, sealed by the node that sent it.

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// ticketLife is far more than the way takes, since two machines' clocks are compared.
const ticketLife = time.Minute

func ticketCipher(secret string) cipher.AEAD {
	key := sha256.Sum256([]byte("tickets " + secret))
	block, _ := aes.NewCipher(key[:])                // fails only on a key of the wrong length
	sealer, _ := cipher.NewGCMWithRandomNonce(block) // and this on a cipher that is not AES
	return sealer
}

func (p *peers) issue(profileSecret string, now time.Time) string {
	plain := append(binary.BigEndian.AppendUint64(nil, uint64(now.Unix())), profileSecret...)
	return base64.RawURLEncoding.EncodeToString(p.tickets.Seal(nil, nil, plain, nil))
}

func (p *peers) redeem(ticket string, now time.Time) (profileSecret string, valid bool) {
	sealed, _ := base64.RawURLEncoding.DecodeString(ticket) // what is left does not open
	plain, err := p.tickets.Open(nil, nil, sealed, nil)
	if err != nil {
		return "", false
	}
	return string(plain[8:]), now.Sub(time.Unix(int64(binary.BigEndian.Uint64(plain)), 0)).Abs() <= ticketLife
}

// takeTicket turns a ticket back into the cookie. Whoever is refused here comes again by relay.
func (s *Server) takeTicket(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ticket := c.QueryParam("ticket")
		if s.Node == nil || ticket == "" {
			return next(c)
		}
		secret, valid := s.peers.redeem(ticket, s.config.Now())
		if !valid {
			s.advise("refused a ticket from another node", "fix", "if it goes on, set the machines' clocks right")
			return refusal(http.StatusForbidden, "This ticket is not valid, or has run out.")
		}
		c.Request().Header.Set("Cookie", profileCookie+"="+secret)
		return next(c)
	}
}
