// Package authority runs Pebble, Let's Encrypt's ACME server for tests, inside a test. It listens on loopback,
// and looks names up in a DNS server of its own, so nothing leaves the machine.
package authority

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// Domain is the one name that the authority's DNS knows. It leads to 127.0.0.1.
const Domain = "play.glimwick.test"

// Options say which ports the authority calls. One that is left 0 is closed.
type Options struct {
	HTTPPort, TLSPort int
	// Life is that of each certificate: 90 days.
	Life time.Duration
	// Profile is the name of the one kind of certificate that is offered: "default".
	Profile string
}

// Authority is a running Pebble.
type Authority struct {
	Directory string
	// Roots has the certificate of the directory's server, and the root of what is issued. So has RootsFile, for SSL_CERT_FILE.
	Roots     *x509.CertPool
	RootsFile string

	db               *db.MemoryStore
	requests, orders atomic.Int64
	refusal          atomic.Pointer[problem]
}

type problem struct {
	Type   string `json:"type"`
	Detail string `json:"detail"`
}

// calm turns off the random waits and refusals by which Pebble tries its clients. It reads them only from the environment.
var calm = sync.OnceFunc(func() {
	for name, value := range map[string]string{"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"} {
		_ = os.Setenv(name, value) // the names are valid
	}
})

// Start runs an authority until the test ends.
func Start(t *testing.T, options Options) *Authority {
	t.Helper()
	calm()
	quiet := log.New(io.Discard, "", 0)
	a := &Authority{db: db.NewMemoryStore(), Roots: x509.NewCertPool(), RootsFile: filepath.Join(t.TempDir(), "roots.pem")}
	profile := ca.Profile{ValidityPeriod: uint64(cmp.Or(options.Life, 90*24*time.Hour).Seconds())}
	signer := ca.New(quiet, a.db, "", "ecdsa", 0, 1, map[string]ca.Profile{cmp.Or(options.Profile, "default"): profile})
	validator := va.New(quiet, options.HTTPPort, options.TLSPort, false, startDNS(t), a.db)
	front := wfe.New(quiet, a.db, validator, signer, []string{"pebble.test"}, false, false, 0, 0)

	server := atNewAddress(a.observe(front.Handler()))
	server.Config.ErrorLog = quiet
	server.StartTLS()
	t.Cleanup(server.Close)
	a.Directory = server.URL + wfe.DirectoryPath

	var file []byte
	for _, root := range []*x509.Certificate{server.Certificate(), signer.GetRootCert(0).Cert} {
		a.Roots.AddCert(root)
		file = append(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Raw})...)
	}
	if err := os.WriteFile(a.RootsFile, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return a
}

// usedAddresses are those that this process's authorities have had.
var usedAddresses sync.Map

// atNewAddress returns an unstarted server on a port that no earlier authority had. The ACME client keeps each
// directory by its URL for the whole process, and would take that one's profiles for this one's.
func atNewAddress(handler http.Handler) *httptest.Server {
	for {
		server := httptest.NewUnstartedServer(handler)
		if _, used := usedAddresses.LoadOrStore(server.Listener.Addr().String(), true); !used {
			return server
		}
		server.Close()
	}
}

func (a *Authority) observe(pebble http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.requests.Add(1)
		if r.URL.Path == "/order-plz" {
			a.orders.Add(1)
			if refusal := a.refusal.Load(); refusal != nil {
				w.Header().Set("Content-Type", "application/problem+json")
				w.WriteHeader(http.StatusForbidden)
				_ = json.NewEncoder(w).Encode(refusal) // the client reports a reply that is cut short
				return
			}
		}
		pebble.ServeHTTP(w, r)
	})
}

// Requests counts all that the authority has been asked.
func (a *Authority) Requests() int64 { return a.requests.Load() }

// Orders counts the orders that were placed. One that fails a challenge is placed again for the other kind.
func (a *Authority) Orders() int64 { return a.orders.Load() }

// Refuse answers later orders with a problem that Pebble never has itself, such as "rateLimited". An empty kind ends that.
func (a *Authority) Refuse(kind, detail string) {
	if kind == "" {
		a.refusal.Store(nil)
		return
	}
	a.refusal.Store(&problem{"urn:ietf:params:acme:error:" + kind, detail})
}

// AskForRenewal makes the authority's advice on a certificate say that it should have been renewed by now.
func (a *Authority) AskForRenewal(leaf *x509.Certificate) error {
	return a.db.SetARIResponse(leaf.SerialNumber, `{"suggestedWindow": {"start": "2020-01-01T00:00:00Z", "end": "2020-01-02T00:00:00Z"}}`)
}

// Client returns the settings of a client that trusts the authority, and expects Domain at whatever address it dials.
func (a *Authority) Client() *tls.Config { return &tls.Config{RootCAs: a.Roots, ServerName: Domain} }

// startDNS returns the address of a server that knows Domain. Pebble asks it over TCP.
func startDNS(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	answer := func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if asked := query.Question[0]; asked.Name == Domain+"." && asked.Qtype == dns.TypeA {
			reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: asked.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply) // Pebble reports a missing answer
	}
	go dns.ActivateAndServe(listener, nil, dns.HandlerFunc(answer)) //nolint:errcheck // it ends with the listener's closing
	return listener.Addr().String()
}
