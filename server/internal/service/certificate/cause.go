package certificate

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/mholt/acmez/v3/acme"

	"glimwick/server/internal/store"
)

var errAlreadyDue = errors.New("the new certificate is already due for renewal")

// A cause is why an order most likely failed, and what to do about it.
type cause struct{ text, fix string }

var (
	noAddress = cause{
		"DNS gives the authority no address for the domain",
		"add an A record, or an AAAA record, with this server's public address; a new one can take an hour to spread",
	}
	closedPort = cause{
		"the authority could not connect: a port is closed, or DNS leads to another machine",
		"open ports 80 and 443 in the firewall, forward them in the router, and check the domain's A and AAAA records",
	}
	otherServer = cause{
		"another server answered the authority: DNS leads elsewhere, or a proxy is in between",
		"point the domain's A and AAAA records straight at this server; behind a proxy that has its own certificate, use --public-url in place of --domain",
	}
	forbiddenByCAA = cause{"a CAA record in DNS does not allow this authority", "add the authority to the domain's CAA records, or remove them"}
	rateLimited    = cause{"the authority's rate limit was reached", "wait, as the server does; keep its data folder or database, so that a start needs no new certificate"}
	refusedName    = cause{"the authority does not certify this name", "check --domain: it must be a name that you own, or a public IP address"}
	refusedEmail   = cause{"the authority refuses the contact address", "correct --acme-email, or leave it out"}
	needsAccount   = cause{"the authority serves only its own customers' accounts", "choose another with --acme-directory, or get the certificate yourself and use --tls-cert"}
	untrusted      = cause{"the authority's own certificate is not trusted", "install the system's root certificates, or name a private authority's root in SSL_CERT_FILE, and restart"}
	unreachable    = cause{"the authority cannot be reached", "check --acme-directory, and this machine's DNS and outgoing connections"}
	wrongClock     = cause{"this machine's clock is ahead", "set it right"}
	notStored      = cause{"the database failed during the order", "see to the database or its disk"}
	unknown        = cause{"the authority did not issue a certificate", "read the error, and check that --acme-directory is the address of an ACME directory"}
)

func diagnose(err error) cause {
	if problem, is := errors.AsType[acme.Problem](err); is {
		return diagnoseProblem(problem)
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, noReply := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(err, errAlreadyDue):
		return wrongClock
	case strings.Contains(err.Error(), store.ErrUnavailable.Error()): // certmagic keeps only the text of such errors
		return notStored
	case badCertificate:
		return untrusted
	case noReply:
		return unreachable
	}
	return unknown
}

// diagnoseProblem reads the text too, because authorities file a missing name or a closed port under different types.
func diagnoseProblem(problem acme.Problem) cause {
	if len(problem.Subproblems) > 0 {
		problem = problem.Subproblems[0].Problem
	}
	switch problem.Type {
	case acme.ProblemTypeRateLimited:
		return rateLimited
	case acme.ProblemTypeCAA:
		return forbiddenByCAA
	case acme.ProblemTypeRejectedIdentifier, acme.ProblemTypeUnsupportedIdentifier:
		return refusedName
	case acme.ProblemTypeInvalidContact, acme.ProblemTypeUnsupportedContact:
		return refusedEmail
	case acme.ProblemTypeExternalAccountRequired:
		return needsAccount
	}
	detail := strings.ToLower(problem.Detail)
	switch {
	case problem.Type == acme.ProblemTypeDNS, containsAny(detail, "could not resolve", "while resolving", "no such host"):
		return noAddress
	case problem.Type == acme.ProblemTypeConnection, containsAny(detail, "failed to connect"):
		return closedPort
	case slices.Contains([]string{acme.ProblemTypeUnauthorized, acme.ProblemTypeTLS, acme.ProblemTypeIncorrectResponse}, problem.Type):
		return otherServer
	}
	return unknown
}

// fixFor adds what the server knows of its own ports, where that may be the reason.
func (c cause) fixFor(config Config) string {
	fix := c.fix
	if c != closedPort && c != otherServer {
		return fix
	}
	if port := config.Secure.Port; port != 443 {
		fix += fmt.Sprintf(". A public authority calls only ports 80 and 443, and https is on %d here", port)
	}
	if config.Secure.IP.IsLoopback() {
		fix += ". --addr lets in this machine alone"
	}
	if config.PlainError != nil {
		fix += ". There is no plain port, because " + config.PlainError.Error()
	}
	return fix
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
