package script

import (
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// memoryCheckEvery is the instructions between two checks of a script's memory. Go cannot say what one
// state has allocated, so it is counted by walking the values.
const memoryCheckEvery = 100_000

// memoryCheckTime counts as that many instructions too, since t[8000] = 1 is one, and fills 128 KiB.
const memoryCheckTime = 20 * time.Millisecond

// About what gopher-lua takes for each of these.
const tableBytes, slotBytes, entryBytes, functionBytes = 128, 16, 128, 96

// checkMemory returns an error if the values that can be reached from some roots are too much to keep.
// It also compacts their tables, so no script may be running.
func checkMemory(roots []lua.LValue) error {
	seen, bytes := map[lua.LValue]bool{}, 0
	visit := func(v lua.LValue) {
		switch v.(type) {
		case lua.LString, *lua.LTable, *lua.LFunction:
			if !seen[v] {
				seen[v], roots = true, append(roots, v)
			}
		}
	}
	for len(roots) > 0 && bytes <= maxHeldBytes {
		next := roots[len(roots)-1]
		roots = roots[:len(roots)-1]
		switch v := next.(type) {
		case lua.LString:
			bytes += len(v)
		case *lua.LFunction:
			bytes += functionBytes
			for _, upvalue := range v.Upvalues {
				if upvalue != nil {
					visit(upvalue.Value())
				}
			}
		case *lua.LTable:
			hashed := 0
			visit(v.Metatable)
			v.ForEach(func(key, value lua.LValue) {
				if n, ok := key.(lua.LNumber); !ok || n >= maxList || n < 1 || n != lua.LNumber(int(n)) {
					hashed++
				}
				visit(key)
				visit(value)
			})
			compact(v, hashed)
			bytes += tableBytes + slotBytes*v.MaxN() + entryBytes*hashed
		}
	}
	if bytes > maxHeldBytes {
		return fmt.Errorf("too much memory: a script may keep about %d MiB in its variables", maxHeldBytes>>20)
	}
	return nil
}
