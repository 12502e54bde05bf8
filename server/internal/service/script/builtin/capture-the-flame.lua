game.mode {
  name = "Capture the Flame",
  description = "Two teams, two flames. Carry theirs to your base while yours is at home. "
    .. "A hit drops a flame, and a touch sends your own home.",
  goal = "Carry their flame to your base while yours is at home.",
  columns = {
    { id = "captures", label = "Captures" },
    { id = "saves", label = "Saves", breaks_ties = true },
  },
  needs = { mode = "teams", teams = 2, moths = "off" },
  options = { { id = "target", label = "Captures to win", min = 1, max = 9, default = 3 } },
  seconds = 240,
  time_up = "Time is up. Captures decide, and then saves.",
  ranks = true,
  beacons = false,
}

local text = game.text

local BASE_RADIUS = 2 -- cells
local AMMUNITION = 5 -- sparks with which a lantern starts and returns
local RETURN = 3 -- seconds for which a snuffed lantern is out, and one more for each capture that its team leads by
local LYING = 8 -- seconds after which a dropped flame goes home by itself
local RELIGHT = 2 -- seconds for which a captured flame cannot be taken again
local STANDOFF = 20 -- seconds for which both flames may be away, before both go home

-- The world and the timers hold all of the state, so a restart needs nothing from the store.
-- A flame's timer has the flame's name.
local FLAMES, BASES = { "flame 1", "flame 2" }, { "base 1", "base 2" }
local TEAM_OF = { ["flame 1"] = 1, ["flame 2"] = 2 }

local function other(team) return 3 - team end

local function captures(team) return game.team_total(team, "captures") end

local function is_home(team)
  local flame, x, y = game.things()[FLAMES[team]], game.base(team)
  return not flame.carrier and flame.x == x and flame.y == y
end

local function send_home(team, takers)
  local x, y = game.base(team)
  game.thing(FLAMES[team], { x = x, y = y, emblem = "flame", team = team, takers = takers or "foes" })
  timer.cancel(FLAMES[team])
end

local function enter(player)
  local x, y = game.base(player.team)
  game.move(player, x + math.random() * 2 - 1, y + math.random() * 2 - 1)
  game.add_sparks(player, AMMUNITION)
end

local function capture(player)
  local theirs = other(player.team)
  send_home(theirs, "nobody")
  timer.after(FLAMES[theirs], RELIGHT)
  game.add(player, "captures", 1)
  game.shout(text("{name} captured a flame!", { name = player.name }))
  if captures(player.team) >= game.option("target") then
    game.finish { team = player.team, reason = text("{name} made the winning capture.", { name = player.name }) }
  end
end

-- Tells a person what to do next, and gives a bot the same advice as a goal.
local function advise(player, home, defends)
  local ours, theirs = player.team, other(player.team)
  local advice, goal = text("Take their flame"), { carry = FLAMES[theirs], to = BASES[ours], dim = "near" }
  if not home[ours] then
    advice, goal = text("Get your flame back"), { chase = FLAMES[ours] }
  elseif player.thing then
    advice = text("Bring it to your base")
  elseif defends then
    goal = { guard = BASES[ours], radius = 5 }
  elseif not home[theirs] then
    advice = text("Help their flame to your base")
  end
  game.show(advice, player)
  game.goal(player, goal)
end

local function watch_standoff(home)
  if home[1] or home[2] then
    timer.cancel("standoff")
    game.meter("standoff")
  elseif not timer.left("standoff") then
    timer.after("standoff", STANDOFF)
    game.meter("standoff", { label = text("Both flames go home"), value = STANDOFF, style = "clock" })
  end
end

-- Brings everything in line with where the flames are now.
local function review()
  for team, base in ipairs(BASES) do
    local carrier = game.things()[FLAMES[other(team)]].carrier
    if carrier and is_home(team) and game.is_inside(base, carrier) then capture(carrier) end
    game.meter(base, { label = text("Captures"), value = captures(team), max = game.option("target"), style = "pips", team = team })
  end
  local home, bots = { is_home(1), is_home(2) }, { 0, 0 }
  for _, player in ipairs(game.players()) do
    game.set_powers(player, { dim = not player.thing })
    if player.bot then bots[player.team] = bots[player.team] + 1 end
    advise(player, home, player.bot and bots[player.team] % 3 == 2) -- one bot in three stays behind
  end
  watch_standoff(home)
end

on("round.start", function()
  for team, base in ipairs(BASES) do
    local x, y = game.base(team)
    game.zone(base, { x = x, y = y, radius = BASE_RADIUS, look = "base", team = team })
    send_home(team)
  end
  for _, player in ipairs(game.players()) do enter(player) end
  timer.every("review", 1)
  review()
end)

on("timer", function(name)
  for team, flame in ipairs(FLAMES) do
    if name == flame or name == "standoff" then send_home(team) end
  end
  review()
end)

on("thing.take", function(flame, player)
  timer.cancel(flame)
  game.shout(text("{name} has your flame!", { name = player.name }), { team = TEAM_OF[flame] })
  review()
end)

on("thing.drop", function(flame)
  timer.after(flame, LYING)
  review()
end)

on("thing.touch", function(flame, player)
  if player.team ~= TEAM_OF[flame] or is_home(player.team) or game.things()[flame].carrier then return end
  send_home(player.team)
  game.add(player, "saves", 1)
  game.shout(text("{name} saved your flame!", { name = player.name }), { team = player.team })
  review()
end)

on("zone.enter", function(_, player)
  if player.thing then review() end
end)

on("player.snuffed", function(victim)
  if not victim.playing then return end
  local x, y = game.base(victim.team)
  game.revive(victim, { x = x, y = y, after = RETURN + math.max(captures(victim.team) - captures(other(victim.team)), 0) })
end)

on("player.return", function(player) game.add_sparks(player, AMMUNITION) end)

on("player.join", function(player)
  if player.playing then enter(player) end
  review()
end)
