package match

import "glimwick/shared/protocol"

// Latest is a latest-value message: only its newest version matters. It is encoded when it changes,
// and each connection remembers the version that it has. So a client gets it once, whether it has
// just joined, has resumed or was there all along.
type Latest struct {
	encoded protocol.Writer
	version int
}

// Publish replaces the message.
func (l *Latest) Publish(m protocol.Message) {
	l.Withdraw()
	l.encoded.Write(m)
}

// Withdraw leaves nothing to deliver.
func (l *Latest) Withdraw() {
	l.encoded.Reset()
	l.version++
}

// Deliver returns the encoded message if a client has another version, and notes that it now has this one.
func (l *Latest) Deliver(has *int) []byte {
	if *has == l.version {
		return nil
	}
	*has = l.version
	return l.encoded.Bytes()
}
