//go:build linux

package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/client"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// startSpread is the time over which the rooms' rounds begin, so that their pulses do not all fall in one tick.
	startSpread = time.Second
	// countdown comes between a host's start and play.
	countdown = game.CountdownSteps * time.Second / motion.StepsPerSecond
	// nestSteps is how long after a round's first third every nest has had its turn to release a moth.
	nestSteps = 5 * motion.StepsPerSecond
	// weatherSteps is how long before then a host orders weather, which comes in 2 s and lasts for 10 or more.
	weatherSteps = 3 * motion.StepsPerSecond
)

var weathers = []string{"wind", "fog", "rain", "storm"}

// A variant is one way to run Glimwick.
type variant struct {
	name string
	// binary is empty for that of the flag -binary.
	binary string
	flags  []string
	secure bool
	// settings are every room's, beyond its size and the length of its round.
	settings map[string]any
}

// A gameSession is a session of the real binary, whose rooms each play one round.
type gameSession struct {
	*session
	api          client.Server
	data         string
	settings     map[string]any
	roundSeconds int
	last         engine.Stats

	// mu guards tables while rooms are being filled. What they hold is the crowd's.
	mu     sync.Mutex
	tables map[int]*table
}

// startGlimwick returns a server with its players in their lobbies.
func (b *bench) startGlimwick(v variant, players, roundSeconds int) (*gameSession, error) {
	data, err := os.MkdirTemp(b.scratch, "data")
	if err != nil {
		return nil, err
	}
	token := rand.Text()
	args := []string{"serve", "--addr", "127.0.0.1:0", "--data-dir", data, "--admin-token", token, "--log-level", "warn"}
	api := client.Server{URL: "http://", AdminToken: token}
	if v.secure {
		file := filepath.Join(data, "certificate.pem")
		if err := certificate.Write(file); err != nil {
			return nil, err
		}
		args, api.URL, api.TLS = append(args, "--tls-cert", file, "--tls-key", file), "https://", certificate.Client()
	}
	s, err := b.cores.newSession(v.name, cmp.Or(v.binary, b.binary), slices.Concat(args, b.serverFlags, v.flags)...)
	if err != nil {
		return nil, err
	}
	api.URL += s.process.address
	g := &gameSession{session: s, api: api, data: data, settings: v.settings, roundSeconds: roundSeconds, tables: map[int]*table{}}
	s.server = g
	if err := s.resize(players); err != nil {
		s.close()
		return nil, err
	}
	return g, nil
}

func (g *gameSession) open(number int) (func(int) (*seat, error), error) {
	settings := map[string]any{"seats": roomSize, "bots": 0, "roundSeconds": g.roundSeconds}
	maps.Copy(settings, g.settings)
	code, err := g.api.CreateRoom(context.Background(), settings)
	t := &table{code: code, weather: weathers[number%len(weathers)], awakeAt: g.roundSeconds*motion.StepsPerSecond/3 + nestSteps}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tables[number] = t
	return func(place int) (*seat, error) {
		api, conn := g.api, new(rawConn)
		api.Cookie, api.Connect = client.NewCookie(), conn.dial
		p, err := api.Join(context.Background(), protocol.Hello{Name: fmt.Sprint("Lantern ", place+1), Code: code})
		if err != nil {
			return nil, err
		}
		p.Partial = place > 0
		if !p.Partial {
			t.host, t.view = p, p.View()
		}
		return conn.seat(&lantern{Player: p, table: t})
	}, err
}

func (g *gameSession) ticks() (ticks, error) {
	var totals, recent engine.Stats
	err := g.api.Get(context.Background(), "/api/admin/loop?last=1", &totals)
	count := totals.Ticks - g.last.Ticks
	err = errors.Join(err, g.api.Get(context.Background(), fmt.Sprint("/api/admin/loop?last=", totals.Broadcasts-g.last.Broadcasts), &recent))
	t := ticks{
		count: float64(count), overruns: float64(totals.OverrunTicks - g.last.OverrunTicks),
		average: recent.AvgDeliveryMs, p95: recent.P95DeliveryMs, greatest: recent.MaxDeliveryMs,
	}
	g.last = totals
	return t, err
}

func (g *gameSession) broadcastEvery(ticks int) error {
	return request(http.MethodPut, g.api.URL+"/api/admin/broadcast-every", g.api.AdminToken, fmt.Sprintf(`{"ticks": %d}`, ticks), io.Discard)
}

// begin has each host start its round.
func (g *gameSession) begin() {
	now := time.Now()
	g.crowd.with(func() {
		for number, t := range g.tables {
			t.startAt = now.Add(startSpread * time.Duration(number) / time.Duration(len(g.tables)))
		}
	})
}

// all reports whether something holds for every room.
func (g *gameSession) all(holds func(*table) bool) (all bool) {
	all = true
	g.crowd.with(func() {
		for _, t := range g.tables {
			all = all && holds(t)
		}
	})
	return all
}

// awaitMoths waits until every room's nests have opened, and its weather has come.
func (g *gameSession) awaitMoths() error {
	return g.await(func(t *table) bool { return t.host.Frame.Elapsed >= t.awakeAt })
}

func (g *gameSession) await(holds func(*table) bool) error {
	deadline := time.Now().Add(time.Duration(g.roundSeconds)*time.Second/3 + waitTimeout)
	for !g.all(holds) {
		if time.Now().After(deadline) {
			_, lost := g.crowd.takeTally()
			return errors.Join(fmt.Errorf("the rounds of %d players on %s did not get going", g.players(), g.name), lost)
		}
		time.Sleep(period)
	}
	return nil
}

// playsFor reports whether every room is in play, and will be for a while yet.
func (g *gameSession) playsFor(d time.Duration) bool {
	steps := int(d * motion.StepsPerSecond / time.Second)
	return g.all(func(t *table) bool { return t.host.Frame.Phase == protocol.PhasePlay && t.host.Frame.Left > steps })
}

// shrink closes the last rooms, which would otherwise play on with bots.
func (g *gameSession) shrink(players int) error {
	err := g.resize(players)
	var closing errgroup.Group
	for number, t := range g.tables {
		if number >= len(g.rooms) {
			delete(g.tables, number)
			closing.Go(func() error {
				return request(http.MethodDelete, g.api.URL+"/api/admin/rooms/"+t.code, g.api.AdminToken, "", io.Discard)
			})
		}
	}
	return errors.Join(err, closing.Wait())
}

// measure also counts the play, which shows that the game was really on.
func (g *gameSession) measure(length time.Duration) (window, error) {
	g.all(func(t *table) bool { t.play = play{}; return true })
	w, err := g.session.measure(length)
	g.all(func(t *table) bool { w.play.add(t.play); return true })
	return w, err
}

// checkScript fails unless a script is running in every room.
func (g *gameSession) checkScript(id string) error {
	var scripts []struct {
		ID               string
		Rounds, Failures int
	}
	if err := g.api.Get(context.Background(), "/api/admin/scripts", &scripts); err != nil {
		return err
	}
	for _, s := range scripts {
		if s.ID == id && s.Rounds >= len(g.rooms) && s.Failures == 0 {
			return nil
		}
	}
	return fmt.Errorf("%s did not run in all %d rooms: %+v", id, len(g.rooms), scripts)
}
