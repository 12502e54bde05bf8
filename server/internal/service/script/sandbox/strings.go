package sandbox

// This file has the string library. Strings are bytes, and each way to make one is bounded and metered.

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = builtins{
	"byte": stringByte, "char": stringChar, "format": stringFormat, "len": stringLen, "rep": stringRep, "sub": stringSub,
	"lower": editBytes(shiftLetters('A', 'a')), "upper": editBytes(shiftLetters('a', 'A')), "reverse": editBytes(slices.Reverse[[]byte]),
	"find": stringFind, "match": stringMatch, "gmatch": stringGmatch, "gfind": stringGmatch, "gsub": stringGsub,
}

func openString(s *State) { s.install(s.library("string"), stringLibrary) }

// grow pays for adding to a string that is being made, and refuses what would make it too long.
func (s *State) grow(had, more int) {
	if had+more > maxStringBytes {
		s.RaiseError("this would make a string of %d bytes, and one may have %d", had+more, maxStringBytes)
	}
	s.Charge(1 + more/BytesPerInstruction)
}

func (s *State) write(to *strings.Builder, text string) {
	s.grow(to.Len(), len(text))
	to.WriteString(text)
}

func stringLen(s *State) int { return s.Return(lua.LNumber(len(s.textArg(1)))) }

func stringRep(s *State) int {
	text, times := s.textArg(1), max(s.Int(2), 0)
	s.grow(0, len(text)*times)
	return s.Return(lua.LString(strings.Repeat(text, times)))
}

// substring returns the bytes from first to last, which count from 1, or from the end if they are negative.
func substring(text string, first, last int) string {
	if first < 0 {
		first += len(text) + 1
	}
	if last < 0 {
		last += len(text) + 1
	}
	first, last = max(first, 1), min(last, len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(s *State) int {
	return s.Return(lua.LString(substring(s.textArg(1), s.Int(2), s.IntOr(3, -1))))
}

func stringByte(s *State) int {
	first := s.IntOr(2, 1)
	part := substring(s.textArg(1), first, s.IntOr(3, first))
	s.Charge(len(part) / BytesPerInstruction)
	for i := range len(part) {
		s.Push(lua.LNumber(part[i]))
	}
	return len(part)
}

func stringChar(s *State) int {
	bytes := make([]byte, s.GetTop())
	for i := range bytes {
		code := s.Int(i + 1)
		if code < 0 || code > 255 {
			s.ArgError(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return s.Return(lua.LString(bytes))
}

func editBytes(edit func([]byte)) func(*State) int {
	return func(s *State) int {
		bytes := []byte(s.textArg(1))
		s.Charge(len(bytes) / BytesPerInstruction)
		edit(bytes)
		return s.Return(lua.LString(bytes))
	}
}

// shiftLetters changes the case of ASCII letters only, as Lua does.
func shiftLetters(from, to byte) func([]byte) {
	return func(bytes []byte) {
		for i, c := range bytes {
			if c >= from && c < from+26 {
				bytes[i] = c - from + to
			}
		}
	}
}
