game.mode {
  name = "Moth Siege",
  description = "Everybody against the waves. Keep moths in your light, throw and flare to kill them. "
    .. "Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends.",
  goal = "Beat the waves together, and keep a life until dawn.",
  win = "together",
  columns = { { id = "slain", label = "Moths killed" }, { id = "score", label = "Score" } },
  -- It needs no settings: it was once a house rule, which callers still name beside any of them.
  options = { { id = "swarm", label = "Size of the waves, in percent", min = 50, max = 300, default = 100 } },
  time_up = "Dawn has come, and the garden stands.",
  powers = { dim = false }, -- moths lose whoever hides, so the dark would win every siege
}

local text = game.text

local BREATHER = 5 -- seconds between waves
local WAVE_LIMIT = 30 -- seconds to beat a wave in. After that it costs a life, and the next comes anyway
local MOST_MOTHS = 60
local WEAK = 45 -- flame at which a bot goes to a beacon, where banking mends it

local KINDS = {
  {
    name = "Gnat", like = "Flutter", health = 10, speed = 5, ring = 1.4, bite = 12, appetite = 10, full = 1000, xp = 1,
    loot = { { weight = 6, sparks = 3 }, { weight = 1, charm = "mend" } },
  },
  {
    name = "Rimewing", like = "Frostwing", health = 30, bite = 20, full = 1000, xp = 3,
    loot = { { weight = 4, sparks = 5 }, { weight = 1, charm = "shield" }, { weight = 1, charm = "ember" } },
  },
  { name = "Siege Queen", like = "Emperor", speed = 3.2, bite = 30, full = 1000, xp = 20 },
}
local OURS = {}
for _, kind in ipairs(KINDS) do OURS[kind.name] = true end

-- threat is the size of the next wave. It grows by how little the last one hurt, and shrinks with each life lost.
local siege = store.get("siege")

-- The last step of a round settles its fights, when a score or a life can no longer change.
local function is_over() return game.round().phase == "results" end

local function tell()
  game.meter("lives", { label = text("Lives"), value = siege.lives })
  game.meter("moths", { label = text("Moths left"), value = siege.left })
  store.set("siege", siege)
end

local function lose_life(news, last_words)
  siege.lives, siege.threat = siege.lives - 1, math.max(siege.threat - 8 / math.max(#game.players(), 1), 1)
  tell()
  if siege.lives > 0 then game.shout(news) else game.finish { lost = true, reason = last_words } end
end

-- The next wave's gate is shown ahead. It is open ground, so that what falls there can be fetched.
local function take_breather()
  siege.x, siege.y = game.random_spot()
  game.zone("gate", { x = siege.x, y = siege.y, radius = 2.5, look = "danger", label = text("Next wave") })
  game.meter("wave", { label = text("Next wave"), value = BREATHER, style = "clock" })
  timer.after("wave", BREATHER)
  tell()
end

local function attack()
  if siege.left > 0 then
    lose_life(text("Too slow! Lives: {lives}", { lives = siege.lives - 1 }), text("The moths have overrun the garden."))
    if is_over() then return end
  end
  local players, wave, threat = game.players(), siege.wave + 1, siege.threat
  local strength = (#players) ^ 0.8 * game.option("swarm") / 100 -- in a crowd one bite reaches several
  local counts = { math.ceil(strength * (0.3 + 0.3 * threat)), math.floor(strength * threat / 8), 0 }
  if wave % 3 == 0 and threat >= 5 then counts[3] = math.ceil(strength / 6) end
  for kind = #KINDS, 1, -1 do -- the strongest first, in case there is not room for all
    for _ = 1, math.min(counts[kind], MOST_MOTHS - siege.left) do
      siege.left = siege.left + 1
      game.spawn_moth(siege.x + math.random() * 4 - 2, siege.y + math.random() * 4 - 2, KINDS[kind].name, players[siege.left % #players + 1])
    end
  end
  siege.wave = wave
  game.zone("gate")
  game.shout(counts[3] > 0 and text("Wave {wave}: the Queen!", { wave = wave }) or text("Wave {wave}", { wave = wave }))
  game.meter("wave", { label = text("Wave {wave}", { wave = wave }), value = WAVE_LIMIT, style = "clock" })
  timer.after("wave", WAVE_LIMIT)
  tell()
end

local function relieve()
  local players, prize = game.players(), 0
  for wave = siege.beaten + 1, siege.wave do prize = prize + 10 * wave end -- waves that overlapped fall together
  for _, player in ipairs(players) do
    game.add_score(player, prize)
    game.set_status(player, "mending", 4)
    siege.threat = siege.threat + 4.5 * (player.flame / 100) ^ 3 / #players
  end
  siege.beaten = siege.wave
  game.shout(text("Wave beaten! +{points} each", { points = prize }))
  take_breather()
end

local function enlist(player)
  game.set_team(player, 1) -- so no throw hits a friend
  game.goal(player, { chase = "moths" })
end

-- No moth of a siege rests or flees, so a wave never drags on.
local function rouse(moth)
  local target = OURS[moth.kind] and moth.state ~= "chase" and game.near(moth.x, moth.y, 100)[1]
  if target then game.send_moth(moth, target) end
end

on("round.start", function()
  for _, kind in ipairs(KINDS) do game.define_moth(kind) end
  game.define_moth { name = "Siege Queen", health = math.min(40 + 30 * #game.players(), 160) }
  for _, player in ipairs(game.players()) do enlist(player) end
  siege = { wave = 0, beaten = 0, left = 0, threat = 1, lives = 3 + #game.players() }
  take_breather()
end)

on("timer", attack)
on("player.join", enlist)
on("moth.idle", rouse)

on("pulse", function()
  local beacon = game.beacons()[1]
  for _, bot in ipairs(game.bots()) do
    game.goal(bot, bot.flame <= WEAK and bot.carried >= 10 and { go_to = beacon } or { chase = "moths" })
  end
  for _, moth in ipairs(game.moths()) do rouse(moth) end
end)

on("moth.death", function(moth, killer)
  if is_over() then return end
  if killer then game.add(killer, "slain", 1) end
  if not OURS[moth.kind] then return end
  siege.left = math.max(siege.left - 1, 0)
  if siege.left == 0 and siege.beaten < siege.wave then relieve() else tell() end
end)

on("moth.spawn", function(moth)
  if moth.kind == "Siege Queen" then game.spawn_charm(moth.x, moth.y, "ember") end
end)

on("encounter.start", function(moth, player)
  if moth.kind == "Siege Queen" then game.say(text("The Queen is on {name}. Go and help!", { name = player.name })) end
end)

-- Fighting side by side pays, and is the way back from a bad start.
on("encounter.end", function(fighters, slain, kind)
  if slain == 0 or kind ~= "Siege Queen" or #fighters < 2 or is_over() then return end
  siege.lives = siege.lives + 1
  game.say(text("{n} lanterns beat the Queen together, and win a life back.", { n = #fighters }))
  tell()
end)

on("player.snuffed", function(victim)
  if is_over() then return end
  lose_life(text("{name} fell. Lives: {lives}", { name = victim.name, lives = siege.lives - 1 }),
    text("{name} fell, and that was the last life. The moths have won.", { name = victim.name }))
end)

on("weather.change", function(weather)
  if weather == "rain" and siege.left > 0 then game.shout(text("Rain grounds the moths. Strike now!")) end
end)

on("round.end", function()
  store.set("record", math.max(store.get("record") or 0, siege.beaten))
  local waves = { waves = siege.beaten, record = store.get("record") }
  game.say(siege.lives > 0 and text("The garden stands! Waves beaten: {waves}. The room's record is {record}.", waves)
    or text("The garden has fallen. Waves beaten: {waves}. The room's record is {record}.", waves))
end)

command("record", "the most waves that this room has beaten", function(player)
  game.say(text("The most waves that this room has beaten: {waves}.", { waves = store.get("record") or 0 }), player)
end)
