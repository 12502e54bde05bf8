package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/klauspost/compress/s2"

	"glimwick/server/internal/engine/room/options"
	"glimwick/server/internal/game"
	"glimwick/server/internal/testkit/must"
	"glimwick/server/internal/testkit/released"
	"glimwick/shared/protocol"
)

func verifyReplay(t *testing.T, data []byte) (printed string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "round.replay")
	must.Succeed(t, os.WriteFile(path, data, 0o600))
	var out bytes.Buffer
	err = run(t.Context(), []string{"replay", "verify", path}, kong.Writers(&out, &out))
	return out.String(), err
}

func todaysReplay(t *testing.T) []byte {
	t.Helper()
	whole, err := os.ReadFile(fmt.Sprintf("../../internal/service/replay/testdata/rules-%d.replay", game.RulesVersion))
	must.Succeed(t, err)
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

func TestReplayVerifySaysHowMuchIsMissingAndWhere(t *testing.T) {
	whole := todaysReplay(t)
	if _, err := verifyReplay(t, whole[:len(whole)/2]); !regexp.MustCompile(`missing: up to \d+ steps \(1\d\.\d s\) at the end$`).MatchString(fmt.Sprint(err)) {
		t.Errorf("half a replay gave %v", err)
	}

	// These segments have no steps, and the last has the round's results.
	segmentsAt := func(elapsed ...int) []byte {
		record := func(records []byte, tag byte, body []byte) []byte {
			return append(binary.AppendUvarint(append(records, tag), uint64(len(body))), body...)
		}
		var records []byte
		settings := options.Default()
		for _, step := range elapsed {
			world := game.New(1, 1, settings.GameRules())
			world.Elapsed = step
			text, err := json.Marshal(world)
			must.Succeed(t, err)
			records = record(record(records, 'H', fmt.Appendf(nil, `{"Rules":%d}`, game.RulesVersion)), 'W', text)
		}
		return replayOf(record(records, 'R', protocol.Encode(&protocol.Results{})))
	}
	for want, data := range map[string][]byte{
		"1261 steps (21.0 s) at the start":                               segmentsAt(1261),
		"90 steps (1.5 s) in the middle":                                 segmentsAt(0, 90),
		"60 steps (1.0 s) at the start, 240 steps (4.0 s) in the middle": segmentsAt(60, 900, 300),
	} {
		if out, err := verifyReplay(t, data); !strings.Contains(fmt.Sprint(err), "not the whole round") || !strings.HasSuffix(fmt.Sprint(err), "missing: "+want) || out != "" {
			t.Errorf("got %q and %v, want %q", out, err, want)
		}
	}
}

const replayHead = "Glimwick replay\n\x01"

// replayOf returns a file with one block.
func replayOf(records []byte) []byte {
	block := s2.EncodeSnappy(nil, records)
	file := binary.BigEndian.AppendUint32([]byte(replayHead), uint32(len(block)))
	return append(binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(block)), block...)
}

func TestReplayVerifySaysWhatWasPlayedUnderOtherRules(t *testing.T) {
	const header = `{"Rules":999}`
	foreign := replayOf(append([]byte{'H', byte(len(header))}, header...))

	said := fmt.Sprintf("it was played under rules version 999, and these are version %d: it cannot be simulated here, but still plays from its stored frames", game.RulesVersion)
	if _, err := verifyReplay(t, foreign); !strings.HasSuffix(fmt.Sprint(err), "round.replay: "+said) {
		t.Errorf("other rules gave %v", err)
	}
	if _, err := verifyReplay(t, append(foreign, todaysReplay(t)[len(replayHead):]...)); !strings.Contains(fmt.Sprint(err), "part of "+said+"; in the rest, all 3") {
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
