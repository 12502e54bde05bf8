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

local TAKE, BRING = text("Take their flame"), text("Bring it to your base")
local RECOVER, ESCORT = text("Get your flame back"), text("Help their flame to your base")

local function other(team) return 3 - team end

local function captures(team) return game.team_total(team, "captures") end

local function is_home(team, flames)
  local flame, x, y = flames[FLAMES[team]], game.base(team)
  return not flame.carrier and flame.x == x and flame.y == y
end

local function show_captures(team)
  game.meter(BASES[team], { label = text("Captures"), value = captures(team), max = game.option("target"), style = "pips", team = team })
end

local function send_home(team, takers)
  local x, y = game.base(team)
  local flame = game.things()[FLAMES[team]]
  if flame and flame.carrier then game.set_powers(flame.carrier, { dim = true }) end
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
  show_captures(player.team)
  game.shout(text("{name} captured a flame!", { name = player.name }))
  if captures(player.team) >= game.option("target") then
    game.finish { team = player.team, reason = text("{name} made the winning capture.", { name = player.name }) }
  end
end

-- Tells a person what to do next, and gives a bot its goal. An attacker turns back only once its team has their flame.
local function advise(player, ours, home, defends)
  local theirs, carries = other(ours), player.thing
  local advice, goal = TAKE, { carry = FLAMES[theirs], to = BASES[ours], dim = "near" }
  if not home[ours] then
    advice = RECOVER
    if defends or carries or not home[theirs] then goal = { chase = FLAMES[ours] } end
  elseif carries then
    advice = BRING
  elseif defends then
    goal = { guard = BASES[ours], radius = 5 }
  elseif not home[theirs] then
    advice = ESCORT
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

-- Follows whatever has happened to a flame or a team.
local function review()
  local flames = game.things()
  for team, base in ipairs(BASES) do
    local carrier = flames[FLAMES[other(team)]].carrier
    if carrier and is_home(team, flames) and game.is_inside(base, carrier) then
      capture(carrier)
      flames = game.things()
    end
  end
  local home, members = { is_home(1, flames), is_home(2, flames) }, { 0, 0 }
  for _, player in ipairs(game.players()) do
    local team = player.team
    members[team] = members[team] + 1
    advise(player, team, home, members[team] % 3 == 0) -- one in three stays behind
  end
  watch_standoff(home)
end

on("round.start", function()
  for team, base in ipairs(BASES) do
    local x, y = game.base(team)
    game.zone(base, { x = x, y = y, radius = BASE_RADIUS, look = "base", team = team })
    send_home(team)
    show_captures(team)
  end
  for _, player in ipairs(game.players()) do enter(player) end
  review()
end)

on("timer", function(name)
  for team, flame in ipairs(FLAMES) do
    if name == flame or name == "standoff" then send_home(team) end
  end
  review()
end)

on("thing.take", function(flame, player)
  if not timer.left(flame) then -- it was at home
    -- The thief is shielded until the next pulse. Without that, equal teams hardly ever score.
    if not player.shielded then game.set_status(player, "shielded", 1) end
    game.shout(text("{name} has your flame!", { name = player.name }), { team = TEAM_OF[flame] })
  end
  timer.cancel(flame)
  game.set_powers(player, { dim = not player.thing })
  review()
end)

on("thing.drop", function(flame, player)
  game.set_powers(player, { dim = not player.thing })
  timer.after(flame, LYING)
  review()
end)

on("thing.touch", function(flame, player)
  local flames = game.things()
  if player.team ~= TEAM_OF[flame] or is_home(player.team, flames) or flames[flame].carrier then return end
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

on("player.leave", review)
