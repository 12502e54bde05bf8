package replay

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"glimwick/server/internal/game"
)

// Rewrite returns a whole file with its checksums in order, after edit has had each record.
func Rewrite(file []byte, edit func(tag byte, body []byte) []byte) []byte {
	out := fileHead()
	s, _ := newScanner(bytes.NewReader(file))
	var p packer
	for packed, err := s.next(); err == nil; packed, err = s.next() {
		records, _, _ := unpack(packed)
		var block []byte
		for _, rec := range records {
			block = appendRecord(block, rec.tag, edit(rec.tag, rec.body))
		}
		out = append(out, p.pack(block)...)
	}
	return out
}

// Wrap returns a file whose one block holds these records.
func Wrap(records []byte) []byte { return append(fileHead(), new(packer).pack(records)...) }

// AppendRecord is appendRecord.
var AppendRecord = appendRecord

// StoredCommand is storedCommand.
type StoredCommand = storedCommand

// CommandsByName returns an empty command of each kind, by its stored name.
func CommandsByName() map[string]game.Command {
	commands := map[string]game.Command{}
	for _, kind := range commandKinds {
		commands[kind.name], _ = kind.decode([]byte("{}"))
	}
	return commands
}

// EveryCommand returns, for each kind, the commands of a step that has one of it.
func EveryCommand() (texts [][]byte) {
	commands := CommandsByName()
	for _, kind := range commandKinds {
		texts = append(texts, encodeCommands([]game.Command{commands[kind.name]}))
	}
	return texts
}

// StepOf returns the body of a step's record.
func StepOf(commands, moves []byte) []byte {
	return slices.Concat(binary.AppendUvarint(nil, uint64(len(commands))), commands, moves)
}

// Seal returns a file whose one block is these bytes, as if they had been packed.
func Seal(packed []byte) []byte {
	file := binary.BigEndian.AppendUint32(fileHead(), uint32(len(packed)))
	return append(binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(packed)), packed...)
}
