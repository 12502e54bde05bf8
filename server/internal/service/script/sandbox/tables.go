package sandbox

// This file has the table library, and works around how gopher-lua keeps them. A slot that is set to
// nil stays at the end of the array, and a key that is deleted stays in a list, for ever.

import (
	"math/bits"
	"reflect"
	"strings"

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

// inArray reports whether gopher-lua keeps a key in a table's array.
func inArray(key lua.LNumber) bool { return key >= 1 && key < maxList && key == lua.LNumber(int(key)) }

func openTable(s *State) {
	table := s.library("table")
	s.install(table, builtins{
		"concat": tableConcat, "foreach": tableForeach, "foreachi": tableForeachi, "insert": tableInsert, "maxn": tableMaxn, "remove": tableRemove,
	})
	s.before(table, "sort", func() {
		s.SetTop(2)
		if s.Get(2) == lua.LNil {
			s.SetTop(1)
		}
		n := trimmedLength(s.CheckTable(1))
		s.Charge(n * bits.Len(uint(n)))
	})
}

// trimmedLength returns #list, and drops the nils that follow: gopher-lua would sort them, or remove one in place of a value.
func trimmedLength(list *lua.LTable) int {
	n := list.Len()
	for range arrayField(list).Len() - n {
		list.Remove(-1)
	}
	return n
}

func tableInsert(s *State) int {
	list := s.CheckTable(1)
	n := trimmedLength(list)
	if n >= maxList-1 {
		s.RaiseError("a list may hold %d values", maxList-1)
	}
	switch s.GetTop() {
	case 2:
		list.Append(s.Get(2))
	case 3:
		at := s.Int(2)
		s.Charge(n/16 + max(1-at, 0))
		if at >= 1 {
			list.Insert(at, s.Get(3))
			break
		}
		// What lies between a position below 1 and the list moves up too.
		list.Insert(1, list.RawGet(lua.LNumber(0)))
		for i := 0; i > at; i-- {
			list.RawSetInt(i, list.RawGet(lua.LNumber(i-1)))
		}
		list.RawSetInt(at, s.Get(3))
	default:
		s.RaiseError("wrong number of arguments to 'insert'")
	}
	return 0
}

func tableRemove(s *State) int {
	list := s.CheckTable(1)
	n := trimmedLength(list)
	at := s.IntOr(2, n)
	if at < 1 || at > n {
		return 0
	}
	s.Charge((n - at) / 16)
	// Remove leaves a Go nil behind a value that it moves, which a sort in progress would trip over.
	removed := list.RawGetInt(at)
	for i := at; i < n; i++ {
		list.RawSetInt(i, list.RawGetInt(i+1))
	}
	list.Remove(n)
	return s.Return(removed)
}

func tableConcat(s *State) int {
	list, between := s.CheckTable(1), s.textOr(2, "")
	var out strings.Builder
	for i, last := s.IntOr(3, 1), s.IntOr(4, list.Len()); i <= last; i++ {
		value := list.RawGet(lua.LNumber(i))
		text, ok := AsText(value)
		if !ok {
			s.RaiseError("invalid value (%s) at index %d in table for 'concat'", value.Type(), i)
		}
		s.write(&out, text)
		if i < last {
			s.write(&out, between)
		}
	}
	return s.Return(lua.LString(out.String()))
}

func tableMaxn(s *State) int {
	table := s.CheckTable(1)
	most := lua.LNumber(table.MaxN())
	if hashed := keysField(table).Len(); hashed > 0 {
		s.Charge(hashed + int(most)/16)
		table.ForEach(func(key, _ lua.LValue) {
			if n, ok := key.(lua.LNumber); ok {
				most = max(most, n)
			}
		})
	}
	return s.Return(most)
}

func tableForeach(s *State) int {
	table, visit := s.CheckTable(1), s.CheckFunction(2)
	for key, value := next(table, lua.LNil); key != lua.LNil; key, value = next(table, key) {
		s.Charge(1)
		result := s.call(visit, key, value)
		if result != lua.LNil {
			return s.Return(result)
		}
	}
	return 0
}

func tableForeachi(s *State) int {
	list, visit := s.CheckTable(1), s.CheckFunction(2)
	for i := range list.Len() {
		s.Charge(1)
		result := s.call(visit, lua.LNumber(i+1), list.RawGetInt(i+1))
		if result != lua.LNil {
			return s.Return(result)
		}
	}
	return 0
}

// next is table.Next for a table that may have lost entries since it returned key.
func next(table *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	// If the array now ends before the key, gopher-lua would skip the first hashed entry. Storing nil lengthens it.
	if i, ok := key.(lua.LNumber); ok && inArray(i) && table.RawGet(key) == lua.LNil {
		table.RawSet(key, lua.LNil)
	}
	return table.Next(key)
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
