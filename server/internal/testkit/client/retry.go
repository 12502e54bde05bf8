package client

// This file is how a Load retries while the server is full.

import (
	"context"
	"errors"
	"time"

	"glimwick/shared/protocol"
)

const (
	retryEvery = 500 * time.Millisecond
	// DefaultRetryFor is long enough for a server to measure those that it has let in, and so to find space for more.
	DefaultRetryFor = 8 * time.Second
)

// IsFull reports whether an error is a server's answer that it takes nobody new.
func IsFull(err error) bool {
	goodbye, refused := errors.AsType[*GoodbyeError](err)
	return refused && goodbye.Reason == protocol.ReasonServerFull
}

func unlessFull(err error) error {
	if IsFull(err) {
		return nil
	}
	return err
}

// retryWhileFull tries again while the server is full, until nobody of the whole load has got in for Load.RetryFor.
func (t *loadRoom) retryWhileFull(ctx context.Context, try func() error) error {
	for {
		err := try()
		if !IsFull(err) || time.Since(*t.meter.lastIn.Load()) >= t.load.RetryFor {
			return err
		}
		select {
		case <-time.After(retryEvery):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
