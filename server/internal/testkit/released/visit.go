package released

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/server/internal/testkit/client"
	"glimwick/shared/protocol"
)

const (
	// visitTimeout ends a visit that waits for something that never comes.
	visitTimeout = 90 * time.Second
	// echoEvery is the steps between two echoes of a frame, without which frames stop.
	echoEvery = 12
)

// Person is a browser. Its address goes in X-Forwarded-For, which the settings file trusts from loopback.
type Person struct{ Name, Cookie, Device, Address string }

func (p Person) header() http.Header {
	return http.Header{"Cookie": {p.Cookie}, "X-Forwarded-For": {p.Address}}
}

// Request asks a server as this person, and returns the body of a successful answer. The admin token
// goes with requests for admin routes only. The URL of a server ends with a slash.
func (p Person) Request(ctx context.Context, method, server, path, body string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, server+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header, request.Close = p.header(), true
	if strings.HasPrefix(path, "api/admin/") {
		request.Header.Set("Authorization", "Bearer "+AdminToken)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %s", method, path, response.Status, answer)
	}
	return answer, err
}

// Visit is a socket that keeps all that it is sent, both as bytes and decoded.
type Visit struct {
	*transport.Peer
	Received [][]byte
	Messages []protocol.Message
	// Quiet stops Read from echoing frames, so that the server gets only what Send is given.
	Quiet  bool
	echoed int
}

// Dial opens a socket, and sends nothing.
func (p Person) Dial(ctx context.Context, server string) (*Visit, error) {
	peer, err := transport.Dial(ctx, server+"ws", p.header())
	if err != nil {
		return nil, err
	}
	return &Visit{Peer: peer}, peer.SetDeadline(time.Now().Add(visitTimeout))
}

// Join says hello with the person's name and device, and reads up to the first frame. A refusal is a *protocol.Goodbye.
func (p Person) Join(ctx context.Context, server string, hello protocol.Hello) (*Visit, error) {
	v, err := p.Dial(ctx, server)
	if err != nil {
		return nil, err
	}
	hello.Version, hello.Name, hello.Device = 1, p.Name, p.Device
	err = v.Send(protocol.Encode(&hello))
	for err == nil && Last[*protocol.Frame](v.Messages) == nil {
		err = v.Read()
	}
	if err != nil {
		v.Close()
	}
	return v, err
}

// Say types a line, or a command, into the chat box.
func (v *Visit) Say(text string) error { return v.Send(protocol.Encode(&protocol.Say{Text: text})) }

// Read waits for one WebSocket message. A goodbye is kept, and also returned as the error.
func (v *Visit) Read() error {
	data, err := v.Receive()
	if err != nil {
		return err
	}
	data = append([]byte(nil), data...)
	messages, err := (&protocol.Reader{Strict: true}).ReadServer(data, nil)
	if err != nil {
		return err
	}
	v.Received, v.Messages = append(v.Received, data), append(v.Messages, messages...)
	if goodbye := Last[*protocol.Goodbye](messages); goodbye != nil {
		return &client.GoodbyeError{Goodbye: goodbye}
	}
	if frame := Last[*protocol.Frame](messages); frame != nil && !v.Quiet && frame.Step >= v.echoed+echoEvery {
		v.echoed = frame.Step
		// A server that has said goodbye takes no more. The next read reports that, with the reason.
		_ = v.Send(protocol.Encode(&protocol.Inputs{Seen: frame.Step}))
	}
	return nil
}

// ReadScores reads until a Sync has come, which takes up to a second.
func (v *Visit) ReadScores() error {
	return ReadUntil(func() bool { return Last[*protocol.Sync](v.Messages) != nil }, v)
}

// ReadUntil reads from each visit to one room in turn, so that none falls behind, until a condition holds.
func ReadUntil(holds func() bool, visits ...*Visit) error {
	for !holds() {
		for _, v := range visits {
			if err := v.Read(); err != nil {
				return err
			}
		}
	}
	return nil
}

// All returns the messages of one type.
func All[M protocol.Message](messages []protocol.Message) (all []M) {
	for _, message := range messages {
		if m, is := message.(M); is {
			all = append(all, m)
		}
	}
	return all
}

// Last returns the last message of one type, or nil.
func Last[M protocol.Message](messages []protocol.Message) (last M) {
	for _, message := range slices.Backward(messages) {
		if m, is := message.(M); is {
			return m
		}
	}
	return last
}
