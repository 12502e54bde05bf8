package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// frameWait is how long a player waits for a frame before it sends its inputs without one. Sending
	// on a frame's arrival saves a wake-up; this keeps a slow server from being sent less.
	frameWait = 75 * time.Millisecond
	// silenceLimit is how long a player goes without a frame before it gives up, as a browser would.
	silenceLimit = 15 * time.Second
	// leaveTimeout is how long a player gives the server to read its /leave, and again to answer it.
	leaveTimeout = time.Second
	// restartSteps is how long the host looks at the results, or waits before it asks again.
	restartSteps = 2 * motion.StepsPerSecond
)

// A loadRoom is one room of a Load, and the players in it.
type loadRoom struct {
	load    Load
	meter   *meter
	code    string
	seats   []*seat
	view    atomic.Pointer[View] // the host's, who alone decodes everything
	full    atomic.Bool
	started chan struct{} // closed once the room is in play
	begin   sync.Once
}

// fill makes the room and seats its host, then the others. It leaves in seats only those who got in.
func (t *loadRoom) fill(ctx context.Context, play func(*seat)) (err error) {
	defer func() { t.seats = slices.DeleteFunc(t.seats, func(s *seat) bool { return s == nil }) }()
	host := t.load.Server.InNewBrowser()
	err = t.retryWhileFull(ctx, func() (err error) {
		t.code, err = host.CreateRoom(ctx, map[string]any{
			"title": "Load test", "seats": max(t.load.Players, protocol.MinSeats), "bots": 0, "roundSeconds": t.load.RoundSeconds,
		})
		if err != nil {
			return err
		}
		return t.join(ctx, host, 0, play)
	})
	if err != nil {
		return unlessFull(err)
	}
	guests, ctx := errgroup.WithContext(ctx)
	for i := 1; i < len(t.seats); i++ {
		guest := t.load.Server.InNewBrowser()
		guests.Go(func() error {
			return unlessFull(t.retryWhileFull(ctx, func() error { return t.join(ctx, guest, i, play) }))
		})
	}
	err = guests.Wait()
	t.full.Store(err == nil)
	return err
}

// join sets a player to play at once, as it would otherwise fall behind.
func (t *loadRoom) join(ctx context.Context, server Server, i int, play func(*seat)) error {
	if t.load.Profiles {
		server.Cookie = NewCookie()
	}
	player, err := server.Join(ctx, protocol.Hello{Name: fmt.Sprint("Load ", i+1), Code: t.code})
	if err != nil {
		return fmt.Errorf("joining room %s with %d players in: %w", t.code, t.meter.connected.Load(), err)
	}
	player.Partial = i > 0
	if !player.Partial {
		t.view.Store(player.View())
	}
	t.seats[i] = &seat{loadRoom: t, player: player}
	t.meter.connected.Add(1)
	t.meter.lastIn.Store(new(time.Now()))
	play(t.seats[i])
	return nil
}

// A seat is one player of a Load. All of it belongs to the goroutine in play, until that returns.
type seat struct {
	loadRoom *loadRoom
	player   *Player
	driver   Driver
	tally    tally

	lastFrame time.Time
	misses    int // turns since then; unlike the time, they do not mount up while this process is held up
	startAt   int // the host's: the step from which to ask for a round
	lastRound int // the host's: the last round whose results it has counted
}

func (s *seat) play(ctx context.Context) {
	m, p := s.loadRoom.meter, s.player
	defer m.connected.Add(-1)
	defer p.Peer.Leave()
	// A server that has stopped reading must not keep the run from ending.
	defer context.AfterFunc(ctx, func() { _ = p.Peer.SetWriteDeadline(time.Now().Add(leaveTimeout)) })()
	for s.lastFrame = time.Now(); ctx.Err() == nil; {
		err := s.turn()
		if err != nil && ctx.Err() == nil {
			m.fail(err)
			return
		}
	}
	m.finish(s.lastFrame)
	s.giveUpSeat()
}

// giveUpSeat says /leave, and reads on to the goodbye. A link that only dropped would keep its seat
// for a minute, with a bot in it, and so weigh on the next run and on real newcomers.
func (s *seat) giveUpSeat() {
	err := errors.Join(s.player.Command("leave", 0, ""), s.player.Peer.SetReadDeadline(time.Now().Add(leaveTimeout)))
	for err == nil {
		err = s.player.Read()
	}
}

// turn reads a message or times out, and then sends what is due.
func (s *seat) turn() error {
	p := s.player
	frames, bytesIn, bytesOut := p.Frames, p.BytesIn, p.BytesOut
	if err := p.Peer.SetReadDeadline(time.Now().Add(frameWait)); err != nil {
		return err
	}
	err := p.Read()
	if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	now := time.Now()
	measuring := s.loadRoom.meter.covers(now)
	if p.Frames > frames {
		if err := s.onFrame(now, measuring); err != nil {
			return err
		}
	} else {
		s.misses++
		if s.misses > int(silenceLimit/frameWait) {
			return fmt.Errorf("no frame came for %v", silenceLimit)
		}
	}

	err = s.driver.Play(p, now)
	if measuring {
		s.tally.bytesIn += p.BytesIn - bytesIn
		s.tally.bytesOut += p.BytesOut - bytesOut
	}
	return err
}

func (s *seat) onFrame(now time.Time, measuring bool) error {
	t, p := s.loadRoom, s.player
	if measuring {
		s.tally.frames++
		t.meter.waits.add(now.Sub(s.lastFrame))
	}
	s.lastFrame, s.misses = now, 0
	if p.Due() {
		if !p.Partial {
			t.view.Store(p.View())
		}
		s.driver.Think(t.view.Load(), p)
	}
	if p.Partial {
		return nil
	}
	if measuring {
		s.tally.countPlay(&p.Frame)
		if p.Results.Round > s.lastRound {
			s.tally.rounds++
		}
	}
	s.lastRound = p.Results.Round
	return s.host()
}

// host starts a round whenever the room is waiting for one.
func (s *seat) host() error {
	t, frame := s.loadRoom, &s.player.Frame
	switch frame.Phase {
	case protocol.PhaseLobby, protocol.PhaseResults:
		if !t.full.Load() || frame.Step < s.startAt {
			return nil
		}
		s.startAt = frame.Step + restartSteps
		return s.player.Command("start", 0, "")
	case protocol.PhasePlay:
		t.begin.Do(func() { close(t.started) })
	}
	s.startAt = frame.Step + restartSteps
	return nil
}
