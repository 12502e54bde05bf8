package config

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"

	"glimwick/server/internal/text"
)

var (
	tokenShape = regexp.MustCompile(`^[!-~]{0,256}$`)
	pathShape  = regexp.MustCompile(`^/([\w~-][\w.~-]*/)*$`)
)

// tidy reports whether a setting is valid, and rewrites it in the one form that its field promises.
func (s *Settings) tidy(flag *kong.Flag) (ok bool) {
	if flag.Tag.Has("range") {
		var low, high int64
		_, err := fmt.Sscanf(flag.Tag.Get("range"), "%d..%d", &low, &high)
		return err == nil && flag.Target.Int() >= low && flag.Target.Int() <= high
	}
	switch flag.Name {
	case "data-dir":
		return s.DataDir != ""
	case "admin-token":
		return tokenShape.MatchString(s.AdminToken)
	case "server-password":
		return isPassword(s.ServerPassword)
	case "database-url":
		return s.DatabaseURL == "" || strings.HasPrefix(s.DatabaseURL, "postgres://") || strings.HasPrefix(s.DatabaseURL, "postgresql://")
	case "addr":
		s.Addr, ok = tidyAddr(s.Addr)
	case "base-path":
		s.BasePath, ok = tidyPath(s.BasePath)
	case "public-url":
		s.PublicURL, ok = tidyURL(s.PublicURL)
	case "acme-directory":
		return isDirectory(s.ACMEDirectory)
	case "acme-email":
		return s.ACMEEmail == "" || isEmail(s.ACMEEmail)
	case "nats-url":
		s.NATSURL, ok = tidyEach(s.NATSURL, tidyNATSURL)
	case "webhook-url":
		s.WebhookURL, ok = tidyEach(s.WebhookURL, checkWebhookURL)
	case "webhook-secret":
		key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(s.WebhookSecret, "whsec_"))
		return s.WebhookSecret == "" || err == nil && len(key) > 0
	case "node-url":
		s.NodeURL, ok = tidyURL(s.NodeURL)
	case "node-public-url":
		s.NodePublicURL, ok = tidyURL(s.NodePublicURL)
	case "trusted-proxy":
		s.TrustedProxy, ok = tidyEach(s.TrustedProxy, tidyRange)
	case "allowed-origin":
		s.AllowedOrigin, ok = tidyEach(s.AllowedOrigin, tidyOrigin)
	case "server-name":
		s.ServerName, ok = tidyServerName(s.ServerName)
	case "idle-timeout":
		return s.IdleTimeout >= time.Second && s.IdleTimeout <= 24*time.Hour
	case "backup-every":
		return s.BackupEvery == 0 || s.BackupEvery >= time.Minute && s.BackupEvery <= 365*24*time.Hour
	case "tick-rate":
		return slices.Contains([]int{20, 30, 60}, s.TickRate)
	case "log-level":
		s.LogLevel = strings.ToLower(s.LogLevel)
		return slices.Contains([]string{"debug", "info", "warn", "error"}, s.LogLevel)
	case "map-uploads":
		s.MapUploads = strings.ToLower(s.MapUploads)
		return slices.Contains([]string{"open", "approval", "off"}, s.MapUploads)
	case "sockets":
		s.Sockets = strings.ToLower(s.Sockets)
		return s.Sockets == "tuned" || s.Sockets == "library"
	case "log-format":
		s.LogFormat = strings.ToLower(s.LogFormat)
		return s.LogFormat == "text" || s.LogFormat == "json"
	default:
		return true
	}
	return ok
}

func (s *Settings) pairCertificate(places map[string]string) error {
	switch {
	case s.TLSCert != "" && s.TLSKey == "":
		return fmt.Errorf("%s needs its private key; set tls-key too", places["tls-cert"])
	case s.TLSKey != "" && s.TLSCert == "":
		return fmt.Errorf("%s needs its certificate; set tls-cert too", places["tls-key"])
	}
	return nil
}

// alignPaths lets the path be given in either base-path or public-url, or the same in both.
func (s *Settings) alignPaths(places map[string]string) error {
	public, err := url.Parse(s.PublicURL)
	switch {
	case err != nil || s.PublicURL == "":
		return err
	case s.BasePath == "/":
		s.BasePath = public.Path
	case public.Path == "/":
		s.PublicURL += s.BasePath[1:]
	case public.Path != s.BasePath:
		return fmt.Errorf("%s has the path %s, but %s is %s; make them the same",
			places["public-url"], public.Path, places["base-path"], s.BasePath)
	}
	return nil
}

func tidyEach(list []string, tidy func(string) (string, bool)) ([]string, bool) {
	var tidied []string
	for item := range strings.FieldsSeq(strings.Join(list, " ")) {
		item, ok := tidy(item)
		if !ok {
			return nil, false
		}
		tidied = append(tidied, item)
	}
	return tidied, true
}

// maxServerName is in characters as a reader counts them.
const maxServerName = 60

func tidyServerName(name string) (string, bool) {
	name, err := text.Clean(name, maxServerName)
	return name, err == nil || errors.Is(err, text.ErrBlank)
}

func tidyAddr(addr string) (string, bool) {
	if !strings.Contains(addr, ":") {
		addr = ":" + addr // a bare port
	}
	_, port, _ := net.SplitHostPort(addr)
	_, err := strconv.ParseUint(port, 10, 16)
	return addr, err == nil
}

func tidyPath(path string) (string, bool) {
	path = strings.Trim(path, "/")
	if path == "" {
		return "/", true
	}
	path = "/" + path + "/"
	return path, pathShape.MatchString(path)
}

// tidyURL writes the host as a browser does in Origin: lower case, ASCII, and no port that the scheme implies.
func tidyURL(text string) (string, bool) {
	if text == "" {
		return "", true
	}
	u, err := url.Parse(text)
	if err != nil {
		return "", false
	}
	implied, known := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	path, pathOK := tidyPath(u.Path)
	host, err := idna.ToASCII(norm.NFKC.String(strings.ToLower(strings.TrimSuffix(u.Host, implied))))
	plain := u.User == nil && u.RawQuery == "" && u.Fragment == "" && !strings.Contains(host, "*")
	return u.Scheme + "://" + host + path, known && pathOK && err == nil && plain && u.Hostname() != ""
}

// checkWebhookURL changes nothing, since the receiver may care for every sign.
func checkWebhookURL(text string) (string, bool) {
	u, err := url.Parse(text)
	return text, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

func tidyOrigin(origin string) (string, bool) {
	if !strings.Contains(origin, "://") {
		origin = "https://" + origin
	}
	origin, ok := tidyURL(origin)
	_, host, _ := strings.Cut(strings.TrimSuffix(origin, "/"), "://")
	return host, ok && !strings.Contains(host, "/")
}

func tidyRange(text string) (string, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap()
		return netip.PrefixFrom(address, address.BitLen()).String(), true
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked().String(), err == nil
}
