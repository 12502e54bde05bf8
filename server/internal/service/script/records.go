package script

import (
	"slices"
	"strings"
	"time"

	"glimwick/server/internal/engine/room/scriptapi"
)

// This file is what the operator sees of the scripts: what each has cost, and where it has failed.

// Record is what one script has done on this server, in all its versions.
type Record struct {
	Cost
	Rounds int64 `json:"rounds"`
	// Failures counts the rooms in which it was switched off, and LastFailure is the latest or nil.
	Failures    int64     `json:"failures"`
	LastFailure *Incident `json:"lastFailure"`
}

// Incident is a failure in a room.
type Incident struct {
	scriptapi.Failure
	Room string    `json:"room"`
	At   time.Time `json:"at"`
}

func (l *Library) updateRecord(id string, change func(*Record)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.records[id] == nil {
		l.records[id] = &Record{}
	}
	change(l.records[id])
}

func (l *Library) countRound(id string) { l.updateRecord(id, func(r *Record) { r.Rounds++ }) }

func (l *Library) recordCost(s *instance) {
	s.cost.wanted = s.wants()
	l.updateRecord(s.ID, func(r *Record) { r.merge(s.cost) })
	s.cost = Cost{}
}

func (l *Library) recordFailure(room string, f *scriptapi.Failure) {
	l.config.Log.Warn("a script was switched off", "room", room, "file", f.File, "line", f.Line, "error", f.Message)
	l.updateRecord(f.ID, func(r *Record) { r.Failures, r.LastFailure = r.Failures+1, &Incident{*f, room, l.config.Now()} })
}

// Status describes a script to the operator.
type Status struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	File string `json:"file"`
	// Offered is false for a file that has never loaded.
	Offered bool `json:"offered"`
	BuiltIn bool `json:"builtIn"`
	// LoadError is why the file as it is now is not the version on offer, or nil.
	LoadError *scriptapi.Failure `json:"loadError"`
	Record
}

// Statuses lists every script, broken ones too, by id.
func (l *Library) Statuses() []Status {
	catalog, list := l.catalog.Load(), []Status{}
	for id, p := range catalog.programs {
		list = append(list, Status{ID: id, Name: p.Name, File: p.file, Offered: true, BuiltIn: p == l.folder.builtIn[id]})
	}
	for id, failure := range catalog.broken {
		if catalog.programs[id] == nil {
			list = append(list, Status{ID: id, Name: failure.Name, File: failure.File})
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, s := range list {
		list[i].LoadError = catalog.broken[s.ID]
		if l.records[s.ID] != nil {
			list[i].Record = *l.records[s.ID]
		}
	}
	slices.SortFunc(list, func(a, b Status) int { return strings.Compare(a.ID, b.ID) })
	return list
}

// Cost is what a script has taken. Its times are by the wall clock, so they include any wait for a processor.
type Cost struct {
	Calls        int64   `json:"calls"`
	Instructions int64   `json:"instructions"`
	TotalMs      float64 `json:"totalMs"`
	LongestMs    float64 `json:"longestMs"`
	Effects      int64   `json:"effects"`
	// Overruns counts the handlers that were cut short, and the times that events were lost to a busy server.
	Overruns int64 `json:"overruns"`
	// Steps is the game time over which all that was spent, added up over rooms.
	Steps int64 `json:"steps"`
	// handled has a bit for each topic whose handlers have been called, and wanted for each that has had any.
	handled, wanted topicSet
}

func (c *Cost) add(instructions int, took time.Duration) {
	ms := float64(took) / float64(time.Millisecond)
	c.merge(Cost{Calls: 1, Instructions: int64(instructions), TotalMs: ms, LongestMs: ms})
}

func (c *Cost) merge(more Cost) {
	*c = Cost{
		c.Calls + more.Calls, c.Instructions + more.Instructions, c.TotalMs + more.TotalMs, max(c.LongestMs, more.LongestMs),
		c.Effects + more.Effects, c.Overruns + more.Overruns, c.Steps + more.Steps, c.handled | more.handled, c.wanted | more.wanted,
	}
}
