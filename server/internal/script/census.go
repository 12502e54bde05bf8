package script

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// censusEvery is the instructions between two looks at what a script holds. Go cannot say what one
// state has allocated, so it is counted by walking the values.
const censusEvery = 100_000

// About what gopher-lua takes for each of these.
const tableBytes, slotBytes, entryBytes, functionBytes = 128, 16, 128, 96

// census returns an error if the values that can be reached from some roots are too much to keep.
func census(roots []lua.LValue) error {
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
			bytes += tableBytes + slotBytes*v.MaxN()
			visit(v.Metatable)
			v.ForEach(func(key, value lua.LValue) {
				if n, ok := key.(lua.LNumber); !ok || n >= maxList || n < 1 || n != lua.LNumber(int(n)) {
					bytes += entryBytes
				}
				visit(key)
				visit(value)
			})
		}
	}
	if bytes > maxHeldBytes {
		return fmt.Errorf("too much memory: a script may keep about %d MiB in its variables", maxHeldBytes>>20)
	}
	return nil
}
