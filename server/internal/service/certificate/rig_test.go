package certificate

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/caddyserver/certmagic"

	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/authority"
	"glimwick/server/internal/testkit/must"
)

// A rig is a database, an authority and two ports, which outlast the managers that are started on them.
type rig struct {
	t         *testing.T
	files     *store.Certificates
	authority *authority.Authority
	config    Config
	log       bytes.Buffer
	// ahead is how far the managers' clock is from the real one, which the authority keeps.
	ahead   time.Duration
	serving atomic.Pointer[Manager]
}

// open says which of the server's ports the authority can reach.
type open struct{ plain, secure bool }

func newRig(t *testing.T, ports open, options authority.Options) *rig {
	db := must.Get(store.Open(t.Context(), store.Config{Dir: t.TempDir()}))
	t.Cleanup(func() { db.Close() })
	r := &rig{t: t, files: db.Certificates}
	secure, plain := must.Get(net.Listen("tcp", "127.0.0.1:0")), must.Get(net.Listen("tcp", "127.0.0.1:0"))
	server := &http.Server{
		Handler:  http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) { r.serving.Load().ServeHTTP(w, request) }),
		ErrorLog: log.New(io.Discard, "", 0), ReadHeaderTimeout: time.Minute,
	}
	t.Cleanup(func() { server.Close() })
	go server.Serve(plain) //nolint:errcheck // it ends when it is closed
	current := func(*tls.ClientHelloInfo) (*tls.Config, error) { return r.serving.Load().TLS(), nil }
	go server.Serve(tls.NewListener(secure, &tls.Config{GetConfigForClient: current})) //nolint:errcheck // likewise

	if ports.plain {
		options.HTTPPort = plain.Addr().(*net.TCPAddr).Port
	}
	if ports.secure {
		options.TLSPort = secure.Addr().(*net.TCPAddr).Port
	}
	r.authority = authority.Start(t, options)
	r.config = Config{
		Domain: authority.Domain, Directory: r.authority.Directory, Roots: r.authority.Roots, Secure: secure.Addr().(*net.TCPAddr), Plain: plain,
		Log: slog.New(slog.NewTextHandler(&r.log, nil)), Now: func() time.Time { return time.Now().Add(r.ahead) },
	}
	return r
}

// reachableRig is one whose first order succeeds.
func reachableRig(t *testing.T) *rig { return newRig(t, open{true, true}, authority.Options{}) }

// start is a start of the server, up to the end of its first check.
func (r *rig) start() *Manager {
	m := New(r.files, r.config)
	r.serving.Store(m)
	m.check(r.t.Context())
	return m
}

func (r *rig) status() Status {
	return must.Get(Read(r.t.Context(), r.files, r.config.Domain, r.config.Directory))
}

func (r *rig) expectOrders(want int64, when string) {
	r.t.Helper()
	if got := r.authority.Orders(); got != want {
		r.t.Fatalf("%s there have been %d orders, want %d\n%s", when, got, want, &r.log)
	}
}

// served returns the certificate that a browser gets, which must be trusted by one of the roots given, or the authority's.
func (r *rig) served(trusted ...*x509.Certificate) *x509.Certificate {
	r.t.Helper()
	roots := r.authority.Roots.Clone()
	for _, root := range trusted {
		roots.AddCert(root)
	}
	conn, err := tls.Dial("tcp", r.config.Secure.String(), &tls.Config{RootCAs: roots, ServerName: r.config.Domain})
	if err != nil {
		r.t.Fatalf("%v\n%s", err, &r.log)
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0]
}

// storeAged stores a certificate for 90 days of which some have passed, since the authority makes only new ones.
func (r *rig) storeAged(days int) *x509.Certificate {
	key, began := must.Get(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), time.Now().UTC().AddDate(0, 0, -days)
	template := &x509.Certificate{DNSNames: []string{r.config.Domain}, NotBefore: began, NotAfter: began.AddDate(0, 0, 90)}
	signed, p := must.Get(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)), placeOf(r.config.Domain, r.config.Directory)
	for name, data := range map[string][]byte{
		p.chain(): pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		p.key():   must.Get(certmagic.PEMEncodePrivateKey(key)),
		certmagic.StorageKeys.SiteMeta(p.issuer, p.domain): []byte("{}"),
	} {
		must.Succeed(r.t, r.files.Store(r.t.Context(), name, data))
	}
	return must.Get(x509.ParseCertificate(signed))
}
