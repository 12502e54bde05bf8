// Package tournament runs tournaments: check-in, heats side by side, and a champion.
//
// All of a tournament is in the database, and every change is one transaction on its row, so any node can take any
// request and a kill loses nothing. The director (director.go) makes the rooms follow that state, and the state follow
// the rooms' stored results. The rules of who plays whom are in the package bracket.
package tournament

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/store"
	"glimwick/server/internal/text"
)

// Why a request fails, besides a *text.Refusal for what it says, a *ConflictError, and the errors of the store and of admission.
var (
	ErrNotOrganiser = errors.New("the key is not the organiser's")
	ErrNotEntrant   = errors.New("the pass is not that entrant's")
	ErrNewer        = errors.New("tournament was stored by a newer release")
)

// ConflictError refuses a request that does not fit the tournament as it is by now.
type ConflictError struct{ Message text.Message }

func (e *ConflictError) Error() string { return e.Message.String() }

// Config is what the service works with.
type Config struct {
	Store *store.Store
	// Local has this server's rooms, and Cluster finds and opens any.
	Local   *matchmaker.Matchmaker
	Cluster cluster.Rooms
	// Rooms are the server's options, for its modes, maps, word list and events.
	Rooms room.Options
	Log   *slog.Logger
	Now   func() time.Time
}

// Service is safe from any goroutine.
type Service struct {
	Config
	views views
	// wake has the director look before its next turn, and stopped is closed when it has returned.
	wake, stopped chan struct{}
	// allocating keeps the director from dropping an allocation whose tournament is about to be stored as running.
	allocating sync.Mutex
}

// New must be called before the loop starts.
func New(config Config) *Service {
	s := &Service{Config: config, views: newViews(config.Store.Tournaments), wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	config.Rooms.Events.RoundFinished.Subscribe(func(e room.RoundFinished) {
		if e.Tournament != "" {
			s.nudge()
		}
	})
	return s
}

func (s *Service) nudge() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Create opens a tournament's check-in, and returns its code and the organiser's secret.
func (s *Service) Create(ctx context.Context, settings Settings, address string) (code, key string, err error) {
	t, err := s.choose(ctx, settings)
	if err != nil {
		return "", "", err
	}
	key = rand.Text()
	t.Key = room.Fingerprint(key)
	for err = store.ErrCodeTaken; errors.Is(err, store.ErrCodeTaken); {
		code = room.NewCode(room.SecureRandom())
		err = s.Store.Tournaments.Create(ctx, code, address, t.encode())
	}
	return code, key, err
}

// change is the one way in which a tournament changes. edit may be called again, and must not wait for anything.
func (s *Service) change(ctx context.Context, code string, edit func(*state) error) error {
	err := s.Store.Tournaments.Change(ctx, code, func(row *store.Tournament) (*scoresheet.Sheet, error) {
		t, err := decode(*row)
		if err != nil {
			return nil, err
		}
		if err := edit(t); err != nil {
			return nil, err
		}
		t.settle(s.Now().UnixMilli())
		t.Data = t.encode()
		// Storing a sheet that is not finished, as when the final is run again, lets its next end be announced too.
		wasOrIsFinished := row.Phase == store.Finished || t.Phase == store.Finished
		*row = t.Tournament
		if wasOrIsFinished {
			return new(t.sheet()), nil
		}
		return nil, nil
	})
	if err == nil {
		s.views.expire(code)
		s.nudge()
	}
	return err
}

// load returns a copy of a tournament that nobody may change.
func (s *Service) load(ctx context.Context, code string) (*state, error) {
	row, err := s.Store.Tournaments.Get(ctx, code)
	if err != nil {
		return nil, err
	}
	return decode(row)
}
