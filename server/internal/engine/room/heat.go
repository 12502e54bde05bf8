package room

// This file is a room that plays one heat of a tournament: one round, for a fixed list of people, with no host.
// The tournament's service opens it, and keeps it up to date with Direct.

import (
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

const (
	// heatLinger is how long a heat's results stay on show.
	heatLinger = 20 * second
	// heatRegroup is how long a restored heat waits: for its first player, before it plays out its clock without any;
	// and, if it had not begun, at least for its guests.
	heatRegroup = 30 * second
	// undirectedLife is how long a heat outlasts its last direction, as when the database is down.
	undirectedLife = 30 * 60 * second
)

// HeatPlan is what a room knows of its part in a tournament. It is saved with the room.
type HeatPlan struct {
	// Tournament is the tournament's code.
	Tournament string `json:"Tournament"`
	// Guests may take a seat. Each has the member id of its place in this list, from 1.
	Guests []Guest `json:"Guests"`
	// WaitSteps is how much longer the round waits for guests who have not come.
	WaitSteps int `json:"WaitSteps"`
	// Paused is the organiser's doing.
	Paused bool `json:"Paused,omitempty"`
	// Announced is the number of the last announcement that the room has shown.
	Announced int `json:"Announced,omitempty"`
}

// A Guest is somebody for whom a heat keeps a seat.
type Guest struct {
	// Pass is the Fingerprint of the token that takes the seat. It is empty for somebody who has been removed.
	Pass    string `json:"Pass"`
	Name    string `json:"Name"`
	Profile string `json:"Profile,omitempty"`
}

// A Direction is the tournament as it stands. Giving the same one twice changes nothing.
type Direction struct {
	Guests []Guest
	// Entrants has the pass of everybody in the tournament. Their places in the audience are reserved. The room keeps the map.
	Entrants map[string]bool
	Paused   bool
	// Announcement is the organiser's latest, and Announced its number.
	Announcement string
	Announced    int
	// Counted says that the tournament has the heat's result.
	Counted bool
}

// HeatState is how far a heat has got.
type HeatState struct {
	Begun bool
	// Void is true if there will be no results: nobody came, or the round was called off. Present are then the member ids of those who came.
	Void    bool
	Present []int
	// Spent is true once the room has nothing more to show.
	Spent bool
}

// A Heat runs a room by its HeatPlan. Any other room has nil, on which only the methods that say so may be called.
type Heat struct {
	room     *Room
	plan     HeatPlan
	entrants map[string]bool
	// undirected counts the steps since the last direction, and deserted those for which a restored round has had no player.
	undirected, deserted int
}

// NewHeat returns a room that waits for its guests, and then plays one round.
func NewHeat(site Site, settings options.Settings, plan HeatPlan) *Room {
	settings.Seats, settings.Bots, settings.StandIn = max(len(plan.Guests), protocol.MinSeats), 0, false
	r := NewLobby(site, settings)
	r.hosting.hosted, r.hosting.entered = false, true
	r.roster.lastID = protocol.MaxSeats // the ids below are the guests'
	r.rounds.heat = &Heat{room: r, plan: plan.clone()}
	return r
}

func restoreHeat(r *Room, saved *HeatPlan) *Heat {
	if saved == nil {
		return nil
	}
	h := &Heat{room: r, plan: saved.clone()}
	h.plan.WaitSteps = max(h.plan.WaitSteps, heatRegroup)
	return h
}

func (p HeatPlan) clone() HeatPlan {
	p.Guests = slices.Clone(p.Guests)
	return p
}

// save returns nil for no heat.
func (h *Heat) save() *HeatPlan {
	if h == nil {
		return nil
	}
	return new(h.plan.clone())
}

// Heat returns the room's part in a tournament, or nil.
func (r *Room) Heat() *Heat { return r.rounds.heat }

// Entrants counts those of the tournament who are here: in the seats, and in the audience.
func (h *Heat) Entrants() int {
	r := h.room
	return r.roster.count(isSeated) + len(r.audience.list) - r.audience.strangers()
}

// Tournament returns the tournament's code, or "" for no heat.
func (h *Heat) Tournament() string {
	if h == nil {
		return ""
	}
	return h.plan.Tournament
}

// memberFor returns the member id of the guest who has a token, or 0.
func (h *Heat) memberFor(token string) int {
	if token == "" {
		return 0
	}
	pass := Fingerprint(token)
	return 1 + slices.IndexFunc(h.plan.Guests, func(g Guest) bool { return g.Pass == pass })
}

// hasEntrant reports whether a token is the pass of somebody in the tournament. It is false for no heat.
func (h *Heat) hasEntrant(token string) bool {
	return h != nil && (h.entrants[Fingerprint(token)] || h.memberFor(token) > 0)
}

// joinHeat gives a guest their seat, under the name that they checked in with. Only the operator comes in any other way.
func (a *arrival) joinHeat(h *Heat) error {
	r := a.room
	r.Read() // as in joinRoster
	id := h.memberFor(a.Hello.Token)
	if id == 0 {
		operator := r.roster.find(func(p *player) bool { return isOperator(p) && p.token == a.token })
		if operator == nil {
			return ErrNotInHeat
		}
		a.connect(operator)
		return nil
	}
	guest, p := h.plan.Guests[id-1], r.roster.byID(id)
	for _, who := range []Identity{a.identity(), {Profile: guest.Profile}} {
		if err := r.Options.barred(nil, who); err != nil {
			return err
		}
	}
	if p != nil {
		if p.changesProfile(a.Visitor) {
			a.Profile = p.profile // the lantern goes on earning for the profile that it began with
		}
		a.connect(p)
		return nil
	}
	p = &player{id: id, person: r.people.enter(guest.Pass, r.now()), token: guest.Pass, chosenName: guest.Name}
	r.roster.show(p, guest.Name)
	r.roster.insert(p)
	r.seating.seat(p)
	a.connect(p)
	a.greet(p)
	return nil
}

// step begins the round once everybody has come, or the wait is over.
func (h *Heat) step() {
	rs := &h.room.rounds
	h.undirected++
	switch {
	case h.plan.Paused:
	case rs.Stage == waiting:
		h.plan.WaitSteps = max(h.plan.WaitSteps-1, 0)
		if rs.roster.find(isSeated) != nil && (h.plan.WaitSteps == 0 || h.allHere()) {
			rs.seating.dealByRating()
			rs.begin(game.CountdownSteps)
		}
	case rs.Regrouping && rs.roster.find(isConnected) == nil:
		h.deserted++
		if h.deserted >= heatRegroup {
			rs.Regrouping = false
			rs.match.Queue(game.Resume{})
		}
	}
}

func (h *Heat) allHere() bool {
	for i, guest := range h.plan.Guests {
		if p := h.room.roster.byID(i + 1); guest.Pass != "" && (p == nil || !isConnected(p)) {
			return false
		}
	}
	return true
}

// Direct brings the heat in line with its tournament.
func (h *Heat) Direct(d Direction) HeatState {
	r, rs := h.room, &h.room.rounds
	h.entrants, h.undirected = d.Entrants, 0
	if rs.ending != nil { // commands wait for the end of a round to be saved
		return HeatState{Begun: true}
	}
	h.followGuests(d.Guests)
	h.followPause(d.Paused)
	if d.Announced > h.plan.Announced {
		h.plan.Announced = d.Announced
		r.roster.announce(d.Announcement)
	}

	state := HeatState{Begun: rs.Stage != waiting}
	switch results := r.match.Results(); rs.Stage {
	case waiting:
		state.Void = h.plan.WaitSteps == 0 && r.roster.find(isSeated) == nil
		state.Spent = d.Counted
	case showingResults:
		state.Void = results == nil || results.ID == ""
		state.Spent = d.Counted && r.now()-rs.finishedAt >= heatLinger
	}
	for _, p := range r.roster.all(isSeated) {
		state.Present = append(state.Present, p.id)
	}
	return state
}

// followGuests takes out those who have been removed, and gives a seat the pass that its guest has now.
func (h *Heat) followGuests(guests []Guest) {
	r := h.room
	if len(guests) != len(h.plan.Guests) || slices.Equal(guests, h.plan.Guests) {
		return
	}
	copy(h.plan.Guests, guests)
	r.checkpoints.urgent = true
	for i, guest := range guests {
		switch p := r.roster.byID(i + 1); {
		case p == nil:
		case guest.Pass == "":
			why := text.Msg("You are no longer in this tournament.").Goodbye(protocol.ReasonKicked)
			r.dismiss(why, text.Msg("{name} is no longer in the tournament.", "name", p.name), p)
		default:
			p.token = guest.Pass
		}
	}
}

func (h *Heat) followPause(paused bool) {
	r := h.room
	if paused == h.plan.Paused {
		return
	}
	h.plan.Paused, r.checkpoints.urgent = paused, true
	if r.rounds.Stage != playing {
		return
	}
	r.rounds.Regrouping = false // the organiser's choice takes the place of the wait after a restart
	if paused {
		r.match.Queue(game.Pause{})
		r.roster.notify(everyone, text.Msg("The organiser has paused the tournament."))
	} else {
		r.match.Queue(game.Resume{})
	}
}
