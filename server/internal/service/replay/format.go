// Package replay records rounds, verifies them, and encodes them for playback in the browser.
//
// The game is deterministic, so a replay is the world at the round's start and what each step
// consumed. Playing it back runs no bots and no scripts: their inputs and effects are in the file.
// That only works under the rules that it was made with, so it holds frames to fall back on too.
package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"github.com/klauspost/compress/s2"

	"glimwick/shared/protocol"
)

// A file is the magic, the format's version, and blocks. A block is its length and its CRC-32 in
// four bytes each, and that many bytes of records packed by Snappy: about a second of play. Blocks are
// independent, so a file that is cut short or damaged can be read up to that block.
const (
	magic = "Glimwick replay\n"
	// Format is the version of the file's layout.
	Format = 1

	blockHead = 8
	// maxBlockBytes bounds a block, packed or not.
	maxBlockBytes = 4 << 20
	// MaxFileBytes bounds a file. Ten minutes of 32 players take about a tenth of that.
	MaxFileBytes = 64 << 20
	// maxUnpackedBytes bounds the records of a whole file.
	maxUnpackedBytes = 2 * MaxFileBytes
	// Two or three bytes make a record, or an object in a world, and reading one takes up to 200 times
	// that. The longest round has a sixth of maxRecords, and the largest world half of maxObjects.
	maxRecords = 256 << 10
	maxObjects = 32 << 10
)

// A record is a tag, a length as a varint, and that many bytes. A reader skips tags that it does not know.
const (
	// tagHeader begins a segment. It is a Header as JSON.
	tagHeader = 'H'
	// tagWorld is the world that the segment starts from, as JSON.
	tagWorld = 'W'
	// tagStep is one step's commands and moves.
	tagStep = 'S'
	// tagHash is the hash of the world after the last step.
	tagHash = 'C'
	// tagRoster is a protocol Roster, tagBoard a Board, and tagResults a Results.
	tagRoster  = 'P'
	tagBoard   = 'B'
	tagResults = 'R'
	// tagFrame is the round's clock as a varint, and the protocol messages that show that moment.
	tagFrame = 'F'
)

// Header begins each segment. A new segment begins after a pause, a restart or a part that was lost.
type Header struct {
	// Rules is the game.RulesVersion that the segment was played under.
	Rules    int               `json:"Rules"`
	Seed     uint64            `json:"Seed"`
	Settings protocol.Settings `json:"Settings"`
	At       time.Time         `json:"At"`
}

type record struct {
	tag  byte
	body []byte
}

func appendRecord(records []byte, tag byte, body []byte) []byte {
	return append(binary.AppendUvarint(append(records, tag), uint64(len(body))), body...)
}

var errTooManyRecords = fmt.Errorf("it has over %d records", maxRecords)

func splitRecords(data []byte) (records []record, err error) {
	for len(data) > 0 {
		length, width := binary.Uvarint(data[1:])
		if width <= 0 || length > uint64(len(data)-1-width) {
			return nil, errors.New("a record runs past its block")
		}
		if len(records) == maxRecords {
			return nil, errTooManyRecords
		}
		end := 1 + width + int(length)
		records = append(records, record{data[0], data[1+width : end]})
		data = data[end:]
	}
	return records, nil
}

// A packer compresses records into blocks. Deflate would make them a sixth smaller, and take fifteen times as long.
type packer struct{ out []byte }

// pack returns a block that is valid until the next call.
func (p *packer) pack(records []byte) []byte {
	p.out = slices.Grow(p.out[:0], blockHead+s2.MaxEncodedLen(len(records)))
	packed := s2.EncodeSnappy(p.out[blockHead:cap(p.out)], records)
	head := binary.BigEndian.AppendUint32(p.out, uint32(len(packed)))
	head = binary.BigEndian.AppendUint32(head, crc32.ChecksumIEEE(packed))
	return head[:blockHead+len(packed)]
}

func fileHead() []byte { return append([]byte(magic), Format) }

// A scanner reads a file's blocks, as far as they are whole.
type scanner struct {
	in *bufio.Reader
	// good is the length of the file up to the end of the last whole block.
	good int64
}

func newScanner(file io.Reader) (*scanner, error) {
	s := &scanner{in: bufio.NewReader(io.LimitReader(file, MaxFileBytes))}
	head := make([]byte, len(magic)+1)
	switch _, err := io.ReadFull(s.in, head); {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, err
	case err != nil || string(head[:len(magic)]) != magic:
		return nil, errors.New("it is not a Glimwick replay")
	case head[len(magic)] > Format:
		return nil, fmt.Errorf("its format is version %d, and this Glimwick knows up to %d", head[len(magic)], Format)
	}
	s.good = int64(len(head))
	return s, nil
}

// next returns a block's packed bytes, or io.EOF at the file's proper end.
func (s *scanner) next() ([]byte, error) {
	var head [blockHead]byte
	_, err := io.ReadFull(s.in, head[:])
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	}
	length := binary.BigEndian.Uint32(head[:])
	if err == nil && length > maxBlockBytes {
		return nil, fmt.Errorf("it is damaged at byte %d: a block claims %d bytes", s.good, length)
	}
	packed := make([]byte, min(length, maxBlockBytes))
	if err == nil {
		_, err = io.ReadFull(s.in, packed)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is cut short after byte %d", s.good)
	case length == 0 || crc32.ChecksumIEEE(packed) != binary.BigEndian.Uint32(head[4:]):
		return nil, fmt.Errorf("it is damaged at byte %d: a checksum is wrong", s.good)
	}
	s.good += blockHead + int64(length)
	return packed, nil
}

func unpack(packed []byte) ([]record, int, error) {
	if size, _ := s2.DecodedLen(packed); size > maxBlockBytes { // Decode reports a size that cannot be read
		return nil, 0, fmt.Errorf("a block unpacks to over %d bytes", maxBlockBytes)
	}
	data, err := s2.Decode(nil, packed)
	if err != nil {
		return nil, 0, err
	}
	records, err := splitRecords(data)
	return records, len(data), err
}
