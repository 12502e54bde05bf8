package cluster

import (
	"maps"
	"sync"

	"glimwick/server/internal/service/cluster/directory"
)

// claims are those that a node holds, by code. They are safe from any goroutine.
type claims struct {
	mu     sync.Mutex
	byCode map[string]*directory.Claim
}

func (c *claims) add(claim *directory.Claim) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byCode[claim.Code] = claim
}

// on returns the claim on a code, or nil.
func (c *claims) on(code string) *directory.Claim {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byCode[code]
}

// all returns a copy.
func (c *claims) all() map[string]*directory.Claim {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.byCode)
}

// forget follows the end of a claim, and leaves a newer one on the same code alone.
func (c *claims) forget(claim *directory.Claim) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byCode[claim.Code] == claim {
		delete(c.byCode, claim.Code)
	}
}
