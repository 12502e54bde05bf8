package certificate

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/caddyserver/certmagic"
)

// ServeHTTP is the plain port: it answers HTTP challenges, whichever node began them, and redirects the rest to https.
func (m *Manager) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if certmagic.LooksLikeHTTPChallenge(r) {
		if !m.acme.issuer.HandleHTTPChallenge(w, r) {
			http.NotFound(w, r)
		}
		return
	}
	to, err := url.Parse(m.config.PublicURL)
	if err != nil {
		http.Error(w, "The server's public address is not valid.", http.StatusInternalServerError)
		return
	}
	// Only the path and the query come from the request, so no Host or odd target can lead to another site.
	if strings.HasPrefix(r.URL.Path, to.Path) {
		to.Path, to.RawPath = r.URL.Path, r.URL.RawPath
	}
	to.RawQuery = r.URL.RawQuery
	http.Redirect(w, r, to.String(), http.StatusPermanentRedirect)
}
