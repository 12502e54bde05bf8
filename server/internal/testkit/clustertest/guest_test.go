//go:build infra

package clustertest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/testbed"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// A guest plays as a browser does: it has a cookie, gathers sparks, and comes back when it is dropped.
type guest struct {
	r            *rig
	name, cookie string
	leave        func()

	mu sync.Mutex
	seen
	still    bool
	commands chan string
}

// seen is what a guest has been told.
type seen struct {
	code    string
	frames  int
	frame   protocol.Frame
	score   int
	saved   protocol.Saved
	replay  string
	chat    []string
	gaps    []gap
	goodbye *protocol.Goodbye
}

// A gap is from the last frame on one connection to the first on the next.
type gap struct {
	before, after protocol.Frame
	score         int
	took          time.Duration
}

// join enters through one node, and after that through nginx.
func (r *rig) join(entry *testbed.Server, name, code string) *guest {
	r.t.Helper()
	g := &guest{r: r, name: name, commands: make(chan string, 1)}
	g.cookie, _, _ = strings.Cut(r.send(entry, "GET", "/", nil).header.Get("Set-Cookie"), ";")
	player, err := client.Server{URL: entry.URL, Cookie: g.cookie}.Join(r.t.Context(), protocol.Hello{Name: name, Code: code})
	r.check(err)
	g.code = player.Welcome.Code

	ctx, cancel := context.WithCancel(r.t.Context())
	var playing sync.WaitGroup
	playing.Go(func() { g.play(ctx, player) })
	g.leave = func() { cancel(); playing.Wait() }
	r.t.Cleanup(g.leave)
	return g
}

func (g *guest) play(ctx context.Context, p *client.Player) {
	for p != nil {
		heard, err := g.follow(ctx, p)
		p.Peer.Leave()
		dropped := gap{before: p.Frame, score: g.now().score}
		p = g.resume(ctx, p.Welcome, err)
		if p != nil {
			dropped.after, dropped.took = p.Frame, time.Since(heard)
			g.note(func() { g.gaps, g.score = append(g.gaps, dropped), 0 })
		}
	}
}

// follow plays until the connection ends, and returns when it last heard a frame.
func (g *guest) follow(ctx context.Context, p *client.Player) (heard time.Time, err error) {
	var driver client.Driver
	ended := make(chan struct{})
	defer close(ended)
	go func() { // commands go out even while the server is silent
		for {
			select {
			case verb := <-g.commands:
				_ = p.Peer.Send(protocol.Encode(&protocol.Command{Verb: verb}))
			case <-ctx.Done():
				_ = p.Peer.Send(protocol.Encode(&protocol.Command{Verb: "leave"}))
				_ = p.Peer.SetReadDeadline(time.Now().Add(time.Second))
				return
			case <-ended:
				return
			}
		}
	}()
	for err == nil {
		heard = time.Now()
		var still bool
		g.note(func() {
			g.frames, g.frame, g.saved, g.replay, still = g.frames+1, p.Frame, p.Saved, p.Results.Replay, g.still
			for _, s := range p.Sync.Scores {
				if s.ID == p.Welcome.You {
					g.score = s.Score
				}
			}
			for _, line := range p.Chat {
				g.chat = append(g.chat, line.Text)
			}
			p.Chat = nil
		})
		if p.Due() { // any oftener, and its detours would be too short to get round a hedge
			driver.Think(p.View(), p)
		}
		if still {
			_, err = p.Play(heard, motion.Input{})
		} else {
			err = driver.Play(p, heard)
		}
		// A failed write may hide a goodbye that is still to be read.
		err = p.Read()
	}
	return heard, err
}

// resume returns nil once the guest has been sent away for good.
func (g *guest) resume(ctx context.Context, seat protocol.Welcome, err error) *client.Player {
	resumable := []protocol.Reason{protocol.ReasonStopping, protocol.ReasonUnavailable, protocol.ReasonElsewhere, protocol.ReasonSilent}
	for wait := 250 * time.Millisecond; ctx.Err() == nil; wait = min(2*wait, 4*time.Second) {
		if goodbye, told := errors.AsType[*client.GoodbyeError](err); told {
			g.note(func() { g.goodbye = goodbye.Goodbye })
			if !slices.Contains(resumable, goodbye.Reason) {
				return nil
			}
		}
		time.Sleep(wait) // the longest that the page would
		var p *client.Player
		p, err = client.Server{URL: g.r.Nginx.URL, Cookie: g.cookie}.Join(ctx, protocol.Hello{Name: g.name, Code: seat.Code, Token: seat.Token})
		if err == nil {
			if p.Welcome.You != seat.You {
				g.r.t.Errorf("%s had seat %d, and came back to %d", g.name, seat.You, p.Welcome.You)
			}
			return p
		}
	}
	return nil
}

func (g *guest) note(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

func (g *guest) now() (s seen) {
	g.note(func() { s = g.seen })
	return s
}

func (g *guest) await(what string, holds func(seen) bool) {
	g.r.t.Helper()
	g.r.await(g.name+" "+what, func() bool { return holds(g.now()) })
}

func (g *guest) awaitPlay() {
	g.r.t.Helper()
	frames := g.now().frames
	g.await("is playing", func(s seen) bool { return s.frames > frames+10 && s.frame.Phase == protocol.PhasePlay })
}

func (g *guest) awaitSaved() {
	g.r.t.Helper()
	g.await("is told that the round is saved", func(s seen) bool { return s.saved.Round == 1 && s.saved.State == protocol.SaveDone })
}

// begin starts a round, and plays it until each has something to lose.
func begin(host *guest, others ...*guest) {
	host.r.t.Helper()
	host.commands <- "start"
	for _, g := range append(others, host) {
		g.awaitGain()
	}
}

func (g *guest) awaitGain() {
	g.r.t.Helper()
	g.awaitPlay()
	g.await("has a score that is worth XP, even after a hit", func(s seen) bool { return s.score >= 20 })
}
