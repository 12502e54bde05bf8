//go:build infra

package clustertest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"glimwick/server/internal/httpd/api"
	"glimwick/server/internal/service/tournament"
	"glimwick/server/internal/store"
	"glimwick/server/internal/testkit/client"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

// pollPause is how long the page waits between two look-ups of the bracket.
const pollPause = 500 * time.Millisecond

// An entrant does what the page does: it follows the bracket, plays its heats and watches the final.
type entrant struct {
	api.CheckedIn
	server client.Server
	http   *http.Client
	code   string
	// quitsIn is the stage in whose heat it vanishes for good, or 0. With noShow it does not come to that heat at all.
	quitsIn int
	noShow  bool

	view atomic.Pointer[tournament.View]
	// sawFinal is true once it has had a frame of the final in play.
	sawFinal bool
}

func (e *entrant) poll(ctx context.Context) {
	for revision := int64(0); ctx.Err() == nil; time.Sleep(pollPause) {
		request, _ := http.NewRequestWithContext(ctx, "GET", fmt.Sprintf("%s/api/tournaments/%s?after=%d", e.server.URL, e.code, revision), nil)
		response, err := e.http.Do(request)
		if err != nil {
			continue
		}
		var v tournament.View
		if json.NewDecoder(response.Body).Decode(&v) == nil && v.Revision > revision {
			revision = v.Revision
			e.view.Store(&v)
		}
		response.Body.Close()
	}
}

// wanted returns the room to be in, if any.
func (e *entrant) wanted() (room string, stage int, plays bool) {
	v := e.view.Load()
	if v == nil || len(v.Stages) == 0 {
		return "", 0, false
	}
	heats := v.Stages[len(v.Stages)-1].Heats
	for _, heat := range heats {
		if slices.ContainsFunc(heat.Lines, func(l tournament.LineView) bool { return l.Entrant == e.Number }) {
			return heat.Room, len(v.Stages), true
		}
	}
	if len(heats) == 1 {
		room = heats[0].Room
	}
	return room, len(v.Stages), false
}

func (e *entrant) run(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go e.poll(ctx)
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		room, stage, plays := e.wanted()
		switch v := e.view.Load(); {
		case v != nil && v.Phase == store.Finished, e.noShow && stage == e.quitsIn:
			return
		case room == "":
			continue
		}
		p, err := e.server.Join(ctx, protocol.Hello{Code: room, Token: e.Pass, Audience: !plays})
		if err == nil {
			err = e.stay(p, room, stage == e.quitsIn)
			p.Peer.Leave()
		}
		if err != nil {
			time.Sleep(time.Second + rand.N(time.Second))
		} else if stage == e.quitsIn {
			return
		}
	}
}

// stay plays or watches until the bracket has no more use for the room, or until play begins for one who quits.
func (e *entrant) stay(p *client.Player, room string, quits bool) error {
	p.Partial = true
	final := len(e.view.Load().Stages[len(e.view.Load().Stages)-1].Heats) == 1
	input := motion.Input{Buttons: motion.ButtonMove}
	for {
		playing := p.Frame.Phase == protocol.PhasePlay
		if wanted, _, _ := e.wanted(); wanted != room || quits && playing {
			return nil
		}
		e.sawFinal = e.sawFinal || final && playing
		if p.Frames%10 == 0 {
			input.Heading = rand.IntN(motion.Directions)
		}
		_ = p.Peer.SetReadDeadline(time.Now().Add(15 * time.Second))
		err := p.Read()
		if err == nil {
			_, err = p.Play(time.Now(), input)
		}
		if err != nil {
			return err
		}
	}
}
