rule {
  name = "King of the Beacon",
  description = "The ground round each beacon is a throne. Whoever holds it scores every second, "
    .. "more the longer they reign. Hit a king to take a bounty and empty the throne.",
}

local REACH = 3 -- cells
local MOST_PAY, RAISE_EVERY = 4, 5 -- points a second, and the seconds between two raises
local EXILE = 4 -- seconds for which a deposed king cannot be crowned

-- All that must outlast a restart is in one table, by players' ids, and is stored when it changes.
local realm = store.get("realm")

local function pay(throne)
  return math.min(1 + math.floor(throne.reign / RAISE_EVERY), MOST_PAY)
end

local function nearest_claimant(beacon)
  for _, player in ipairs(game.near(beacon.x, beacon.y, REACH)) do
    if (realm.exiled[player.id] or 0) <= game.elapsed() then return player end
  end
end

local function holds(king, beacon)
  return king and king.lit and (king.x - beacon.x) ^ 2 + (king.y - beacon.y) ^ 2 <= REACH ^ 2
end

local function invite(player)
  local earned = realm.earned[player.id]
  game.show(earned and earned .. " points from your reigns" or "Take the golden ring to score", player)
end

local function reign(i, beacon)
  local throne = realm.thrones[i] or { reign = 0 }
  realm.thrones[i] = throne
  local king = game.player(throne.king)
  if not holds(king, beacon) then
    if king then invite(king) end
    king = nearest_claimant(beacon)
    throne.king, throne.reign = king and king.id, 0
    game.sign("king " .. i, king and { player = king, label = "King" })
    if king then game.shout("You are king!", king) end
  end
  game.sign("throne " .. i, { x = beacon.x, y = beacon.y, radius = REACH, label = not king and "Empty throne" or nil })
  if not king then return end

  game.add_score(king, pay(throne))
  realm.earned[king.id] = (realm.earned[king.id] or 0) + pay(throne)
  game.show("You reign: +" .. pay(throne) .. " a second", king)
  throne.reign = throne.reign + 1
  if throne.reign > realm.longest then realm.longest, realm.greatest = throne.reign, king.name end
end

on("round.start", function()
  realm = { thrones = {}, exiled = {}, earned = {}, longest = 0 }
  store.set("realm", realm)
  for _, player in ipairs(game.players()) do invite(player) end
  game.show("The throne is empty")
  timer.every("reign", 1)
end)

on("player.join", function(player)
  realm.earned[player.id] = nil -- whoever sits down again starts with no score
  invite(player)
end)

local function announce()
  local kings = {}
  for _, throne in ipairs(realm.thrones) do
    local king = game.player(throne.king)
    kings[#kings + 1] = king and king.name
  end
  game.show(#kings == 0 and "The throne is empty" or "On the throne: " .. table.concat(kings, ", "))
  store.set("realm", realm)
end

on("timer", function()
  for i, beacon in ipairs(game.beacons()) do reign(i, beacon) end
  announce()
end)

on("player.hit", function(victim, attacker)
  for i, throne in ipairs(realm.thrones) do
    -- A throw that lands as the round ends comes too late to change a score.
    if throne.king == victim.id and game.round().phase ~= "results" then
      local bounty = 3 + math.min(throne.reign, 17)
      throne.king, realm.exiled[victim.id] = nil, game.elapsed() + EXILE
      game.sign("king " .. i)
      game.shout("Deposed!", victim)
      invite(victim)
      announce()
      if attacker then
        game.add_score(attacker, bounty)
        game.shout("King toppled: +" .. bounty, attacker)
      end
    end
  end
end)

on("round.end", function()
  if not realm.greatest then return end
  local record = store.get("record") or 0
  store.set("record", math.max(record, realm.longest))
  game.say(string.format("%s had the longest reign: %d s. %s", realm.greatest, realm.longest,
    realm.longest > record and "That is this room's record." or "The room's record is " .. record .. " s."))
end)
