package protocol

import (
	"bytes"
	"math"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

func TestTheShortCutsWriteAndReadWhatTheLibraryDoes(t *testing.T) {
	w, r := Writer{}, Reader{}
	w.Write(&Say{})
	var want bytes.Buffer
	library := msgpack.NewEncoder(&want)
	for v := -70_000; v <= 70_000; v++ {
		w.Reset()
		want.Reset()
		w.int(v)
		w.array(v & 31)
		_, _ = library.EncodeInt(int64(v)), library.EncodeArrayLen(v&31)
		if !bytes.Equal(w.Bytes(), want.Bytes()) {
			t.Fatalf("%d is written as %x, not %x", v, w.Bytes(), want.Bytes())
		}
		r.reset(append(want.Bytes(), make([]byte, 31)...), false)
		if got, length := r.int("", math.MinInt32, math.MaxInt32), r.array("", 31); got != v || length != v&31 || r.src.left() != 31 {
			t.Fatalf("%d is read as %d, and its array as %d long", v, got, length)
		}
	}
}
