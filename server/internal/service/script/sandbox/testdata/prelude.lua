-- What every test program starts with, in the sandbox and in lua5.1. The host provides emit(line).

-- plain hides the sign of zero and of NaN, which the sandbox does not keep.
function plain(n)
  if n ~= n then return "nan" end
  if n == 0 then return 0 end
  return n
end

local function written(...)
  local parts = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    local kind = type(value)
    if kind == "number" then
      parts[i] = tostring(plain(value))
    elseif kind == "string" then
      parts[i] = "'" .. value:gsub("[^ -~]", function(c) return "\\" .. c:byte() end) .. "'"
    elseif kind == "table" or kind == "function" then
      parts[i] = kind
    else
      parts[i] = tostring(value)
    end
  end
  return table.concat(parts, " ")
end

-- show prints its arguments and returns them, so it also traces the order of evaluation.
function show(...)
  emit(written(...))
  return ...
end

-- outcome shows what pcall returned. Only a script's own errors, which say "boom", are worded the same everywhere.
function outcome(ok, ...)
  local message = ...
  if not ok and type(message) == "string" and not message:find("boom") then return show(false) end
  return show(ok, ...)
end

function check(want, ...)
  local got = written(...)
  if got ~= want then error("got " .. got .. ", want " .. want, 2) end
end

function fails(f, ...)
  if pcall(f, ...) then error("it did not fail", 2) end
end

function id(...) return ... end
function count(...) return select("#", ...) end
