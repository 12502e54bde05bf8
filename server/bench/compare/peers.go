//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/selfsigned"
)

// peersFolder is from the project's root.
const peersFolder = "server/bench/compare/peers"

// peers are the servers that others might build such a game on.
var peers = map[string]struct {
	runtime, file string
	server        func(logged) server
}{
	bun:      {filepath.Join(peersFolder, "node_modules", ".bin", "bun"), "bun.js", func(l logged) server { return bunServer{l} }},
	socketIO: {"node", "socketio.js", func(l logged) server { return socketIOServer{l} }},
	colyseus: {"node", "colyseus.js", func(l logged) server { return colyseusServer{l} }},
}

func (c cores) startPeer(name string) (*session, error) {
	peer := peers[name]
	s, err := c.newSession(name, peer.runtime, filepath.Join(peersFolder, "dist", peer.file))
	if err == nil {
		s.server = peer.server(logged{s.process})
	}
	return s, err
}

// A tickLog is what the floor and the peers answer with.
type tickLog struct {
	TickMs   []float64 `json:"tickMs"`
	Overruns int       `json:"overruns"`
}

// logged is a server that keeps a tickLog.
type logged struct{ *process }

func (l logged) ticks() (ticks, error) {
	var log tickLog
	if err := l.ask(&log); err != nil || len(log.TickMs) == 0 {
		return ticks{}, err
	}
	slices.Sort(log.TickMs)
	n := len(log.TickMs)
	return ticks{
		count: float64(n), overruns: float64(log.Overruns),
		average: mean(log.TickMs), p95: log.TickMs[(n*95+99)/100-1], greatest: log.TickMs[n-1],
	}, nil
}

// A wanderer is what the peers' players have in common. It turns about twice a second.
type wanderer struct {
	peer    *transport.Peer
	heading int
	message []byte
}

func (w *wanderer) prefetch() { w.peer.Prefetch() }

func (w *wanderer) turn() int {
	if rand.IntN(10) == 0 {
		w.heading = rand.IntN(256)
	}
	return w.heading
}

// enter connects a player, and lets it go through its server's greetings up to the first frame.
func (w *wanderer) enter(url string, p player) (*seat, error) {
	ctx, cancel := context.WithTimeout(context.Background(), waitTimeout)
	defer cancel()
	var err error
	conn := new(rawConn)
	w.peer, err = transport.Dialer{Connect: conn.dial}.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	err = w.peer.SetDeadline(time.Now().Add(waitTimeout))
	for frames := 0; frames == 0 && err == nil; {
		frames, err = p.receive()
	}
	if err != nil {
		w.peer.Close()
		return nil, err
	}
	return conn.seat(p)
}

type bunServer struct{ logged }

func (s bunServer) open(number int) (func(int) (*seat, error), error) {
	return func(int) (*seat, error) {
		p := &bunPlayer{}
		return p.enter(fmt.Sprintf("http://%s/?room=%d", s.address, number), p)
	}, nil
}

type bunPlayer struct{ wanderer }

func (p *bunPlayer) receive() (frames int, err error) {
	const frame = 2 // as in peers/bun.ts
	message, err := p.peer.Receive()
	if len(message) >= 2 && binary.NativeEndian.Uint16(message) == frame {
		frames = 1
	}
	return frames, err
}

func (p *bunPlayer) send(time.Time) error {
	p.message = append(p.message[:0], byte(p.turn()))
	return p.peer.Send(p.message)
}

type socketIOServer struct{ logged }

func (s socketIOServer) open(number int) (func(int) (*seat, error), error) {
	return func(int) (*seat, error) {
		p := &socketIOPlayer{}
		return p.enter(fmt.Sprintf("http://%s/socket.io/?EIO=4&transport=websocket&room=%d", s.address, number), p)
	}, nil
}

type socketIOPlayer struct{ wanderer }

func (p *socketIOPlayer) receive() (frames int, err error) {
	const opened, connect, ping, pong = "0", "40", "2", "3"
	message, err := p.peer.Receive()
	switch {
	case err != nil:
		return 0, err
	case bytes.HasPrefix(message, []byte(`42["frame"`)):
		return 1, nil
	case bytes.HasPrefix(message, []byte(opened)):
		return 0, p.peer.SendText(connect)
	case string(message) == ping:
		return 0, p.peer.SendText(pong)
	}
	return 0, nil
}

func (p *socketIOPlayer) send(time.Time) error {
	return p.peer.SendText(`42["input",` + strconv.Itoa(p.turn()) + `]`)
}

type colyseusServer struct{ logged }

type reservation struct{ ProcessID, RoomID, SessionID string }

func (s colyseusServer) open(int) (func(int) (*seat, error), error) {
	var first reservation
	err := request(http.MethodPost, "http://"+s.address+"/matchmake/create/arena", "", "{}", &first)
	return func(place int) (*seat, error) {
		r := first
		if place > 0 {
			if err := request(http.MethodPost, "http://"+s.address+"/matchmake/joinById/"+r.RoomID, "", "{}", &r); err != nil {
				return nil, err
			}
		}
		p := &colyseusPlayer{}
		return p.enter(fmt.Sprintf("http://%s/%s/%s?sessionId=%s", s.address, r.ProcessID, r.RoomID, r.SessionID), p)
	}, err
}

type colyseusPlayer struct{ wanderer }

// The first bytes of Colyseus's messages.
const (
	colyseusJoin  = 10
	colyseusError = 11
	colyseusData  = 13
	colyseusPatch = 15
)

func (p *colyseusPlayer) receive() (frames int, err error) {
	message, err := p.peer.Receive()
	if err != nil || len(message) == 0 {
		return 0, err
	}
	switch message[0] {
	case colyseusPatch:
		return 1, nil
	case colyseusJoin:
		return 0, p.peer.Send([]byte{colyseusJoin})
	case colyseusError:
		return 0, fmt.Errorf("the server said %q", message)
	}
	return 0, nil
}

// send writes the message's type and the heading, both in msgpack.
func (p *colyseusPlayer) send(time.Time) error {
	p.message = append(append(append(p.message[:0], colyseusData), "\xa5input\xcc"...), byte(p.turn()))
	return p.peer.Send(p.message)
}

// certificate is that of every server under TLS.
var certificate = selfsigned.New()

// direct goes past any proxy in the environment, and leaves no connection open in a server's memory.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: certificate.Client()}, Timeout: waitTimeout}

// request sends JSON, and decodes the answer, or copies it if into is a writer.
func request(method, url, token, body string, into any) error {
	r, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	r.Header.Set("Content-Type", "application/json")
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	reply, err := direct.Do(r)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= http.StatusMultipleChoices {
		return errors.New(method + " " + url + ": " + reply.Status)
	}
	if out, raw := into.(io.Writer); raw {
		_, err = io.Copy(out, reply.Body)
		return err
	}
	return json.NewDecoder(reply.Body).Decode(into)
}
