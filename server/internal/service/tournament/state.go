package tournament

import (
	"encoding/json"
	"fmt"
	"slices"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/tournament/bracket"
	"glimwick/server/internal/store"
)

// Version is that of the stored state. Adding a field raises it, since an older node would drop the field as it wrote.
const Version = 1

// stored is a tournament's JSON. It knows entrants only by number: who they are is in rows of their own.
type stored struct {
	Version int `json:"version"`
	// Key is the fingerprint of the organiser's secret.
	Key      string   `json:"key"`
	Settings Settings `json:"settings"`
	// Room is the settings of every heat. It has the map itself, so that outlives its deletion.
	Room options.Settings `json:"room"`
	// GameName and MapName are as they were when they were chosen.
	GameName scoresheet.Label `json:"gameName"`
	MapName  string           `json:"mapName,omitempty"`

	// LastNumber is that of the latest entrant. Numbers are not used again.
	LastNumber int `json:"lastNumber"`
	// Barred are those whom the organiser removed before the start.
	Barred []int `json:"barred,omitempty"`

	// Bracket is nil until the start.
	Bracket *bracket.Bracket `json:"bracket,omitempty"`
	// Runs has a run for each heat of each stage.
	Runs [][]run `json:"runs,omitempty"`
	// Node is the id of the node that runs the tournament, and holds its allocation. It is empty on a lone server.
	Node   string `json:"node,omitempty"`
	Paused bool   `json:"paused,omitempty"`
	// NextAt is when the break after a stage ends, in Unix milliseconds, or 0.
	NextAt       int64        `json:"nextAt,omitempty"`
	Announcement Announcement `json:"announcement"`
}

// A run is one attempt at a heat.
type run struct {
	// Room is empty until one has been opened. OpenedAt is in Unix milliseconds.
	Room     string `json:"room,omitempty"`
	OpenedAt int64  `json:"openedAt,omitempty"`
	Begun    bool   `json:"begun,omitempty"`
	// Round and Replay are the ids of its results, if it has any.
	Round  string `json:"round,omitempty"`
	Replay string `json:"replay,omitempty"`
}

// Announcement is the organiser's latest word to everybody. Number counts them.
type Announcement struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

// state is a tournament as the service works on it.
type state struct {
	store.Tournament
	stored
}

func decode(row store.Tournament) (*state, error) {
	t := &state{Tournament: row, stored: stored{Room: options.Default()}}
	err := json.Unmarshal([]byte(row.Data), &t.stored)
	if t.Version > Version {
		return nil, ErrNewer
	} else if err != nil {
		return nil, fmt.Errorf("reading tournament %s: %w", row.Code, err)
	}
	return t, nil
}

func (s *stored) encode() string {
	s.Version = Version
	data, _ := json.Marshal(s) // plain data cannot fail
	return string(data)
}

// entrant returns the one with a number, or nil.
func (t *state) entrant(number int) *store.Entrant {
	return t.find(func(e store.Entrant) bool { return e.Number == number })
}

func (t *state) find(is func(store.Entrant) bool) *store.Entrant {
	if i := slices.IndexFunc(t.Entrants, is); i >= 0 {
		return &t.Entrants[i]
	}
	return nil
}

// isOut reports whether an entrant has been removed, has withdrawn, or has deleted their profile.
func (t *state) isOut(e store.Entrant) bool {
	return e.Pass == "" || slices.Contains(t.Barred, e.Number) || t.Bracket != nil && t.Bracket.IsRemoved(e.Number)
}

// field returns the entrants who are not out.
func (t *state) field() []store.Entrant {
	return slices.DeleteFunc(slices.Clone(t.Entrants), t.isOut)
}

// stage is the number of the last stage, from 1.
func (t *state) stage() int { return len(t.Bracket.Stages) }

// runs returns those of the last stage.
func (t *state) runs() []run { return t.Runs[len(t.Runs)-1] }

// A heatID names one attempt at one heat. Stage and Attempt are from 1, and index from 0.
type heatID struct{ stage, index, attempt int }

// awaits reports whether that attempt is still the one whose result the tournament is waiting for.
func (t *state) awaits(id heatID) bool {
	if t.Phase != store.Running || id.stage != t.stage() {
		return false
	}
	h := t.Bracket.Current()[id.index]
	return h.Attempt == id.attempt && !h.Done
}

// settle draws the consequences of any change to a tournament that has started.
func (t *state) settle(now int64) {
	if t.Phase != store.Running {
		return
	}
	b := t.Bracket
	for _, e := range t.Entrants {
		if e.Pass == "" && slices.Contains(b.Seeds, e.Number) {
			b.Remove(e.Number)
		}
	}
	if len(t.Runs) < t.stage() {
		t.Runs = append(t.Runs, make([]run, len(b.Current())))
	}
	switch {
	case !b.StageDone():
		t.NextAt = 0
	case b.Champion() != 0:
		t.Phase, t.NextAt, t.Paused = store.Finished, 0, false
	case len(b.Contenders()) == 0:
		t.Phase, t.NextAt = store.CalledOff, 0
	case len(b.Survivors()) == 0: // nobody came, so the stage is played again when the organiser says
		b.Next()
		clear(t.runs())
		t.Paused, t.NextAt = true, 0
		t.settle(now)
	case t.Paused:
		t.NextAt = 0
	case t.NextAt == 0:
		t.NextAt = now + int64(t.Settings.BreakSeconds)*1000
	}
}
