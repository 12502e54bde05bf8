//go:build linux

package main

import (
	"bytes"
	"context"
	"net"
	"strings"
	"time"

	"glimwick/server/internal/engine/transport"
	"glimwick/shared/protocol"
)

// longestTrouble is longer than the server's silence timeout, so that some links are ended by it.
const longestTrouble = 20 * time.Second

// A trouble is something that befalls a player, or that it does.
type trouble struct {
	name   string
	strike func(*visit)
}

var troubles = []trouble{
	{"delays", func(v *visit) { v.link.delay = v.about(200 * time.Millisecond) }},
	{"resets", func(v *visit) {
		reset(v.link.Conn)
		v.over = true
	}},
	{"stalls", func(v *visit) { v.link.stalled = v.troubleEnd() }},
	{"leaves", (*visit).leave},
	{"slow readers", func(v *visit) { v.link.throttled = v.troubleEnd() }},
	{"reloads", func(v *visit) {
		v.game.Peer.Leave()
		v.over = true
	}},
	{"half-made connections", (*visit).connectHalfway},
	{"dead links", func(v *visit) {
		v.soak.sever(v.link.Conn)
		v.over, v.away = true, time.Until(v.troubleEnd())
	}},
	{"malformed senders", (*visit).sendMalformed},
	{"players who vanish", func(v *visit) {
		v.soak.sever(v.link.Conn)
		v.over, v.seat = true, seat{}
	}},
}

// troubleEnd is usually soon, and now and then past the server's silence timeout. The next trouble waits for it.
func (v *visit) troubleEnd() time.Time {
	span := v.about(v.soak.pace / 8)
	if v.random.IntN(8) == 0 {
		span = longestTrouble
	}
	v.nextTrouble = v.nextTrouble.Add(span)
	return time.Now().Add(span)
}

const binaryFrame = 0x82

var malformed = []struct {
	name string
	send func(*transport.Peer) error
}{
	{"a list that claims four billion items", func(p *transport.Peer) error { return p.Send([]byte{0xdd, 0xff, 0xff, 0xff, 0xff}) }},
	{"half a message", func(p *transport.Peer) error { return p.Send(protocol.Encode(&protocol.Say{Text: "hello"})[:5]) }},
	{"lists in lists", func(p *transport.Peer) error { return p.Send(bytes.Repeat([]byte{0x91}, 4000)) }},
	{"a second hello", func(p *transport.Peer) error { return p.Send(protocol.Encode(&protocol.Hello{})) }},
	{"text", func(p *transport.Peer) error { return p.SendText("hello") }},
	{"20 KB", func(p *transport.Peer) error { return p.Send(make([]byte, 20_000)) }},
	{"a reserved bit", func(p *transport.Peer) error { return p.SendFrame(binaryFrame|0x40, []byte{0x90}) }},
	{"a fragment of nothing", func(p *transport.Peer) error { return p.SendFrame(0x80, []byte{0x90}) }},
	{"a flood", func(p *transport.Peer) (err error) {
		// The server reads no more in a tick than its inbox holds, so this is well past its burst.
		batch := bytes.Repeat(protocol.Encode(&protocol.Inputs{}), protocol.MaxClientBatch)
		for i := 0; i < 1000 && err == nil; i++ {
			err = p.Send(batch)
		}
		return err
	}},
}

// sendMalformed must end the connection. The seat is kept, and the player comes back to it.
func (v *visit) sendMalformed() {
	m := malformed[v.random.IntN(len(malformed))]
	_ = m.send(v.game.Peer) // it may be cut off half way
	goodbye := v.readGoodbye(m.name)
	if goodbye != nil {
		if goodbye.Reason == protocol.ReasonMalformed || goodbye.Reason == protocol.ReasonFlooding {
			v.soak.ledger.count(goodbyeGroup, goodbye.Reason.String())
		} else {
			v.judge(goodbye)
		}
	}
}

// halfClientHello is the start of a TLS handshake record of 512 bytes.
const halfClientHello = "\x16\x03\x01\x02\x00\x01\x00"

// connectHalfway opens a second connection, which gets only part of the way in.
func (v *visit) connectHalfway() {
	link := v.soak.server.link.Load()
	if link == nil {
		return
	}
	how := v.random.IntN(4)
	if how == 0 {
		scheme, address, _ := strings.Cut(*link, "://")
		if conn, err := net.DialTimeout("tcp", address, turnTime); err == nil {
			_, _ = conn.Write([]byte(map[string]string{"http": "GET /ws HTTP/1.1\r\nUpgr", "https": halfClientHello}[scheme]))
			v.soak.sever(conn)
		}
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	peer, err := transport.Dialer{TLS: v.browser.TLS}.Dial(ctx, *link+"/ws", map[string][]string{"X-Forwarded-For": {v.browser.ForwardedFor}})
	if err != nil {
		return // the server is stopping, or full
	}
	if how > 1 {
		_ = peer.Send(protocol.Encode(&protocol.Hello{Version: protocol.Version, Name: "Ghost"}))
	}
	if how == 2 {
		reset(peer.Conn)
	} else {
		v.soak.sever(peer.Conn)
	}
}
