package certificate

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glimwick/server/internal/sleep"
	"glimwick/server/internal/store"
)

const (
	// checkEvery is the longest between two looks at what is stored, which another node may have changed.
	// A server that has no certificate, or whose database failed, looks again after checkSoon.
	checkEvery = time.Minute
	checkSoon  = 5 * time.Second
	// firstWait is how long a handshake waits for the first certificate. The HTTP server allows it 10 s in all.
	firstWait = 8 * time.Second
)

var errNoCertificate = errors.New("there is no certificate yet")

// Config says what to get, from whom, and where the server listens.
type Config struct {
	// Domain is a name in lower case ASCII, or an IP address.
	Domain string
	// Directory is the URL of the authority, which is the only one that is ever asked.
	Directory string
	// Email may be empty.
	Email string
	// PublicURL is what plain HTTP is redirected to.
	PublicURL string
	// Secure is the address on which the server serves Manager.TLS.
	Secure *net.TCPAddr
	// Plain is a listener on the same host, for the Manager as an http.Handler. With none, only the TLS-ALPN challenge is offered.
	Plain net.Listener
	// PlainError is why there is no Plain, if one was wanted.
	PlainError error
	// Roots are those that the authority's own certificate is checked against: the system's.
	Roots *x509.CertPool
	Log   *slog.Logger
	Now   func() time.Time
}

// Manager keeps one certificate fresh. Its exported methods are safe from any goroutine.
type Manager struct {
	config  Config
	storage *storage
	acme    *client

	current      atomic.Pointer[tls.Certificate]
	failedOrders atomic.Int64
	// settled is closed when there is a certificate, or the first try for one is over.
	settled chan struct{}
	settle  func()

	// The rest belongs to Run.
	advice advice
	// restarted is true until the first look at the stored failure.
	restarted bool
	// logged is the problem that the log was last told of.
	logged string
}

// New returns a manager that does nothing until Run.
func New(files *store.Certificates, config Config) *Manager {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler)).With("domain", config.Domain)
	if config.Now == nil {
		config.Now = time.Now
	}
	m := &Manager{config: config, storage: &storage{Certificates: files}, settled: make(chan struct{}), restarted: true}
	m.settle = sync.OnceFunc(func() { close(m.settled) })
	m.acme = newClient(config, m.storage)
	return m
}

// Stats returns the figures for the metrics.
func (m *Manager) Stats() (stats Stats) {
	if current := m.current.Load(); current != nil {
		stats.Expires = current.Leaf.NotAfter.Unix()
	}
	stats.FailedOrders = m.failedOrders.Load()
	return stats
}

// TLS returns new settings for the https port.
func (m *Manager) TLS() *tls.Config { return serving(m.certificateFor, challengeProtocol) }

// certificateFor returns the same certificate whatever name the client asks for, so that a health check can connect by
// IP address.
func (m *Manager) certificateFor(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{challengeProtocol}) {
		return m.acme.magic.GetCertificate(hello)
	}
	if current := m.current.Load(); current != nil {
		return current, nil
	}
	select {
	case <-m.settled:
	case <-time.After(firstWait):
	case <-hello.Context().Done():
	}
	if current := m.current.Load(); current != nil {
		return current, nil
	}
	return nil, errNoCertificate
}

// Run gets and renews the certificate until ctx ends. The ports must be served meanwhile, since the authority calls them.
func (m *Manager) Run(ctx context.Context) {
	for ctx.Err() == nil {
		wait := m.check(ctx).Sub(m.config.Now())
		if m.current.Load() == nil {
			wait = min(wait, checkSoon)
		}
		sleep.For(ctx, min(max(wait, time.Second), checkEvery))
	}
}

// check does what is due, and returns when something next will be.
func (m *Manager) check(ctx context.Context) time.Time {
	defer m.settle()
	m.askAdvice(ctx)
	next, err := m.renewIfDue(ctx)
	if err == nil {
		return next
	}
	if ctx.Err() == nil && m.isNews(err.Error()) {
		m.config.Log.Warn("the certificate cannot be got or renewed until the database works", "error", err)
	}
	return m.config.Now().Add(checkSoon)
}

// renewIfDue returns only the database's errors. Those of an order are stored.
func (m *Manager) renewIfDue(ctx context.Context) (next time.Time, err error) {
	if due, err := m.load(ctx); err != nil || m.config.Now().Before(due) {
		return due, err
	}
	lock := "order " + m.config.Domain
	if err := m.storage.Lock(ctx, lock); err != nil {
		return next, err
	}
	defer func() { err = errors.Join(err, m.storage.Unlock(ctx, lock)) }()
	// Another node may have ordered while this one waited.
	if due, err := m.load(ctx); err != nil || m.config.Now().Before(due) {
		return due, err
	}
	failure, err := loadFailure(ctx, m.storage, m.acme.place)
	if err != nil {
		return next, err
	}
	if failure.allowsTry(m.config.Now(), m.setup(), m.restarted) {
		if failure, err = m.order(ctx, failure); err != nil {
			return next, err
		}
	}
	m.restarted = false
	if failure.Tries == 0 {
		return m.load(ctx)
	}
	m.report(failure)
	return failure.RetryAt, nil
}

// load starts serving the stored certificate, and returns when it is due for renewal. If there is no usable one, it
// returns a time in the past.
func (m *Manager) load(ctx context.Context) (due time.Time, err error) {
	stored, err := loadPair(ctx, m.storage, m.acme.place)
	if stored == nil {
		return due, err
	}
	due = renewalTime(stored.Leaf)
	if old := m.current.Load(); old == nil || !old.Leaf.Equal(stored.Leaf) {
		m.current.Store(stored)
		m.failedOrders.Store(0)
		m.settle()
		m.advice = advice{askAt: m.config.Now().Add(firstAdvice)}
		m.config.Log.Info("serving a certificate", "issuer", stored.Leaf.Issuer.CommonName, "expires", stored.Leaf.NotAfter, "renewAt", due)
	}
	if early := m.advice.renewAt; !early.IsZero() && early.Before(due) {
		due = early
	}
	return due, nil
}

// order tries once, and returns what is then stored of failures: none if it succeeded.
func (m *Manager) order(ctx context.Context, failure Failure) (Failure, error) {
	// The order is recorded as failed before it is placed, so that the backoff also applies if the process dies during it.
	failure.begin(m.config.Now(), m.setup())
	if err := saveFailure(ctx, m.storage, m.acme.place, failure); err != nil {
		return failure, err
	}
	m.config.Log.Info("ordering a certificate, which accepts the authority's terms", "authority", m.config.Directory)
	refusal := m.acme.order(ctx)
	if refusal == nil {
		due, err := m.load(context.WithoutCancel(ctx))
		if err != nil {
			return failure, err
		}
		if m.config.Now().Before(due) {
			return Failure{}, m.storage.Delete(ctx, m.acme.place.failure())
		}
		refusal = errAlreadyDue
	}
	if ctx.Err() != nil {
		return failure, ctx.Err()
	}
	failure.end(m.config.Now(), refusal, m.config)
	return failure, saveFailure(ctx, m.storage, m.acme.place, failure)
}

// setup sums up the settings whose change may have mended a failure.
func (m *Manager) setup() string {
	plain := "none"
	if m.config.Plain != nil {
		plain = m.config.Plain.Addr().String()
	}
	return fmt.Sprint(m.config.Secure, " ", plain, " ", m.config.Email)
}

// report logs a failure once, whichever process met it.
func (m *Manager) report(f Failure) {
	if f.Cause == "" {
		if m.isNews(f.At.String()) {
			m.config.Log.Info("the last order for a certificate was cut short, so the next must wait", "nextTry", f.RetryAt)
		}
		return
	}
	m.failedOrders.Store(int64(f.Tries))
	if !m.isNews(f.At.String()) {
		return
	}
	details := []any{"cause", f.Cause, "fix", f.Fix, "tries", f.Tries, "nextTry", f.RetryAt, "error", f.Detail}
	if f.RestartAt.Before(f.RetryAt) {
		details = append(details, "orRestartAfter", f.RestartAt)
	}
	if current := m.current.Load(); current != nil {
		m.config.Log.Error("the certificate could not be renewed, so the old one stays", append(details, "expires", current.Leaf.NotAfter)...)
		return
	}
	m.config.Log.Error("could not get a certificate, so nobody can connect", details...)
}

func (m *Manager) isNews(problem string) bool {
	news := problem != m.logged
	m.logged = problem
	return news
}
