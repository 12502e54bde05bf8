package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/game"
)

func TestReplayVerifyPassesOnlyAWholeRoundThatAgrees(t *testing.T) {
	whole, err := os.ReadFile(fmt.Sprintf("../../internal/service/replay/testdata/rules-%d.replay", game.RulesVersion))
	if err != nil {
		t.Fatal(err)
	}
	verify := func(data []byte) (string, error) {
		path := filepath.Join(t.TempDir(), "round.replay")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		err := run(t.Context(), []string{"replay", "verify", path}, kong.Writers(&out, &out))
		return out.String(), err
	}
	if out, err := verify(whole); err != nil || !strings.Contains(out, "hashes agree, over 1800 steps") {
		t.Errorf("a whole replay gave %q, %v", out, err)
	}
	for want, data := range map[string][]byte{"up to there it plays": whole[:len(whole)/2], "not a Glimwick replay": []byte("hello")} {
		if _, err := verify(data); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
