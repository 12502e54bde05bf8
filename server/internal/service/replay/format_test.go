package replay_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"glimwick/server/internal/game"
	"glimwick/server/internal/service/replay"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/roomtest"
	"glimwick/shared/protocol"
)

var update = flag.Bool("update", false, "write this rules version's fixture; never for a version that has been released")

var today = fmt.Sprint("rules-", game.RulesVersion)

func TestTheRulesHaveNotChangedUnderTheSameVersion(t *testing.T) {
	if *update {
		must.Get(0, os.WriteFile("testdata/"+today+".replay", newRecordedRoom(t.TempDir(), 1).finish(), 0o644))
	}
	if proof, err := read(t, fixture(t, today)).Verify(); err != nil || proof.Steps != 30*60 || proof.Hashes < 30 {
		t.Errorf("%+v: %v\nIf the rules were meant to change, raise game.RulesVersion and run this test with -update.", proof, err)
	}
}

func TestAReplayOfAnyRulesVersionStillPlaysFromItsFrames(t *testing.T) {
	for version := 1; version <= game.RulesVersion; version++ {
		// Today's fixture too is made to look like another version's, with inputs that cannot be used.
		file := underOtherRules(fixture(t, fmt.Sprint("rules-", version)), version, 1)
		r := read(t, file)
		if _, err := r.Verify(); !errors.Is(err, replay.ErrOtherRules) {
			t.Errorf("version %d: verifying gave %v", version, err)
		}
		playback := watch(t, r)
		frames, results := roomtest.All[*protocol.Frame](playback), roomtest.Last[*protocol.Results](playback)
		if len(frames) != 301 || roomtest.Last[*protocol.Film](playback).Simulated || len(frames[150].Lanterns) != 4 || len(playback.Sparks) < 50 {
			t.Fatalf("version %d: %d frames and %d sparks", version, len(frames), len(playback.Sparks))
		}
		if roomtest.Last[*protocol.Roster](playback).Members[0].Name != "Fern" || results.Standings[0].Score == 0 {
			t.Errorf("version %d ends in %+v", version, results)
		}
	}
}

func TestVerifyingNamesTheFirstStepThatDiffersAndPlaybackFallsBack(t *testing.T) {
	steps := 0
	r := read(t, replay.Rewrite(fixture(t, today), func(tag byte, body []byte) []byte {
		if tag == 'S' {
			steps++
			if steps == 601 {
				return []byte{0} // nobody moves
			}
		}
		return body
	}))
	_, err := r.Verify()
	var differs, agreed int
	if _, scanErr := fmt.Sscanf(fmt.Sprint(err), "the world first differs at step %d of the round; it last agreed at step %d", &differs, &agreed); scanErr != nil || agreed >= 601 || differs < 601 || differs-agreed != 60 {
		t.Errorf("a change in step 601 gave: %v", err)
	}
	if playback := watch(t, r); roomtest.Last[*protocol.Film](playback).Simulated || len(roomtest.All[*protocol.Frame](playback)) != 301 {
		t.Error("the playback is not made of the stored frames")
	}
}

func TestACutOrDamagedFilePlaysUpToThereAndSaysSo(t *testing.T) {
	whole := fixture(t, today)
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 1
	for want, file := range map[string][]byte{
		"cut short": whole[:len(whole)/2], "checksum": flipped, "claims": slices.Concat(whole, bytes.Repeat([]byte{0xff}, 8)),
	} {
		r := read(t, file)
		proof, err := r.Verify()
		if err != nil || proof.Steps < 500 || !strings.Contains(fmt.Sprint(r.Damage), want) || r.Finished() != (want == "claims") {
			t.Errorf("%s: %+v, %v, damage %v", want, proof, err, r.Damage)
		}
		if frames := len(roomtest.All[*protocol.Frame](watch(t, r))); frames < proof.Steps/3 {
			t.Errorf("%s: %d frames of %d steps", want, frames, proof.Steps)
		}
	}

	newer := slices.Clone(whole)
	newer[16]++
	for want, file := range map[string][]byte{
		"not a Glimwick replay": []byte("GIF89a"), "version 2": newer, "no play": whole[:17], "cut short after byte 17": whole[:40],
		"runs past": replay.Wrap([]byte("H\xff\xff\xff\xff\x0f")), "unpacks to over": replay.Wrap(make([]byte, 5<<20)),
	} {
		if _, err := replay.Read(bytes.NewReader(file)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryCommandThatCanComeInARoundCanBeRecorded(t *testing.T) {
	var declared []string
	for _, path := range must.Get(filepath.Glob("../../game/*.go")) {
		for _, match := range regexp.MustCompile(`(\w+)\) apply\(`).FindAllSubmatch(must.Get(os.ReadFile(path)), -1) {
			declared = append(declared, string(match[1]))
		}
	}
	known := []string{"Prepare", "Start"}
	for _, c := range replay.CommandsByName() {
		known = append(known, reflect.TypeOf(c).Name())
	}
	slices.Sort(declared)
	slices.Sort(known)
	if !slices.Equal(declared, known) {
		t.Errorf("game has the commands %q, and commandKinds %q", declared, known)
	}
}
