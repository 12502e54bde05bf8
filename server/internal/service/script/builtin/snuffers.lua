game.mode {
  name = "Snuffers",
  description = "Hide and seek. One starts as a snuffer, and whoever is touched joins them. "
    .. "Hiders score for each second with their shutters open, and snuffers for each catch.",
  goal = "Shine for points, and dim before a snuffer finds you.",
  columns = {
    { id = "points", label = "Points" },
    { id = "catches", label = "Catches", breaks_ties = true },
  },
  needs = { mode = "solo", light = true, moths = "off" },
  options = {
    { id = "hunts", label = "Hunts", min = 1, max = 9, default = 6 },
    { id = "pace", label = "Snuffers’ speed, in percent", min = 100, max = 150, default = 110 },
  },
  seconds = 210,
  time_up = "Time is up. The most points win.",
  ranks = true,
  beacons = false,
}

local text = game.text

local HIDERS, SNUFFERS = 1, 2 -- sides: each sees its own in the dark, and cannot hit them
local HUNT = 30 -- seconds that a hunt lasts at most
local HEAD_START = 3 -- seconds for which its first snuffer is frozen
local TURNING = 2 -- seconds for which one who is caught is frozen, so that a crowd is not caught all at once
local CATCH = 10 -- points for a catch
local ESCAPE = 10 -- points for a hider who outlasts a hunt

-- hunt is its number, and turns counts, by players' ids, the hunts that each has begun as the snuffer.
local match = store.get("match")

local function side(team)
  local players = {}
  for _, player in ipairs(game.players()) do
    if player.team == team then players[#players + 1] = player end
  end
  return players
end

local function make_hider(player)
  game.set_team(player, HIDERS)
  game.tint(player)
  game.set_speed(player, 100)
  game.set_powers(player, { throw = true, flare = true, dim = true, gather = true })
  if player.frozen then game.freeze(player, 0) end
  game.goal(player, { flee = "foes", dim = "near" })
  game.show(text("Shine to score, and dim to hide"), player)
end

local function make_snuffer(player, wait)
  game.set_team(player, SNUFFERS)
  game.tint(player, "#8f7bff", "snuffer")
  game.set_speed(player, game.option("pace"))
  game.set_powers(player, { throw = false, flare = false, dim = false, gather = false })
  game.add_sparks(player, -player.carried) -- a load would slow it down
  game.freeze(player, wait)
  game.goal(player, { chase = "foes" })
  game.show(text("You are a snuffer: touch a hider"), player)
end

-- Turns go round, and of those who are due the leader is first. That gives the others a chance to catch up.
local function choose_snuffer()
  local best, least = nil, math.huge
  for _, player in ipairs(game.players()) do
    local claim = (match.turns[player.id] or 0) * 100 + player.place + math.random()
    if claim < least then best, least = player, claim end
  end
  match.turns[best.id] = (match.turns[best.id] or 0) + 1
  store.set("match", match)
  make_snuffer(best, HEAD_START)
  game.shout(text("{name} is the snuffer. Hide!", { name = best.name }), { except = best })
  game.shout(text("You are a snuffer!"), best)
end

local function begin_hunt()
  if match.hunt == game.option("hunts") then
    return game.finish { reason = text("The last hunt is over. The most points win.") }
  end
  match.hunt = match.hunt + 1
  store.set("match", match)
  for _, player in ipairs(game.players()) do make_hider(player) end
  timer.after("hunt", HUNT)
  local label = text("Hunt {number} of {hunts}", { number = match.hunt, hunts = game.option("hunts") })
  game.meter("hunt", { label = label, value = HUNT, style = "clock" })
end

-- A hunt needs both sides, whoever has been caught, come or gone. One who is alone hides from nobody.
local function review()
  if #side(HIDERS) == 0 and #side(SNUFFERS) > 0 then begin_hunt() end
  if game.round().phase == "results" then return end
  if #side(SNUFFERS) == 0 and #side(HIDERS) > 1 then choose_snuffer() end
  game.meter("hiders", { label = text("Hiders left"), value = #side(HIDERS) })
end

on("round.start", function()
  match = { hunt = 0, turns = {} }
  begin_hunt()
  timer.every("second", 1)
  review()
end)

on("timer", function(name)
  for _, hider in ipairs(side(HIDERS)) do
    if name == "hunt" then
      game.add(hider, "points", ESCAPE)
      game.say(text("You outlasted the hunt: +{points}", { points = ESCAPE }), hider)
    elseif hider.lit and not hider.dimmed and not hider.hidden then -- tall grass is no way to shine in safety
      game.add(hider, "points", 1)
    end
  end
  if name == "hunt" then
    begin_hunt()
    review()
  end
end)

on("player.touch", function(snuffer, hider)
  if snuffer.team ~= SNUFFERS or hider.team ~= HIDERS or snuffer.frozen then return end
  game.add(snuffer, "points", CATCH)
  game.add(snuffer, "catches", 1)
  game.say(text("{snuffer} caught {hider}.", { snuffer = snuffer.name, hider = hider.name }))
  game.shout(text("You are a snuffer!"), hider)
  make_snuffer(hider, TURNING)
  review()
end)

-- A latecomer seeks until the next hunt, so nobody escapes a snuffer by leaving and coming back.
on("player.join", function(player)
  if not player.playing then return end
  if game.elapsed() < HEAD_START or #game.players() == 1 then make_hider(player) else make_snuffer(player, TURNING) end
  review()
end)

on("player.leave", review)
