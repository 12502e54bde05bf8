package httpd

import (
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

// adviceEvery keeps a mistake that every request repeats from filling the log.
const adviceEvery = time.Minute

// Advice warns the operator of what requests bring about. It is safe from any goroutine.
type Advice struct {
	log *slog.Logger
	now func() time.Time

	mu sync.Mutex
	// last is when each problem was last logged.
	last map[string]time.Time
}

func newAdvice(log *slog.Logger, now func() time.Time) *Advice {
	return &Advice{log: log, now: now, last: map[string]time.Time{}}
}

// Warn logs a problem at most once a minute. The problem must be a constant, since each one is remembered.
func (a *Advice) Warn(problem string, details ...any) {
	a.mu.Lock()
	now := a.now()
	last, given := a.last[problem]
	due := !given || now.Sub(last) >= adviceEvery
	if due {
		a.last[problem] = now
	}
	a.mu.Unlock()
	if due {
		a.log.Warn(problem, details...)
	}
}

// WrongOrigin is the warning for a request that was refused for its Origin.
func (a *Advice) WrongOrigin(r *http.Request) {
	a.Warn("refused a page whose origin is not the host that it asked for",
		"origin", fmt.Sprintf("%.100s", r.Header.Get("Origin")), "host", fmt.Sprintf("%.100s", r.Host),
		"fix", "if the origin is yours, set --public-url or --allowed-origin to it, or make the proxy pass Host with its port (nginx: proxy_set_header Host $http_host)")
}
