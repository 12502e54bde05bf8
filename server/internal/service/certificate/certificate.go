// Package certificate has what the server needs to speak TLS: a certificate, and the keys of session tickets. The
// certificate is in the operator's Files, or a Manager gets and renews it from an ACME authority, such as Let's Encrypt.
//
// certmagic keeps the account, places an order and answers its challenges (acme.go), with the database as its
// storage (storage.go). When to order is decided here, since certmagic counts failures in memory, and a server
// that is restarted in a loop must not ask the authority each time (failure.go).
package certificate

import "crypto/tls"

// Stats are a certificate's figures for the metrics.
type Stats struct {
	// Expires is when the certificate that is being served does, in Unix seconds, or 0 with none.
	Expires int64
	// FailedOrders counts those since the last that succeeded.
	FailedOrders int64
}

// serving returns the settings of an https port. Browsers fetch the pages over HTTP/2, and open an HTTP/1.1 connection for the socket.
func serving(get func(*tls.ClientHelloInfo) (*tls.Certificate, error), otherProtocols ...string) *tls.Config {
	return &tls.Config{GetCertificate: get, NextProtos: append([]string{"h2", "http/1.1"}, otherProtocols...)}
}
