package protocol

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"regexp"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/golden.json from the schema")

// goldenPath is also read by codec.test.ts, which holds TypeScript to the same bytes.
const goldenPath = "testdata/golden.json"

type golden struct {
	Sender string          `json:"sender"`
	Value  json.RawMessage `json:"value"`
	Hex    string          `json:"hex"`
}

// keyStart is what TypeScript has in lower case: a key's first letter, or all of one like ID.
var keyStart = regexp.MustCompile(`[{,]"([A-Z]+":|[A-Z])`)

func toJSON(t *testing.T, m Message) []byte {
	data, err := json.Marshal(m)
	must(t, err)
	return keyStart.ReplaceAllFunc(data, bytes.ToLower)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeGolden(t *testing.T) {
	entries := map[string]golden{}
	for _, k := range kinds() {
		m, _ := k.sample(t)
		entries[k.name] = golden{k.sender, toJSON(t, m), hex.EncodeToString(Encode(m))}
	}
	data, err := json.MarshalIndent(entries, "", "  ")
	must(t, err)
	must(t, os.WriteFile(goldenPath, append(data, '\n'), 0o644))
}

func TestEveryMessageMatchesItsGoldenBytes(t *testing.T) {
	if *update {
		writeGolden(t)
	}
	data, err := os.ReadFile(goldenPath)
	must(t, err)
	var entries map[string]golden
	must(t, json.Unmarshal(data, &entries))

	const advice = "if the change is meant, and only appends, run: go test ./shared/protocol -update"
	if len(entries) > len(kinds()) {
		t.Errorf("%s has a message that the schema has lost; %s", goldenPath, advice)
	}
	for _, k := range kinds() {
		t.Run(k.name, func(t *testing.T) {
			entry, ok := entries[k.name]
			if !ok {
				t.Fatalf("no golden entry; %s", advice)
			}
			value := k.empty()
			must(t, json.Unmarshal(entry.Value, value))
			if got := hex.EncodeToString(Encode(value)); got != entry.Hex {
				t.Fatalf("encoded as\n%s, not\n%s\n%s", got, entry.Hex, advice)
			}
			wire, err := hex.DecodeString(entry.Hex)
			must(t, err)
			if got, err := k.read(wire); err != nil || !reflect.DeepEqual(got, []Message{value}) {
				t.Errorf("decoded as %+v, %v", got, err)
			}
		})
	}
}
