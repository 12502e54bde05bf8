package doctor

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"time"

	"glimwick/server/internal/service/certificate"
)

// expiresSoon is the time left that draws a warning, unless the certificate is a short-lived one.
const expiresSoon = 14 * 24 * time.Hour

func (e *examination) certificate(ctx context.Context) []Finding {
	switch {
	case e.Settings.Domain != "":
		return e.storedCertificate(ctx)
	case e.Settings.TLSCert != "":
		return e.certificateFiles()
	}
	return []Finding{found(Skipped, "the server has none, and speaks plain http")}
}

func day(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

func (e *examination) certificateFiles() []Finding {
	s, now := e.Settings, e.Now()
	pair, err := tls.LoadX509KeyPair(s.TLSCert, s.TLSKey)
	if err != nil {
		return []Finding{found(Broken, "%s and %s cannot be used: %v", s.TLSCert, s.TLSKey, err).
			fix("--tls-cert takes the chain in PEM, with the server's own certificate first, and --tls-key that certificate's key")}
	}
	leaf := pair.Leaf
	problems := e.hiddenFromServer(s.TLSKey)
	switch left := leaf.NotAfter.Sub(now); {
	case left < 0:
		problems = append(problems, found(Broken, "it expired on %s", day(leaf.NotAfter)).fix("renew it; the server reads the new files by itself"))
	case now.Before(leaf.NotBefore):
		problems = append(problems, found(Broken, "it is not valid until %s", day(leaf.NotBefore)).fix("check this machine's clock"))
	case left < min(expiresSoon, leaf.NotAfter.Sub(leaf.NotBefore)/4):
		problems = append(problems, found(Warning, "it expires in %s", span(left)).fix("renew it; the server reads the new files by itself"))
	}
	// Behind a proxy, browsers may be shown the proxy's certificate and not this one.
	if public, _ := url.Parse(s.PublicURL); public != nil && public.Scheme == "https" && len(s.TrustedProxy) == 0 {
		if err := leaf.VerifyHostname(public.Hostname()); err != nil {
			problems = append(problems, found(Broken, "it is not for the public address: %v", err).fix("get one for %s, or change --public-url", public.Hostname()))
		}
	}
	if err := e.verifyChain(pair); err != nil {
		problems = append(problems, found(Warning, "this machine does not trust it, so browsers may not: %v", err).
			fix("give the whole chain, such as fullchain.pem; a private authority must be installed on each player's device"))
	}
	return orElse(problems, found(OK, "%s fits its key, is trusted, and is valid until %s", s.TLSCert, day(leaf.NotAfter)))
}

// verifyChain leaves the certificate's own dates aside, since those have their findings.
func (e *examination) verifyChain(pair tls.Certificate) error {
	options := x509.VerifyOptions{Roots: e.Roots, Intermediates: x509.NewCertPool(), CurrentTime: e.Now()}
	if options.CurrentTime.After(pair.Leaf.NotAfter) || options.CurrentTime.Before(pair.Leaf.NotBefore) {
		options.CurrentTime = pair.Leaf.NotAfter
	}
	for _, signed := range pair.Certificate[1:] {
		intermediate, err := x509.ParseCertificate(signed)
		if err != nil {
			return err
		}
		options.Intermediates.AddCert(intermediate)
	}
	_, err := pair.Leaf.Verify(options)
	return err
}

func (e *examination) storedCertificate(ctx context.Context) []Finding {
	db, err := e.inspection()
	if err != nil {
		return []Finding{found(Skipped, "it is kept in the database, which must be mended first")}
	}
	var status certificate.Status
	if files := db.Certificates(); files != nil {
		if status, err = certificate.Read(ctx, files, e.Settings.Domain, e.Settings.ACMEDirectory); err != nil {
			return []Finding{found(Broken, "it cannot be read: %v", err)}
		}
	}
	return judgeStored(status, e.Settings.Domain, e.listener().ours(), e.Now())
}

func judgeStored(status certificate.Status, domain string, running bool, now time.Time) []Finding {
	leaf := status.Leaf
	usable := leaf != nil && now.Before(leaf.NotAfter)
	var held Finding
	switch {
	case usable:
		held = found(OK, "the one for %s is valid until %s, and is renewed from %s", domain, day(leaf.NotAfter), day(status.RenewAt))
	case leaf != nil && running:
		held = found(Broken, "the one for %s expired on %s", domain, day(leaf.NotAfter)).fix("the server's log says why it was not renewed")
	case leaf != nil:
		held = found(Warning, "the one for %s expired on %s", domain, day(leaf.NotAfter)).fix("start the server, which renews it")
	case running || status.Failure != nil:
		held = found(Warning, "there is none for %s yet", domain).fix("the server orders one by itself, and its log says how that goes")
	default:
		held = found(OK, "there is none for %s yet, and the first start orders one", domain)
	}
	f := status.Failure
	if f == nil {
		return []Finding{held}
	}
	level := Broken
	if usable {
		level = Warning
	}
	return []Finding{held, found(level, "the last order failed on %s: %s (%.300q). The next is due on %s", day(f.At), f.Cause, f.Detail, day(f.RetryAt)).fix("%s", f.Fix)}
}
