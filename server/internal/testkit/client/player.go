package client

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"glimwick/server/internal/engine/prefetch"
	"glimwick/server/internal/engine/transport"
	"glimwick/shared/motion"
	"glimwick/shared/protocol"
)

const (
	// keptChat is how many lines of chat a Player remembers.
	keptChat = 1000
	// echoEvery is how often Play echoes the last frame while its clock is waiting, and no input does.
	echoEvery = 200 * time.Millisecond
	// heldButtons stay down from one input to the next. The others are one-off.
	heldButtons = motion.ButtonMove | motion.ButtonDim
)

// Player is one connection to a room, and what it has been told. It has no goroutine: nothing is
// read, not even a ping, but in Read. It belongs to one goroutine at a time.
type Player struct {
	// Peer is the socket: for deadlines, for dropping the link, and for sending what no client should.
	Peer *transport.Peer

	// Partial makes Read decode only Own, and a frame's step and phase. See partial.go.
	Partial bool

	// The latest message of each kind.
	Welcome protocol.Welcome
	Roster  protocol.Roster
	Arena   protocol.Arena
	Garden  protocol.Garden
	Frame   protocol.Frame
	Own     protocol.Own
	Sync    protocol.Sync
	Results protocol.Results
	Saved   protocol.Saved

	// Sparks are the loose sparks, by id.
	Sparks map[int]protocol.Spark
	// Chat is the latest lines.
	Chat []protocol.Chat
	// Frames and Snapshots count those received.
	Frames, Snapshots int
	// BytesIn and BytesOut count the payload of WebSocket messages.
	BytesIn, BytesOut int

	clock    clock
	played   time.Time // when Play last sent something
	inputs   protocol.Inputs
	reader   protocol.Reader
	writer   protocol.Writer
	messages []protocol.Message
}

// GoodbyeError is a connection that the server has ended, with what it said.
type GoodbyeError struct{ *protocol.Goodbye }

func (e *GoodbyeError) Error() string { return e.Text }

// Join says hello, with the current version and features unless it has its own, and reads up to
// the first frame. A refusal is a *GoodbyeError. In a cluster it goes where it is sent.
func (s Server) Join(ctx context.Context, hello protocol.Hello) (*Player, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	p, err := s.joinAt(ctx, s.URL+"/ws", hello)
	for range protocol.MaxHops {
		pointer, _ := errors.AsType[*GoodbyeError](err)
		if pointer == nil || pointer.Reason != protocol.ReasonElsewhere {
			break
		}
		if pointer.Direct != "" {
			p, err = s.joinAt(ctx, "http"+strings.TrimPrefix(pointer.Direct, "ws"), hello)
			if _, answered := errors.AsType[*GoodbyeError](err); answered || err == nil {
				continue
			}
		}
		p, err = s.joinAt(ctx, s.URL+"/ws?node="+url.QueryEscape(pointer.Node), hello)
	}
	return p, err
}

func (s Server) joinAt(ctx context.Context, address string, hello protocol.Hello) (*Player, error) {
	peer, err := transport.Dialer{TLS: s.TLS, Connect: s.Connect}.Dial(ctx, address, s.header())
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { peer.Close() })

	p := &Player{Peer: peer, Sparks: map[int]protocol.Spark{}}
	hello.Version = cmp.Or(hello.Version, protocol.Version)
	if hello.Features == nil {
		hello.Features = protocol.Features()
	}
	err = p.Send(&hello)
	for err == nil && p.Frames == 0 {
		err = p.Read()
	}
	inTime := stop()
	if !inTime {
		err = ctx.Err()
	}
	if err != nil {
		peer.Leave()
		return nil, err
	}
	return p, nil
}

// Prefetch asks for the memory that reading a frame and playing will touch.
func (p *Player) Prefetch() {
	prefetch.Value(p)
	prefetch.Slice(p.inputs.Inputs)
	prefetch.Slice(p.writer.Bytes())
	p.Peer.Prefetch()
}

// Read waits for one WebSocket message and takes in what it holds. A goodbye is returned as a *GoodbyeError.
func (p *Player) Read() error {
	data, err := p.Peer.Receive()
	if err != nil {
		return err
	}
	p.BytesIn += len(data)
	if p.Partial {
		return p.decodePartially(data)
	}
	return p.decode(data)
}

func (p *Player) decode(data []byte) (err error) {
	p.messages, err = p.reader.ReadServer(data, p.messages[:0])
	if err != nil {
		return err
	}
	for _, message := range p.messages {
		switch m := message.(type) {
		case *protocol.Goodbye:
			return &GoodbyeError{m}
		case *protocol.Welcome:
			p.Welcome = *m
		case *protocol.Roster:
			p.Roster = *m
		case *protocol.Arena:
			p.Arena = *m
		case *protocol.Garden:
			p.Garden = *m
		case *protocol.Sync:
			p.Sync = *m
		case *protocol.Results:
			p.Results = *m
		case *protocol.Saved:
			p.Saved = *m
		case *protocol.Chat:
			p.Chat = append(p.Chat[max(0, len(p.Chat)+1-keptChat):], *m)
		case *protocol.Snapshot:
			p.takeSnapshot(m)
		case *protocol.Frame:
			p.takeFrame(m)
		case *protocol.Own:
			p.Own = *m
			if m.Measured {
				p.clock.measure(m.Early)
			}
		}
	}
	return nil
}

func (p *Player) takeSnapshot(snapshot *protocol.Snapshot) {
	p.Snapshots++
	clear(p.Sparks)
	for _, spark := range snapshot.Sparks {
		p.Sparks[spark.ID] = spark
	}
}

func (p *Player) takeFrame(frame *protocol.Frame) {
	p.Frames++
	p.Frame = *frame
	p.clock.observe(frame.Step, time.Now())
	for _, appeared := range frame.Appeared {
		p.Sparks[appeared.Spark.ID] = appeared.Spark
	}
	for _, taken := range frame.Taken {
		delete(p.Sparks, taken.Spark)
	}
}

// Send writes the messages as one WebSocket message.
func (p *Player) Send(messages ...protocol.Message) error {
	p.writer.Reset()
	for _, m := range messages {
		p.writer.Write(m)
	}
	p.BytesOut += len(p.writer.Bytes())
	return p.Peer.Send(p.writer.Bytes())
}

// Command sends what a button would.
func (p *Player) Command(verb string, target int, text string) error {
	return p.Send(&protocol.Command{Verb: verb, Target: target, Text: text})
}

// SendInputs sends inputs for the steps from first on, and echoes the last frame, without which frames stop.
func (p *Player) SendInputs(first int, inputs ...motion.Input) error {
	p.inputs = protocol.Inputs{Seen: p.Frame.Step, First: first, Inputs: append(p.inputs.Inputs[:0], inputs...)}
	return p.Send(&p.inputs)
}

// Play sends the inputs that are due by the player's clock, in messages of the size that a browser
// sends. One-off buttons are pressed in the first of them only. It reports whether any was due.
func (p *Player) Play(now time.Time, input motion.Input) (sent bool, err error) {
	for err == nil {
		first, due := p.clock.take(now)
		if !due {
			break
		}
		var inputs [protocol.InputsPerMessage]motion.Input
		for i := range inputs {
			inputs[i] = input
			input.Buttons &= heldButtons
		}
		sent, p.played, err = true, now, p.SendInputs(first, inputs[:]...)
	}
	if now.Sub(p.played) >= echoEvery {
		p.played, err = now, p.SendInputs(0)
	}
	return sent, err
}
