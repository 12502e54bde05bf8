package loop

// This file is what other goroutines may ask of the rooms. A refusal is a *protocol.Goodbye.

import (
	"context"
	"time"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/lease"
	"glimwick/shared/protocol"
)

// ErrNoSuchRoom answers a code that is no room's. With Config.Clustered, it also answers Play when a room must be opened.
var ErrNoSuchRoom = &protocol.Goodbye{Reason: protocol.ReasonNoSuchRoom, Text: "There is no room with that code. It may have closed."}

// Join takes a visitor to the room that its hello names or, with no code, to a hostless room.
// On success the connection is the room's; after an error it is still the caller's to close.
func (l *Loop) Join(ctx context.Context, v room.Visitor) error {
	code := room.CleanCode(v.Hello.Code)
	return l.do(ctx, func() error {
		g := l.rooms
		e := g.byCode[code]
		if v.Hello.Code == "" {
			e = g.fullestHostless(v)
		}
		if e != nil {
			return l.enterRoom(e, v)
		}

		// A new room is registered only once it has let its visitor in, so a refusal leaves nothing behind.
		record, asleep := g.dormant.get(code)
		if !asleep && v.Hello.Code != "" {
			return ErrNoSuchRoom
		}
		return l.letIn(l.opening(v.Address, v.Operator), func() error {
			e = &entry{opener: v.Address}
			switch {
			case l.config.Clustered:
				return ErrNoSuchRoom
			case asleep:
				e.Room = room.Reopen(g.site(lease.Lease{Code: code}), record)
			default:
				e.Room = room.NewHostless(g.site(lease.Lease{}))
			}
			if err := g.admit(e, v); err != nil {
				return err
			}
			g.dormant.remove(code)
			g.add(e)
			return nil
		})
	})
}

func (g *registry) fullestHostless(v room.Visitor) (best *entry) {
	most := 0
	g.each(func(e *entry) {
		if appeal := e.Appeal(v); appeal > most {
			best, most = e, appeal
		}
	})
	return best
}

func (g *registry) admit(e *entry, v room.Visitor) error {
	return g.ask(e, func(e *entry) error {
		if v.Hello.Token != "" {
			e.Read() // a connection's last words count before a new one takes its seat
		}
		return goodbyeFor(e.Join(v))
	})
}

// ask calls a function on a room, under guard.
func (g *registry) ask(e *entry, visit func(*entry) error) (err error) {
	if !g.guard(e, func(e *entry) { err = visit(e) }) {
		return errRoomFailed
	}
	return err
}

// inRoom runs a function on the loop, with the open room that has a code.
func (l *Loop) inRoom(ctx context.Context, code string, visit func(*entry) error) error {
	code = room.CleanCode(code)
	return l.do(ctx, func() error {
		e := l.rooms.byCode[code]
		if e == nil {
			return ErrNoSuchRoom
		}
		return l.rooms.ask(e, visit)
	})
}

// Create opens a lobby, and returns its code. A title that the word list refuses is a ReasonBadName.
func (l *Loop) Create(ctx context.Context, settings options.Settings, by Opener) (code string, err error) {
	return l.CreateAs(ctx, lease.Lease{}, settings, by)
}

// CreateAs is Create with a code that has been claimed.
func (l *Loop) CreateAs(ctx context.Context, claim lease.Lease, settings options.Settings, by Opener) (code string, err error) {
	if err := settings.CheckRules(l.config.Room.Rulebook); err != nil {
		return "", &protocol.Goodbye{Reason: protocol.ReasonMalformed, Text: err.Error()}
	}
	if err := settings.CheckTitle(l.config.Room.Words); err != nil {
		return "", &protocol.Goodbye{Reason: protocol.ReasonBadName, Text: err.Error()}
	}
	err = l.do(ctx, func() error {
		return l.letIn(l.opening(by.Address, by.Operator), func() error {
			site := l.rooms.site(claim)
			code = site.Code
			l.rooms.add(&entry{Room: room.NewLobby(site, settings), opener: by.Address})
			return nil
		})
	})
	return code, err
}

// Listing is a room's summary, and what it has lately cost in each tick and in each broadcast.
type Listing struct {
	room.Summary
	SimMs       float64 `json:"simMs"`
	BroadcastMs float64 `json:"broadcastMs"`
	// Appeal is room.Room's, and Revision that of its lease.Lease.
	Appeal   int   `json:"-"`
	Revision int64 `json:"-"`
}

// Rooms lists every open room, unlisted ones too, oldest first.
func (l *Loop) Rooms(ctx context.Context) ([]Listing, error) {
	list := []Listing{}
	err := l.do(ctx, func() error {
		l.rooms.each(func(e *entry) {
			list = append(list, Listing{e.Summary(), millis(time.Duration(e.sim)), millis(time.Duration(e.send)), e.Appeal(room.Visitor{}), e.Revision})
		})
		return nil
	})
	return list, err
}

// Room describes one open room.
func (l *Loop) Room(ctx context.Context, code string) (details room.Details, err error) {
	err = l.inRoom(ctx, code, func(e *entry) error {
		details = e.Details()
		return nil
	})
	return details, err
}

// Announce shows a line, already cleaned, to everybody on the server.
func (l *Loop) Announce(ctx context.Context, text string) error {
	return l.do(ctx, func() error {
		l.rooms.each(func(e *entry) { e.Announce(text) })
		return nil
	})
}
