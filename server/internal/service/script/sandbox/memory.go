package sandbox

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// About what gopher-lua takes for each of these.
const tableBytes, slotBytes, entryBytes, functionBytes = 128, 16, 128, 96

// CheckMemory returns an error if the values that can be reached from the globals and from some
// other roots are too much to keep. Go cannot say what one state has allocated, so it walks the
// values. It also compacts their tables, so the script must not be running.
func (s *State) CheckMemory(roots ...lua.LValue) error {
	roots = append(roots, s.G.Global, s.GetMetatable(lua.LString("")))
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
				if n, ok := key.(lua.LNumber); !ok || !inArray(n) {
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
