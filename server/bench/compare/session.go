//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/testkit/child"
)

const (
	roomSize = 20
	tickRate = 20
	period   = time.Second / tickRate

	// roomsAtOnce is how many are being filled at any moment. Their players fit Node's queue of connections.
	roomsAtOnce = 16
	// waitTimeout bounds every wait for a server.
	waitTimeout = 30 * time.Second
)

// A server is the benchmark's way into one that is running.
type server interface {
	// open makes a room. Its function connects one more player, and may be called from many goroutines.
	open(number int) (join func(place int) (*seat, error), err error)
	// ticks describes those since the last call.
	ticks() (ticks, error)
}

// ticks is a server's own account of a window. Times are in milliseconds.
type ticks struct {
	count, overruns        float64
	average, p95, greatest float64
}

// A session is one server's process, and the crowd that plays on it.
type session struct {
	name    string
	cores   cores
	process *process
	server  server
	crowd   *crowd
	rooms   [][]*seat
	// emptyMemory is what the process held before anybody came.
	emptyMemory float64
}

func (c cores) newSession(name, program string, args ...string) (*session, error) {
	p, err := c.launch(program, args...)
	if err != nil {
		return nil, err
	}
	crowd, err := newCrowd()
	if err != nil {
		p.kill()
		return nil, err
	}
	return &session{name: name, cores: c, process: p, crowd: crowd, emptyMemory: p.memory("VmRSS")}, nil
}

// close may be called twice.
func (s *session) close() {
	if !s.crowd.closed {
		s.process.kill()
		s.crowd.close()
	}
}

func (s *session) players() int { return len(s.rooms) * roomSize }

// resize fills new rooms, or empties the last ones.
func (s *session) resize(players int) error {
	had, wanted := len(s.rooms), players/roomSize
	if wanted <= had {
		s.crowd.with(func() {
			for _, seat := range slices.Concat(s.rooms[wanted:]...) {
				s.crowd.drop(seat)
			}
		})
		s.rooms = s.rooms[:wanted]
		return nil
	}
	s.rooms = append(s.rooms, make([][]*seat, wanted-had)...)
	filling, failed := errgroup.WithContext(context.Background())
	filling.SetLimit(roomsAtOnce)
	for number := had; number < wanted && failed.Err() == nil; number++ {
		filling.Go(func() error { return s.fill(number) })
	}
	if err := filling.Wait(); err != nil {
		return fmt.Errorf("seating %d players on %s: %w", players, s.name, err)
	}
	return nil
}

// resizeQuietly holds input back meanwhile. Node accepts one connection in each pass of its loop, which input makes long.
func (s *session) resizeQuietly(players int) error {
	s.crowd.with(func() { s.crowd.muted = true })
	defer s.crowd.with(func() { s.crowd.muted = false })
	return s.resize(players)
}

// fill seats a room's first player before the others, so that it is the host.
func (s *session) fill(number int) error {
	join, err := s.server.open(number)
	if err != nil {
		return err
	}
	seats := make([]*seat, roomSize)
	s.rooms[number] = seats
	sit := func(place int) (err error) {
		seats[place], err = join(place)
		if err != nil {
			return err
		}
		seats[place].timed = place == 0
		return s.crowd.add(seats[place])
	}
	if err := sit(0); err != nil {
		return err
	}
	var guests errgroup.Group
	for place := 1; place < roomSize; place++ {
		guests.Go(func() error { return sit(place) })
	}
	return guests.Wait()
}

// A window is one measurement. Rates and bytes are for each player and second.
type window struct {
	name    string
	players int
	seconds float64
	// cpu, loadCPU and otherCPU are shares of a core: the server's, this program's, and everything else's.
	cpu, loadCPU, otherCPU float64
	rate, offered          float64
	gaps, p99Wait          float64
	bytesIn, bytesOut      float64
	// memory is the most that the process has held, and memoryEach its growth since the start, for each player.
	memory, memoryEach float64
	ticks              ticks
	play               play
}

const (
	// goodRate is the frames a second that count as keeping up, and the inputs that count as a full load.
	goodRate = 19.5
	// fullCore is the share of its core at which the load is not to be trusted with a failure.
	fullCore = 0.95
)

func (w window) keepsUp() bool { return w.rate >= goodRate && w.offered >= goodRate }

// loadLimited reports whether the load was at its limit, so that the server may have been able to do more. A full
// load that fills its core is not to blame if the server has filled its own too, and has itself counted too few ticks.
func (w window) loadLimited() bool {
	serverBehind := w.cpu >= fullCore && w.ticks.count < goodRate*w.seconds
	return w.players > 0 && (w.offered < goodRate || w.loadCPU >= fullCore && !serverBehind)
}

// measure watches the session for a while.
func (s *session) measure(length time.Duration) (window, error) {
	if _, err := s.server.ticks(); err != nil {
		return window{}, err
	}
	pid := s.process.command.Process.Pid
	_, _ = s.crowd.takeTally() // a loss stays, for the next call
	began, cpu, loadCPU, idle := time.Now(), child.CPUTime(pid), child.CPUTime(os.Getpid()), s.cores.idle()
	time.Sleep(length - time.Since(began))
	t, lost := s.crowd.takeTally()
	seconds := time.Since(began).Seconds()
	cpu, loadCPU, idle = child.CPUTime(pid)-cpu, child.CPUTime(os.Getpid())-loadCPU, s.cores.idle()-idle
	if lost != nil {
		return window{}, fmt.Errorf("%s lost one of %d players: %w", s.name, s.players(), lost)
	}

	players, peak := float64(max(s.players(), 1)), s.process.memory("VmHWM")
	each := func(total int) float64 { return float64(total) / seconds / players }
	w := window{
		name: s.name, players: s.players(), seconds: seconds,
		cpu: cpu.Seconds() / seconds, loadCPU: loadCPU.Seconds() / seconds, otherCPU: max(2-(cpu+loadCPU+idle).Seconds()/seconds, 0),
		rate: t.rate(), offered: each(t.inputs), gaps: float64(t.gaps), p99Wait: t.p99Wait(),
		bytesIn: each(t.bytesIn), bytesOut: each(t.bytesOut), memory: peak, memoryEach: (peak - s.emptyMemory) / players,
	}
	var err error
	w.ticks, err = s.server.ticks()
	return w, err
}

func (w window) String() string {
	line := fmt.Sprintf("%-28s %5d players  %5.2f frames/s  CPU %5.1f%%  tick %5.1f ms, p95 %5.1f, %2.0f over  %4.1f KB/s  load %3.0f%%  others %3.0f%%",
		w.name, w.players, w.rate, 100*w.cpu, w.ticks.average, w.ticks.p95, w.ticks.overruns, w.bytesIn/1000, 100*w.loadCPU, 100*w.otherCPU)
	if w.loadLimited() {
		line += fmt.Sprintf("  LOAD AT ITS LIMIT: %.1f inputs/s", w.offered)
	}
	return line
}
