local DESCRIPTION = "Everybody against the waves. Keep moths in your light, throw and flare to kill them. "
  .. "Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."

rule { name = "Moth Siege", description = DESCRIPTION }

local text = game.text -- its translations are at the end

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
  local lives = text("{n, plural, one {# life} other {# lives}}", { n = siege.lives })
  if siege.left > 0 then
    game.show(text("Wave {wave}: {moths} left · {lives}", { wave = siege.wave, moths = siege.left, lives = lives }))
  else
    game.show(text("Wave {wave} is coming · {lives}", { wave = siege.wave + 1, lives = lives }))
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
  game.sign("gate", { x = siege.x, y = siege.y, radius = 2.5, label = text("Next wave") })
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
  game.shout(counts[3] > 0 and text("Wave {wave}: the Queen!", siege) or text("Wave {wave}", siege))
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
  game.shout(text("Wave beaten! +{points} each", { points = prize }))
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
    game.show(text("{kills} killed, at 3 points each", { kills = kills }), killer)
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
      return game.sign("straggler", { x = moth.x, y = moth.y, label = text("Last moths") })
    end
  end
  game.sign("straggler")
end)

on("moth.spawn", function(moth)
  if moth.kind == "Siege Queen" then game.spawn_charm(moth.x, moth.y, "ember") end
end)

on("encounter.start", function(moth, player)
  if moth.kind == "Siege Queen" then game.say(text("The Queen is on {name}. Go and help!", { name = player.name })) end
end)

-- Fighting side by side pays.
on("encounter.end", function(fighters, slain, kind)
  if slain > 0 and kind == "Siege Queen" and #fighters > 1 and not is_over() then
    siege.lives = siege.lives + 1
    game.say(text("{n} lanterns beat the Queen together, and win a life back.", { n = #fighters }))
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
    game.say(text("{name} fell, and that was the last life. The moths have won.", { name = victim.name }))
    game.end_round()
  else
    game.shout(text("{name} fell. Lives: {lives}", { name = victim.name, lives = siege.lives }), { except = victim })
  end
end)

on("weather.change", function(weather)
  if weather == "rain" and siege.left > 0 then game.shout(text("Rain grounds the moths. Strike now!")) end
end)

on("round.end", function()
  store.set("record", math.max(store.get("record") or 0, siege.beaten))
  local waves = { waves = siege.beaten, record = store.get("record") }
  if siege.lives > 0 then
    game.say(text("The garden stands! Waves beaten: {waves}. The room's record is {record}.", waves))
  else
    game.say(text("The garden has fallen. Waves beaten: {waves}. The room's record is {record}.", waves))
  end
end)

command("record", "the most waves that this room has beaten", function(player)
  game.say(text("The most waves that this room has beaten: {waves}.", { waves = store.get("record") or 0 }), player)
end)

-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Moth Siege"] = "Asedio de polillas",
  [DESCRIPTION] = "Todos contra las oleadas. Mantén a las polillas en tu luz, y lanza y destella para matarlas. Cada oleada vencida da puntos a todos. Cada farol que apaga el jardín cuesta una vida, y sin vidas se acaba la ronda.",
  ["Gnat"] = "Mosquito",
  ["Rimewing"] = "Alaescarcha",
  ["Siege Queen"] = "Reina del asedio",
  ["{n, plural, one {# life} other {# lives}}"] = "{n, plural, one {# vida} other {# vidas}}",
  ["Wave {wave}: {moths} left · {lives}"] = "Oleada {wave}: {moths, plural, one {queda #} other {quedan #}} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "Llega la oleada {wave} · {lives}",
  ["Next wave"] = "Próxima oleada",
  ["Wave {wave}"] = "Oleada {wave}",
  ["Wave {wave}: the Queen!"] = "Oleada {wave}: ¡la Reina!",
  ["Wave beaten! +{points} each"] = "¡Oleada vencida! +{points} para todos",
  ["{kills} killed, at 3 points each"] = "Abatidas: {kills}, a 3 puntos cada una",
  ["Last moths"] = "Últimas polillas",
  ["The Queen is on {name}. Go and help!"] = "La Reina va a por {name}. ¡Ve a ayudar!",
  ["{n} lanterns beat the Queen together, and win a life back."] = "{n} faroles vencen juntos a la Reina y recuperan una vida.",
  ["{name} fell, and that was the last life. The moths have won."] =
    "{name} cayó, y era la última vida. Han ganado las polillas.",
  ["{name} fell. Lives: {lives}"] = "{name} cayó. Vidas: {lives}",
  ["Rain grounds the moths. Strike now!"] = "La lluvia derriba a las polillas. ¡Ataca ya!",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] =
    "¡El jardín resiste! Oleadas vencidas: {waves}. El récord de la sala es {record}.",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] =
    "El jardín ha caído. Oleadas vencidas: {waves}. El récord de la sala es {record}.",
  ["the most waves that this room has beaten"] = "el récord de oleadas vencidas de esta sala",
  ["The most waves that this room has beaten: {waves}."] = "Récord de oleadas vencidas de esta sala: {waves}.",
})

game.translate("pt", {
  ["Moth Siege"] = "Cerco das mariposas",
  [DESCRIPTION] = "Todos contra as ondas. Mantenha as mariposas na sua luz, e lance e solte clarões para matá-las. Cada onda vencida dá pontos a todos. Cada lanterna que o jardim apaga custa uma vida, e sem vidas a rodada acaba.",
  ["Gnat"] = "Mosquito",
  ["Rimewing"] = "Asa-de-geada",
  ["Siege Queen"] = "Rainha do cerco",
  ["{n, plural, one {# life} other {# lives}}"] = "{n, plural, =0 {# vidas} one {# vida} other {# vidas}}",
  ["Wave {wave}: {moths} left · {lives}"] = "Onda {wave}: {moths, plural, one {falta #} other {faltam #}} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "A onda {wave} vem aí · {lives}",
  ["Next wave"] = "Próxima onda",
  ["Wave {wave}"] = "Onda {wave}",
  ["Wave {wave}: the Queen!"] = "Onda {wave}: a Rainha!",
  ["Wave beaten! +{points} each"] = "Onda vencida! +{points} para cada um",
  ["{kills} killed, at 3 points each"] = "Abatidas: {kills}, a 3 pontos cada",
  ["Last moths"] = "Últimas mariposas",
  ["The Queen is on {name}. Go and help!"] = "A Rainha está atrás de {name}. Vá ajudar!",
  ["{n} lanterns beat the Queen together, and win a life back."] = "{n} lanternas vencem a Rainha juntas e recuperam uma vida.",
  ["{name} fell, and that was the last life. The moths have won."] = "{name} caiu, e era a última vida. As mariposas venceram.",
  ["{name} fell. Lives: {lives}"] = "{name} caiu. Vidas: {lives}",
  ["Rain grounds the moths. Strike now!"] = "A chuva derruba as mariposas. Ataque agora!",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] =
    "O jardim resiste! Ondas vencidas: {waves}. O recorde da sala é {record}.",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] =
    "O jardim caiu. Ondas vencidas: {waves}. O recorde da sala é {record}.",
  ["the most waves that this room has beaten"] = "o recorde de ondas vencidas desta sala",
  ["The most waves that this room has beaten: {waves}."] = "Recorde de ondas vencidas desta sala: {waves}.",
})

game.translate("fr", {
  ["Moth Siege"] = "Siège des phalènes",
  [DESCRIPTION] = "Tout le monde contre les vagues. Garde les phalènes dans ta lumière, lance et flamboie pour les tuer. Chaque vague vaincue rapporte à tous. Chaque lanterne que le jardin éteint coûte une vie, et sans vie la manche s’arrête.",
  ["Gnat"] = "Moucheron",
  ["Rimewing"] = "Aile-de-givre",
  ["Siege Queen"] = "Reine du siège",
  ["{n, plural, one {# life} other {# lives}}"] = "{n, plural, one {# vie} other {# vies}}",
  ["Wave {wave}: {moths} left · {lives}"] = "Vague {wave} : encore {moths} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "La vague {wave} arrive · {lives}",
  ["Next wave"] = "Prochaine vague",
  ["Wave {wave}"] = "Vague {wave}",
  ["Wave {wave}: the Queen!"] = "Vague {wave} : la Reine !",
  ["Wave beaten! +{points} each"] = "Vague vaincue ! +{points} chacun",
  ["{kills} killed, at 3 points each"] = "Abattues : {kills}, à 3 points chacune",
  ["Last moths"] = "Dernières phalènes",
  ["The Queen is on {name}. Go and help!"] = "La Reine attaque {name}. Va l’aider !",
  ["{n} lanterns beat the Queen together, and win a life back."] =
    "{n} lanternes battent la Reine ensemble et regagnent une vie.",
  ["{name} fell, and that was the last life. The moths have won."] =
    "La lanterne de {name} est tombée, et c’était la dernière vie. Les phalènes ont gagné.",
  ["{name} fell. Lives: {lives}"] = "{name} tombe. Vies : {lives}",
  ["Rain grounds the moths. Strike now!"] = "La pluie cloue les phalènes au sol. Frappe !",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] =
    "Le jardin tient bon ! Vagues vaincues : {waves}. Le record du salon est de {record}.",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] =
    "Le jardin est tombé. Vagues vaincues : {waves}. Le record du salon est de {record}.",
  ["the most waves that this room has beaten"] = "le record de vagues vaincues de ce salon",
  ["The most waves that this room has beaten: {waves}."] = "Record de vagues vaincues de ce salon : {waves}.",
})

game.translate("de", {
  ["Moth Siege"] = "Mottenbelagerung",
  [DESCRIPTION] = "Alle gegen die Wellen. Halte Motten in deinem Licht, wirf und lodere auf, um sie zu erlegen. Jede besiegte Welle bringt allen Punkte. Jede Laterne, die der Garten löscht, kostet ein Leben, und ohne Leben endet die Runde.",
  ["Gnat"] = "Mücke",
  ["Rimewing"] = "Raureifflügel",
  ["Siege Queen"] = "Belagerungskönigin",
  ["{n, plural, one {# life} other {# lives}}"] = "{n} Leben",
  ["Wave {wave}: {moths} left · {lives}"] = "Welle {wave}: noch {moths} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "Welle {wave} kommt · {lives}",
  ["Next wave"] = "Nächste Welle",
  ["Wave {wave}"] = "Welle {wave}",
  ["Wave {wave}: the Queen!"] = "Welle {wave}: die Königin!",
  ["Wave beaten! +{points} each"] = "Welle besiegt! +{points} für alle",
  ["{kills} killed, at 3 points each"] = "{kills} erlegt, je 3 Punkte",
  ["Last moths"] = "Letzte Motten",
  ["The Queen is on {name}. Go and help!"] = "Die Königin greift {name} an. Geh helfen!",
  ["{n} lanterns beat the Queen together, and win a life back."] =
    "{n} Laternen besiegen gemeinsam die Königin und holen ein Leben zurück.",
  ["{name} fell, and that was the last life. The moths have won."] =
    "{name} ist gefallen, und das war das letzte Leben. Die Motten haben gewonnen.",
  ["{name} fell. Lives: {lives}"] = "{name} ist gefallen. Leben: {lives}",
  ["Rain grounds the moths. Strike now!"] = "Regen hält die Motten am Boden. Schlag zu!",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] =
    "Der Garten hält stand! Besiegte Wellen: {waves}. Der Rekord des Raums liegt bei {record}.",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] =
    "Der Garten ist gefallen. Besiegte Wellen: {waves}. Der Rekord des Raums liegt bei {record}.",
  ["the most waves that this room has beaten"] = "die meisten Wellen, die dieser Raum besiegt hat",
  ["The most waves that this room has beaten: {waves}."] = "Die meisten Wellen, die dieser Raum besiegt hat: {waves}.",
})

game.translate("ru", {
  ["Moth Siege"] = "Осада мотыльков",
  [DESCRIPTION] = "Все против волн. Держи мотыльков в своём свете, бросай и вспыхивай, чтобы их убить. Каждая отбитая волна приносит очки всем. Каждый фонарик, погашенный садом, стоит жизни, а без жизней раунд кончается.",
  ["Gnat"] = "Мошка",
  ["Rimewing"] = "Инеекрыл",
  ["Siege Queen"] = "Королева осады",
  ["{n, plural, one {# life} other {# lives}}"] = "{n, plural, one {# жизнь} few {# жизни} many {# жизней} other {# жизни}}",
  ["Wave {wave}: {moths} left · {lives}"] = "Волна {wave}: осталось {moths} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "Идёт волна {wave} · {lives}",
  ["Next wave"] = "Следующая волна",
  ["Wave {wave}"] = "Волна {wave}",
  ["Wave {wave}: the Queen!"] = "Волна {wave}: Королева!",
  ["Wave beaten! +{points} each"] = "Волна отбита! +{points} каждому",
  ["{kills} killed, at 3 points each"] = "Убито: {kills}, по 3 очка за каждого",
  ["Last moths"] = "Последние мотыльки",
  ["The Queen is on {name}. Go and help!"] = "Королева напала на игрока {name}. Беги на помощь!",
  ["{n} lanterns beat the Queen together, and win a life back."] =
    "{n, plural, one {# фонарик побеждает} few {# фонарика побеждают} many {# фонариков побеждают} other {# фонарика побеждают}} Королеву сообща: одна жизнь возвращается.",
  ["{name} fell, and that was the last life. The moths have won."] =
    "{name} гаснет, и это была последняя жизнь. Мотыльки победили.",
  ["{name} fell. Lives: {lives}"] = "{name} гаснет. Жизней: {lives}",
  ["Rain grounds the moths. Strike now!"] = "Дождь прибил мотыльков к земле. Бей!",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] =
    "Сад устоял! Отбито волн: {waves}. Рекорд комнаты — {record}.",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] =
    "Сад пал. Отбито волн: {waves}. Рекорд комнаты — {record}.",
  ["the most waves that this room has beaten"] = "рекорд этой комнаты по отбитым волнам",
  ["The most waves that this room has beaten: {waves}."] = "Рекорд этой комнаты по отбитым волнам: {waves}.",
})

game.translate("ja", {
  ["Moth Siege"] = "蛾の包囲戦",
  [DESCRIPTION] = "全員でウェーブに立ち向かう。蛾を光の中にとらえ、投げとフレアで倒そう。ウェーブを退けるたびに全員が得点。庭にランタンを消されるたびにライフが減り、なくなるとラウンド終了。",
  ["Gnat"] = "ブヨ",
  ["Rimewing"] = "ムヒョウバネ",
  ["Siege Queen"] = "包囲の女王",
  ["{n, plural, one {# life} other {# lives}}"] = "ライフ{n}",
  ["Wave {wave}: {moths} left · {lives}"] = "ウェーブ{wave}：残り{moths} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "ウェーブ{wave}が来る · {lives}",
  ["Next wave"] = "次のウェーブ",
  ["Wave {wave}"] = "ウェーブ{wave}",
  ["Wave {wave}: the Queen!"] = "ウェーブ{wave}：女王だ！",
  ["Wave beaten! +{points} each"] = "ウェーブ撃退！全員に+{points}",
  ["{kills} killed, at 3 points each"] = "{kills}匹撃破（1匹3点）",
  ["Last moths"] = "残りの蛾",
  ["The Queen is on {name}. Go and help!"] = "女王が{name}を狙っている。助けに行こう！",
  ["{n} lanterns beat the Queen together, and win a life back."] = "{n}個のランタンが力を合わせて女王を倒し、ライフを1つ取り戻した。",
  ["{name} fell, and that was the last life. The moths have won."] = "{name}が倒れ、最後のライフが尽きた。蛾の勝ちだ。",
  ["{name} fell. Lives: {lives}"] = "{name}が倒れた。ライフ：{lives}",
  ["Rain grounds the moths. Strike now!"] = "雨で蛾が飛べない。今だ！",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] = "庭を守り抜いた！撃退したウェーブ：{waves}。ルームの記録は{record}。",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] = "庭は陥落した。撃退したウェーブ：{waves}。ルームの記録は{record}。",
  ["the most waves that this room has beaten"] = "このルームの最多撃退ウェーブ数",
  ["The most waves that this room has beaten: {waves}."] = "このルームの最多撃退ウェーブ数：{waves}。",
})

game.translate("zh-Hans", {
  ["Moth Siege"] = "飞蛾围城",
  [DESCRIPTION] = "所有人一起抵御一波波飞蛾。用灯光照住飞蛾，靠投掷和闪耀消灭它们。每击退一波，大家都得分。花园每熄灭一盏灯笼就少一条命，命用完则回合结束。",
  ["Gnat"] = "小蚋",
  ["Rimewing"] = "雾凇翼",
  ["Siege Queen"] = "围城女王",
  ["{n, plural, one {# life} other {# lives}}"] = "{n}条命",
  ["Wave {wave}: {moths} left · {lives}"] = "第{wave}波：还剩{moths}只 · {lives}",
  ["Wave {wave} is coming · {lives}"] = "第{wave}波即将到来 · {lives}",
  ["Next wave"] = "下一波",
  ["Wave {wave}"] = "第{wave}波",
  ["Wave {wave}: the Queen!"] = "第{wave}波：女王来了！",
  ["Wave beaten! +{points} each"] = "击退一波！每人+{points}",
  ["{kills} killed, at 3 points each"] = "已消灭{kills}只，每只3分",
  ["Last moths"] = "最后的飞蛾",
  ["The Queen is on {name}. Go and help!"] = "女王盯上了{name}。快去帮忙！",
  ["{n} lanterns beat the Queen together, and win a life back."] = "{n}盏灯笼合力击败女王，赢回一条命。",
  ["{name} fell, and that was the last life. The moths have won."] = "{name}倒下了，这是最后一条命。飞蛾赢了。",
  ["{name} fell. Lives: {lives}"] = "{name}倒下了。剩余生命：{lives}",
  ["Rain grounds the moths. Strike now!"] = "雨水让飞蛾落地了。快进攻！",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] = "花园守住了！击退波数：{waves}。房间纪录是{record}。",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] = "花园失守了。击退波数：{waves}。房间纪录是{record}。",
  ["the most waves that this room has beaten"] = "本房间击退的最多波数",
  ["The most waves that this room has beaten: {waves}."] = "本房间击退的最多波数：{waves}。",
})

game.translate("ar", {
  ["Moth Siege"] = "حصار العث",
  [DESCRIPTION] = "الجميع ضد الموجات. أبقِ العث في ضوئك، وارمِ وتوهّج لتقتله. كل موجة تُصدّ تكافئ الجميع. كل فانوس تطفئه الحديقة يكلّف حياة، وبنفادها تنتهي الجولة.",
  ["Gnat"] = "بعوضة",
  ["Rimewing"] = "جناح الجليد",
  ["Siege Queen"] = "ملكة الحصار",
  ["{n, plural, one {# life} other {# lives}}"] = "{n, plural, one {حياة واحدة} two {حياتان} few {# حيوات} other {# حياة}}",
  ["Wave {wave}: {moths} left · {lives}"] = "الموجة {wave}: بقي {moths} · {lives}",
  ["Wave {wave} is coming · {lives}"] = "الموجة {wave} قادمة · {lives}",
  ["Next wave"] = "الموجة التالية",
  ["Wave {wave}"] = "الموجة {wave}",
  ["Wave {wave}: the Queen!"] = "الموجة {wave}: الملكة!",
  ["Wave beaten! +{points} each"] = "صُدّت الموجة! +{points} لكل لاعب",
  ["{kills} killed, at 3 points each"] = "قتلت {kills}، ولكل واحدة 3 نقاط",
  ["Last moths"] = "آخر العث",
  ["The Queen is on {name}. Go and help!"] = "الملكة تهاجم {name}. أسرِع للمساعدة!",
  ["{n} lanterns beat the Queen together, and win a life back."] =
    "هُزمت الملكة بتعاون {n, plural, two {فانوسين} few {# فوانيس} many {# فانوسًا} other {# فانوس}}، وعادت حياة واحدة.",
  ["{name} fell, and that was the last life. The moths have won."] = "سقط فانوس {name}، وكانت تلك آخر حياة. انتصر العث.",
  ["{name} fell. Lives: {lives}"] = "سقط فانوس {name}. الحيوات: {lives}",
  ["Rain grounds the moths. Strike now!"] = "المطر يُسقط العث. اضرب الآن!",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] =
    "صمدت الحديقة! الموجات المصدودة: {waves}. رقم الغرفة القياسي {record}.",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] =
    "سقطت الحديقة. الموجات المصدودة: {waves}. رقم الغرفة القياسي {record}.",
  ["the most waves that this room has beaten"] = "أكبر عدد من الموجات صدّته هذه الغرفة",
  ["The most waves that this room has beaten: {waves}."] = "أكبر عدد من الموجات صدّته هذه الغرفة: {waves}.",
})
