package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"glimwick/shared/protocol"
	"io"
)

// Replay is a file that has been read.
type Replay struct {
	segments []*segment
	// results is the encoded Results, or nil if the round's end is not in the file.
	results []byte
	// Damage says why the file could not be read to its end, or is nil.
	Damage error
}

// A segment is play that runs on from one whole world.
type segment struct {
	Header
	records []record
}

// Read reads a file up to its end or its first damage. It fails only if nothing of it can be played.
func Read(file io.Reader) (*Replay, error) {
	s, err := newScanner(file)
	if err != nil {
		return nil, err
	}
	r := &Replay{}
	r.Damage = r.readBlocks(s)
	switch {
	case len(r.segments) > 0:
		return r, nil
	case r.Damage != nil:
		return nil, r.Damage
	}
	return nil, errors.New("it has no play in it")
}

func (r *Replay) readBlocks(s *scanner) error {
	for total, count := 0, 0; ; {
		at := s.good
		packed, err := s.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		records, size, err := unpack(packed)
		total, count = total+size, count+len(records)
		if total > maxUnpackedBytes {
			return fmt.Errorf("it unpacks to over %d bytes", maxUnpackedBytes)
		}
		if count > maxRecords {
			return errTooManyRecords
		}
		if err == nil {
			err = r.addRecords(records)
		}
		if err != nil {
			return fmt.Errorf("it is damaged at byte %d: %w", at, err)
		}
	}
}

func (r *Replay) addRecords(records []record) error {
	for _, rec := range records {
		switch {
		case rec.tag == tagHeader:
			s := &segment{}
			s.Settings = protocol.DefaultSettings() // for the options that an older header lacks
			if err := json.Unmarshal(rec.body, &s.Header); err != nil {
				return err
			}
			// Results that come before a segment are void: the server was killed, and the room went back to its checkpoint.
			r.segments, r.results = append(r.segments, s), nil
		case len(r.segments) == 0:
			return errors.New("it does not begin with a header")
		case rec.tag == tagResults:
			r.results = rec.body
		default:
			s := r.segments[len(r.segments)-1]
			s.records = append(s.records, rec)
		}
	}
	return nil
}

// Header returns the first segment's header.
func (r *Replay) Header() Header { return r.segments[0].Header }

// Finished reports whether the file reaches the round's end.
func (r *Replay) Finished() bool { return r.results != nil }
