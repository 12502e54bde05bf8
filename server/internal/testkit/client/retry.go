package client

// This file is how a Load waits at the door of a full server.

import (
	"context"
	"errors"
	"time"

	"glimwick/shared/protocol"
)

const (
	knockEvery = 500 * time.Millisecond
	// DefaultPatience is long enough for a server to measure those that it has let in, and so to find space for more.
	DefaultPatience = 8 * time.Second
)

// IsFull reports whether an error is a server's answer that it takes nobody new.
func IsFull(err error) bool {
	goodbye, refused := errors.AsType[*protocol.Goodbye](err)
	return refused && goodbye.Reason == protocol.ReasonServerFull
}

func unlessFull(err error) error {
	if IsFull(err) {
		return nil
	}
	return err
}

// knock tries again while the server is full, until nobody of the whole load has got in for its patience.
func (t *table) knock(ctx context.Context, try func() error) error {
	for {
		err := try()
		if !IsFull(err) || time.Since(*t.meter.lastIn.Load()) >= t.load.Patience {
			return err
		}
		select {
		case <-time.After(knockEvery):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
