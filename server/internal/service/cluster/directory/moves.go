package directory

// This file is what nodes tell each other about a room that is changing hands.

import (
	"context"
	"time"
)

// Offer puts the room in another node's name, for that node to claim. It ends this claim.
func (c *Claim) Offer(ctx context.Context, to string, listing Listing) error {
	offer := *c
	offer.value.Node, offer.value.Offered = to, true
	return offer.overOwn(ctx, func(before *room) error { return offer.write(ctx, before, listing) })
}

// HandedWithin reports whether the room came by an offer, and less than so long ago.
func (c *Claim) HandedWithin(d time.Duration) bool { return time.Since(c.handed) < d }

// Offered returns the codes of the rooms that have been offered to this node.
func (d *Directory) Offered() (codes []string) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	for code, r := range d.mirror.offered {
		if r.Node == d.config.Self {
			codes = append(codes, code)
		}
	}
	return codes
}

// MarkHung notes that one of this node's rooms has hung its loop. It needs no Claim, whose holder may be waiting
// for that loop. The next claim counts the mark; if the loop goes on after all, Keep takes it off.
func (d *Directory) MarkHung(ctx context.Context, code string) error {
	before, err := d.get(ctx, code)
	if err != nil || before == nil || before.Node != d.config.Self || before.Hung {
		return err
	}
	marked := &Claim{directory: d, value: *before}
	marked.Code, marked.value.Hung = code, true
	return marked.write(ctx, before, before.Listing)
}

// Hangs is how many earlier owners' loops the room has hung.
func (c *Claim) Hangs() int { return c.value.Hangs }

// LeftOver reports whether a room's owner had gone before this node got in touch, and how many beats ago that was.
func (d *Directory) LeftOver(code string) (beats int, is bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.mirror.leftOver(code)
}
