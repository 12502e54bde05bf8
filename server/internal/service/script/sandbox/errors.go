package sandbox

// This file has the ways into Lua from Go, and the ways of an error back out: Run, pcall and error.

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Error is why a script could not be compiled, or why a call failed.
type Error struct {
	// Line is 0 when no one line is at fault.
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// Usage is what a call took.
type Usage struct {
	Instructions int
	// Took is by the wall clock, and Busy is that without the waits for a processor.
	Took, Busy time.Duration
}

// keptThreads is how many of pcall's threads are kept between calls. Each has about 20 KiB of stack.
const keptThreads = 2

// Run calls a Lua function within the limits, and discards its results.
func (s *State) Run(function lua.LValue, args ...lua.LValue) (Usage, *Error) {
	m := &s.meter
	m.begin()
	began, fuel := m.read, s.Fuel.left
	s.Return(s.entry, function)
	err := s.PCall(1+s.Return(args...), 0, nil)
	usage := Usage{Instructions: fuel - s.Fuel.left, Took: s.Now().Sub(began), Busy: m.busy}
	if len(s.threads) > keptThreads {
		s.threads = append([]*lua.LState(nil), s.threads[:keptThreads]...)
	}
	if err == nil && m.stop == nil {
		return usage, nil
	}
	failure := &Error{}
	if err != nil {
		failure = s.describeError(raised(err))
	}
	if m.stop != nil {
		failure.Err = m.stop
	}
	return usage, failure
}

// raised returns the Lua value of an error from PCall.
func raised(err error) lua.LValue {
	e, _ := errors.AsType[*lua.ApiError](err) // PCall returns no other kind
	return e.Object
}

// position is what Lua puts in front of a message, as part of the value that a script catches and raises again.
var position = regexp.MustCompile(`\b` + chunkName + `:(\d+): ?`)

// describeError moves the position in an error's value to its Line. One with none gets the line that raised it.
func (s *State) describeError(value lua.LValue) *Error {
	message, ok := AsText(value)
	if !ok {
		return errorAt(s.errorLine, "error was called with a %s", value.Type())
	}
	line := s.errorLine
	if found := position.FindStringSubmatch(message); found != nil {
		line, _ = strconv.Atoi(found[1])
	}
	return errorAt(line, "%s", position.ReplaceAllString(message, ""))
}

// enter calls its first argument with the others. If that fails, it notes the line before the stack is unwound.
func (s *State) enter(thread *lua.LState) int {
	returned := false
	defer func() {
		if !returned {
			s.errorLine = innermostLine(thread)
		}
	}()
	thread.Call(thread.GetTop()-1, lua.MultRet)
	returned = true
	return thread.GetTop()
}

func innermostLine(thread *lua.LState) int {
	for level := range maxCalls {
		if line := lineAt(thread, level); line > 0 {
			return line
		}
	}
	return 0
}

// lineAt returns the line that a level of the stack is on, or 0 if it is Go's, a tail call's, or past the end.
func lineAt(thread *lua.LState, level int) int {
	frame, ok := thread.GetStack(level)
	if !ok {
		return 0
	}
	_, _ = thread.GetInfo("l", frame, lua.LNil) // fails only for an unknown letter
	return max(frame.CurrentLine, 0)
}

// RaiseError stops the running function with a message, at the line that called it.
func (s *State) RaiseError(format string, args ...any) { s.raiseAt(1, fmt.Sprintf(format, args...)) }

func (s *State) raiseAt(level int, message string) {
	if line := lineAt(s.LState, level); line > 0 {
		message = fmt.Sprintf("%s:%d: %s", chunkName, line, message)
	}
	s.Error(lua.LString(message), 0)
}

func openErrors(s *State) {
	s.entry = s.NewFunction(s.enter)
	s.install(s.G.Global, builtins{"error": baseError, "assert": baseAssert, "pcall": basePcall, "xpcall": baseXpcall})
}

func baseError(s *State) int {
	message, ok := AsText(s.Get(1))
	if level := s.IntOr(2, 1); ok && level > 0 {
		s.grow(0, len(message))
		s.raiseAt(level, message)
	}
	s.Error(s.Get(1), 0)
	return 0
}

func baseAssert(s *State) int {
	if lua.LVIsFalse(s.CheckAny(1)) {
		message := s.textOr(2, "assertion failed!")
		s.grow(0, len(message))
		s.raiseAt(1, message)
	}
	return s.GetTop()
}

func basePcall(s *State) int {
	s.CheckAny(1)
	ok := protectedCall(s)
	s.Insert(lua.LBool(ok), 1)
	return s.GetTop()
}

// baseXpcall calls the handler after the stack has unwound. Only the debug library could tell.
func baseXpcall(s *State) int {
	handler := s.CheckAny(2)
	s.SetTop(1)
	ok := protectedCall(s)
	if !ok {
		s.Insert(handler, 1)
		protectedCall(s)
		s.SetTop(1)
	}
	s.Insert(lua.LBool(ok), 1)
	return s.GetTop()
}

// protectedCall replaces a function and its arguments with its results, or with its error.
//
// The call runs on a thread of its own, because on an error gopher-lua closes every upvalue of the
// thread. On the caller's, that would part its locals from the closures that share them.
func protectedCall(s *State) bool {
	caller, thread := s.LState, s.nextThread()
	thread.Push(s.entry)
	args := caller.GetTop()
	caller.XMoveTo(thread, args)
	s.LState, s.depth = thread, s.depth+1
	err := thread.PCall(args, lua.MultRet, nil)
	s.LState, s.depth = caller, s.depth-1
	if err == nil {
		thread.XMoveTo(caller, thread.GetTop())
		return true
	}
	if s.meter.stop != nil { // a script cannot catch the meter's errors
		s.Error(raised(err), 0)
	}
	s.Push(raised(err))
	return false
}

func (s *State) nextThread() *lua.LState {
	if s.depth == maxProtectedCalls {
		s.RaiseError("stack overflow")
	}
	if s.depth == len(s.threads) {
		s.RemoveContext() // or NewThread would derive a context from the meter
		thread, _ := s.NewThread()
		s.SetContext(&s.meter)
		thread.SetContext(&s.meter)
		s.threads = append(s.threads, thread)
	}
	thread := s.threads[s.depth]
	thread.SetTop(0)
	return thread
}
