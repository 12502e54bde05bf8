rule {
  name = "Gold Rush",
  description = "Ordinary sparks are scarce. Every ten seconds a vein is marked, and then bursts with gold round "
    .. "a nugget worth 25. Bank 30 or more in one go for half as much again.",
}

local WARNING = 4 -- seconds from the mark to the gold
local VEIN = 2.5 -- cells
local NUGGET, HAUL = 25, 30

local mine = store.get("mine")

local function tell(player)
  local won = mine.bonuses[player.id]
  game.show(won and "Your haul bonuses: " .. won or "Bank " .. HAUL .. " at once for a bonus", player)
end

-- Sparks are picked up all the time, so the rule listens only while a nugget lies about.
local function watch(player, value)
  if value < NUGGET then return end
  mine.lying, mine.bearer = mine.lying - 1, player.id
  if mine.lying <= 0 then off("spark.pickup") end
  store.set("mine", mine)
  game.set_status(player, "chilled", 2)
  game.sign("nugget", { player = player, label = "Nugget" })
  game.shout("The nugget! It is heavy: run!", player)
  if mine.wait == 0 then
    game.sign("vein")
    game.show(player.name .. " picked up the nugget")
  end
end
if mine and mine.lying > 0 then on("spark.pickup", watch) end

local function drop(player)
  if player.id == mine.bearer then game.sign("nugget") end
end

-- Of three places, the vein is the furthest from a beacon, so that gold must be carried home.
local function prospect()
  local beacons, best = game.beacons(), -1
  for _ = 1, 3 do
    local x, y = game.random_spot()
    local nearest = math.huge
    for _, beacon in ipairs(beacons) do nearest = math.min(nearest, (x - beacon.x) ^ 2 + (y - beacon.y) ^ 2) end
    if nearest > best then best, mine.x, mine.y = nearest, x, y end
  end
  mine.wait = WARNING + 1
  store.set("mine", mine)
  timer.after("count", 0)
end

local function strike()
  local pieces = math.min(4 + #game.players(), 16)
  game.spawn_spark(mine.x, mine.y, NUGGET)
  for i = 1, pieces do
    local turn, out = 2 * math.pi * i / pieces, VEIN * (0.5 + math.random() / 2)
    game.spawn_spark(mine.x + out * math.cos(turn), mine.y + out * math.sin(turn), 5)
  end
  game.sign("vein", { x = mine.x, y = mine.y, radius = VEIN, label = "Gold!" })
  game.show("Gold! The vein has burst")
  mine.lying = math.max(mine.lying, 0) + 1
  if mine.lying == 1 then on("spark.pickup", watch) end
end

on("round.start", function()
  mine = { bonuses = {}, lying = 0 }
  store.set("mine", mine)
  game.set_modifier("density", 50)
  game.show("Prospecting…")
  local lucky = store.get("lucky") or {}
  store.set("lucky", nil)
  for _, player in ipairs(game.players()) do
    tell(player)
    if lucky[player.name] then game.set_status(player, "magnet", 10) end
  end
end)

on("player.join", function(player)
  mine.bonuses[player.id] = nil -- whoever sits down again starts with no score
  store.set("mine", mine)
  tell(player)
end)

on("player.snuffed", drop)

on("player.leave", drop)

on("room.update", prospect)

on("timer", function()
  mine.wait = mine.wait - 1
  if mine.wait > 0 then
    game.sign("vein", { x = mine.x, y = mine.y, radius = VEIN, label = "Gold in " .. mine.wait })
    game.show("A vein bursts in " .. mine.wait .. " s")
    timer.after("count", 1)
  else
    strike()
  end
  store.set("mine", mine)
end)

on("player.bank", function(player, amount)
  drop(player)
  -- The end of the round also ends a visit, when the scores are already final.
  if amount < HAUL or game.round().phase == "results" then return end
  local bonus = math.floor(amount / 2)
  game.add_score(player, bonus)
  game.shout("Rich haul: +" .. bonus, player)
  mine.bonuses[player.id] = (mine.bonuses[player.id] or 0) + bonus
  store.set("mine", mine)
  tell(player)
end)

-- A level is gained when a round has been saved, so its gift waits for the next.
on("player.level", function(player, level)
  local lucky = store.get("lucky") or {}
  lucky[player.name] = true
  store.set("lucky", lucky)
  game.say(player.name .. " has reached level " .. level .. ", and will have a magnet if they are here when the next rush starts.")
end)
