-- Cases of the standard library. Each runs by itself, after prelude.lua.

-- case: tonumber
check("1000 10 26 5 -0.5 1.5", tonumber("1e3"), tonumber("010"), tonumber("0x1A"), tonumber(" 5\r\n"), tonumber("-.5"), tonumber("0x1.8"))
check("nil nil nil nil nil", tonumber(""), tonumber("1_0.5"), tonumber("0x"), tonumber("5 5"), tonumber({}))
check("255 255 5 35 nil 8", tonumber("ff", 16), tonumber("0xFF", 16), tonumber("101", 2), tonumber("z", 36), tonumber("1.5", 16), tonumber(10, 8))
fails(tonumber, "1", 99)

-- case: basic functions
local t = {}
check("true nil", rawset(t, 1, 2) == t, getmetatable(nil))
check("'b' 'c'", select("2", "a", "b", "c"))
check("'z' 'a'", unpack({ [0] = "z", "a" }, 0))
check("true", getmetatable("").__index == string)
fails(setmetatable, 1, {})

-- case: a traversal goes on after the list has been shortened
local t, keys = { 1, 2, 3, name = true }, 0
for key in pairs(t) do
  keys = keys + 1
  if key == 3 then table.remove(t) end
end
check("4", keys)

-- case: math
check("3 15 -1 'inf' 0", math.floor(math.log10(1000)), math.log10(1e15), math.mod(-7, 3), tostring(math.modf(math.huge)), select(2, math.modf(math.huge)))
check("10 180", math.max("010", 9), math.deg(math.pi))

-- case: strings are bytes
check("'CAF\\195\\169' '\\255a'", ("café"):upper(), ("\255A"):lower())
check("97", ("abc"):byte())
check("98 99", ("abc"):byte(-2, 10))
check("'abc' '' 'bc' '33'", ("abc"):sub(-10), ("abc"):sub(3, 2), ("abc"):sub("2"), string.sub(1 / 3, -2))
check("'abab' '' 16", ("ab"):rep(2), ("ab"):rep(-1), string.len(1 / 3))
fails(string.char, 256)

-- case: format
check("'007 0.33 ff% A 0.333333 [a  ]'", ("%03d %.2f %x%% %c %g [%-3s]"):format(7, 1 / 3, 255, 65, 1 / 3, "a"))
check("'  \\195\\169|\\195|  A'", ("%4s|%.1s|%3c"):format("é", "é", 65))
check("'0.3 ffffffffffffffff   inf 10'", ("%s %x %5.1f %d"):format(0.1 + 0.2, -1, math.huge, "010"))
check([['"a\\10\"\000\195\169"']], ("%q"):format('a\n"\0é'))

-- case: patterns
check("2 2", ("a.b"):find(".", 1, true))
check("2 2", ("a)b"):find(")"))
check("7 8 't'", ("moth moth"):find("o(t)", -4))
check("nil", ("moth"):find("x"))
check("'two words'", ("  two words "):match("^%s*(.-)%s*$"))
check("'k' 3", ("k=v"):match("(%w+)=()"))
check("'(a(b))' 'quick'", ("f(a(b))c"):match("%b()"), ("THE (quick) fox"):match("%f[%l]%l+"))
check([[''' 'hi']], ("say 'hi' now"):match("(['\"])(.-)%1"))
check("'-]' 'c' 'color'", ("a-]b"):match("[]%-]+"), ("abc"):match("[^a-b]"), ("color"):match("colou?r"))
check("'<one%> <two%>' 2", ("one two"):gsub("(%w+)", "<%1%%>"))
check("'-a-b-c-' 4", ("abc"):gsub("", "-"))
check("'baa' 1", ("aaa"):gsub("^a", "b"))
check("'1 b c' 2", ("a b c"):gsub("%a", { a = 1, b = false }, 2))
check("'A B' 2", ("a b"):gsub("%a", string.upper))
check("'0.3' 1", ("a"):gsub("a", 0.1 + 0.2))
local found = {}
for k, v in ("a=1, b=2"):gmatch("(%a)=(%d)") do found[#found + 1] = v .. k end
for text in string.gfind("a^b", "^b") do found[#found + 1] = text end
check("'1a' '2b' '^b'", unpack(found))
fails(string.find, "a", "[a")

-- case: a list that was shortened with nil
local function shortened() local t = { 3, 1, 2, 9 } t[#t] = nil return t end
local t = shortened()
table.sort(t, nil)
check("1 2 3", unpack(t))
t = shortened()
check("2 3 1", table.remove(t), unpack(t))
t = shortened()
check("0 0 3 2", count(table.remove(t, 0)), count(table.remove(t, 4)), table.remove(t, 1), #t)

-- case: tables
check("'1-b-0.3' '2'", table.concat({ 1, "b", 0.1 + 0.2 }, "-"), table.concat({ 1, 2, 3 }, "", 2, 2))
check("100000.5", table.maxn({ 1, [100000.5] = true }))
check("'b' 2", table.foreachi({ "a", "b" }, function(i, v) return i == 2 and v or nil end), table.foreach({ k = 2 }, function(_, v) return v end))
local t = { "a" }
table.insert(t, "1", "b")
check("'b' 'a'", unpack(t))
fails(table.insert, t, 1, 2, 3)
