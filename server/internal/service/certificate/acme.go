package certificate

import (
	"context"
	"crypto/x509"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

const (
	// challengeProtocol is what the authority offers in the handshake of a TLS-ALPN challenge.
	challengeProtocol = "acme-tls/1"
	// addressProfile is the only kind of certificate that Let's Encrypt gives for an IP address. It lasts about six days.
	addressProfile = "shortlived"
	orderTimeout   = 3 * time.Minute
)

// client is certmagic, set up for one domain and one authority.
type client struct {
	place  place
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

func newClient(config Config, files *storage) *client {
	c, log := &client{place: placeOf(config.Domain, config.Directory)}, debugLog(config.Log)
	// certmagic requires a cache, whose upkeep would renew on a schedule of its own. This one stays empty.
	cache := certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return c.magic, nil }, Logger: log,
	})
	cache.Stop()
	c.magic = certmagic.New(cache, certmagic.Config{Storage: files, DisableStorageCheck: true, Issuers: []certmagic.Issuer{}, Logger: log})

	// certmagic listens for a challenge itself unless the port is taken, so it is told of the very ports that the server has.
	template := certmagic.ACMEIssuer{
		CA: config.Directory, Email: config.Email, Agreed: true, TrustedRoots: config.Roots, Logger: log,
		AltTLSALPNPort: config.Secure.Port, DisableHTTPChallenge: config.Plain == nil,
	}
	if !config.Secure.IP.IsUnspecified() {
		template.ListenHost = config.Secure.IP.String()
	}
	if config.Plain != nil {
		template.AltHTTPPort = config.Plain.Addr().(*net.TCPAddr).Port
	}
	if certmagic.SubjectIsIP(config.Domain) {
		template.Profile = addressProfile
	}
	c.issuer = certmagic.NewACMEIssuer(c.magic, template)
	c.issuer.TestCA = ""
	c.magic.Issuers = []certmagic.Issuer{unattended{c.issuer}}
	return c
}

// order tries once for a new certificate, and stores it in place of any other.
func (c *client) order(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	const evenIfFresh = true
	return c.magic.RenewCertSync(ctx, c.place.domain, evenIfFresh)
}

// unattended is an issuer that needs nobody at the terminal.
type unattended struct{ *certmagic.ACMEIssuer }

// PreCheck would otherwise ask for an email address on standard input.
func (u unattended) PreCheck(ctx context.Context, names []string, _ bool) error {
	return u.ACMEIssuer.PreCheck(ctx, names, false)
}

// Issue orders a certificate. If the authority does not offer the profile that was asked for, it tries again with none.
// That refusal comes before an order is placed, so it costs no order.
func (u unattended) Issue(ctx context.Context, request *x509.CertificateRequest) (*certmagic.IssuedCertificate, error) {
	issued, err := u.ACMEIssuer.Issue(ctx, request)
	if err == nil || u.Profile == "" || !containsAny(err.Error(), "unknown profile name", "does not advertise support for profiles") {
		return issued, err
	}
	u.Profile = ""
	return u.ACMEIssuer.Issue(ctx, request)
}

// debugLog passes certmagic's log on at the debug level. The Manager itself logs what an operator needs.
func debugLog(log *slog.Logger) *zap.Logger {
	if !log.Enabled(context.Background(), slog.LevelDebug) {
		return zap.NewNop()
	}
	encoder := zapcore.NewConsoleEncoder(zapcore.EncoderConfig{MessageKey: "message", ConsoleSeparator: " "})
	return zap.New(zapcore.NewCore(encoder, zapcore.AddSync(debugLines{log}), zapcore.InfoLevel))
}

type debugLines struct{ log *slog.Logger }

func (d debugLines) Write(line []byte) (int, error) {
	d.log.Debug("certmagic", "line", strings.TrimSpace(string(line)))
	return len(line), nil
}
