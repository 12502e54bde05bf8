package replay_test

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

// block puts a file in the place of the replays' folder, and returns what undoes that.
func (s *recordedRoom) block() (mend func()) {
	must.Get(0, os.MkdirAll(s.dir, 0o700))
	must.Get(0, os.Rename(s.dir, s.dir+".away"))
	must.Get(0, os.WriteFile(s.dir, nil, 0o600))
	return func() {
		must.Get(0, os.Remove(s.dir))
		must.Get(0, os.Rename(s.dir+".away", s.dir))
	}
}

func TestARoundThatEndsWhileItsFolderCannotBeWrittenIsWrittenWholeAfterwards(t *testing.T) {
	t.Parallel()
	for _, before := range []int{0, 10} {
		s := newRecordedRoom(filepath.Join(t.TempDir(), "replays"), 1)
		s.seconds(before)
		mend := s.block()
		s.playToEnd()
		waiting := s.replays.Stats().WaitingBytes
		mend()

		proof := verify(t, s.finish())
		if log := s.log.String(); !strings.Contains(log, "written again") || strings.Count(log, "cannot be written") != 1 || proof.Segments != 1 || proof.Steps != 30*60 {
			t.Errorf("%+v, with the log:\n%s", proof, log)
		}
		if stats := s.replays.Stats(); waiting == 0 || stats != (replay.Stats{}) {
			t.Errorf("%d bytes waited, and then %+v", waiting, stats)
		}
	}
}

func TestWhatDoesNotFitInTheBacklogIsCountedAndTheReplaySaysHowMuch(t *testing.T) {
	t.Parallel()
	const limit = 80 << 10 // a segment's first part counts as over 64 KiB
	s := newRecordedRoomWith(replay.Config{Dir: filepath.Join(t.TempDir(), "replays"), MaxBacklog: limit}, 1)
	s.types("/end")
	s.types("/set bots 31")
	s.types("/start")
	s.seconds(5)
	mend := s.block()
	for range 22 {
		s.seconds(1)
		if waiting := s.replays.Stats().WaitingBytes; waiting > limit {
			t.Fatalf("%d bytes wait", waiting)
		}
	}
	mend()

	r := read(t, s.finish())
	proof, err := r.Verify()
	missing, stats := r.Missing(), s.replays.Stats()
	if err != nil || missing.Middle == 0 || missing != (replay.Missing{Middle: 30*60 - proof.Steps}) || int(math.Round(stats.LostSeconds*60)) != missing.Middle {
		t.Errorf("%+v and %v, with %+v missing, and %+v", proof, err, missing, stats)
	}
	if film := roomtest.Last[*protocol.Film](watch(t, r)); film.MissingMiddle != missing.Middle || !strings.Contains(s.log.String(), "parts of replays are lost") {
		t.Errorf("the playback has %+v, and the log:\n%s", film, &s.log)
	}
}

func TestWhatIsUnwrittenAtAStopIsLoggedAndMissingAtTheEnd(t *testing.T) {
	t.Parallel()
	s := newRecordedRoom(filepath.Join(t.TempDir(), "replays"), 1)
	s.seconds(10)
	mend := s.block()
	s.playToEnd()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	s.replays.Run(stopped)
	mend()

	r := read(t, s.file())
	missing, lost := r.Missing(), int(math.Round(s.replays.Stats().LostSeconds*60))
	if missing != (replay.Missing{End: 30*60 - must.Get(r.Verify()).Steps}) || missing.End != lost || !strings.Contains(s.log.String(), "the server stopped before") {
		t.Errorf("%+v is missing, and %d steps were counted, with the log:\n%s", missing, lost, &s.log)
	}
	if film := roomtest.Last[*protocol.Film](watch(t, r)); film.MissingEnd != missing.End {
		t.Errorf("the playback has %+v", film)
	}
}

func TestAReplayThatIsDeletedInMidRoundGoesOnAndLacksItsStart(t *testing.T) {
	t.Parallel()
	s := newRecordedRoom(t.TempDir(), 1)
	s.seconds(10)
	must.Get(0, os.Remove(s.path()))
	r := read(t, s.finish())
	missing := r.Missing()
	if missing.Start < 7*60 || missing != (replay.Missing{Start: 30*60 - must.Get(r.Verify()).Steps}) || roomtest.Last[*protocol.Film](watch(t, r)).MissingStart != missing.Start {
		t.Errorf("%+v is missing", missing)
	}
}
