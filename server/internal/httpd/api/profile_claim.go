package api

// An invite may lead to a room that keeps no profiles, which neither the page's request nor the socket's upgrade can
// know. So those give no cookie. The page sends a random seed in its hello, and plays under the profile that follows
// from that. Once the roster has said that the room keeps profiles, it trades the seed for the cookie.

import (
	"crypto/sha256"
	"encoding/base32"
	"net/http"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd"
	"glimwick/server/internal/httpd/refusal"
	"glimwick/shared/protocol"
)

// minSeedBytes is 128 bits in hexadecimal.
const minSeedBytes = 32

// ProfileClaim asks for the cookie of the profile that a hello's seed stood for.
type ProfileClaim struct {
	Seed string `json:"seed"`
}

// defersCookie reports whether a request has no cookie, and has asked not to be given one.
func defersCookie(c echo.Context) bool { return c.QueryParam("cookie") == "later" && secretOf(c) == "" }

// secretOfSeed returns a cookie's value, or "" for a seed that is too short or too long.
func secretOfSeed(seed string) string {
	if len(seed) < minSeedBytes || len(seed) > protocol.MaxSecretBytes {
		return ""
	}
	sum := sha256.Sum256([]byte("profile " + seed))
	return "1." + base32.StdEncoding.EncodeToString(sum[:20])
}

// renewOnly is renew for an invite: a browser that has no cookie gets none.
func (k *cookies) renewOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if secret := secretOf(c); secret != "" {
			k.giveSecret(c, secret)
		}
		return next(c)
	}
}

// claim leaves a browser the cookie that it has. It needs no database.
func (p profiles) claim(c echo.Context) error {
	var claim ProfileClaim
	if err := httpd.ReadJSON(c, &claim); err != nil {
		return err
	}
	secret := secretOfSeed(claim.Seed)
	if secret == "" {
		return refusal.New(http.StatusBadRequest, "The seed must have {least} to {most} bytes.", "least", minSeedBytes, "most", protocol.MaxSecretBytes)
	}
	if secretOf(c) == "" {
		p.cookies.giveSecret(c, secret)
	}
	return c.NoContent(http.StatusNoContent)
}
