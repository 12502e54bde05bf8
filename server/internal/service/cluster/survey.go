package cluster

import (
	"context"
	"time"

	"golang.org/x/sync/singleflight"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/service/cluster/directory"
)

// A survey is the loop's rooms, and the claims from just before. So each claim's room was in the loop before the list was made.
type survey struct {
	held  map[string]*directory.Claim
	rooms []matchmaker.Listing
}

// A surveyor lists the loop's rooms once, for both the lease and reconcile.
type surveyor struct {
	rooms *matchmaker.Matchmaker
	held  *claims
	// asking keeps to one request at a time, and latest has the newest answer that reconcile has not taken.
	asking singleflight.Group
	latest chan survey
}

// take returns the rooms for the lease. An answer that comes after the timeout still reaches reconcile.
func (s *surveyor) take(ctx context.Context, timeout time.Duration) (rooms []matchmaker.Listing, answered bool) {
	done := s.asking.DoChan("", func() (any, error) {
		held := s.held.all()
		listed, err := s.rooms.List(ctx)
		if err != nil {
			return nil, err
		}
		select {
		case <-s.latest: // out of date
		default:
		}
		s.latest <- survey{held, listed}
		return listed, nil
	})
	select {
	case result := <-done:
		rooms, answered = result.Val.([]matchmaker.Listing)
	case <-time.After(timeout):
	}
	return rooms, answered
}
