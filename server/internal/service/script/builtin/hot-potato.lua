rule {
  name = "Hot Potato",
  description = "One lantern holds the potato, which draws sparks in. Touch or hit somebody to pass it on. "
    .. "When it bursts, its holder spills everything and loses up to 20 points, and each rival gains 5.",
}

local TOUCH = 1.2 -- cells
local FINE, PRIZE = 20, 5
local NO_RETURNS = 1.5 -- seconds for which it cannot go back
local REST = 4 -- seconds between two potatoes

-- holder and giver are ids, since a store keeps plain values.
local potato = store.get("potato") or {}

local function tell()
  local holder, left = game.player(potato.holder), math.ceil(timer.left("burst") or 0)
  if not holder then return end
  game.show(holder.name .. " has it: " .. left .. " s")
  game.sign("potato", { player = holder, radius = TOUCH, label = "Potato " .. left })
end

local function take_back()
  if potato.holder then
    game.set_status(potato.holder, "magnet", 0)
    game.show(nil, potato.holder)
  end
  game.sign("potato")
end

local function give(player)
  take_back()
  potato = { holder = player.id, giver = potato.holder, since = game.elapsed() }
  store.set("potato", potato)
  game.set_status(player, "magnet", 15)
  game.show("You have it! Touch or hit somebody", player)
  game.shout("You have the potato!", player)
  tell()
end

local function may_take(player)
  local held = game.elapsed() - potato.since
  return player.id ~= potato.holder and not player.away and held >= (player.id == potato.giver and NO_RETURNS or 0.5)
end

-- A few looks a second catch a touch. Only in the last seconds, when an instant decides, is it worth every tick.
local function watch()
  local holder = game.player(potato.holder)
  if not (holder and holder.lit) then return end
  for _, other in ipairs(game.near(holder.x, holder.y, TOUCH)) do
    if other ~= holder and may_take(other) then return give(other) end
  end
end

local function rest(status)
  take_back()
  potato = {}
  store.set("potato", potato)
  off("tick")
  for _, name in ipairs({ "watch", "count", "panic", "burst" }) do timer.cancel(name) end
  timer.after("serve", REST)
  game.show(status)
end

local timers = { count = tell, watch = watch }

function timers.panic()
  if potato.holder then game.shout("Get rid of it!", potato.holder) end
  on("tick", watch)
end

-- Half of all potatoes go to the leader, which keeps a round close.
function timers.serve()
  local players = game.players()
  if #players == 0 then return rest("Waiting for players") end
  local fuse = math.random(12, 18)
  timer.after("burst", fuse)
  timer.after("panic", fuse - 3)
  timer.every("watch", 0.15)
  timer.every("count", 1)
  give(math.random(2) == 1 and game.leader() or players[math.random(#players)])
end

function timers.burst()
  local loser = game.player(potato.holder)
  if not loser then return rest("Another is in the oven") end
  game.spill(loser, loser.carried)
  game.add_flame(loser, -40)
  for _, player in ipairs(game.players()) do
    if player.team == 0 and player ~= loser or player.team ~= loser.team then
      game.add_score(player, PRIZE)
      game.shout("It burst on " .. loser.name .. ": +" .. PRIZE, player)
    elseif player ~= loser then
      game.shout("It burst on " .. loser.name, player)
    end
  end
  local fine = math.min(FINE, loser.banked) -- a score stops at 0
  game.add_score(loser, -fine)
  game.shout(fine > 0 and "Burst! -" .. fine or "Burst!", loser)
  rest("It burst on " .. loser.name)
end

on("timer", function(name) timers[name]() end)

on("round.start", function() rest("The first is in the oven") end)

on("player.hit", function(victim, attacker)
  if attacker and attacker.id == potato.holder and may_take(victim) then give(victim) end
end)

on("player.leave", function(player)
  if player.id == potato.holder then rest(player.name .. " ran off with it") end
end)
