package transport

// This file is WebSocket framing (RFC 6455, section 5) with no I/O. The library can read frames only
// from a goroutine that waits on the socket, which the tuned path does not have. A fuzzer holds the two to the same results.

import (
	"encoding/binary"
	"errors"
	"fmt"

	"glimwick/shared/protocol"
)

// The parts of a frame's first two bytes.
const (
	finalBit     = 0x80
	reservedBits = 0x70
	opcodeBits   = 0x0f
	maskedBit    = 0x80
	lengthBits   = 0x7f

	opContinuation = 0x0
	opText         = 0x1
	opBinary       = 0x2
	opClose        = 0x8
	opPing         = 0x9
	opPong         = 0xa

	// These two values of the length say that the real one follows, in so many bits.
	length16 = 126
	length64 = 127
)

const (
	// maxHeader is the size of the longest header, without a mask.
	maxHeader = 10
	maskBytes = 4
	// maxControl is the longest payload of a ping, pong or close frame.
	maxControl = 125
	// closeProtocolError is the close code for a violation.
	closeProtocolError = 1002
)

// What a client can get wrong and still be sent a goodbye.
var (
	errText     = errors.New("a text message, where only binary ones are allowed")
	errTooLarge = fmt.Errorf("a message of more than %d bytes", protocol.MaxClientBytes)
	errUnmasked = fmt.Errorf("%w: it is not masked", errBadFrame)
	errLength   = fmt.Errorf("%w: its length is negative", errBadFrame)
	errBadFrame = errors.New("a bad WebSocket frame")
)

// A violation is a frame that is answered with closeProtocolError and this text, in place of a goodbye.
type violation string

func (v violation) Error() string { return errBadFrame.Error() + ": " + string(v) }

func appendHeader(out []byte, first, masked byte, size int) []byte {
	switch {
	case size < length16:
		return append(out, first, masked|byte(size))
	case size < 1<<16:
		return binary.BigEndian.AppendUint16(append(out, first, masked|length16), uint16(size))
	}
	return binary.BigEndian.AppendUint64(append(out, first, masked|length64), uint64(size))
}

// appendFrame appends a whole frame as a server sends it.
func appendFrame(out []byte, opcode byte, payload []byte) []byte {
	return append(appendHeader(out, finalBit|opcode, 0, len(payload)), payload...)
}

func closePayload(code int, reason string) []byte {
	return append(binary.BigEndian.AppendUint16(nil, uint16(code)), reason...)
}

// measureFrame returns the sizes of a frame's header, without any mask, and of its payload.
// If start is too short to tell, header is greater than its length.
func measureFrame(start []byte) (header int, payload uint64) {
	if len(start) < 2 {
		return 2, 0
	}
	switch length := start[1] & lengthBits; {
	case length < length16:
		return 2, uint64(length)
	case length == length16 && len(start) >= 4:
		return 4, uint64(binary.BigEndian.Uint16(start[2:]))
	case length == length64 && len(start) >= maxHeader:
		return maxHeader, binary.BigEndian.Uint64(start[2:])
	}
	return len(start) + 1, 0
}

// measureClientFrame is measureFrame with the mask, if there is one, counted in the header.
func measureClientFrame(start []byte) (header int, payload uint64) {
	header, payload = measureFrame(start)
	if header <= len(start) && start[1]&maskedBit != 0 {
		header += maskBytes
	}
	return header, payload
}

// A frame is what a frameParser found at the start of some bytes.
type frame struct {
	// size is the bytes that it took up, or 0 if more must arrive first.
	size int
	// opcode is opBinary for a whole message, and opContinuation for a fragment that does not end one.
	opcode  byte
	payload []byte
}

// A frameParser checks and unmasks one client's frames, and joins fragments into messages.
type frameParser struct {
	fragmented bool   // a message has begun and not ended
	fragments  []byte // its payload so far
	skipping   uint64 // the bytes that skipToClose has still to drop of the current frame
}

// next parses the frame at the start of data, whose payload it unmasks in place. After an error only skipToClose may be called.
func (p *frameParser) next(data []byte) (frame, error) {
	header, length := measureClientFrame(data)
	if int64(length) < 0 {
		return frame{}, errLength
	}
	if header > len(data) {
		return frame{}, nil
	}
	if err := p.checkHeader(data[0], data[1], length); err != nil {
		return frame{}, err
	}
	opcode, final := data[0]&opcodeBits, data[0]&finalBit != 0
	arrived := int(min(length, uint64(len(data)-header)))
	if opcode < opClose && len(p.fragments)+arrived > protocol.MaxClientBytes {
		return frame{}, errTooLarge
	}
	if uint64(arrived) < length {
		return frame{}, nil
	}

	f := frame{size: header + arrived, opcode: opcode, payload: data[header : header+arrived]}
	mask := [maskBytes]byte(data[header-maskBytes:])
	for i := range f.payload {
		f.payload[i] ^= mask[i%maskBytes]
	}
	switch {
	case opcode == opClose:
		return f, checkClose(f.payload)
	case opcode == opPing, opcode == opPong:
	case !final:
		p.fragmented, p.fragments = true, append(p.fragments, f.payload...)
		f.opcode, f.payload = opContinuation, nil
	case p.fragmented:
		f.opcode, f.payload = opBinary, append(p.fragments, f.payload...)
		p.fragmented, p.fragments = false, nil
	}
	return f, nil
}

func (p *frameParser) checkHeader(first, second byte, length uint64) error {
	opcode := first & opcodeBits
	switch {
	case first&reservedBits != 0:
		return violation("a reserved bit is set")
	case second&maskedBit == 0:
		return errUnmasked
	case opcode == opClose, opcode == opPing, opcode == opPong:
		if length > maxControl || first&finalBit == 0 {
			return violation("a control frame is too long or fragmented")
		}
	case opcode > opBinary:
		return violation(fmt.Sprint("unknown opcode ", opcode))
	case opcode == opContinuation && !p.fragmented:
		return violation("a continuation of no message")
	case opcode != opContinuation && p.fragmented:
		return violation("a new message before the last one has ended")
	case opcode == opText:
		return errText
	}
	return nil
}

// checkClose accepts no code at all, or one that a peer may send (RFC 6455, section 7.4, and IANA's additions).
func checkClose(payload []byte) error {
	if len(payload) == 1 {
		return violation("half a close code")
	}
	if len(payload) == 0 {
		return nil
	}
	code := binary.BigEndian.Uint16(payload)
	if code >= 1000 && code <= 1003 || code >= 1007 && code <= 1014 || code >= 3000 && code <= 4999 {
		return nil
	}
	return violation(fmt.Sprint("invalid close code ", code))
}

// skipToClose is for a connection that has ended. It drops frames of any size, unchecked, until it
// has dropped a close frame's header. rest is the start of a header that has not all arrived.
func (p *frameParser) skipToClose(data []byte) (rest []byte, found bool) {
	for {
		dropped := min(p.skipping, uint64(len(data)))
		p.skipping, data = p.skipping-dropped, data[dropped:]
		header, length := measureClientFrame(data)
		if header > len(data) {
			return data, false
		}
		if data[0]&opcodeBits == opClose {
			return nil, true
		}
		p.skipping, data = length, data[header:]
	}
}
