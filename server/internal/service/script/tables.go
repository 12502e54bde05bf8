package script

// This file bounds Lua's tables, and works around how gopher-lua keeps them. A slot that is set to
// nil stays at the end of the array, and a key that is deleted stays in a list, for ever.

import (
	"math/bits"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// The library does not tell their sizes, but reflection may read them.
var arrayField, keysField = tableField("array"), tableField("keys")

func tableField(name string) func(*lua.LTable) reflect.Value {
	field, found := reflect.TypeFor[lua.LTable]().FieldByName(name)
	if !found {
		panic("gopher-lua's tables have no field " + name + " any more")
	}
	return func(t *lua.LTable) reflect.Value { return reflect.ValueOf(t).Elem().FieldByIndex(field.Index) }
}

func (s *sandbox) boundTables() {
	table := s.library("table")
	// After t[#t] = nil, the library would sort the nil that is left, or remove it in place of a value.
	length := func() int {
		list := s.CheckTable(1)
		n := list.Len()
		for range arrayField(list).Len() - n {
			list.Remove(-1)
		}
		return n
	}
	s.chargeBefore(table, "insert", func() int {
		n := length()
		if n >= maxList-1 {
			s.RaiseError("a list may hold %d values", maxList-1)
		}
		return n / 16 * min(s.GetTop()/3, 1) // with a position, what comes after it is moved
	})
	s.Register("table", functions{"concat": s.tableConcat, "remove": func() int {
		n := length()
		at := s.IntOr(2, n)
		if at < 1 || at > n { // the library would take the last
			return s.Return(lua.LNil)
		}
		s.Charge((n - at) / 16)
		return s.Return(s.CheckTable(1).Remove(at))
	}})
	s.chargeBefore(table, "sort", func() int {
		if s.Get(2) == lua.LNil {
			s.SetTop(1)
		}
		return length() * bits.Len(uint(length()))
	})
	s.chargeBefore(s.G.Global, "unpack", func() int { return max(0, min(s.OptInt(3, s.CheckTable(1).Len()), maxStackValues)) / 4 })
	// The library would give one to every number or function, where checkMemory does not look.
	s.chargeBefore(s.G.Global, "setmetatable", func() int {
		s.CheckTable(1)
		return 0
	})
}

// compact frees what a table holds beyond its entries, of which so many are outside its array. Their order stays.
func compact(t *lua.LTable, hashed int) {
	const firstArray = 32
	if keysField(t).Len() == hashed && arrayField(t).Cap() <= 2*t.MaxN()+firstArray {
		return
	}
	fresh := lua.LTable{Metatable: t.Metatable}
	for key, value := t.Next(lua.LNil); key != lua.LNil; key, value = t.Next(key) {
		fresh.RawSet(key, value)
	}
	*t = fresh
}
