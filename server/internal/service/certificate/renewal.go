package certificate

import (
	"context"
	"crypto/x509"
	"time"

	"github.com/caddyserver/certmagic"
)

const (
	// firstAdvice is how long a certificate is served before the authority is asked about it, so a restart asks nothing.
	firstAdvice   = time.Hour
	adviceEvery   = 6 * time.Hour
	adviceTimeout = 30 * time.Second
)

// renewalTime leaves a third of the certificate's life in which to mend a failure.
func renewalTime(leaf *x509.Certificate) time.Time {
	return leaf.NotAfter.Add(-leaf.NotAfter.Sub(leaf.NotBefore) / 3)
}

// advice is the authority's wish for the current certificate (ACME Renewal Information, RFC 9773). It asks for
// an early renewal when it has revoked a certificate, or is about to.
type advice struct{ renewAt, askAt time.Time }

func (m *Manager) askAdvice(ctx context.Context) {
	current, now := m.current.Load(), m.config.Now()
	if current == nil || now.Before(m.advice.askAt) {
		return
	}
	m.advice.askAt = now.Add(adviceEvery)
	ctx, cancel := context.WithTimeout(ctx, adviceTimeout)
	defer cancel()
	info, err := m.acme.issuer.GetRenewalInfo(ctx, certmagic.Certificate{Certificate: *current})
	if err != nil {
		m.config.Log.Debug("the authority gave no advice on when to renew", "error", err)
		return
	}
	m.advice.renewAt = info.SelectedTime
}
