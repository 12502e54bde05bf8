//go:build linux

package main

import (
	"bytes"
	"crypto/tls"
	"net"
	"os"
	"time"
)

// A link is a player's end of the network, which can be made bad. It has no goroutine: what it
// holds back moves on only during Read, where a player spends its time.
type link struct {
	net.Conn
	// delay is each way. A message that leaves late is cut in two, so that the server meets half frames.
	delay time.Duration
	// Until stalled, nothing moves. Until throttled, little is read, and writing goes on.
	stalled, throttled time.Time

	deadline time.Time
	in, out  []packet
	broken   error // comes after what is in in
}

type packet struct {
	data []byte
	due  time.Time
}

const (
	// splitGap is between the halves of a message.
	splitGap = 20 * time.Millisecond
	// throttledBytes are read in each turn: a tenth of what a small room sends.
	throttledBytes = 24
)

func (l *link) clear(now time.Time) bool {
	return l.delay == 0 && len(l.in)+len(l.out) == 0 && l.broken == nil && now.After(l.stalled)
}

func (l *link) SetReadDeadline(t time.Time) error {
	l.deadline = t
	return l.Conn.SetReadDeadline(t)
}

func (l *link) Write(p []byte) (int, error) {
	now := time.Now()
	if l.clear(now) {
		return l.Conn.Write(p)
	}
	data, due := bytes.Clone(p), now.Add(l.delay)
	l.out = append(l.out, packet{data[:len(p)/2], due}, packet{data[len(p)/2:], due.Add(splitGap)})
	return len(p), nil
}

func (l *link) Read(p []byte) (int, error) {
	now := time.Now()
	switch {
	case now.Before(l.stalled):
		time.Sleep(time.Until(l.deadline))
		return 0, os.ErrDeadlineExceeded
	case now.Before(l.throttled):
		p = p[:min(len(p), throttledBytes)]
		defer func() { time.Sleep(time.Until(l.deadline)) }()
	}
	if l.clear(now) {
		return l.Conn.Read(p)
	}
	for ; now.Before(l.deadline); now = time.Now() {
		l.flush(now)
		switch {
		case len(l.in) > 0 && !now.Before(l.in[0].due):
			n := copy(p, l.in[0].data)
			l.in[0].data = l.in[0].data[n:]
			if len(l.in[0].data) == 0 {
				l.in = l.in[1:]
			}
			return n, nil
		case l.broken == nil:
			l.receive(p)
		case len(l.in) == 0:
			return 0, l.broken
		default:
			time.Sleep(time.Until(l.nextEvent()))
		}
	}
	return 0, os.ErrDeadlineExceeded
}

// flush writes what is due. A failure shows in reading, after whatever the server said last.
func (l *link) flush(now time.Time) {
	for ; len(l.out) > 0 && !now.Before(l.out[0].due); l.out = l.out[1:] {
		_, _ = l.Conn.Write(l.out[0].data)
	}
}

func (l *link) receive(scratch []byte) {
	_ = l.Conn.SetReadDeadline(l.nextEvent()) // if it is closed, the read says so
	n, err := l.Conn.Read(scratch)
	if n > 0 {
		l.in = append(l.in, packet{bytes.Clone(scratch[:n]), time.Now().Add(l.delay)})
	} else if !os.IsTimeout(err) {
		l.broken = err
	}
}

func (l *link) nextEvent() time.Time {
	next := l.deadline
	for _, queue := range [][]packet{l.in, l.out} {
		if len(queue) > 0 && queue[0].due.Before(next) {
			next = queue[0].due
		}
	}
	return next
}

// Close lets what has been written leave first, as a socket does.
func (l *link) Close() error {
	l.flush(time.Now().Add(time.Hour))
	return l.Conn.Close()
}

// reset ends a connection as a router that has forgotten it does.
func reset(conn net.Conn) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	_ = conn.(*net.TCPConn).SetLinger(0) // fails only if it is closed
	conn.Close()
}
