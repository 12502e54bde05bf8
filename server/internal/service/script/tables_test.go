package script

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestAListThatWasShortenedWithNilWorksAsInLua(t *testing.T) {
	playing(t, libraryOf(t, "s", atStart(`
		local function shortened() local t = {3, 1, 2, 9} t[#t] = nil return t end
		local t = shortened() table.sort(t, nil) game.say(table.concat(t))
		t = shortened() game.say(table.remove(t) .. ", leaving " .. table.concat(t))
		t = shortened() game.say(tostring(table.remove(t, 0)) .. tostring(table.remove(t, 4)) .. table.remove(t, 1) .. #t)
		game.say(tostring(pcall(setmetatable, 1, {})))`)), "s").hasSaid("123", "2, leaving 31", "nilnil32", "false")
}

func TestWhatAScriptHasDeletedIsFreed(t *testing.T) {
	var s sandbox
	s.open()
	s.meter.now = stillClock
	must(t, s.DoString(`
		t = setmetatable({"a", z = 1, [0] = 2}, {__index = function() return "!" end})
		for i = 1, 1000 do t[-i] = true t[-i] = nil end
		t[8000] = 1 t[8000] = nil t.b = 3`))
	must(t, checkMemory([]lua.LValue{s.G.Global}))
	table := s.GetGlobal("t").(*lua.LTable)
	if keys, slots := keysField(table).Len(), arrayField(table).Cap(); keys != 3 || slots > 32 {
		t.Errorf("it holds %d keys and %d slots", keys, slots)
	}
	must(t, s.DoString(`local all = "" for k, v in pairs(t) do all = all .. k .. v end assert(all .. t.none == "1az102b3!", all)`))
}
