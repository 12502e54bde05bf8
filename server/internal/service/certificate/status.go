package certificate

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io/fs"
	"path"
	"time"

	"github.com/caddyserver/certmagic"
)

// A Loader returns a stored file, or fs.ErrNotExist. store.Certificates is one.
type Loader interface {
	Load(ctx context.Context, name string) ([]byte, error)
}

// Status is what is stored for one domain and authority.
type Status struct {
	// Leaf is nil if there is no certificate that can be used.
	Leaf    *x509.Certificate
	RenewAt time.Time
	// Failure is nil unless the last order failed.
	Failure *Failure
}

// Read returns what is stored. It writes nothing, and contacts nobody.
func Read(ctx context.Context, files Loader, domain, directory string) (status Status, err error) {
	place := placeOf(domain, directory)
	pair, err := loadPair(ctx, files, place)
	if err != nil {
		return status, err
	}
	if pair != nil {
		status.Leaf, status.RenewAt = pair.Leaf, renewalTime(pair.Leaf)
	}
	failure, err := loadFailure(ctx, files, place)
	if failure.Cause != "" {
		status.Failure = &failure
	}
	return status, err
}

// A place names the files of one domain from one authority.
type place struct{ domain, issuer string }

func placeOf(domain, directory string) place {
	return place{domain, (&certmagic.ACMEIssuer{CA: directory}).IssuerKey()}
}

func (p place) chain() string { return certmagic.StorageKeys.SiteCert(p.issuer, p.domain) }
func (p place) key() string   { return certmagic.StorageKeys.SitePrivateKey(p.issuer, p.domain) }
func (p place) failure() string {
	return path.Join(certmagic.StorageKeys.CertsSitePrefix(p.issuer, p.domain), "failure")
}

// loadPair returns nil if there is no certificate, or none that fits its key, as after a crash between their two writes.
func loadPair(ctx context.Context, files Loader, p place) (*tls.Certificate, error) {
	chain, err := loadIfThere(ctx, files, p.chain())
	if err != nil {
		return nil, err
	}
	key, err := loadIfThere(ctx, files, p.key())
	if pair, unusable := tls.X509KeyPair(chain, key); unusable == nil {
		return &pair, nil
	}
	return nil, err
}

func loadIfThere(ctx context.Context, files Loader, name string) ([]byte, error) {
	data, err := files.Load(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
