rule {
  name = "Moth Siege",
  description = "Everybody against the waves. Keep moths in your light, throw and flare to kill them. "
    .. "Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends.",
}

local BREATHER = 6 -- seconds between waves
local WAVE_LIMIT = 35 -- seconds after which the next wave comes anyway

local KINDS = {
  {
    name = "Gnat", like = "Flutter", health = 10, speed = 5, ring = 1.4, bite = 12, appetite = 10, full = 1000, xp = 1,
    loot = { { weight = 6, sparks = 3 }, { weight = 1, charm = "mend" } },
  },
  {
    name = "Rimewing", like = "Frostwing", health = 30, bite = 20, full = 1000, xp = 3,
    loot = { { weight = 4, sparks = 5 }, { weight = 1, charm = "shield" }, { weight = 1, charm = "ember" } },
  },
  { name = "Siege Queen", like = "Emperor", health = 160, speed = 3.2, bite = 40, full = 1000, xp = 20 },
}
local OURS = {}
for _, kind in ipairs(KINDS) do OURS[kind.name] = true end

local siege = store.get("siege")

-- The last step of a round settles its fights, when a score or a life can no longer change.
local function is_over()
  return siege.lives == 0 or game.round().phase == "results"
end

local function tell()
  local lives = siege.lives .. (siege.lives == 1 and " life" or " lives")
  if siege.left > 0 then
    game.show("Wave " .. siege.wave .. ": " .. siege.left .. " left · " .. lives)
  else
    game.show("Wave " .. siege.wave + 1 .. " is coming · " .. lives)
  end
  store.set("siege", siege)
end

local function nearest(moth)
  return game.near(moth.x, moth.y, 100)[1]
end

-- The next wave's gate is shown ahead, on the edge of the arena.
local function choose_gate()
  local round, turn = game.round(), math.random() * 2 * math.pi
  siege.x, siege.y = round.width * (0.5 + 0.36 * math.cos(turn)), round.height * (0.5 + 0.36 * math.sin(turn))
  game.sign("gate", { x = siege.x, y = siege.y, radius = 2.5, label = "Next wave" })
end

local function attack()
  local players = game.players()
  local strength = math.min(#players, 12)
  siege.wave = siege.wave + 1
  local counts = { math.ceil(strength * (0.6 + 0.3 * math.min(siege.wave, 8))), math.floor(siege.wave * strength / 8), 0 }
  if siege.wave % 3 == 0 then counts[3] = math.ceil(strength / 6) end
  for k, count in ipairs(counts) do
    counts[k] = math.min(count, 60 - siege.left)
    for _ = 1, counts[k] do
      siege.left = siege.left + 1
      local target = players[siege.left % math.max(#players, 1) + 1]
      game.spawn_moth(siege.x + math.random() * 4 - 2, siege.y + math.random() * 4 - 2, KINDS[k].name, target)
    end
  end
  game.sign("gate")
  game.shout(counts[3] > 0 and "Wave " .. siege.wave .. ": the Queen!" or "Wave " .. siege.wave)
  timer.after("wave", WAVE_LIMIT)
  tell()
end

local function relieve()
  local prize = 0
  for wave = siege.beaten + 1, siege.wave do prize = prize + 10 * wave end -- waves that overlapped fall together
  for _, player in ipairs(game.players()) do
    game.add_score(player, prize)
    game.set_status(player, "mending", 3)
  end
  siege.beaten = siege.wave
  game.shout("Wave beaten! +" .. prize .. " each")
  choose_gate()
  timer.after("wave", BREATHER)
end

on("round.start", function()
  for _, kind in ipairs(KINDS) do game.define_moth(kind) end
  siege = { wave = 0, beaten = 0, left = 0, lives = 5 + #game.players(), kills = {} }
  choose_gate()
  timer.after("wave", BREATHER)
  tell()
end)

on("timer", attack)

on("moth.death", function(moth, killer)
  if not OURS[moth.kind] or is_over() then return end
  if killer then
    local kills = (siege.kills[killer.id] or 0) + 1
    siege.kills[killer.id] = kills
    game.add_score(killer, 3)
    game.show(kills .. " killed, at 3 points each", killer)
  end
  siege.left = math.max(siege.left - 1, 0)
  if siege.left == 0 and siege.beaten < siege.wave then relieve() end
  tell()
end)

-- No moth of a siege rests, and the last few are pointed out, so that a wave never drags on.
on("moth.idle", function(moth)
  local target = nearest(moth)
  if target and OURS[moth.kind] then game.send_moth(moth, target) end
end)

on("pulse", function()
  local stragglers = siege.left > 0 and siege.left <= 3 and game.moths() or {}
  for _, moth in ipairs(stragglers) do
    local target = nearest(moth)
    if OURS[moth.kind] and target then
      game.send_moth(moth, target)
      return game.sign("straggler", { x = moth.x, y = moth.y, label = "Last moths" })
    end
  end
  game.sign("straggler")
end)

on("moth.spawn", function(moth)
  if moth.kind == "Siege Queen" then game.spawn_charm(moth.x, moth.y, "ember") end
end)

on("encounter.start", function(moth, player)
  if moth.kind == "Siege Queen" then game.say("The Queen is on " .. player.name .. ". Go and help!") end
end)

-- Fighting side by side pays.
on("encounter.end", function(fighters, slain, kind)
  if slain > 0 and kind == "Siege Queen" and #fighters > 1 and not is_over() then
    siege.lives = siege.lives + 1
    game.say(#fighters .. " lanterns beat the Queen together, and win a life back.")
    tell()
  end
end)

-- Friends can still rob each other, but they take no flame and cost the garden no life.
on("player.hit", function(victim, attacker)
  if attacker then game.add_flame(victim, game.round().damage / 5) end
end)

on("player.snuffed", function(victim, attacker)
  if attacker or is_over() then return end
  siege.lives = siege.lives - 1
  tell()
  if siege.lives == 0 then
    game.say(victim.name .. " fell, and that was the last life. The moths have won.")
    game.end_round()
  else
    game.shout(victim.name .. " fell. Lives: " .. siege.lives, { except = victim })
  end
end)

on("weather.change", function(weather)
  if weather == "rain" and siege.left > 0 then game.shout("Rain grounds the moths. Strike now!") end
end)

on("round.end", function()
  store.set("record", math.max(store.get("record") or 0, siege.beaten))
  game.say(string.format("%s Waves beaten: %d. The room's record is %d.",
    siege.lives > 0 and "The garden stands!" or "The garden has fallen.", siege.beaten, store.get("record")))
end)

command("record", "the most waves that this room has beaten", function(player)
  game.say("The most waves that this room has beaten: " .. (store.get("record") or 0) .. ".", player)
end)
