package script

import (
	"math"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/service/script/sandbox"
)

// valueBytes is what any value counts as in a store, besides the bytes of a text.
const valueBytes = 8

// A store is a script's plain values in one room, in the form that scriptapi.Saved describes. They are
// copied on the way in and out and never changed in between, so a checkpoint can share them.
type store struct {
	values  map[string]any
	bytes   int
	changed bool
}

func storeOf(values map[string]any) store {
	s := store{values: make(map[string]any, len(values))}
	for name, value := range values {
		s.values[name] = value
		s.bytes += len(name) + sizeOf(value)
	}
	return s
}

func sizeOf(value any) int {
	size := valueBytes
	switch value := value.(type) {
	case string:
		size += len(value)
	case []any:
		for _, part := range value {
			size += sizeOf(part)
		}
	}
	return size
}

// storeAPI is the table `store`.
type storeAPI struct{ *instance }

func (s storeAPI) register() {
	s.Register("store", sandbox.Functions{
		"get": func() int { return s.Return(s.decode(s.store.values[s.name(s.Get(1))])) },
		"set": s.set,
	})
}

func (s storeAPI) set() int {
	name, st := s.name(s.Get(1)), &s.store
	free := maxStoreBytes - st.bytes
	if old, had := st.values[name]; had {
		free += len(name) + sizeOf(old)
	}
	if s.Get(2) == lua.LNil {
		delete(st.values, name)
	} else {
		free -= len(name)
		st.values[name] = s.encode(s.Get(2), 0, &free)
	}
	st.bytes, st.changed = maxStoreBytes-free, true
	return 0
}

// encode copies a Lua value into its stored form, and subtracts its size from free.
func (s storeAPI) encode(v lua.LValue, depth int, free *int) any {
	s.Charge(4)
	text, _ := v.(lua.LString)
	*free -= valueBytes + len(text)
	if *free < 0 {
		s.RaiseError("the store is full: it holds %d bytes", maxStoreBytes)
	}
	switch v := v.(type) {
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		// JSON has no infinity, so math.huge is stored as the largest finite number.
		if n := float64(v); !math.IsNaN(n) {
			return max(-math.MaxFloat64, min(n, math.MaxFloat64))
		}
	case lua.LString:
		s.Charge(len(v) / sandbox.BytesPerInstruction)
		if utf8.ValidString(string(v)) {
			return string(v)
		}
	case *lua.LTable:
		if depth == maxStoreDepth {
			s.RaiseError("the store takes tables nested %d deep; does this one contain itself?", maxStoreDepth)
		}
		pairs := []any{}
		for key, value := v.Next(lua.LNil); key != lua.LNil; key, value = v.Next(key) {
			pairs = append(pairs, s.encode(key, depth+1, free), s.encode(value, depth+1, free))
		}
		return pairs
	}
	s.RaiseError("the store takes booleans, numbers, UTF-8 texts and tables of those, not %s; for a player, keep its id or name", describe(v))
	return nil
}

func (s storeAPI) decode(value any) lua.LValue {
	s.Charge(4)
	switch value := value.(type) {
	case bool:
		return lua.LBool(value)
	case float64:
		if math.Abs(value) == math.MaxFloat64 {
			return lua.LNumber(math.Copysign(math.Inf(1), value))
		}
		return lua.LNumber(value)
	case string:
		return lua.LString(value)
	case []any:
		table := s.CreateTable(0, min(len(value)/2, 8))
		for ; len(value) >= 2; value = value[2:] {
			s.RawSet(table, s.decode(value[0]), s.decode(value[1]))
		}
		return table
	}
	return lua.LNil
}
