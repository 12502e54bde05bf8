-- Cases of the language that gopher-lua gets wrong. Each runs by itself, after prelude.lua.

-- case: every value is read before any target is written
local a, b = 1, 2
a, b = b, a
check("2 1", a, b)
a, b = b, a + b
check("1 3", a, b)
local t, i = { 10, 20, 30 }, 1
t[1], t[3] = t[3], t[1]
i, t[i] = 2, "first"
t[i], i = "second", 3
check("'first' 'second' 10", t[1], t[2], t[3])
local node = {}
local head = node
node, node.next = "moved", 5
check("5", head.next)
g, t.x, a = 7, a, 9
check("7 1 9", g, t.x, a)
a = 4, show(a)
check("4", a)

-- case: a local keeps its value while its new one is worked out
local x, no = 1, false
x = (id(5) or 6) and x
check("1", x)
local function last_parameter(p) p = id(0, p) + 0 p = select(2, 7, p) return p end
check("0", last_parameter(3))
local function second(p, q, ...) local keep = "kept" q = id(p, q) p = (...) return q, keep end
check("1 'kept'", second(1, 2))

-- case: a field of a literal cannot be assigned
fails(function() ("text").field = 1 end)

-- case: a failed pcall leaves its caller's locals shared
local n = 0
local function bump() n = n + 1 end
pcall(error, "x")
pcall(function() local t = nil return t.x end)
xpcall(function() error({}) end, id)
bump()
n = n + 10
bump()
check("12", n)

-- case: a closure outlives the call that failed
local get
xpcall(function() local mine = "mine" get = function() return mine end error("x") end, id)
local a, b, c, d, e, f = id(1, 2, 3, 4, 5, 6)
check("'mine'", get())

-- case: break closes the upvalues of the blocks that it leaves, and no others
local outer, get = 0, nil
local function read() return outer end
for i = 1, 3 do
  if i == 2 then
    local inner = "inner"
    get = function() return inner end
    break
  end
end
while true do break end
local a, b, c, d, e, f = 1, 2, 3, 4, 5, 6
outer = 1
check("'inner' 1", get(), read())

-- case: a loop may begin with a jump
local turns = 0
for _ in pairs({ 1, 2 }) do break end
for _ in ipairs({ 1, 2, 3 }) do
  if false then turns = 100 end
  turns = turns + 1
end
repeat
  local x = nil or turns
  turns = x + 1
until turns > 5
check("6", turns)

-- case: a generic for takes three values
local sum, t = 0, { 1, 2, 3 }
do local a, b, c, d = 2, 2, 2, 2 end
for _, v in next, t do sum = sum + v end
local maker = { each = function(_, list) return ipairs(list) end }
for _, v in id(maker):each(t) do sum = sum + v end
check("12", sum)

-- case: a numeric for converts strings
local sum = 0
for i = "1", "0x3" do sum = sum + i end
for i = 10, id("8"), "-1" do sum = sum + i end
check("33", sum)
fails(function() for _ = 1, "x" do end end)

-- case: a function assigned to a new local does not see that local
local function f() return "old" end
local f = function() return f() .. "er" end
check("'older'", f())

-- case: a keyed field takes one value
local t = { 1, key = id(2, 3) }
check("1 2", #t, t.key)

-- case: a constructor with a full batch of items
local keyed = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0,
  1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 50, key = id("k"), 51 }
check("51 1 2 50 51", #keyed, keyed[1], keyed[2], keyed[50], keyed[51])
local open = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0,
  1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 50, id(51, 52) }
check("52 1 50 52", #open, open[1], open[50], open[52])

-- case: numbers are read as C reads them
check("10 10 255 inf 0.5 5 1000", 010, 0010, 0xff, 1e999, .5, 5., 1E+3)
check("10 1000 16 -3 6", "010" + 0, "1e3" * 1, " 0x10 " - 0, -"3", "2" * "3")
for _, text in ipairs({ "0b1", "0o7", "1_000", "", "1e", "1 2" }) do fails(function() return text + 0 end) end
check("'mine'", "10" + setmetatable({}, { __add = function() return "mine" end }))

-- case: numbers are written with 14 digits
check("'0.3' '0.33333333333333' '1e+15' '1e+100' '123456789012'", 0.1 + 0.2 .. "", 1 / 3 .. "", 1e15 .. "", tostring(1e100), 123456789012 .. "")
check("'inf' '-inf' true", tostring(math.huge), -1 / 0 .. "", math.huge == 1 / 0)

-- case: the remainder follows the floor
check("1 -1 0 0.5 nan", -5 % 3, 5 % -3, 1 % 0.1, 5.5 % 1, 5 % math.huge)
check("1 'mod'", "7" % "2", 1 % setmetatable({}, { __mod = function() return "mod" end }))

-- case: concatenation groups from the right
local loud = setmetatable({}, { __concat = function(a, b) return (type(a) == "table" and b or a) .. "!" end })
check("'12x' 'ab' 'ab!' 'abc!'", 1 .. 2 .. "x", "a" .. id("b", "c"), "a" .. "b" .. loud, "a" .. loud .. "b" .. "c")

-- case: error gives the line of the level that it is asked for
local function blame() error("boom", 2) end
local _, here = pcall(function() error("boom 100%d") end)
local _, caller = pcall(function()
  blame()
end)
check("'script:2: boom 100%d' 'script:4: boom'", here, caller)
check("false 'boom'", pcall(error, "boom"))
check("false nil", pcall(error))
check("false 'script:9: 0.33333333333333'", pcall(function() error(1 / 3) end))
check("false 'script:10: 5%s'", pcall(function() assert(false, "5%s") end))
check("false 'handled'", xpcall(error, function() return "handled", "more" end))
check("true 1 2", xpcall(function() return 1, 2 end, id))

-- case: comments and spaces
--[=====] is a comment to the end of the line
check("'--[= x' '--[= y'", "--[= x", [==[--[= y]==]) --[[ ' ]] check("1", 1)
