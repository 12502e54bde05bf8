package match

// A Batch is the parts of the one WebSocket message that a client gets in a broadcast.
type Batch struct {
	// Parts are valid until the next batch is begun.
	Parts  [][]byte
	counts *Counts
}

// Add appends encoded messages that are neither frames nor snapshots. It passes over empty ones.
func (b *Batch) Add(parts ...[]byte) {
	for _, part := range parts {
		if len(part) > 0 {
			b.add(part, &b.counts.OtherBytes)
			b.counts.OthersSent++
		}
	}
}

func (b *Batch) add(part []byte, bytes *int64) {
	b.Parts = append(b.Parts, part)
	*bytes += int64(len(part))
}
