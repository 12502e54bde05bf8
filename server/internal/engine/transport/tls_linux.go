package transport

// This file is TLS on the tuned path. crypto/tls does all of the protocol, on bytes in memory, and the tuned
// socket still makes one read and one write in a tick.

import (
	"crypto/tls"
	"errors"
	"net"
	"slices"
)

// A recordLayer encrypts and decrypts for a tuned socket. The Conn's mu guards it. Its zero value is no TLS.
type recordLayer struct {
	tls     *tls.Conn
	records *recordConn
	// drained is false until the first read, since crypto/tls may hold records that came behind the request.
	drained bool
	// readErr is final: the peer's close alert, or a record that is not valid.
	readErr error
	// memory never changes, and is read without the lock.
	memory tlsMemory
}

// splitTLS returns the layers of a connection from Handshakes.Listen. Any other is returned as it is.
func splitTLS(conn net.Conn) (layer recordLayer, socket net.Conn) {
	if secure, ok := conn.(*tls.Conn); ok {
		if records, ok := secure.NetConn().(*recordConn); ok {
			return recordLayer{tls: secure, records: records, memory: findTLSMemory(secure)}, records.Conn
		}
	}
	return recordLayer{}, conn
}

// decrypt appends the text of every record that is now complete, so none waits where the poller cannot see it.
// answer is what TLS itself has to send: its own key update, or an alert.
func (l *recordLayer) decrypt(text, arrived []byte) (_, answer []byte, err error) {
	if len(arrived) == 0 && l.drained {
		return text, nil, l.readErr
	}
	l.records.in, l.drained = arrived, true
	for l.readErr == nil {
		text = slices.Grow(text, 1)
		n, err := l.tls.Read(text[len(text):cap(text)])
		text = text[:len(text)+n]
		if errors.Is(err, errWouldBlock) {
			break
		}
		l.readErr = err
	}
	l.records.in = nil
	return text, l.takeOutput(), l.readErr
}

// encrypt appends the records for text. It fails only after an alert has been sent.
func (l *recordLayer) encrypt(records, text []byte) ([]byte, error) {
	l.records.out = records
	_, err := l.tls.Write(text)
	return l.takeOutput(), err
}

// closeAlert returns the record that tells the peer that nothing was cut off.
func (l *recordLayer) closeAlert() []byte {
	_ = l.tls.CloseWrite() // it writes to memory
	return l.takeOutput()
}

func (l *recordLayer) takeOutput() (records []byte) {
	records, l.records.out = l.records.out, nil
	return records
}

// readTLS is read under TLS. It needs the Conn's mu.
func (s *tunedSocket) readTLS(buffer []byte) (data []byte, arrived int, err error) {
	records := scratch.Get().(*[scratchBytes]byte)
	defer scratch.Put(records)
	arrived, socketErr := s.descriptor.read(records[:])
	data, answer, err := s.secure.decrypt(buffer[:0], records[:arrived])
	s.writeRaw(answer)
	if err == nil {
		err = socketErr
	}
	return data, arrived, err
}

// writeTLS is write under TLS. It needs the Conn's mu.
func (s *tunedSocket) writeTLS(data []byte) {
	buffer := scratch.Get().(*[scratchBytes]byte)
	defer scratch.Put(buffer)
	records, err := s.secure.encrypt(buffer[:0], data)
	s.writeRaw(records)
	if err != nil {
		s.writeDone = true
	}
}
