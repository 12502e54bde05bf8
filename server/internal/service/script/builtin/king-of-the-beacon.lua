game.mode {
  name = "King of the Beacon",
  description = "The ground round each beacon is a throne. Take it, and every second that you hold it counts. "
    .. "Hit a king to empty the throne.",
  goal = "Hold the ring round the beacon for longest.",
  columns = {
    { id = "held", label = "Held", unit = "seconds" },
    { id = "toppled", label = "Kings toppled", breaks_ties = true },
  },
  options = { { id = "target", label = "Seconds to win", min = 10, max = 600, default = 60 } },
  ranks = true,
}

local text = game.text

local REACH = 3 -- cells
local EXILE = 4 -- seconds for which a deposed king cannot be crowned

-- The world keeps the scores, the zones and the goals through a restart. The rest is stored, by players' ids.
local realm = store.get("realm")

local function throne_name(i) return "throne " .. i end

local function exiled(player)
  return (realm.exiled[player.id] or 0) > game.elapsed()
end

local function king_of(throne)
  return game.player(realm.kings[throne])
end

local function set_king(throne, player)
  local old = king_of(throne)
  if old then game.tint(old) end
  realm.kings[throne] = player and player.id
  if player then
    game.tint(player, nil, "crown")
    game.shout(text("You are king!"), player)
  end
end

local function throne_of(player)
  for throne, id in pairs(realm.kings) do
    if id == player.id then return throne end
  end
end

-- A king stays king while inside the ring. An empty throne goes to whoever is nearest to its middle.
local function settle(throne)
  local king = king_of(throne)
  if king and game.is_inside(throne, king) then return end
  set_king(throne, nil)
  for _, player in ipairs(game.inside(throne)) do
    if not exiled(player) and not throne_of(player) then return set_king(throne, player) end
  end
end

local function nearest_throne(player)
  local best, least = 1, math.huge
  for i, beacon in ipairs(game.beacons()) do
    local distance = (beacon.x - player.x) ^ 2 + (beacon.y - player.y) ^ 2
    if distance < least then best, least = i, distance end
  end
  return throne_name(best)
end

-- A bot takes an empty throne, keeps its own, hunts a foe who reigns and guards a friend.
local function advise(player, throne)
  local king = king_of(throne)
  if king == player or not king and not exiled(player) then
    game.goal(player, { go_to = throne, dim = false })
  elseif king and (king.team == 0 or king.team ~= player.team) then
    game.goal(player, { chase = king })
  else
    game.goal(player, { guard = throne, radius = 2 * REACH })
  end
end

-- Shows each throne and its king, and saves the realm.
local function publish()
  local names = {}
  for i, beacon in ipairs(game.beacons()) do
    local king = king_of(throne_name(i))
    local label = not king and text("Empty throne") or nil
    game.zone(throne_name(i), { x = beacon.x, y = beacon.y, radius = REACH, team = king and king.team, label = label })
    names[#names + 1] = king and king.name
  end
  game.show(#names == 0 and text("The throne is empty") or text("On the throne: {names}", { names = names }))
  store.set("realm", realm)
end

local function advise_bots()
  for _, bot in ipairs(game.bots()) do advise(bot, nearest_throne(bot)) end
end

local function review(throne)
  local before = realm.kings[throne]
  settle(throne)
  if realm.kings[throne] ~= before then publish() end
end

local function count_second()
  local target = game.option("target")
  for _, id in pairs(realm.kings) do game.add(id, "held", 1) end
  local best, team = 0, 0
  for _, player in ipairs(game.players()) do
    local held = player.team > 0 and game.team_total(player.team, "held") or player.held
    if held > best then best, team = held, player.team end
  end
  game.meter("lead", { label = text("Seconds to win"), value = best, max = target, style = "bar", team = team })
  if best >= target then
    game.finish { reason = text("The throne was held for {seconds} s.", { seconds = target }) }
  end
end

on("round.start", function()
  realm = { kings = {}, exiled = {} }
  timer.every("second", 1)
  publish()
  advise_bots()
  count_second()
end)

on("timer", function()
  for throne in pairs(game.zones()) do review(throne) end
  advise_bots()
  count_second()
end)

-- An empty throne is taken at once, and not at the next second.
on("zone.enter", function(throne, player)
  if not king_of(throne) and not exiled(player) then
    review(throne)
    advise_bots()
  end
end)

on("beacon.move", function()
  publish()
  advise_bots()
end)

on("player.hit", function(victim, attacker)
  local throne = throne_of(victim)
  if not throne or game.round().phase ~= "play" then return end
  set_king(throne, nil)
  realm.exiled[victim.id] = game.elapsed() + EXILE
  game.shout(text("Deposed!"), victim)
  if attacker then
    game.add(attacker, "toppled", 1)
    -- Whoever struck has the first claim, so that it pays more to fight than to wait.
    if game.is_inside(throne, attacker) and not exiled(attacker) and not throne_of(attacker) then set_king(throne, attacker) end
  end
  settle(throne)
  publish()
  advise_bots()
end)
