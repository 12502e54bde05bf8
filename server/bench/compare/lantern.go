//go:build linux

package main

import (
	"time"

	"glimwick/server/internal/engine/prefetch"
	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

// A table is one of Glimwick's rooms. Its host decodes everything, and the others steer by what it saw.
type table struct {
	code, weather string
	host          *client.Player
	view          *client.View
	play          play
	// startAt is when the host starts the round, and is zero before that is known and afterwards.
	startAt time.Time
	// awakeAt is the round's step from which moths are out.
	awakeAt int
}

// play counts what hosts have seen. The last four are sums over frames.
type play struct {
	frames, gathered, hits           float64
	moths, weather, standIns, hidden float64
}

func (p *play) add(q play) {
	*p = play{
		p.frames + q.frames, p.gathered + q.gathered, p.hits + q.hits,
		p.moths + q.moths, p.weather + q.weather, p.standIns + q.standIns, p.hidden + q.hidden,
	}
}

func (p *play) count(host *client.Player) {
	p.frames++
	p.moths += float64(len(host.Frame.Moths))
	if host.Garden.Weather != protocol.WeatherClear {
		p.weather++
	}
	for _, l := range host.Frame.Lanterns {
		if l.Flags&protocol.FlagStandIn != 0 {
			p.standIns++
		}
		if l.Flags&protocol.FlagHidden != 0 {
			p.hidden++
		}
	}
	for _, taken := range host.Frame.Taken {
		if taken.By != 0 {
			p.gathered++
		}
	}
	for _, event := range host.Frame.Events {
		if event.Kind == protocol.EventHit {
			p.hits++
		}
	}
}

// A lantern is one of Glimwick's players. It plays as those of `glimwick loadtest` do.
type lantern struct {
	*client.Player
	table  *table
	driver client.Driver
}

func (l *lantern) prefetch() {
	prefetch.Value(l)
	l.Prefetch()
}

func (l *lantern) receive() (frames int, err error) {
	before, read := l.Frames, l.Read
	if l.Partial {
		read = l.ReadFrameHead
	}
	err = read()
	if err != nil || l.Frames == before {
		return 0, err
	}
	if !l.Partial {
		err = l.host()
	}
	if l.Due() {
		l.driver.Think(l.table.view, l.Player)
	}
	return l.Frames - before, err
}

func (l *lantern) host() error {
	t := l.table
	t.play.count(l.Player)
	if l.Due() {
		t.view = l.View()
	}
	switch {
	case !t.startAt.IsZero() && time.Now().After(t.startAt):
		t.startAt = time.Time{}
		return l.Command("start", 0, "")
	case t.weather != "" && l.Frame.Elapsed >= t.awakeAt-weatherSteps:
		weather := t.weather
		t.weather = ""
		return l.Command("weather", 0, weather)
	}
	return nil
}

func (l *lantern) send(now time.Time) error { return l.driver.Play(l.Player, now) }
