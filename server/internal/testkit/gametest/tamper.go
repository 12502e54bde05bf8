// Package gametest has game material for tests: saved worlds made into nonsense, and a mode that is soon over.
package gametest

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// EditBytes is the size of one edit: two bytes pick a field, one an item of each list on the way, and one the change.
const EditBytes = 4

// Tamper returns a JSON text with some of its values changed. A fuzzer that changes the text itself
// nearly always breaks its syntax, and otherwise moves one of a thousand sparks. Here every edit is
// valid JSON, and every field is as likely as any other.
func Tamper(text, edits []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var root any
	if decoder.Decode(&root) != nil {
		return text
	}
	// More would only bury the one that matters, and could lengthen a list without end.
	const mostEdits = 3
	for edits = edits[:min(len(edits), mostEdits*EditBytes)]; len(edits) >= EditBytes; edits = edits[EditBytes:] {
		all := fields(nil, root, int(edits[2]), func(v any) { root = v })
		f := all[(int(edits[0])<<8|int(edits[1]))%len(all)]
		f.set(changed(f.value, int(edits[3])))
	}
	text, _ = json.Marshal(root) // it has just been JSON
	return text
}

type field struct {
	value any
	set   func(any)
}

func fields(into []field, value any, item int, set func(any)) []field {
	into = append(into, field{value, set})
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			into = fields(into, value[name], item, func(v any) { value[name] = v })
		}
	case []any:
		if len(value) > 0 {
			i := item % len(value)
			into = fields(into, value[i], item, func(v any) { value[i] = v })
		}
	}
	return into
}

var numbers = []int64{0, 1, -1, 2, 5, 33, 128, 1000, 1 << 16, 1<<31 - 1, -1 << 31, 1 << 40, 1<<63 - 1, -1 << 63}

func changed(value any, how int) any {
	pick := func(from ...any) any { return from[how%len(from)] }
	switch value := value.(type) {
	case json.Number, int64:
		return numbers[how%len(numbers)]
	case bool:
		return !value
	case string:
		return pick("", "x", strings.Repeat("long", 1000))
	case []any:
		if len(value) > 0 {
			// Each copy is text by now, so that no later edit changes them all, or multiplies them again.
			first, _ := json.Marshal(value[0])
			return pick(nil, value[1:], slices.Concat(value, slices.Repeat([]any{json.RawMessage(first)}, min(5000, 1+how*how*64/len(first)))))
		}
	}
	return pick(nil, map[string]any{}, []any{map[string]any{}})
}
