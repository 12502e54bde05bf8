package matchmaker

// This file has the rooms of tournaments' heats.

import (
	"context"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

var closedByTournament = text.Msg("This heat is over.").Goodbye(protocol.ReasonRoomClosed)

// CreateHeat opens the room of a tournament's heat, and returns its code. A lone server passes the zero lease.
// Admission is not asked, since the tournament has been allocated the space.
func (m *Matchmaker) CreateHeat(ctx context.Context, held lease.Lease, settings options.Settings, plan room.HeatPlan) (code string, err error) {
	err = m.loop.Do(ctx, func() error {
		site := m.rooms.site(held)
		code = site.Code
		m.rooms.add(&entry{Room: room.NewHeat(site, settings, plan)})
		return nil
	})
	return code, err
}

// DirectHeats gives each heat on this server its direction, by the room's code, and returns how they stand.
// A heat that has no direction is closed, and so is one that is spent.
func (m *Matchmaker) DirectHeats(ctx context.Context, directions map[string]room.Direction) (map[string]room.HeatState, error) {
	states := map[string]room.HeatState{}
	err := m.eachEntry(ctx, func(e *entry) {
		if e.Heat() == nil {
			return
		}
		direction, wanted := directions[e.Code]
		if wanted {
			states[e.Code] = e.Heat().Direct(direction)
		}
		if !wanted || states[e.Code].Spent {
			m.rooms.close(e, closedByTournament)
		}
	})
	if err != nil {
		return nil, err
	}
	return states, nil
}
