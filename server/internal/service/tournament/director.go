package tournament

// This file reconciles the stored tournaments with the rooms, a few times a second. Every turn starts from what is
// stored and repeats whatever has not been done, so there is no step that a kill could lose.
//
// One node runs a tournament: it holds the allocation, opens the rooms and counts their results. If it goes, the
// first to notice takes over. A room that has moved is directed by the node that has it, so nodes never call each other.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/outage"
	"glimwick/server/internal/service/tournament/bracket"
	"glimwick/server/internal/store"
	"glimwick/shared/motion"
)

const (
	// busyTurn is the time between turns while any tournament is on, and idleTurn while none is.
	busyTurn = 250 * time.Millisecond
	idleTurn = 2 * time.Second
	// turnTimeout bounds one turn.
	turnTimeout = 10 * time.Second
	// afterglow is how long the rooms of a tournament that has finished are still directed.
	afterglow = time.Minute
	// stalledAfter is how long a running tournament may go unchanged, as in a pause, before it is called off.
	stalledAfter = 2 * time.Hour
	// clockSlack allows for nodes' clocks, in telling a heat's results from those of an earlier room with its code.
	clockSlack = time.Minute
)

// A director belongs to the goroutine in Run.
type director struct {
	*Service
	// known are the live tournaments as of the last turn, by code.
	known map[string]*state
}

// Run directs the tournaments until the context ends. The loop must be running.
func (s *Service) Run(ctx context.Context) {
	defer close(s.stopped)
	d := &director{Service: s}
	trouble := outage.Watch{Log: s.Log, Down: "tournaments cannot go on just now", Up: "tournaments go on"}
	for {
		turn, cancel := context.WithTimeout(ctx, turnTimeout)
		err := d.turn(turn)
		cancel()
		wait := idleTurn
		if len(d.known) > 0 && ctx.Err() == nil {
			trouble.Note(err, time.Now())
			wait = busyTurn
		}
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-time.After(wait):
		}
	}
}

func (d *director) turn(ctx context.Context) error {
	status := d.Cluster.Status()
	if err := d.refresh(ctx, status.Self); err != nil {
		return err
	}
	directions := map[string]room.Direction{}
	for _, t := range d.known {
		maps.Copy(directions, t.directions())
	}
	heats, err := d.Local.DirectHeats(ctx, directions)
	if err != nil {
		return err
	}
	var failures []error
	for _, t := range d.known {
		if t.Phase == store.Running {
			failures = append(failures, d.hear(ctx, t, heats), d.lead(ctx, t, status))
		}
	}
	return errors.Join(failures...)
}

// refresh reads the tournaments that have changed, and holds the allocations of those that this node runs.
func (d *director) refresh(ctx context.Context, self string) error {
	d.allocating.Lock()
	defer d.allocating.Unlock()
	heads, err := d.Store.Tournaments.Live(ctx, afterglow)
	if err != nil {
		return err
	}
	known, allocations := map[string]*state{}, map[string]matchmaker.Allocation{}
	for _, head := range heads {
		t := d.known[head.Code]
		if t == nil || t.Revision != head.Revision {
			t, err = d.load(ctx, head.Code)
			if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
				return errors.Join(err, ctx.Err())
			} else if err != nil {
				continue // one that this release cannot read must not stop the others; its page gives the cause
			}
		}
		known[t.Code] = t
		if t.Phase == store.Running && t.Node == self {
			allocations[t.Code] = t.allocation()
		}
	}
	d.known = known
	return d.Local.SetAllocations(ctx, allocations)
}

// directions returns one for each room that the tournament still has a use for.
func (t *state) directions() map[string]room.Direction {
	directions, entrants := map[string]room.Direction{}, map[string]bool{}
	for _, e := range t.field() {
		entrants[e.Pass] = true
	}
	for stage := max(len(t.Runs)-2, 0); stage < len(t.Runs); stage++ {
		for i, h := range t.Bracket.Stages[stage].Heats {
			// A heat that was settled without its round, as when all but one were removed, has nothing to show.
			if r := t.Runs[stage][i]; r.Room != "" && (!h.Done || r.Round != "") {
				directions[r.Room] = room.Direction{
					Guests: t.guests(h), Entrants: entrants, Paused: t.Paused, Counted: h.Done,
					Announcement: t.Announcement.Text, Announced: t.Announcement.Number,
				}
			}
		}
	}
	return directions
}

func (t *state) guests(h bracket.Heat) []room.Guest {
	guests := make([]room.Guest, len(h.Entrants))
	for i, number := range h.Entrants {
		if e := t.entrant(number); e != nil && !t.isOut(*e) {
			guests[i] = room.Guest{Pass: e.Pass, Name: e.Name, Profile: e.Profile}
		}
	}
	return guests
}

// awaited returns the heats that have no result yet.
func (t *state) awaited() (ids []heatID) {
	for i, h := range t.Bracket.Current() {
		if !h.Done {
			ids = append(ids, heatID{t.stage(), i, h.Attempt})
		}
	}
	return ids
}

// changeHeat edits a heat's run, unless the tournament has stopped waiting for that attempt in that room.
// This is the check by which a result counts once, however many nodes or turns bring it.
func (d *director) changeHeat(ctx context.Context, code string, id heatID, inRoom string, edit func(*state, *run)) error {
	return d.change(ctx, code, func(t *state) error {
		if t.awaits(id) && t.runs()[id.index].Room == inRoom {
			edit(t, &t.runs()[id.index])
		}
		return nil
	})
}

// hear takes note of what this node's rooms have said.
func (d *director) hear(ctx context.Context, t *state, heats map[string]room.HeatState) (err error) {
	for _, id := range t.awaited() {
		was := t.runs()[id.index]
		switch heat := heats[was.Room]; {
		case heat.Void:
			var all []scoresheet.Standing
			for _, member := range heat.Present {
				all = append(all, scoresheet.Standing{Member: member, Place: 1})
			}
			err = d.changeHeat(ctx, t.Code, id, was.Room, func(t *state, _ *run) { t.record(id, all) })
		case heat.Begun && !was.Begun:
			err = d.changeHeat(ctx, t.Code, id, was.Room, func(_ *state, r *run) { r.Begun = true })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *state) record(id heatID, standings []scoresheet.Standing) {
	entrants := t.Bracket.Current()[id.index].Entrants
	var finishers []bracket.Finisher
	for _, s := range standings {
		if s.Member >= 1 && s.Member <= len(entrants) {
			finishers = append(finishers, bracket.Finisher{Entrant: entrants[s.Member-1], Place: s.Place, Score: s.Score})
		}
	}
	t.Bracket.Record(id.index, finishers)
}

// lead is the work of the node that runs a tournament.
func (d *director) lead(ctx context.Context, t *state, status cluster.Status) error {
	// These act on what this turn has read, so they do nothing if the tournament has changed since.
	unlessChanged := func(edit func(*state)) error {
		return d.change(ctx, t.Code, func(latest *state) error {
			if latest.Revision == t.Revision {
				edit(latest)
			}
			return nil
		})
	}
	now := d.Now()
	switch {
	case t.Node != status.Self && mayTakeOver(status, t.Node):
		return unlessChanged(func(t *state) { t.Node = status.Self })
	case t.Node != status.Self:
		return nil
	case now.Sub(time.UnixMilli(t.ChangedAt)) > stalledAfter:
		return unlessChanged(func(t *state) { t.Phase, t.Paused = store.CalledOff, false })
	case t.NextAt != 0 && now.UnixMilli() >= t.NextAt:
		return unlessChanged(func(t *state) {
			t.settle(now.UnixMilli()) // a profile may have been deleted during the break
			if t.NextAt != 0 {
				t.Bracket.Next()
				t.NextAt = 0
			}
		})
	}
	var failures []error
	for _, id := range t.awaited() {
		failures = append(failures, d.follow(ctx, t, id))
	}
	return errors.Join(failures...)
}

// mayTakeOver reports whether a tournament's node has gone, and this one is fit to take its place.
func mayTakeOver(status cluster.Status, from string) bool {
	working := func(id string) bool {
		node, found := status.Node(id)
		return found && !node.Quiet && !node.Draining && !node.NoDatabase
	}
	return status.Self == "" || status.Trouble == nil && working(status.Self) && !working(from)
}

// follow opens a heat's room, or counts its result. If the room is lost with no result, the heat gets another.
func (d *director) follow(ctx context.Context, t *state, id heatID) error {
	was := t.runs()[id.index]
	if was.Room == "" {
		return d.open(ctx, t, id)
	}
	// The room is looked for first. Its results are stored before it goes, so they cannot fall between the two.
	lost := errors.Is(d.Cluster.Find(ctx, was.Room), matchmaker.ErrNoSuchRoom)
	sheets, err := d.Store.Sheets.OfRoom(ctx, was.Room)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(sheets, func(s scoresheet.Sheet) bool { return s.EndedAt >= was.OpenedAt-clockSlack.Milliseconds() })
	switch {
	case i >= 0:
		return d.changeHeat(ctx, t.Code, id, was.Room, func(t *state, r *run) {
			r.Round, r.Replay = sheets[i].ID, sheets[i].Replay
			t.record(id, sheets[i].Standings)
		})
	case lost:
		return d.changeHeat(ctx, t.Code, id, was.Room, func(_ *state, r *run) { *r = run{} })
	}
	return nil
}

// open opens a room and then stores its code. If that fails, no direction names the room, so the next turn closes it.
func (d *director) open(ctx context.Context, t *state, id heatID) error {
	if t.Paused {
		return nil
	}
	plan := room.HeatPlan{
		Tournament: t.Code, Guests: t.guests(t.Bracket.Current()[id.index]),
		WaitSteps: t.Settings.WaitSeconds * motion.StepsPerSecond, Announced: t.Announcement.Number,
	}
	code, err := d.Cluster.CreateHeat(ctx, t.Room, plan)
	if err != nil {
		return err
	}
	return d.changeHeat(ctx, t.Code, id, "", func(_ *state, r *run) { *r = run{Room: code, OpenedAt: d.Now().UnixMilli()} })
}
