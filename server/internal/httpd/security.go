package httpd

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/httpd/refusal"
)

// contentPolicy allows no inline script or style, no eval, and nothing from another site.
// The game draws its own pictures, which is what data: and blob: are for.
const contentPolicy = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; " +
	"base-uri 'self'; form-action 'self'; frame-ancestors 'none'"

func (s *Server) securityHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "same-origin") // a room's code is in its address
		header.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
		header.Set("Cache-Control", "no-store") // until a handler knows better
		if s.secure(c) {
			header.Set("Cross-Origin-Opener-Policy", "same-origin") // over plain http, browsers complain of it
			// This one binds every port and path of the host, so it is sent only where the game has them to itself.
			if s.config.BasePath == "/" && (&url.URL{Host: c.Request().Host}).Port() == "" {
				header.Set("Strict-Transport-Security", "max-age=15552000")
			}
		}
		return next(c)
	}
}

// secure reports whether the browser's side of the request is https.
func (s *Server) secure(c echo.Context) bool {
	return c.Scheme() == "https" || strings.HasPrefix(s.config.PublicURL, "https://"+c.Request().Host+"/")
}

// refuseOtherSites keeps another site's page from changing anything through its visitor's browser.
func (s *Server) refuseOtherSites() (echo.MiddlewareFunc, error) {
	guard := http.NewCrossOriginProtection()
	for _, host := range s.config.AllowedOrigins() {
		for _, scheme := range []string{"http://", "https://"} {
			if err := guard.AddTrustedOrigin(scheme + host); err != nil {
				return nil, fmt.Errorf("allowed origin: %w", err)
			}
		}
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if guard.Check(c.Request()) != nil {
				s.Advice.WrongOrigin(c.Request())
				return refusal.New(http.StatusForbidden, "This page's address is not one that the server accepts. The server's log says what to change.")
			}
			return next(c)
		}
	}, nil
}
