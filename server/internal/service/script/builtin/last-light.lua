game.mode {
  name = "Last Light",
  description = "The night closes in, and drains whoever is outside the light. Sparks mend your flame. "
    .. "Nobody returns: those who are out drift on as wisps that can push.",
  goal = "Stay in the light, and be the last lantern lit.",
  win = "survival",
  columns = {
    { id = "lasted", label = "Lasted", unit = "seconds" },
    { id = "snuffs", label = "Foes snuffed", breaks_ties = true },
  },
  needs = { moths = "off", damage = 100 }, -- with no damage, the night could put nobody out
  options = {
    { id = "wisps", label = "Those who are out can push", default = true },
    { id = "mend", label = "Flame for each spark", min = 0, max = 10, default = 3 },
  },
  seconds = 90,
  time_up = "Dawn has come.",
  ranks = true,
  beacons = false,
}

local text = game.text

-- The light's radius after each stage, as a share of the first. A stage shows its ring, waits, and then closes to it.
local STAGES = { 0.65, 0.45, 0.3, 0.15, 0 }
local STAGE_TIME = 0.17 -- of the round. What is left after the last stage is enough to drain anybody
local DRAIN = 10 -- flame a second in the night, and one more for each cell from the middle of the light
local GRACE = 8 -- seconds at the start in which nothing harms a lantern, and a latecomer still plays
local WEAK = 40 -- flame at which a bot stops fighting
local FIGHT, FLEE = { guard = "light", within = "light" }, { flee = "foes", within = "light" }

-- x and y are where the light ends. contested is true if two sides were lit when the grace ended.
local night = store.get("night")

-- Of a few open places, the nearest to the middle. So the last of the light is on ground that everybody can reach.
local function choose_end()
  local round, best, least = game.round(), nil, math.huge
  for _ = 1, 8 do
    local x, y = game.random_spot()
    local distance = (x - round.width / 2) ^ 2 + (y - round.height / 2) ^ 2
    if distance < least then best, least = { x = x, y = y }, distance end
  end
  return best
end

-- The whole arena at a share of 1, and the end at 0. Each such circle lies inside the larger ones.
local function circle(share, look, seconds)
  local x, y = game.round().width / 2, game.round().height / 2
  return {
    x = night.x + (x - night.x) * share, y = night.y + (y - night.y) * share,
    radius = math.sqrt(x * x + y * y) * share, look = look, seconds = seconds,
  }
end

local function half_stage() return game.round().seconds * STAGE_TIME / 2 end

local function announce_stage()
  night.stage = night.stage + 1
  store.set("night", night)
  -- A player who is alone keeps the last ring, and wins by lasting until dawn.
  if night.stage > #STAGES or night.stage == #STAGES and not night.contested then
    game.zone("next")
    return game.meter("night")
  end
  game.zone("next", circle(STAGES[night.stage], "ring"))
  game.meter("night", { label = text("Night closes in"), value = half_stage(), style = "clock" })
  timer.after("close", half_stage())
end

local function close_in()
  game.zone("light", circle(STAGES[night.stage], "night", half_stage()))
  game.meter("night")
  game.shout(text("The night is closing in!"))
  timer.after("announce", half_stage())
end

local function put_out(player)
  game.put_out(player, { wisp = game.option("wisps") })
  game.show(player.wisp and text("You are a wisp: push them into the night") or nil, player)
  game.goal(player, { chase = "foes" })
end

-- Puts out all who are snuffed before it counts, so that those who fall together share a place.
local function review()
  local lit, sides, seen = {}, 0, {}
  for _, player in ipairs(game.players()) do
    if player.lit then
      local side = player.team > 0 and player.team or player
      lit[#lit + 1] = player.name
      if not seen[side] then seen[side], sides = true, sides + 1 end
    elseif not player.out then
      put_out(player)
    end
  end
  game.meter("lit", { label = text("Still lit"), value = #lit })
  if sides > 1 and not night.contested and game.elapsed() >= GRACE then
    night.contested = true
    store.set("night", night)
  elseif sides == 1 and night.contested then
    game.finish { reason = text("The last light: {names}", { names = { unpack(lit, 1, math.min(#lit, 4)) } }) }
  elseif sides == 0 and #game.players() > 0 then
    game.finish { reason = text("The night took every light.") }
  end
end

local function count_second()
  local light = game.zones().light
  for _, player in ipairs(game.near(light.x, light.y, 100)) do -- all who are lit
    game.add(player, "lasted", 1)
    if not game.is_inside("light", player) then
      game.add_flame(player, -DRAIN - math.min(math.sqrt((player.x - light.x) ^ 2 + (player.y - light.y) ^ 2), DRAIN))
    end
  end
  for _, bot in ipairs(game.bots()) do
    if bot.lit then game.goal(bot, bot.flame <= WEAK and FLEE or FIGHT) end
  end
end

local function enter(player)
  local grace = GRACE - game.elapsed()
  if grace <= 0 then return put_out(player) end
  game.set_status(player, "shielded", math.ceil(grace / 2)) -- a pulse is 2 s
  game.goal(player, FIGHT)
end

on("round.start", function()
  night = choose_end()
  night.stage = 0
  game.zone("light", circle(1, "night"))
  for _, player in ipairs(game.players()) do enter(player) end
  announce_stage()
  timer.every("second", 1)
  timer.after("grace", GRACE)
  review()
end)

local TIMERS = { second = count_second, grace = review, close = close_in, announce = announce_stage }
on("timer", function(name) TIMERS[name]() end)

on("zone.leave", function(zone, player)
  if zone == "light" and player.lit then game.show(text("Get back into the light!"), player) end
end)

on("zone.enter", function(zone, player)
  if zone == "light" and player.lit then game.show(nil, player) end
end)

on("spark.pickup", function(player, _, _, _, charm)
  if not charm and player.flame < 100 and game.is_inside("light", player) then game.add_flame(player, game.option("mend")) end
end)

on("player.snuffed", function(victim, attacker)
  if attacker then game.add(attacker, "snuffs", 1) end
  if victim.lasted > 0 then game.shout(text("{name} is out", { name = victim.name })) end
  review()
end)

on("player.join", function(player)
  enter(player)
  review()
end)

on("player.leave", review)
