package sandbox

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestWhatAScriptHasDeletedIsFreed(t *testing.T) {
	s := newState()
	run := func(source string) {
		t.Helper()
		err := s.runSource(source)
		if err != nil {
			t.Fatal(err)
		}
	}
	run(`
		t = setmetatable({"a", z = 1, [0] = 2}, {__index = function() return "!" end})
		for i = 1, 1000 do t[-i] = true t[-i] = nil end
		t[8000] = 1 t[8000] = nil t.b = 3`)
	err := s.CheckMemory()
	if err != nil {
		t.Fatal(err)
	}
	table := s.GetGlobal("t").(*lua.LTable)
	if keys, slots := keysField(table).Len(), arrayField(table).Cap(); keys != 3 || slots > 32 {
		t.Errorf("it holds %d keys and %d slots", keys, slots)
	}
	run(`local all = "" for k, v in pairs(t) do all = all .. k .. v end assert(all .. t.none == "1az102b3!", all)`)
}
