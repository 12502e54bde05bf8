package httpd

import (
	"sync"
	"time"
)

// adviceEvery keeps a mistake that every request repeats from filling the log.
const adviceEvery = time.Minute

// advice remembers when each warning was last logged.
type advice struct {
	mu   sync.Mutex
	last map[string]time.Time
}

// advise warns the operator of something that requests bring about. The problem must be a constant.
func (s *Server) advise(problem string, details ...any) {
	s.advice.mu.Lock()
	now := s.config.Now()
	last, given := s.advice.last[problem]
	due := !given || now.Sub(last) >= adviceEvery
	if due {
		s.advice.last[problem] = now
	}
	s.advice.mu.Unlock()
	if due {
		s.log.Warn(problem, details...)
	}
}
