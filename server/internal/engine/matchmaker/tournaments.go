package matchmaker

// This file is for tournaments: the space that they reserve, and the rooms of their heats.

import (
	"context"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

var closedByTournament = text.Msg("This heat is over.").Goodbye(protocol.ReasonRoomClosed)

// A Reservation is the most that a tournament needs at once. Whatever part of it is not in use is kept from newcomers.
type Reservation struct{ People, Rooms int }

// Reserve asks admission for a tournament's space, and keeps it until Hold leaves it out.
func (m *Matchmaker) Reserve(ctx context.Context, tournament string, r Reservation, by Opener) error {
	g := m.rooms
	return m.loop.Do(ctx, func() error {
		if _, held := g.reservations[tournament]; held {
			return nil
		}
		return g.admission.Admit(admission.Demand{People: r.People, Rooms: r.Rooms, Operator: by.Operator}, len(g.byCode), func() error {
			g.reservations[tournament] = r
			return nil
		})
	})
}

// Hold replaces the reservations, by tournament, and takes the map over. Admission is not asked: it has granted them
// already, if perhaps before a restart or on another node.
func (m *Matchmaker) Hold(ctx context.Context, reservations map[string]Reservation) error {
	return m.loop.Do(ctx, func() error {
		m.rooms.reservations = reservations
		return nil
	})
}

// unusedReservations is what tournaments have reserved and their rooms do not hold just now.
func (g *registry) unusedReservations() (unused admission.Demand) {
	for tournament, r := range g.reservations {
		for _, e := range g.list {
			if !e.closed && e.Heat().Tournament() == tournament {
				r.People -= e.Heat().Entrants()
				r.Rooms--
			}
		}
		unused.People += max(r.People, 0)
		unused.Rooms += max(r.Rooms, 0)
	}
	return unused
}

// openHeat does not ask admission, since the tournament has reserved the space.
func (m *Matchmaker) openHeat(ctx context.Context, held lease.Lease, settings options.Settings, plan room.HeatPlan) (code string, err error) {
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
