package chat

// maxKeptBytes bounds what is kept for somebody whose link is down. Later lines are not kept.
const maxKeptBytes = 16 << 10

// A Mailbox is the encoded messages that wait for a client's next broadcast, or for its return.
type Mailbox struct{ encoded []byte }

// Post adds a message for a client that is connected or, within a bound, for one that is not.
func (m *Mailbox) Post(encoded []byte, connected bool) {
	if connected || len(m.encoded)+len(encoded) <= maxKeptBytes {
		m.encoded = append(m.encoded, encoded...)
	}
}

// Take empties the mailbox.
func (m *Mailbox) Take() (encoded []byte) {
	encoded, m.encoded = m.encoded, nil
	return encoded
}
