package protocol

// testdata/released is the first release's protocol, and never changes: golden.json is its own
// file, and schema.json has the fields of its structs. versions.test.ts reads both too.

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(data, &value))
	return value
}

// plain returns a value as JSON would decode it.
func plain(t *testing.T, value any) (decoded any) {
	data, err := json.Marshal(value)
	must(t, err)
	must(t, json.Unmarshal(data, &decoded))
	return decoded
}

// covers reports whether all of part is in whole, whose objects may have more keys.
func covers(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for key, value := range part {
			if !covers(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		return slices.EqualFunc(list, part, covers)
	}
	return whole == part
}

func TestTheFirstReleasesBytesReadToTheSameValues(t *testing.T) {
	released := readJSON[map[string]golden](t, "testdata/released/golden.json")
	for name, entry := range released {
		got, err := kind{sender: entry.Sender}.read(fromHex(t, entry.Hex))
		if err != nil || len(got) != 1 || reflect.TypeOf(got[0]).Elem().Name() != name {
			t.Fatalf("%s read as %v: %v", name, got, err)
		}
		if value := toJSON(t, got[0]); !covers(plain(t, json.RawMessage(value)), plain(t, entry.Value)) {
			t.Errorf("%s read as %s, not %s", name, value, entry.Value)
		}
		if hello, ok := got[0].(*Hello); ok && len(hello.Features) > 0 {
			t.Errorf("a released hello names the features %q", hello.Features)
		}
	}
}

// A releasedSchema has each struct's fields in wire order.
type releasedSchema map[string][]struct {
	Key, Struct string
	List        bool
}

// read takes a struct as the first release does: it needs every field that it knows, and ignores the rest.
func (s releasedSchema) read(t *testing.T, name string, values []any) map[string]any {
	if len(values) < len(s[name]) {
		t.Fatalf("%s has %d fields, and the first release needs %d", name, len(values), len(s[name]))
	}
	object := map[string]any{}
	for i, field := range s[name] {
		object[field.Key] = values[i]
		switch {
		case field.Struct != "" && field.List:
			list := values[i].([]any)
			for j, item := range list {
				list[j] = s.read(t, field.Struct, item.([]any))
			}
		case field.Struct != "":
			object[field.Key] = s.read(t, field.Struct, values[i].([]any))
		}
	}
	return object
}

func TestTheFirstReleasesSchemaReadsThisVersionsBytes(t *testing.T) {
	schema := readJSON[releasedSchema](t, "testdata/released/schema.json")
	for _, k := range kinds() {
		if schema[k.name] == nil {
			continue // a type that the first release skips
		}
		m, _ := k.sample(t)
		var values []any
		must(t, msgpack.Unmarshal(Encode(m), &values))
		got, want := schema.read(t, k.name, values[1:]), toJSON(t, m)
		if !covers(plain(t, json.RawMessage(want)), plain(t, got)) {
			t.Errorf("the first release reads %s as %v, not %s", k.name, got, want)
		}
	}
}

func TestMissingTrailingFieldsGetTheirDefaults(t *testing.T) {
	titled := DefaultSettings()
	titled.Title = "a"
	for _, c := range []struct {
		sender, hex string
		want        Message
	}{
		{"client", "94 01 01 a0 a1 61", &Hello{Version: 1, Name: "a"}},
		{"server", "92 02 0a", &Goodbye{Reason: ReasonKicked}},
		{"server", "92 04 91 92 01 02", &Snapshot{[]Spark{{ID: 1, X: 2}}}},
		{"server", "92 0a c3", &Roster{Hosted: true, Settings: DefaultSettings()}},
		{"server", "95 0a c2 00 c2 91 a1 61", &Roster{Settings: titled}},
	} {
		got, err := kind{sender: c.sender}.read(fromHex(t, strings.Repeat(c.hex, 2)))
		if err != nil || !reflect.DeepEqual(got, []Message{c.want, c.want}) {
			t.Errorf("%s read as %+v: %v", c.hex, got, err)
		}
	}
}

func TestAFieldWithNoValidDefaultIsRequired(t *testing.T) {
	_, err := new(Reader).ReadServer(fromHex(t, "92 10 91 90"), nil)
	if err == nil || !strings.HasSuffix(err.Error(), "0 elements, expected at least 1") {
		t.Errorf("a ban with no number: %v", err)
	}
}

func TestAReusedMessageKeepsNothingInItsMissingFields(t *testing.T) {
	var r Reader
	r.Reuse(&Inputs{Seen: 1, First: 2})
	got, err := r.ReadClient(fromHex(t, "92 02 05"), nil)
	if err != nil || !reflect.DeepEqual(got, []Message{&Inputs{Seen: 5}}) {
		t.Errorf("read as %+v: %v", got, err)
	}
}

func TestAClientKeepsFlagsAndValuesThatItDoesNotKnow(t *testing.T) {
	for _, m := range []Message{
		&Goodbye{Reason: 99},
		&Chat{Kind: 99},
		&Garden{Weather: 99},
		&Snapshot{[]Spark{{Charm: 99}}},
		&Frame{Phase: 99, Lanterns: []Lantern{{ID: 1, Flags: 1 << 30}}, Events: []Event{{Kind: 99}}},
	} {
		data := Encode(m)
		got, err := new(Reader).ReadServer(slices.Concat(fromHex(t, "91 cd 0400"), data), nil)
		if err != nil || !slices.Equal(Encode(got...), data) {
			t.Errorf("%+v read as %+v: %v", m, got, err)
		}
		if _, err := (&Reader{Strict: true}).ReadServer(data, nil); err == nil {
			t.Errorf("a strict reader took %+v", m)
		}
	}
	if name := Reason(99).String(); name != "99" {
		t.Errorf("an unknown reason is called %q", name)
	}
}

func TestAHellosFeaturesAreBoundedAndMayBeUnknown(t *testing.T) {
	longest := strings.Repeat("a", MaxFeatureBytes)
	for _, c := range []struct {
		features []string
		valid    bool
	}{
		{slices.Repeat([]string{longest}, MaxFeatures), true},
		{slices.Repeat([]string{"a"}, MaxFeatures+1), false},
		{[]string{longest + "a"}, false},
	} {
		data := Encode(&Hello{Features: c.features})
		if _, err := new(Reader).ReadClient(data, nil); c.valid != (err == nil) {
			t.Errorf("%s: %v", hex.EncodeToString(data), err)
		}
	}
}
