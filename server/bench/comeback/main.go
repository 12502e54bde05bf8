//go:build linux

// Command comeback restarts a real server in mid-round, and times its players' return: in plain, and under TLS with
// full and with resumed handshakes. docs/restarts.md has the method. Run it with `make bench-comeback`.
package main

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/engine"
	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/client"
	"glimwick/server/internal/testkit/selfsigned"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	roomSize   = 20
	adminToken = "comeback-comeback-comeback"
	// playTime is how long the rounds run before the restart.
	playTime = 500 * time.Millisecond
)

var (
	binary = flag.String("binary", "bin/glimwick", "the server to measure")
	rooms  = flag.Int("rooms", 50, "rooms of 20 players")
	only   = flag.String("only", "", "measure only the rows whose name has this text")
	core   = flag.String("core", "0", "the server's core")
)

// A setup is one row of the results.
type setup struct {
	name        string
	certificate *selfsigned.Certificate
	// forget makes the players drop their TLS sessions at the restart.
	forget bool
}

// A seat is what a player needs to come back.
type seat struct {
	browser client.Server
	hello   protocol.Hello
	id      int
}

func main() {
	flag.Parse()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		log.Fatal(err)
	}
	withP256, withRSA := selfsigned.New(), selfsigned.For(key)
	for _, s := range []setup{
		{"Plain", nil, false},
		{"P-256, resumed", &withP256, false}, {"P-256, full", &withP256, true},
		{"RSA 2048, resumed", &withRSA, false}, {"RSA 2048, full", &withRSA, true},
	} {
		if !strings.Contains(s.name, *only) {
			continue
		}
		if err := s.measure(); err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
	}
}

func (s setup) measure() error {
	dir, err := os.MkdirTemp("", "glimwick-comeback-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server, flags := client.Server{AdminToken: adminToken}, []string{"--data-dir", dir}
	if s.certificate != nil {
		path := filepath.Join(dir, "both.pem")
		if err := s.certificate.Write(path); err != nil {
			return err
		}
		server.TLS, flags = s.certificate.Client(), append(flags, "--tls-cert", path, "--tls-key", path)
	}

	url, stop, err := start(flags)
	if err != nil {
		return err
	}
	server.URL = url
	seats, err := fill(server)
	time.Sleep(playTime)
	if err := errors.Join(err, stop()); err != nil {
		return err
	}

	server.URL, stop, err = start(flags)
	if err != nil {
		return err
	}
	return errors.Join(s.comeBack(server, seats), stop())
}

// start returns once the server has printed its link, by when it has restored its rooms.
func start(flags []string) (url string, stop func() error, err error) {
	serve := []string{"-c", *core, *binary, "serve", "--addr", "127.0.0.1:0", "--admin-token", adminToken, "--log-level", "error"}
	process := exec.Command("taskset", append(serve, flags...)...)
	process.Stderr = os.Stderr
	url, err = child.Start(process)
	stop = func() error { return errors.Join(process.Process.Signal(syscall.SIGTERM), process.Wait()) }
	return strings.TrimSuffix(url, "/"), stop, err
}

// fill seats everybody, each in a browser of their own, and starts the rounds.
func fill(server client.Server) ([]seat, error) {
	ctx, seats := context.Background(), make([]seat, *rooms*roomSize)
	var filling errgroup.Group
	for room := range *rooms {
		filling.Go(func() error {
			code, err := server.CreateRoom(ctx, map[string]any{"seats": roomSize, "bots": 0})
			if err != nil {
				return err
			}
			var host *client.Player
			for place := range roomSize {
				browser, hello := server.InNewBrowser(), protocol.Hello{Name: fmt.Sprint("Lantern ", place+1), Code: code}
				p, err := browser.Join(ctx, hello)
				if err != nil {
					return err
				}
				hello.Token = p.Welcome.Token
				seats[room*roomSize+place] = seat{browser, hello, p.Welcome.You}
				go play(p)
				if place == 0 {
					host = p
				}
			}
			return host.Peer.Send(protocol.Encode(&protocol.Command{Verb: "start"}))
		})
	}
	err := filling.Wait()
	return seats, err
}

// comeBack has everybody dial in the same instant, and prints how long the last took to get a frame.
func (s setup) comeBack(server client.Server, seats []seat) error {
	var returning errgroup.Group
	var resumed atomic.Int64
	began := time.Now()
	for _, seat := range seats {
		returning.Go(func() error {
			seat.browser.URL = server.URL
			if s.forget {
				seat.browser = seat.browser.InNewBrowser()
			}
			p, err := seat.browser.Join(context.Background(), seat.hello)
			if err != nil {
				return err
			}
			if secure, ok := p.Peer.Conn.(*tls.Conn); ok && secure.ConnectionState().DidResume {
				resumed.Add(1)
			}
			if p.Welcome.You != seat.id {
				return fmt.Errorf("player %d of room %s came back as %d", seat.id, seat.hello.Code, p.Welcome.You)
			}
			go play(p)
			return nil
		})
	}
	err := returning.Wait()
	took := time.Since(began)
	var stats engine.Stats
	if err := errors.Join(err, server.Get(context.Background(), "/api/admin/loop", &stats)); err != nil {
		return err
	}
	fmt.Printf("%-18s %d back in %.2f s, %4d resumed; of %d ticks %d overran, the longest took %.0f ms, and the latest began %.0f ms late\n",
		s.name, len(seats), took.Seconds(), resumed.Load(), stats.Ticks, stats.OverrunTicks, stats.MaxTickMs, stats.MaxDriftMs)
	return nil
}

// play sends a browser's inputs until the server has gone.
func play(p *client.Player) {
	defer p.Peer.Leave()
	p.Partial = true
	for p.Read() == nil {
		_, _ = p.Play(time.Now(), motion.Input{}) // the next read fails too
	}
}
