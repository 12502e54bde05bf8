//go:build linux

package main

import (
	"context"
	"fmt"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/sleep"
	"glimwick/shared/protocol"
)

const (
	// waitTimeout bounds each wait for the server. No check asks for speed, so a busy machine only takes longer.
	waitTimeout = time.Minute
	// The shares of the duration. The rest of it is for the server to empty.
	restartShare, stretchShare = 0.35, 0.5
)

type soak struct {
	plan
	server  *server
	ledger  *ledger
	league  *league
	crowd   []*player
	began   time.Time
	seated  atomic.Int64
	mu      sync.Mutex
	severed []net.Conn // dead links, kept open so that the server has to notice by itself
}

func newSoak(p plan, dir string) *soak {
	s := &soak{plan: p, ledger: newLedger(), began: time.Now()}
	s.server = &server{binary: p.binary, flags: p.flags, dir: dir, ledger: s.ledger}
	s.league = &league{soak: s, size: min(max(p.players/leagueShare, leastLeague), tournament.MaxEntrants)}
	var c *club
	for i := range p.players {
		if i%clubSize == 0 {
			c = &club{opened: i / clubSize}
		}
		s.crowd = append(s.crowd, newPlayer(s, i, c))
	}
	return s
}

// run returns what ended it early. What it finds on the way is in the ledger.
func (s *soak) run(ctx context.Context) error {
	if err := s.server.prepare(s.tls); err != nil {
		return err
	}
	if err := s.server.start(); err != nil {
		return err
	}
	defer s.server.stop(syscall.SIGKILL)
	fresh, err := s.server.vitals()
	if err != nil {
		return err
	}

	s.say("%d players, and %d restarts", s.players, s.restarts)
	if err := s.withCrowd(ctx, s.restartOften); err != nil {
		return err
	}
	s.dropSevered(0)
	warm, err := s.empty(ctx, true)
	if err != nil {
		return err
	}

	s.server.saveProfiles("baseline")
	s.say("a long stretch with no restart")
	began, before := time.Now(), s.ledger.counts(playGroup)
	if err := s.withCrowd(ctx, s.stretch); err != nil {
		return err
	}
	s.say("everybody has gone")
	if _, err := s.empty(ctx, s.hurried); err != nil {
		return err
	}
	if err := s.checkBaseline(ctx, fresh, warm, time.Since(began), before); err != nil {
		return err
	}

	// What is audited has to come from the disk.
	s.say("the audit")
	if err := s.restart(syscall.SIGKILL); err != nil {
		return err
	}
	if err := s.auditProfiles(ctx); err != nil {
		return err
	}
	if err := s.league.audit(); err != nil {
		return err
	}
	s.server.stop(syscall.SIGTERM)
	return s.auditFiles(ctx)
}

// withCrowd has everybody play until during returns, and waits for them to go.
func (s *soak) withCrowd(ctx context.Context, during func(context.Context) error) error {
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	playing.Go(func() { s.league.organise(ctx) })
	for _, p := range s.crowd {
		playing.Go(func() { p.live(ctx) })
	}
	return during(ctx)
}

// restartOften ends with play, so that the last process has done all kinds of work before its heap is read.
func (s *soak) restartOften(ctx context.Context) error {
	for i := 0; ; i++ {
		if err := s.play(ctx, restartShare/float64(s.restarts+1)); err != nil || i == s.restarts {
			return err
		}
		if err := s.restart([]syscall.Signal{syscall.SIGTERM, syscall.SIGKILL}[i%2]); err != nil {
			return err
		}
	}
}

func (s *soak) restart(by syscall.Signal) error {
	s.server.stop(by)
	return s.server.start()
}

func (s *soak) stretch(ctx context.Context) error {
	before, tournaments := s.ledger.counts(troubleGroup), s.ledger.counts(playGroup)[tournamentsFinished]
	if err := s.play(ctx, stretchShare); err != nil {
		return err
	}
	return s.await(ctx, waitTimeout, func() string {
		now := s.ledger.counts(troubleGroup)
		if i := slices.IndexFunc(troubles, func(t trouble) bool { return now[t.name] == before[t.name] }); i >= 0 {
			return "nobody has played long enough to meet " + troubles[i].name
		}
		if s.ledger.counts(playGroup)[tournamentsFinished] == tournaments {
			return "no tournament has finished"
		}
		return ""
	})
}

// play lets a share of the duration pass, and goes on until some round has been played to a saved result.
func (s *soak) play(ctx context.Context, share float64) error {
	span, before := time.Duration(share*float64(s.duration)), s.ledger.counts(playGroup)[resultsSaved]
	until := time.Now().Add(span)
	return s.await(ctx, span+waitTimeout, func() string {
		s.ledger.sample(int(s.seated.Load()))
		if time.Now().Before(until) || s.ledger.counts(playGroup)[resultsSaved] == before {
			return "no player has been told of a saved result"
		}
		return ""
	})
}

// empty waits until the server has no room, connection or unwritten result. A hurried operator frees the seats that are being kept.
func (s *soak) empty(ctx context.Context, hurried bool) (vitals, error) {
	err := s.await(ctx, protocol.ResumeSeconds*time.Second+waitTimeout, func() string {
		if hurried {
			s.server.freeSeats()
		}
		m, err := s.server.metrics()
		if err != nil {
			return err.Error()
		}
		for _, name := range []string{"glimwick_connections", "glimwick_rooms", "glimwick_store_queued_results"} {
			if left, known := m[name]; left > 0 || !known {
				return fmt.Sprintf("everybody has gone, and %s is still %v", name, left)
			}
		}
		return ""
	})
	if err != nil {
		return vitals{}, err
	}
	return s.server.vitals()
}

// await asks until there is no complaint. It gives up at the first fault, which later ones would only bury.
func (s *soak) await(ctx context.Context, limit time.Duration, complaint func() string) error {
	for deadline := time.Now().Add(limit); ; {
		switch text := complaint(); {
		case s.ledger.verdict() != nil:
			return fmt.Errorf("it was stopped at %v", s.elapsed())
		case text == "":
			return nil
		case time.Now().After(deadline):
			s.server.saveProfiles("failed")
			return fmt.Errorf("after %v: %s", limit, text)
		case !sleep.For(ctx, 250*time.Millisecond):
			return ctx.Err()
		}
	}
}

// sever takes over a dead link. The oldest are closed, long after the server should have, to spare descriptors.
func (s *soak) sever(conn net.Conn) {
	s.mu.Lock()
	s.severed = append(s.severed, conn)
	s.mu.Unlock()
	s.dropSevered(s.players)
}

func (s *soak) dropSevered(keep int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; len(s.severed) > keep; s.severed = s.severed[1:] {
		s.severed[0].Close()
	}
}

func (s *soak) elapsed() time.Duration { return time.Since(s.began).Round(time.Second) }

func (s *soak) say(format string, args ...any) {
	fmt.Printf("%7v  %s\n", s.elapsed(), fmt.Sprintf(format, args...))
}
