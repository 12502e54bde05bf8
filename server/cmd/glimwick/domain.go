package main

import (
	"fmt"
	"net"
	"strings"

	"glimwick/server/internal/app"
	"glimwick/server/internal/httpd"
	"glimwick/server/internal/service/certificate"
)

// setUpDomain gives the config what --domain asks for, if it is set, and opens the plain port beside the secure one.
func (s *serveCommand) setUpDomain(config *app.Config, secure net.Addr) (closePlain func()) {
	if s.Domain == "" {
		return func() {}
	}
	bound := secure.(*net.TCPAddr)
	// With port 0 in --addr the system chooses the port, so only now can the public URL be given its number.
	config.HTTP.PublicURL = strings.Replace(s.PublicURL, ":0/", fmt.Sprintf(":%d/", bound.Port), 1)
	domain := &certificate.Config{Domain: s.Domain, Directory: s.ACMEDirectory, Email: s.ACMEEmail, Secure: bound}
	config.Domain = domain
	if s.HTTPPort == 0 {
		return func() {}
	}
	host, _, _ := net.SplitHostPort(s.Addr)
	domain.Plain, domain.PlainError = httpd.ListenPlain(net.JoinHostPort(host, fmt.Sprint(s.HTTPPort)))
	if domain.PlainError != nil {
		config.Log.Warn("there is no plain port, so http is not redirected, and the authority must reach the https port (TLS-ALPN)", "error", domain.PlainError)
		return func() {}
	}
	return func() { domain.Plain.Close() }
}
