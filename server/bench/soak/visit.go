//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

// turnTime is how long a player waits for a frame before it sends its inputs without one.
const turnTime = 75 * time.Millisecond

// A visit is one connection of a player's.
type visit struct {
	*player
	game   *client.Player
	driver client.Driver

	nextTrouble, nextChat, nextHosting time.Time
	// over is set by a trouble that ends the visit, and away is how long the player then stays away.
	over bool
	away time.Duration

	// These have been noted.
	replay string
	saved  int
}

func newVisit(p *player, game *client.Player) *visit {
	now := time.Now()
	v := &visit{player: p, game: game}
	v.nextTrouble, v.nextChat, v.nextHosting = now.Add(p.about(p.soak.pace)), now.Add(p.about(p.soak.pace/2)), now.Add(time.Second)
	p.seat.heard = now
	return v
}

// play returns nil if it was the player who ended the visit.
func (v *visit) play(ctx context.Context) error {
	v.soak.seated.Add(1)
	defer v.soak.seated.Add(-1)
	for !v.over {
		if err := v.turn(); err != nil {
			v.link.Close()
			return err
		}
		switch now := time.Now(); {
		case ctx.Err() != nil:
			v.leave()
		case v.isInWrongHeat():
			v.game.Peer.Leave()
			v.over = true
		case now.After(v.nextTrouble):
			t := troubles[v.met%len(troubles)]
			v.met++
			v.nextTrouble = now.Add(v.about(v.soak.pace))
			t.strike(v)
			v.soak.ledger.count(troubleGroup, t.name)
		}
	}
	return nil
}

// isInWrongHeat is true once the bracket wants an entrant elsewhere.
func (v *visit) isInWrongHeat() bool {
	if v.league == nil {
		return false
	}
	room, _ := v.league.roomFor(v.entry)
	return room != "" && room != v.game.Welcome.Code
}

// turn reads a message or times out, and then sends what is due. A write that fails is
// passed over, since the server's goodbye is still to be read.
func (v *visit) turn() error {
	g, frames := v.game, v.game.Frames
	if err := v.read(); err != nil {
		return err
	}
	now := time.Now()
	if g.Frames > frames {
		v.seat.heard = now
		if g.Due() {
			v.driver.Think(g.View(), g)
		}
	} else if now.Sub(v.seat.heard) > longestTrouble+waitTimeout {
		return fmt.Errorf("no frame has come for %v, and no goodbye", now.Sub(v.seat.heard).Round(time.Second))
	}
	_ = v.driver.Play(g, now)
	if now.After(v.nextChat) {
		v.nextChat = now.Add(v.about(v.soak.pace))
		v.say(chatter[v.random.IntN(len(chatter))])
	}
	if v.league == nil && g.Roster.Host == g.Welcome.You && now.After(v.nextHosting) {
		v.nextHosting = now.Add(time.Second)
		v.host()
	}
	return nil
}

func (v *visit) read() error {
	now := time.Now()
	_, _ = v.link.SetReadDeadline(now.Add(turnTime)), v.link.SetWriteDeadline(now.Add(waitTimeout)) // if it is closed, the read says so
	err := v.game.Read()
	v.takeNote()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil
	}
	return err
}

// takeNote keeps what the server has promised, for the audit.
func (v *visit) takeNote() {
	results, saved := &v.game.Results, &v.game.Saved
	if results.Replay != v.replay && results.Replay != "" {
		v.replay = results.Replay
		v.soak.ledger.offered(results.Replay)
	}
	if saved.State == protocol.SaveFailed {
		v.fault("a result was given up", "round %d", saved.Round)
	}
	if saved.State != protocol.SaveDone || saved.Round == v.saved {
		return
	}
	v.saved = saved.Round
	key := roundKey{v.game.Welcome.Code, saved.Round}
	if _, again := v.told[key]; !again {
		v.told[key] = receipt{}
		v.soak.ledger.count(playGroup, resultsSaved)
	}
	if results.Round == saved.Round && results.Replay != "" {
		v.told[key] = receipt{results.Replay, saved.Gained}
	}
}

var chatter = []string{
	"good round", "مساء الخير 🌙", "👨\u200d👩\u200d👧\u200d👦 <b>hi</b>", "/me waves", "/emote 3", "/team over here",
	"/who", "/help", "/ready", "/pick 2", "/sit", "/w #2 psst", "/nonsense",
}

func (v *visit) say(line string) {
	_ = v.game.Send(&protocol.Say{Text: line})
	v.soak.ledger.count(playGroup, "typed lines")
}

var meddling = []string{
	"/pause", "/shuffle", "/weather storm", "/set bots 4", "/set mode teams", "/set rules hot-potato", "/host #2",
	"/set game last-light", "/set game sparks", "/set map moat",
}

// host keeps rounds coming, and cuts many short.
func (v *visit) host() {
	switch v.game.Frame.Phase {
	case protocol.PhaseLobby, protocol.PhaseResults:
		v.say("/start")
	case protocol.PhasePaused:
		v.say("/resume")
	case protocol.PhasePlay:
		switch v.random.IntN(v.soak.roundSeconds) {
		case 0:
			v.say("/end")
		case 1:
			v.say(meddling[v.random.IntN(len(meddling))])
		}
	}
}

// readGoodbye reads until the connection ends, and returns the goodbye if there is one.
func (v *visit) readGoodbye(after string) *client.GoodbyeError {
	defer v.link.Close()
	v.over, v.link.stalled, v.link.throttled = true, time.Time{}, time.Time{}
	for deadline := time.Now().Add(waitTimeout); time.Now().Before(deadline); {
		if err := v.read(); err != nil {
			goodbye, _ := errors.AsType[*client.GoodbyeError](err)
			return goodbye
		}
	}
	v.fault("the server kept a connection that it should have ended", "%v after %s", waitTimeout, after)
	return nil
}

func (v *visit) leave() {
	_ = v.game.Command("leave", 0, "")
	_ = v.readGoodbye("a leave") // any end will do
	v.seat = seat{}
}

// isBrokenLink tells a connection that has ended, or never began, from a wrong answer on one.
func isBrokenLink(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op != "local error" && failure.Op != "remote error" // those are TLS alerts, as for a damaged record
	}
	return errors.Is(err, errNotRunning) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.Canceled)
}
