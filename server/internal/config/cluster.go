package config

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

func tidyNATSURL(text string) (string, bool) {
	if !strings.Contains(text, "://") {
		text = "nats://" + text
	}
	u, err := url.Parse(text)
	return text, err == nil && u.Hostname() != "" && slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme)
}

// checkCluster finds the settings of a cluster that cannot work without another.
func (s *Settings) checkCluster(places map[string]string) error {
	var problems []error
	needs := func(name string, set bool, other string, otherSet bool, why string) {
		if set && !otherSet {
			problems = append(problems, fmt.Errorf("%s needs %s too%s", places[name], other, why))
		}
	}
	clustered := len(s.NATSURL) > 0
	needs("nats-url", clustered, "database-url", s.DatabaseURL != "", ": the nodes of a cluster share one PostgreSQL database")
	needs("nats-cert", s.NATSCert != "", "nats-key", s.NATSKey != "", "")
	needs("nats-key", s.NATSKey != "", "nats-cert", s.NATSCert != "", "")
	needs("node-url", s.NodeURL != "", "nats-url", clustered, "")
	needs("tls-cert", clustered && s.TLSCert != "", "node-url", s.NodeURL != "", " on a node: the others must reach it by a name in its certificate")
	needs("node-public-url", s.NodePublicURL != "", "nats-url", clustered, "")
	needs("node-public-url", s.NodePublicURL != "", "public-url", s.PublicURL != "", ", to know whose pages may connect to it")
	if strings.HasPrefix(s.PublicURL, "https:") && strings.HasPrefix(s.NodePublicURL, "http:") {
		problems = append(problems, fmt.Errorf("%s must be https as %s is, or browsers will refuse it", places["node-public-url"], places["public-url"]))
	}
	return errors.Join(problems...)
}
