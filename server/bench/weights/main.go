//go:build linux

// Command weights measures what admission's weights stand for: the processor time that a real server, on one core,
// spends on a room of people, on a room of one person, and on bots of each skill at each stage of a round.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"glimwick/server/internal/testkit/child"
	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

const (
	// settle is long enough for a countdown.
	settle, window = 3500 * time.Millisecond, 3 * time.Second
	adminToken     = "weights-weights-weights"
)

// A load is some rooms, which are measured after each of their hosts' commands.
type load struct {
	rooms, people, bots int
	skill               string
	commands            []string
}

var loads = []load{
	{25, 20, 0, "easy", []string{"start"}},
	{100, 1, 0, "easy", []string{"start"}},
	{100, 1, 31, "easy", []string{"start"}},
	{100, 1, 31, "normal", []string{"start"}},
	{100, 1, 31, "hard", []string{"ready", "start", "end"}},
}

func main() {
	binary := flag.String("binary", "bin/glimwick", "the server to measure")
	flag.Parse()
	for _, l := range loads {
		if err := l.measure(*binary); err != nil {
			log.Fatal(err)
		}
	}
}

func (l load) measure(binary string) error {
	dir, err := os.MkdirTemp("", "glimwick-weights-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	process := exec.CommandContext(ctx, binary, "serve", "--addr", "127.0.0.1:0", "--data-dir", dir, "--max-load", "0", "--admin-token", adminToken)
	process.Env = append(os.Environ(), "GOMAXPROCS=1")
	url, err := child.Start(process)
	if err != nil {
		return err
	}
	defer func() { stop(); _ = process.Wait() }() // it was killed

	hosts, err := l.fill(ctx, client.Server{URL: strings.TrimSuffix(url, "/"), AdminToken: adminToken})
	if err != nil {
		return err
	}
	for _, verb := range l.commands {
		for _, host := range hosts {
			if err := host.Peer.Send(protocol.Encode(&protocol.Command{Verb: verb})); err != nil {
				return err
			}
		}
		time.Sleep(settle)
		before := child.CPUTime(process.Process.Pid)
		time.Sleep(window)
		each := float64((child.CPUTime(process.Process.Pid) - before).Microseconds()) / window.Seconds() / float64(l.rooms)
		fmt.Printf("%2d people and %2d %-6s bots, after /%-5s %5.0f µs a second for each of %d rooms\n", l.people, l.bots, l.skill, verb, each, l.rooms)
	}
	return nil
}

// fill returns the hosts. Everybody plays until the server has gone.
func (l load) fill(ctx context.Context, server client.Server) (hosts []*client.Player, err error) {
	var mu sync.Mutex
	var filling errgroup.Group
	for range l.rooms {
		filling.Go(func() error {
			code, err := server.CreateRoom(ctx, map[string]any{"seats": l.people + max(l.bots, 1), "bots": l.people + l.bots, "botSkill": l.skill})
			if err != nil {
				return err
			}
			for seat := range l.people {
				p, err := server.Join(ctx, protocol.Hello{Name: "Fern", Code: code})
				if err != nil {
					return err
				}
				go play(p)
				if seat == 0 {
					mu.Lock()
					hosts = append(hosts, p)
					mu.Unlock()
				}
			}
			return nil
		})
	}
	err = filling.Wait()
	return hosts, err
}

func play(p *client.Player) {
	defer p.Peer.Leave()
	var driver client.Driver
	for p.Read() == nil {
		if p.Due() {
			driver.Think(p.View(), p)
		}
		_ = driver.Play(p, time.Now()) // the next read fails too
	}
}
