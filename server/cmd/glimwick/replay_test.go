package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/klauspost/compress/s2"

	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/released"
)

func verifyReplay(t *testing.T, data []byte) (printed string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "round.replay")
	noError(t, os.WriteFile(path, data, 0o600))
	var out bytes.Buffer
	err = run(t.Context(), []string{"replay", "verify", path}, kong.Writers(&out, &out))
	return out.String(), err
}

func todaysReplay(t *testing.T) []byte {
	t.Helper()
	whole, err := os.ReadFile(fmt.Sprintf("../../internal/service/replay/testdata/rules-%d.replay", game.RulesVersion))
	noError(t, err)
	return whole
}

func TestReplayVerifyPassesOnlyAWholeRoundThatAgrees(t *testing.T) {
	whole := todaysReplay(t)
	if out, err := verifyReplay(t, whole); err != nil || !strings.Contains(out, "hashes agree, over 1800 steps") {
		t.Errorf("a whole replay gave %q, %v", out, err)
	}
	for want, data := range map[string][]byte{"up to there it plays": whole[:len(whole)/2], "not a Glimwick replay": []byte("hello")} {
		if _, err := verifyReplay(t, data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReplayVerifySaysWhatWasPlayedUnderOtherRules(t *testing.T) {
	const head, header = "Glimwick replay\n\x01", `{"Rules":999}`
	block := s2.EncodeSnappy(nil, append([]byte{'H', byte(len(header))}, header...))
	foreign := binary.BigEndian.AppendUint32([]byte(head), uint32(len(block)))
	foreign = append(binary.BigEndian.AppendUint32(foreign, crc32.ChecksumIEEE(block)), block...)

	said := fmt.Sprintf("it was played under rules version 999, and these are version %d: it cannot be simulated here, but still plays from its stored frames", game.RulesVersion)
	if _, err := verifyReplay(t, foreign); !strings.HasSuffix(fmt.Sprint(err), "round.replay: "+said) {
		t.Errorf("other rules gave %v", err)
	}
	if _, err := verifyReplay(t, append(foreign, todaysReplay(t)[len(head):]...)); !strings.Contains(fmt.Sprint(err), "part of "+said+"; in the rest, all 3") {
		t.Errorf("a round across an upgrade gave %v", err)
	}
}

func TestReplayVerifyPassesTheReleasesReplaysOrNamesTheirRules(t *testing.T) {
	want := "hashes agree"
	if game.RulesVersion != released.RulesVersion {
		want = "played under rules version 1, "
	}
	for name, round := range released.Read(t).Rounds {
		out, err := verifyReplay(t, released.ReplayFile(t, round.Replay))
		if (err == nil) != (game.RulesVersion == released.RulesVersion) || !strings.Contains(fmt.Sprint(out, err), want) {
			t.Errorf("%s gave %q, %v", name, out, err)
		}
	}
}
