package certificate

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log/slog"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// writeCertificate writes a key and its self-signed certificate for name to one file.
func writeCertificate(t *testing.T, path, name string, expires int64) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{name}, NotAfter: time.Unix(expires, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestARenewedCertificateIsServedAndABrokenOneIsNot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "both.pem")
	if _, err := OpenFiles(path, path, nil); err == nil || !strings.Contains(err.Error(), "--tls-cert "+path) {
		t.Fatalf("with no file: %v", err)
	}
	writeCertificate(t, path, "old.test", 2e9)
	files, err := OpenFiles(path, path, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	listener, err := tls.Listen("tcp", "127.0.0.1:0", files.TLS())
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	served := func() string {
		go func() {
			if conn, err := listener.Accept(); err == nil {
				_, _ = io.Copy(io.Discard, conn)
				conn.Close()
			}
		}()
		conn, err := tls.Dial("tcp", listener.Addr().String(), &tls.Config{InsecureSkipVerify: true})
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		return conn.ConnectionState().PeerCertificates[0].DNSNames[0]
	}

	if err := os.WriteFile(path, []byte("half written"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := served(); got != "old.test" {
		t.Errorf("with a broken file, %s is served", got)
	}
	writeCertificate(t, path, "renewed.test", 3e9)
	if got := files.Stats().Expires; got != 3e9 {
		t.Errorf("before anybody has connected, the renewed one expires at %d", got)
	}
	if got := served(); got != "renewed.test" {
		t.Errorf("after the renewal, %s is served", got)
	}
}
