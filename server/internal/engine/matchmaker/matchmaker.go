// Package matchmaker knows which rooms exist, open or dormant, and who goes where. It is what the loop ticks,
// and the only way to a room from outside the tick: each of its methods is a request in the loop's queue.
package matchmaker

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/server/internal/text"
)

// Why a request fails, besides the errors of the loop, of admission and of the room.
var (
	ErrNoSuchRoom = errors.New("no such room")
	// ErrRoomFailed is a room that panicked during the request, and was closed.
	ErrRoomFailed = errors.New("room panicked")
	// ErrInPlay is a room that cannot be moved just now.
	ErrInPlay = errors.New("room is in play")
)

// SettingsError is a lobby that cannot be opened with the house rules or the title that were asked for.
type SettingsError struct{ Cause error }

func (e *SettingsError) Error() string { return e.Cause.Error() }
func (e *SettingsError) Unwrap() error { return e.Cause }

// Config is what a matchmaker is made with. The zero value of each field is its default.
type Config struct {
	Options room.Options
	Log     *slog.Logger
	// Checkpoints is given the rooms' copies.
	Checkpoints Checkpoints
	// ForgetDormant leaves a reaped lobby to its checkpoint alone, for a caller that wakes it with Adopt.
	ForgetDormant bool
	// Seed makes codes and games repeatable, for tests. With 0 they are unguessable.
	Seed uint64
	// Now is the clock by which reservations end.
	Now func() time.Time
}

// Matchmaker is safe from any goroutine.
type Matchmaker struct {
	loop *loop.Loop
	// rooms may be touched only inside a request.
	rooms *registry
}

// New gives a loop that has not started its rooms, of which there are none yet.
func New(config Config, clock *loop.Loop, controller *admission.Controller) *Matchmaker {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Options.RoundSeconds = cmp.Or(config.Options.RoundSeconds, room.DefaultOptions().RoundSeconds)
	config.Options.AdmitBots = controller.AdmitBots
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Checkpoints == nil {
		config.Checkpoints = noCheckpoints{}
	}
	m := &Matchmaker{loop: clock, rooms: newRegistry(config, controller)}
	clock.Drive(ticker{m.rooms, clock})
	return m
}

// Opener is who asks for a new room. With no address, admission.MaxRoomsEach does not apply.
type Opener struct {
	Address  string
	Operator bool
}

// OpenerOf is a visitor for whom a room must be opened.
func OpenerOf(v room.Visitor) Opener { return Opener{Address: v.Address, Operator: v.Operator} }

// Join takes a visitor to the room that its hello names, which it wakes if it is dormant. With no code that is the
// best hostless room, or a new one. On success the connection is the room's; after an error it is still the caller's.
func (m *Matchmaker) Join(ctx context.Context, v room.Visitor) error {
	return m.join(ctx, v, m.rooms.openFor)
}

// JoinOpen is Join for a caller that opens rooms itself, under leases. Where Join would open one, it returns
// ErrNoSuchRoom, or admission's error if there is no space for one.
func (m *Matchmaker) JoinOpen(ctx context.Context, v room.Visitor) error {
	return m.join(ctx, v, func(room.Visitor, string) error { return ErrNoSuchRoom })
}

func (m *Matchmaker) join(ctx context.Context, v room.Visitor, open func(v room.Visitor, code string) error) error {
	code, g := room.CleanCode(v.Hello.Code), m.rooms
	return m.loop.Do(ctx, func() error {
		e := g.byCode[code]
		if v.Hello.Code == "" {
			e = g.bestHostless(v)
		}
		bots := g.hostlessBots
		switch {
		case e != nil:
			return g.admitTo(e, v)
		case g.dormant.has(code):
			bots = lobbyBots(g.dormant.get(code).Settings)
		case v.Hello.Code != "":
			return ErrNoSuchRoom
		}
		return g.admitRoom(OpenerOf(v), bots, func() error { return open(v, code) })
	})
}

// Find returns ErrNoSuchRoom unless a room has the code, open or dormant. It wakes none.
func (m *Matchmaker) Find(ctx context.Context, code string) error {
	return m.loop.Do(ctx, func() error {
		if m.rooms.byCode[code] == nil && !m.rooms.dormant.has(code) {
			return ErrNoSuchRoom
		}
		return nil
	})
}

// Create opens a lobby under an unused code, and returns that.
func (m *Matchmaker) Create(ctx context.Context, settings options.Settings, by Opener) (code string, err error) {
	return m.CreateAs(ctx, lease.Lease{}, settings, by)
}

// CreateAs is Create under a lease that the caller has got.
func (m *Matchmaker) CreateAs(ctx context.Context, held lease.Lease, settings options.Settings, by Opener) (code string, err error) {
	g := m.rooms
	if err := cmp.Or(settings.CheckRules(g.config.Options.Rulebook), settings.CheckTitle(g.config.Options.Words)); err != nil {
		return "", &SettingsError{err}
	}
	if err := settings.AwaitMap(ctx, g.config.Options.Maps); err != nil {
		if _, refused := errors.AsType[*text.Refusal](err); refused {
			err = &SettingsError{err}
		}
		return "", err
	}
	if settings.Reserved() {
		return m.createReserved(ctx, held, settings)
	}
	err = m.loop.Do(ctx, func() error {
		return g.admitRoom(by, lobbyBots(settings), func() error {
			site := g.site(held)
			code = site.Code
			g.add(&entry{Room: room.NewLobby(site, settings), opener: by.Address})
			return nil
		})
	})
	return code, err
}

// InRoom runs a function on the loop, with the open room that has a code. It must not block, or keep the room.
func (m *Matchmaker) InRoom(ctx context.Context, code string, visit func(*room.Room) error) error {
	return m.inEntry(ctx, code, func(e *entry) error { return visit(e.Room) })
}

// EachRoom is InRoom for every open room, oldest first, in one request.
func (m *Matchmaker) EachRoom(ctx context.Context, visit func(*room.Room)) error {
	return m.eachEntry(ctx, func(e *entry) { visit(e.Room) })
}

func (m *Matchmaker) inEntry(ctx context.Context, code string, visit func(*entry) error) error {
	code = room.CleanCode(code)
	return m.loop.Do(ctx, func() error {
		e := m.rooms.byCode[code]
		if e == nil {
			return ErrNoSuchRoom
		}
		return m.rooms.call(e, visit)
	})
}

func (m *Matchmaker) eachEntry(ctx context.Context, visit func(*entry)) error {
	return m.loop.Do(ctx, func() error {
		m.rooms.each(visit)
		return nil
	})
}

// Listing is a room's summary, and what it has lately cost in each tick and in each broadcast.
type Listing struct {
	room.Summary
	// Names are those of its people.
	Names       []string `json:"names,omitempty"`
	SimMs       float64  `json:"simMs"`
	BroadcastMs float64  `json:"broadcastMs"`
	// Appeal is how good the room is for somebody who has pressed Play, with a client of the kind Play.
	Play   room.PlayKind `json:"-"`
	Appeal int           `json:"-"`
	Lease  lease.Lease   `json:"-"`
	// MoveCost and Movable are the answers of Room.MoveCost.
	MoveCost int  `json:"-"`
	Movable  bool `json:"-"`
}

// List returns every open room, unlisted ones too, oldest first.
func (m *Matchmaker) List(ctx context.Context) ([]Listing, error) {
	list := []Listing{}
	err := m.eachEntry(ctx, func(e *entry) {
		moveCost, movable := e.MoveCost()
		kind, appeal := e.PlayAppeal()
		list = append(list, Listing{e.Summary(), e.Names(), e.sim.millis(), e.send.millis(), kind, appeal, e.Lease, moveCost, movable})
	})
	return list, err
}

// Details describes one open room.
func (m *Matchmaker) Details(ctx context.Context, code string) (details room.Details, err error) {
	err = m.InRoom(ctx, code, func(r *room.Room) error {
		details = r.Details()
		return nil
	})
	return details, err
}

// Close is the operator's: it sends everybody away. Unlike that of a reaped lobby, the room's link stops working.
func (m *Matchmaker) Close(ctx context.Context, code string) error {
	return m.inEntry(ctx, code, func(e *entry) error {
		m.rooms.close(e, closedByOperator)
		return nil
	})
}
