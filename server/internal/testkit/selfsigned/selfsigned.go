// Package selfsigned makes a certificate for loopback, for the tests and benchmarks of TLS.
package selfsigned

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"time"

	"glimwick/server/internal/testkit/must"
)

// Certificate is valid for 127.0.0.1 and localhost, for a day.
type Certificate struct{ pair tls.Certificate }

// New returns a certificate with a P-256 key, the kind that ACME clients make by default.
func New() Certificate { return For(must.Get(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))) }

// For returns a certificate for a key.
func For(key crypto.Signer) Certificate {
	template := &x509.Certificate{
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(24 * time.Hour),
	}
	signed := must.Get(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return Certificate{tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key, Leaf: must.Get(x509.ParseCertificate(signed))}}
}

// Server returns the settings of a server that presents it.
func (c Certificate) Server() *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return &c.pair, nil }}
}

// Client returns the settings of a client that trusts it, and nothing else.
func (c Certificate) Client() *tls.Config {
	roots := x509.NewCertPool()
	roots.AddCert(c.pair.Leaf)
	return &tls.Config{RootCAs: roots, ServerName: "localhost"}
}

// Write puts it and its key in one file, which serves as both --tls-cert and --tls-key.
func (c Certificate) Write(path string) error {
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.pair.Leaf.Raw})
	key := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must.Get(x509.MarshalPKCS8PrivateKey(c.pair.PrivateKey))})
	return os.WriteFile(path, append(certificate, key...), 0o600)
}
