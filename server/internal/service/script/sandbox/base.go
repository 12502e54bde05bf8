package sandbox

// This file has Lua's basic functions, apart from those for errors.

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func openBase(s *State) {
	globals := s.G.Global
	s.install(globals, builtins{
		"next": baseNext, "rawset": baseRawset, "tonumber": baseTonumber, "tostring": baseTostring, "unpack": baseUnpack,
	})
	iterator := globals.RawGetString("next")
	s.Register("", Functions{"pairs": func() int { return s.Return(iterator, s.CheckTable(1), lua.LNil) }})
	s.before(globals, "select", func() {
		if text, ok := s.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
			s.Replace(1, lua.LString("#"))
		} else {
			s.Replace(1, lua.LNumber(s.Int(1)))
		}
	})
	// gopher-lua would set the metatable of every number or function, where CheckMemory does not look.
	s.before(globals, "setmetatable", func() {
		s.CheckTable(1)
		s.CheckAny(2)
	})
	// The metatable that operators.go gives to nil is not the script's to see. A number has none.
	s.before(globals, "getmetatable", func() {
		if s.CheckAny(1) == lua.LNil {
			s.Replace(1, lua.LNumber(0))
		}
	})
}

func baseNext(s *State) int {
	key, value := next(s.CheckTable(1), s.Get(2))
	if key == lua.LNil {
		return s.Return(lua.LNil)
	}
	return s.Return(key, value)
}

func baseRawset(s *State) int {
	s.RawSet(s.CheckTable(1), s.CheckAny(2), s.CheckAny(3))
	return s.Return(s.Get(1))
}

func baseTostring(s *State) int { return s.Return(s.ToStringMeta(numberToString(s.CheckAny(1)))) }

func baseTonumber(s *State) int {
	base := s.IntOr(2, 10)
	if base == 10 {
		n, ok := s.asNumber(s.CheckAny(1))
		if !ok {
			return s.Return(lua.LNil)
		}
		return s.Return(lua.LNumber(n))
	}
	if base < 2 || base > 36 {
		s.ArgError(2, "base out of range")
	}
	text := s.textArg(1)
	s.Charge(len(text) / BytesPerInstruction)
	text = strings.ToLower(strings.Trim(text, spaces))
	if base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	if n, err := strconv.ParseUint(text, base, 64); err == nil {
		return s.Return(lua.LNumber(n))
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return s.Return(lua.LNumber(n))
	}
	return s.Return(lua.LNil)
}

func baseUnpack(s *State) int {
	list := s.CheckTable(1)
	first, last := s.IntOr(2, 1), s.IntOr(3, list.Len())
	count := max(last-first+1, 0)
	if count > maxStackValues {
		s.RaiseError("stack overflow: too many results to unpack")
	}
	s.Charge(count / 4)
	for i := first; i <= last; i++ {
		s.Push(list.RawGet(lua.LNumber(i)))
	}
	return count
}
