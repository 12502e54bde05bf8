package matchmaker

import (
	"sync"
	"time"

	"glimwick/server/internal/engine/admission"
	"glimwick/server/internal/engine/match"
	"glimwick/server/internal/engine/room"
)

// Census is the rooms after the last tick.
type Census struct {
	Rooms        int `json:"rooms"`
	DormantRooms int `json:"dormantRooms"`
	room.Headcount
	RoomsReaped int64 `json:"roomsReaped"`
	RoomPanics  int64 `json:"roomPanics"`
	match.Counts
	// CostliestSim and CostliestBroadcast are the rooms that have lately taken the most of those parts.
	CostliestSim       RoomCost `json:"costliestSim"`
	CostliestBroadcast RoomCost `json:"costliestBroadcast"`
}

// RoomCost names a room, with its share of what all rooms take, from 0 to 1. With no rooms, Code is empty.
type RoomCost struct {
	Code  string  `json:"code"`
	Share float64 `json:"share"`
}

// lastCensus is a part of the registry that any goroutine may read.
type lastCensus struct {
	mu     sync.Mutex
	census Census
}

// Census does not wait for the loop.
func (m *Matchmaker) Census() Census {
	last := &m.rooms.last
	last.mu.Lock()
	defer last.mu.Unlock()
	return last.census
}

func (g *registry) takeCensus() (c Census, bots admission.BotWeight) {
	c = Census{Rooms: len(g.byCode), DormantRooms: g.dormant.count(), RoomsReaped: g.reaped, RoomPanics: g.panics}
	var sim, send ranking
	g.each(func(e *entry) {
		g.counts.Take(e.Counts)
		e.CountHeads(&c.Headcount)
		bots.Add(e.Bots())
		sim.add(e.Code, e.sim)
		send.add(e.Code, e.send)
	})
	c.Counts, c.CostliestSim, c.CostliestBroadcast = g.counts, sim.first(), send.first()

	g.last.mu.Lock()
	defer g.last.mu.Unlock()
	g.last.census = c
	return c, bots
}

// A cost is a moving average of what one room takes of a tick.
type cost time.Duration

func (c *cost) add(sample time.Duration) { *c += (cost(sample) - *c) / 16 }

func (c cost) millis() float64 { return float64(c) / float64(time.Millisecond) }

// A ranking finds the costliest of the rooms that it is shown.
type ranking struct {
	code      string
	most, sum cost
}

func (r *ranking) add(code string, c cost) {
	r.sum += c
	if c > r.most {
		r.code, r.most = code, c
	}
}

func (r *ranking) first() RoomCost { return RoomCost{r.code, float64(r.most) / float64(max(r.sum, 1))} }
