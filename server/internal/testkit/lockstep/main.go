// Command lockstep runs the real loop, rooms and rules on a clock that its caller owns, so that the
// browser's netcode can be tested against them without a socket or a wait. web/lockstep is the caller.
//
// Each line of JSON on standard input is a request for one tick, and is answered by one line.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"runtime"
	"time"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/engine/loop"
	"glimwick/server/internal/engine/matchmaker"
	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
	"glimwick/shared/protocol"
)

type request struct {
	// Start, if given, first replaces the server by a new one with one room.
	Start *start
	// NowMs is the time of the tick.
	NowMs float64
	// Arrived is what has reached the server since the tick before.
	Arrived []arrival
	// BroadcastEvery, unless 0, changes the broadcast rate.
	BroadcastEvery int
}

type start struct {
	Seed                     uint64
	TickRate, BroadcastEvery int
	Settings                 map[string]string
}

// An arrival is one WebSocket message, or the end of its connection.
type arrival struct {
	Conn, PingMs int
	Data         []byte
	Closed       bool
}

type reply struct {
	Code   string      `json:"code"`
	NextMs float64     `json:"nextMs"`
	Sent   []departure `json:"sent"`
}

func main() {
	if err := serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "lockstep:", err)
		os.Exit(1)
	}
}

func serve(in io.Reader, out io.Writer) error {
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	var s *server
	for {
		var r request
		err := requests.Decode(&r)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && r.Start != nil {
			s, err = newServer(*r.Start)
		}
		if err != nil {
			return err
		}
		if s == nil {
			return errors.New("the first request must have a start")
		}
		answer, err := s.tick(r)
		if err != nil {
			return err
		}
		if err := replies.Encode(answer); err != nil {
			return err
		}
	}
}

var epoch = time.Unix(0, 0)

type server struct {
	engine *engine.Engine
	now    time.Time
	code   string
	conns  map[int]*conn
	sent   []departure
	// pending is what is to be done once the coming tick has served its requests.
	pending []func() error
}

func newServer(c start) (*server, error) {
	settings, err := options.Parse(c.Settings)
	if err != nil {
		return nil, err
	}
	s := &server{conns: map[int]*conn{}}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	s.engine = engine.New(engine.Config{
		Loop:  loop.Config{TickRate: c.TickRate, BroadcastEvery: c.BroadcastEvery, Log: log, Now: func() time.Time { return s.now }},
		Rooms: matchmaker.Config{Log: log, Seed: c.Seed, Options: room.DefaultOptions()},
	})
	s.ask(func() (err error) {
		s.code, err = s.engine.Rooms.Create(context.Background(), settings, matchmaker.Opener{})
		return err
	}, func(err error) error { return err })
	return s, nil
}

// ask makes a call that waits for the coming tick, and passes its result to then after that tick.
// It returns once the call is in the loop's queue, so the order of calls never depends on the scheduler.
func (s *server) ask(call func() error, then func(error) error) {
	before, done := s.engine.Loop.Waiting(), make(chan error, 1)
	go func() { done <- call() }()
	for s.engine.Loop.Waiting() == before && len(done) == 0 {
		runtime.Gosched()
	}
	s.pending = append(s.pending, func() error { return then(<-done) })
}

func (s *server) tick(r request) (reply, error) {
	s.now = epoch.Add(time.Duration(math.Round(r.NowMs * float64(time.Millisecond))))
	s.sent = nil
	if r.BroadcastEvery != 0 {
		if err := s.engine.Loop.SetBroadcastEvery(r.BroadcastEvery); err != nil {
			return reply{}, err
		}
	}
	for _, a := range r.Arrived {
		if err := s.deliver(a); err != nil {
			return reply{}, fmt.Errorf("connection %d: %w", a.Conn, err)
		}
	}

	next := s.engine.Loop.Tick()
	for _, finish := range s.pending {
		if err := finish(); err != nil {
			return reply{}, err
		}
	}
	s.pending = nil
	return reply{Code: s.code, NextMs: float64(next.Sub(epoch)) / float64(time.Millisecond), Sent: s.sent}, nil
}

// deliver does what the socket and its handler do. Bytes that they would refuse fail the test instead.
func (s *server) deliver(a arrival) error {
	messages, err := new(protocol.Reader).ReadClient(a.Data, nil)
	if err != nil {
		return err
	}
	if c := s.conns[a.Conn]; c != nil {
		c.inbox, c.ping, c.closed = append(c.inbox, messages...), time.Duration(a.PingMs)*time.Millisecond, c.closed || a.Closed
		return nil
	}
	if len(messages) == 0 {
		return nil
	}
	hello, ok := messages[0].(*protocol.Hello)
	if !ok {
		return fmt.Errorf("began with %T, not with a hello", messages[0])
	}
	c := &conn{id: a.Conn, out: &s.sent}
	s.conns[a.Conn] = c
	s.ask(func() error {
		return s.engine.Rooms.Join(context.Background(), room.Visitor{Conn: c, Hello: *hello})
	}, c.closeIfRefused)
	return nil
}
