package checkpoint

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/klauspost/compress/gzip"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/engine/room/options"
)

// A checkpoint is the byte Version, then a room.Saved as gzipped JSON. Gzip's checksum finds damage.
//
// A release that adds, renames or drops a field raises Version. In a rolling upgrade an old node must
// leave a newer room to a new node, since it would lose the fields that it does not know, and the
// version byte is all that tells it so. An unknown field under a known version is therefore damage.
// An added field needs no conversion in Decode if its zero value is right for an old room.
const (
	// Version is the format that is written.
	Version = 2
	// maxBytes bounds the JSON. A full room takes about a fiftieth of it.
	maxBytes = 8 << 20
)

// Encoder writes checkpoints. It is kept for its compressor, which is far larger than a room.
type Encoder struct{ zip *gzip.Writer }

// Encode returns a saved room's bytes.
func (e *Encoder) Encode(saved *room.Saved) ([]byte, error) {
	// Rooms are encoded in batches, and with one core a tick would wait for 10 ms of them at a time.
	runtime.Gosched()
	if e.zip == nil {
		e.zip, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only for a level that does not exist
	}
	out := bytes.NewBuffer([]byte{Version})
	e.zip.Reset(out)
	err := errors.Join(json.NewEncoder(e.zip).Encode(saved), e.zip.Close())
	return out.Bytes(), err
}

// ErrNewer is a checkpoint that only a later release can read.
var ErrNewer = errors.New("a newer Glimwick saved it")

// Decode reads a checkpoint of any version up to this one.
func Decode(data []byte) (*room.Saved, error) {
	switch {
	case len(data) == 0 || data[0] == 0:
		return nil, errors.New("it is damaged: it has no format version")
	case data[0] > Version:
		return nil, fmt.Errorf("%w: its format is version %d, and this one knows up to %d", ErrNewer, data[0], Version)
	}
	saved, err := decode(data[0], data[1:])
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return saved, nil
}

func decode(version byte, zipped []byte) (*room.Saved, error) {
	zip, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	// The checksum comes last, so all is read before any of it is decoded.
	text, err := io.ReadAll(io.LimitReader(zip, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, fmt.Errorf("it unpacks to over %d bytes", maxBytes)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	saved := new(room.Saved)
	saved.Settings = options.Default() // for the options that an older room lacks
	if version == 1 {
		old := saved1{Saved: *saved}
		err = decoder.Decode(&old)
		saved = old.convert()
	} else {
		err = decoder.Decode(saved)
	}
	if err != nil {
		return nil, err
	}
	return saved, saved.Check()
}
