//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/sleep"
	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

const (
	// household is how many share an address.
	household = 4
	// safeAway is how soon after its last frame a player must find its seat kept. That frame may have been old.
	safeAway = protocol.ResumeSeconds*time.Second - longestTrouble - 10*time.Second
)

// A player is one browser, with a profile. All of it belongs to the goroutine in live, until that returns.
type player struct {
	soak *soak
	club *club
	// league is nil for those who are in no tournaments.
	league *league
	entry  entry
	number int
	random *rand.Rand
	// browser has its cookie and address.
	browser client.Server
	// link is under its latest socket.
	link *link
	// met counts troubles, which come in turn, so that even a short run has them all.
	met  int
	seat seat
	told map[roundKey]receipt
}

// A seat is what a page remembers to come back with. The zero value is none.
type seat struct {
	protocol.Welcome
	taken, heard time.Time
}

type roundKey struct {
	room   string
	number int
}

// A receipt is a result that was shown as saved. Its round is empty if the player missed the results.
type receipt struct {
	round  string
	gained int
}

func newPlayer(s *soak, number int, c *club) *player {
	p := &player{
		soak: s, club: c, number: number, random: rand.New(rand.NewPCG(s.seed, uint64(number))), met: number, told: map[roundKey]receipt{},
		browser: client.Server{ForwardedFor: fmt.Sprintf("2001:db8:%x::1", number/household), TLS: certificate.Client()}.InNewBrowser(),
	}
	p.browser.Connect = p.connect
	if number < s.league.size {
		p.league = s.league
	}
	return p
}

// connect puts the link under TLS, so that the server meets records that are cut in two.
func (p *player) connect(ctx context.Context, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	p.link = &link{Conn: conn}
	return p.link, nil
}

func (p *player) name() string { return fmt.Sprint("Soak ", p.number) }

func (p *player) pick(from ...string) string { return from[p.random.IntN(len(from))] }

// about returns a time from half to one and a half of the mean.
func (p *player) about(mean time.Duration) time.Duration {
	return mean/2 + time.Duration(p.random.Int64N(int64(mean)))
}

func (p *player) fault(kind, format string, args ...any) {
	p.soak.ledger.fault(kind, "player %d at %v, room %s: %s", p.number, p.soak.elapsed(), p.seat.Code, fmt.Sprintf(format, args...))
}

// live comes back after whatever ends a visit, until the context ends.
func (p *player) live(ctx context.Context) {
	p.seat = seat{}
	for wait := time.Duration(p.random.Int64N(int64(p.soak.pace / 3))); sleep.For(ctx, wait); {
		wait = p.about(time.Second / 2)
		link := p.soak.server.link.Load()
		if link == nil {
			continue
		}
		p.browser.URL = *link
		v, err := p.enter(ctx)
		if v != nil {
			err = v.play(ctx)
			wait += v.away
		}
		p.judge(err)
		if isFull(err) {
			wait += p.about(4 * time.Second) // as the page does
		}
	}
}

// judge takes what ended a visit, or kept it from beginning. Links break all day; the server must
// not blame an honest player, close a room, or send what cannot be read.
func (p *player) judge(err error) {
	if goodbye, ok := errors.AsType[*client.GoodbyeError](err); ok {
		p.soak.ledger.count(goodbyeGroup, goodbye.Reason.String())
		switch goodbye.Reason {
		case protocol.ReasonStopping, protocol.ReasonSilent, protocol.ReasonSlow, protocol.ReasonServerFull:
		case protocol.ReasonNoSuchRoom, protocol.ReasonFull, protocol.ReasonPacked, protocol.ReasonIdle:
			p.seat = seat{}
		default:
			// A slow entrant can still be in a heat when its room closes.
			if p.league == nil || goodbye.Reason != protocol.ReasonRoomClosed {
				p.fault("an honest player was sent away", "%v: %s", goodbye.Reason, goodbye.Text)
			}
		}
	} else if err != nil && !isBrokenLink(err) && !isFull(err) {
		p.fault("a player got a wrong answer", "%v", err)
	}
}

// isFull is true of a server that is stopping, too, if it says so over HTTP.
func isFull(err error) bool {
	if goodbye, ok := errors.AsType[*client.GoodbyeError](err); ok {
		return goodbye.Reason == protocol.ReasonServerFull
	}
	return hasStatus(err, http.StatusServiceUnavailable)
}

func hasStatus(err error, status int) bool {
	refused, ok := errors.AsType[*transport.StatusError](err)
	return ok && refused.StatusCode == status
}

// enter resumes the seat if there is one, and otherwise presses Play or goes to the club's lobby.
func (p *player) enter(ctx context.Context) (*visit, error) {
	if p.league != nil {
		return p.enterHeat(ctx)
	}
	hello := protocol.Hello{Name: p.name(), Device: fmt.Sprint("device ", p.number), Code: p.seat.Code, Token: p.seat.Token}
	if hello.Token == "" {
		err := p.openPage(ctx)
		if err == nil && p.random.IntN(2) == 0 {
			hello.Watch = p.random.IntN(10) == 0
			hello.Code, err = p.club.lobby(ctx, p)
		}
		if err != nil {
			return nil, err
		}
	}
	game, err := p.browser.Join(ctx, hello)
	goodbye, _ := errors.AsType[*client.GoodbyeError](err)
	gone := goodbye != nil && goodbye.Reason == protocol.ReasonNoSuchRoom
	if gone {
		p.club.forget(hello.Code)
	}
	switch {
	case err != nil && !gone:
		return nil, err
	case hello.Token != "" && (gone || game.Welcome != p.seat.Welcome):
		p.soak.ledger.count(playGroup, "resumes that came too late")
		switch away := time.Since(p.seat.heard); {
		case away >= safeAway:
		case p.soak.ledger.mayBeUndone(p.seat.taken, waitTimeout/4):
			p.soak.ledger.undone(p.seat.taken)
		default:
			p.fault("a seat was not kept", "it was taken %v ago, and left for %v", time.Since(p.seat.taken), away)
		}
	}
	if gone {
		return nil, err
	}
	if game.Welcome == p.seat.Welcome {
		p.soak.ledger.count(playGroup, "resumes")
	} else {
		p.soak.ledger.count(playGroup, seatsTaken)
		p.seat = seat{Welcome: game.Welcome, taken: time.Now()}
	}
	return newVisit(p, game), nil
}

// openPage does what the home page does. The first time, that gives the browser its cookie.
func (p *player) openPage(ctx context.Context) error {
	if p.browser.Cookie == "" {
		reply, err := direct.Get(p.browser.URL + "/api/profile")
		if err != nil {
			return err
		}
		defer reply.Body.Close()
		p.browser.Cookie, _, _ = strings.Cut(reply.Header.Get("Set-Cookie"), ";")
		if p.browser.Cookie == "" {
			return fmt.Errorf("/api/profile set no cookie: %w", &transport.StatusError{StatusCode: reply.StatusCode})
		}
	}
	paths := []string{"/api/profile", "/api/rooms", "/api/leaderboard"}
	return p.browser.Get(ctx, paths[p.random.IntN(len(paths))], new(any))
}
