package httpd

import (
	"sync"
	"time"
)

const (
	// allNetworks is the one key of the overall limit.
	allNetworks = "all addresses together"
	// knowsPassword is what Limits remembers of a network that has given the right one. No room's code has a space.
	knowsPassword = "server password"
)

// passwordGuesses limits wrong server passwords, for each network and for all together. It takes more than five
// networks to hold the overall limit down.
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

// count notes a guess, or returns the refusal of one too many. Past a limit the right password is refused too, or the
// refusal would tell them apart. A network that has lately given the right one is held only to its own limit.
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
