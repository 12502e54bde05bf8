package room_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"glimwick/server/internal/engine/room"
	"glimwick/shared/protocol"
)

// The in-memory client panics on anything that the room sends outside the schema's limits.
func FuzzTypedLines(f *testing.F) {
	f.Add("Moss Rose", "/w moss rose hello\n/kick #2\n/set title \u202eabc\n/start\n/weather storm")
	f.Add("ليلى", "/set seats 2\n/set mode teams\n/pick 9\n/report ليلى rude\n/who\n/\n/ban @")
	f.Add(strings.Repeat("👨\u200d👩\u200d👧\u200d👦", 16), "/who\n/set title\n/set rules a,b\n/host #2")
	f.Fuzz(func(t *testing.T, name, lines string) {
		// The socket lets nothing else through.
		if !utf8.ValidString(name+" "+lines) || len(name) > protocol.MaxNameBytes || len(lines) > protocol.MaxTextBytes {
			return
		}
		r := lobby(t)
		host := r.join("Fern")
		_, _ = r.tryEnter(protocol.Hello{Name: name}, "") // it may be refused
		for line := range strings.SplitSeq(lines, "\n") {
			host.typing(line)
		}
		if !host.present() && host.Goodbye.Reason != protocol.ReasonLeft {
			t.Fatalf("the host was sent away with %+v", host.Goodbye)
		}
	})
}

func FuzzCleanCode(f *testing.F) {
	f.Add("https://example.org/play/r/cdf347?x#y")
	f.Fuzz(func(t *testing.T, typed string) {
		if code := room.CleanCode(typed); room.CleanCode(code) != code || strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != "" {
			t.Fatalf("%q gave %q", typed, code)
		}
	})
}
