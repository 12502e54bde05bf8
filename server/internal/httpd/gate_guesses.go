package httpd

import (
	"sync"
	"time"
)

const (
	// allNetworks is the one key of the overall limit.
	allNetworks = "all addresses together"
	// knowsPassword is the key under which Limits remembers that a network has given the right password. Limits keeps room
	// codes in the same place, and the space keeps this key from being one.
	knowsPassword = "server password"
)

// passwordGuesses limits wrong server passwords, for each network and for all together. The overall limit refills five
// times as fast as one network's, so a few networks cannot keep it exhausted and lock everybody out.
type passwordGuesses struct {
	limits    *Limits
	each, all *Limiter
	// counting keeps guesses that are made side by side from passing a limit together.
	counting sync.Mutex
}

func newPasswordGuesses(limits *Limits) *passwordGuesses {
	const what = "wrong server passwords"
	allow := limiterMaker(limits.now, limits.advice)
	return &passwordGuesses{limits: limits, each: allow(what, 40, 5*time.Second, tooManyFromNetwork), all: allow(what, 400, time.Second, tooManyOverall)}
}

// count records a guess, or refuses it if a limit is exhausted. The right password is then refused too, or a guesser
// could go on and watch for a different answer. A network that has lately given the right password is exempt from the
// overall limit.
func (p *passwordGuesses) count(network, digest string, right bool) error {
	p.counting.Lock()
	defer p.counting.Unlock()
	known := p.limits.HasTried(network, knowsPassword)
	switch {
	case p.each.Exhausted(network):
		return p.each.Refuse(network)
	case !known && p.all.Exhausted(allNetworks):
		return p.all.Refuse(allNetworks)
	case right:
		p.limits.Remember(network, knowsPassword)
	case !p.limits.HasTried(network, digest): // a class with one old invite, or a program that retries, has made one guess
		p.limits.rememberMiss(network, digest)
		p.each.Charge(network)
		if !known {
			p.all.Charge(allNetworks)
		}
	}
	return nil
}
