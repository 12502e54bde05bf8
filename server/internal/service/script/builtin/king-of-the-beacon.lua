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

local function reigns(player)
  for _, id in pairs(realm.kings) do
    if id == player.id then return true end
  end
end

-- A king stays king while inside the ring. An empty throne goes to whoever is nearest to its middle.
local function settle(throne)
  local king = king_of(throne)
  if king and game.is_inside(throne, king) then return king end
  set_king(throne, nil)
  for _, player in ipairs(game.inside(throne)) do
    if not exiled(player) and not reigns(player) then
      set_king(throne, player)
      return player
    end
  end
end

local function nearest_throne(player, beacons)
  local best, least = 1, math.huge
  for i, beacon in ipairs(beacons) do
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

local function review()
  local beacons, names = game.beacons(), {}
  for i, beacon in ipairs(beacons) do
    local throne = throne_name(i)
    local ring = { x = beacon.x, y = beacon.y, radius = REACH }
    if not game.zones()[throne] then game.zone(throne, ring) end
    local king = settle(throne)
    ring.team, ring.label = king and king.team, not king and text("Empty throne") or nil
    game.zone(throne, ring)
    names[#names + 1] = king and king.name
  end
  for _, player in ipairs(game.players()) do advise(player, nearest_throne(player, beacons)) end
  game.show(#names == 0 and text("The throne is empty") or text("On the throne: {names}", { names = names }))
  store.set("realm", realm)
end

local function total(player)
  return game.round().teams > 0 and game.team_total(player.team, "held") or player.held
end

local function count_second()
  local target, best, leader = game.option("target"), 0, nil
  for _, player in ipairs(game.players()) do
    if reigns(player) then game.add(player, "held", 1) end
    if total(player) > best then best, leader = total(player), player end
  end
  game.meter("lead", { label = text("Seconds to win"), value = best, max = target, style = "bar", team = leader and leader.team })
  if best >= target then
    game.finish { reason = text("The throne was held for {seconds} s.", { seconds = target }) }
  end
end

on("round.start", function()
  realm = { kings = {}, exiled = {} }
  timer.every("second", 1)
  review()
  count_second()
end)

on("timer", function()
  review()
  count_second()
end)

-- An empty throne is taken at once, and not at the next second.
on("zone.enter", function(throne)
  if not king_of(throne) then review() end
end)

on("beacon.move", review)

on("player.hit", function(victim, attacker)
  if not reigns(victim) or game.round().phase ~= "play" then return end
  for throne, id in pairs(realm.kings) do
    if id == victim.id then set_king(throne, nil) end
  end
  realm.exiled[victim.id] = game.elapsed() + EXILE
  game.shout(text("Deposed!"), victim)
  if attacker then game.add(attacker, "toppled", 1) end
  review()
end)
