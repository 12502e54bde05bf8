local DESCRIPTION = "The ground round each beacon is a throne. Whoever holds it scores every second, "
  .. "more the longer they reign. Hit a king to take a bounty and empty the throne."

rule { name = "King of the Beacon", description = DESCRIPTION }

local text = game.text -- its translations are at the end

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
  local line = earned and text("{n, plural, one {# point} other {# points}} from your reigns", { n = earned })
  game.show(line or text("Take the golden ring to score"), player)
end

local function reign(i, beacon)
  local throne = realm.thrones[i] or { reign = 0 }
  realm.thrones[i] = throne
  local king = game.player(throne.king)
  if not holds(king, beacon) then
    if king then invite(king) end
    king = nearest_claimant(beacon)
    throne.king, throne.reign = king and king.id, 0
    game.sign("king " .. i, king and { player = king, label = text("King") })
    if king then game.shout(text("You are king!"), king) end
  end
  game.sign("throne " .. i, { x = beacon.x, y = beacon.y, radius = REACH, label = not king and text("Empty throne") or nil })
  if not king then return end

  game.add_score(king, pay(throne))
  realm.earned[king.id] = (realm.earned[king.id] or 0) + pay(throne)
  game.show(text("You reign: +{points} a second", { points = pay(throne) }), king)
  throne.reign = throne.reign + 1
  if throne.reign > realm.longest then realm.longest, realm.greatest = throne.reign, king.name end
end

on("round.start", function()
  realm = { thrones = {}, exiled = {}, earned = {}, longest = 0 }
  store.set("realm", realm)
  for _, player in ipairs(game.players()) do invite(player) end
  game.show(text("The throne is empty"))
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
  game.show(#kings == 0 and text("The throne is empty") or text("On the throne: {names}", { names = kings }))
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
      game.shout(text("Deposed!"), victim)
      invite(victim)
      announce()
      if attacker then
        game.add_score(attacker, bounty)
        game.shout(text("King toppled: +{points}", { points = bounty }), attacker)
      end
    end
  end
end)

on("round.end", function()
  if not realm.greatest then return end
  local record = store.get("record") or 0
  store.set("record", math.max(record, realm.longest))
  local longest = { name = realm.greatest, seconds = realm.longest, record = record }
  if realm.longest > record then
    game.say(text("{name} had the longest reign: {seconds} s. That is this room's record.", longest))
  else
    game.say(text("{name} had the longest reign: {seconds} s. The room's record is {record} s.", longest))
  end
end)

-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["King of the Beacon"] = "Rey del faro",
  [DESCRIPTION] = "El terreno alrededor de cada faro es un trono. Quien lo ocupa puntúa cada segundo, y más cuanto más dure su reinado. Golpea a un rey para cobrar una recompensa y vaciar el trono.",
  ["{n, plural, one {# point} other {# points}} from your reigns"] =
    "{n, plural, one {# punto} other {# puntos}} por tus reinados",
  ["Take the golden ring to score"] = "Ocupa el anillo dorado para puntuar",
  ["King"] = "Rey",
  ["You are king!"] = "¡El trono es tuyo!",
  ["Empty throne"] = "Trono vacío",
  ["You reign: +{points} a second"] = "Reinas: +{points} por segundo",
  ["The throne is empty"] = "El trono está vacío",
  ["On the throne: {names}"] = "En el trono: {names}",
  ["Deposed!"] = "¡Perdiste el trono!",
  ["King toppled: +{points}"] = "Rey derrocado: +{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] =
    "{name} tuvo el reinado más largo: {seconds} s. Es el récord de esta sala.",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] =
    "{name} tuvo el reinado más largo: {seconds} s. El récord de la sala es de {record} s.",
})

game.translate("pt", {
  ["King of the Beacon"] = "Rei do farol",
  [DESCRIPTION] = "O chão em volta de cada farol é um trono. Quem o ocupa pontua a cada segundo, e mais quanto mais tempo reinar. Acerte um rei para ganhar uma recompensa e esvaziar o trono.",
  ["{n, plural, one {# point} other {# points}} from your reigns"] =
    "{n, plural, one {# ponto} other {# pontos}} dos seus reinados",
  ["Take the golden ring to score"] = "Ocupe o anel dourado para pontuar",
  ["King"] = "Rei",
  ["You are king!"] = "O trono é seu!",
  ["Empty throne"] = "Trono vazio",
  ["You reign: +{points} a second"] = "Você reina: +{points} por segundo",
  ["The throne is empty"] = "O trono está vazio",
  ["On the throne: {names}"] = "No trono: {names}",
  ["Deposed!"] = "Você perdeu o trono!",
  ["King toppled: +{points}"] = "Rei derrubado: +{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] =
    "{name} teve o reinado mais longo: {seconds} s. É o recorde desta sala.",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] =
    "{name} teve o reinado mais longo: {seconds} s. O recorde da sala é de {record} s.",
})

game.translate("fr", {
  ["King of the Beacon"] = "Roi du phare",
  [DESCRIPTION] = "Le sol autour de chaque phare est un trône. Qui le tient marque à chaque seconde, d’autant plus que son règne dure. Frappe un roi pour toucher une prime et libérer le trône.",
  ["{n, plural, one {# point} other {# points}} from your reigns"] =
    "{n, plural, one {# point} other {# points}} grâce à tes règnes",
  ["Take the golden ring to score"] = "Prends le cercle doré pour marquer",
  ["King"] = "Roi",
  ["You are king!"] = "Le trône est à toi !",
  ["Empty throne"] = "Trône vide",
  ["You reign: +{points} a second"] = "Tu règnes : +{points} par seconde",
  ["The throne is empty"] = "Le trône est vide",
  ["On the throne: {names}"] = "Sur le trône : {names}",
  ["Deposed!"] = "Tu perds le trône !",
  ["King toppled: +{points}"] = "Roi renversé : +{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] =
    "{name} a eu le plus long règne : {seconds} s. C’est le record du salon.",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] =
    "{name} a eu le plus long règne : {seconds} s. Le record du salon est de {record} s.",
})

game.translate("de", {
  ["King of the Beacon"] = "König des Leuchtfeuers",
  [DESCRIPTION] = "Der Boden um jedes Leuchtfeuer ist ein Thron. Wer ihn hält, punktet jede Sekunde, und umso mehr, je länger die Herrschaft dauert. Triff einen König, um ein Kopfgeld zu kassieren und den Thron zu räumen.",
  ["{n, plural, one {# point} other {# points}} from your reigns"] =
    "{n, plural, one {# Punkt} other {# Punkte}} aus deiner Herrschaft",
  ["Take the golden ring to score"] = "Besetze den goldenen Ring, um zu punkten",
  ["King"] = "König",
  ["You are king!"] = "Der Thron gehört dir!",
  ["Empty throne"] = "Leerer Thron",
  ["You reign: +{points} a second"] = "Du herrschst: +{points} pro Sekunde",
  ["The throne is empty"] = "Der Thron ist leer",
  ["On the throne: {names}"] = "Auf dem Thron: {names}",
  ["Deposed!"] = "Entthront!",
  ["King toppled: +{points}"] = "König gestürzt: +{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] =
    "{name} hat am längsten geherrscht: {seconds} s. Das ist der Rekord dieses Raums.",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] =
    "{name} hat am längsten geherrscht: {seconds} s. Der Rekord des Raums liegt bei {record} s.",
})

game.translate("ru", {
  ["King of the Beacon"] = "Король маяка",
  [DESCRIPTION] = "Земля вокруг каждого маяка — это трон. Кто его держит, получает очки каждую секунду, и тем больше, чем дольше правит. Попади в короля, чтобы получить награду и освободить трон.",
  ["{n, plural, one {# point} other {# points}} from your reigns"] =
    "{n, plural, one {# очко} few {# очка} many {# очков} other {# очка}} за твоё правление",
  ["Take the golden ring to score"] = "Займи золотой круг, чтобы получать очки",
  ["King"] = "Король",
  ["You are king!"] = "Трон твой!",
  ["Empty throne"] = "Пустой трон",
  ["You reign: +{points} a second"] = "Ты правишь: +{points} в секунду",
  ["The throne is empty"] = "Трон пуст",
  ["On the throne: {names}"] = "На троне: {names}",
  ["Deposed!"] = "Тебя свергли!",
  ["King toppled: +{points}"] = "Король свергнут: +{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] =
    "Самое долгое правление: {name}, {seconds} с. Это рекорд комнаты.",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] =
    "Самое долгое правление: {name}, {seconds} с. Рекорд комнаты — {record} с.",
})

game.translate("ja", {
  ["King of the Beacon"] = "灯台の王",
  [DESCRIPTION] = "灯台のまわりは玉座。占めている間は毎秒得点し、在位が長いほど増える。王に当てると賞金が入り、玉座が空く。",
  ["{n, plural, one {# point} other {# points}} from your reigns"] = "在位で得た点：{n}",
  ["Take the golden ring to score"] = "金の輪を占めて得点しよう",
  ["King"] = "王",
  ["You are king!"] = "きみが王だ！",
  ["Empty throne"] = "空の玉座",
  ["You reign: +{points} a second"] = "在位中：毎秒+{points}",
  ["The throne is empty"] = "玉座は空いている",
  ["On the throne: {names}"] = "玉座：{names}",
  ["Deposed!"] = "王位を追われた！",
  ["King toppled: +{points}"] = "王を倒した：+{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] = "最長の在位は{name}の{seconds}秒。このルームの新記録！",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] = "最長の在位は{name}の{seconds}秒。ルームの記録は{record}秒。",
})

game.translate("zh-Hans", {
  ["King of the Beacon"] = "灯塔之王",
  [DESCRIPTION] = "每座灯塔周围都是王座。占据者每秒得分，在位越久得分越多。击中国王可获得赏金，并让王座空出来。",
  ["{n, plural, one {# point} other {# points}} from your reigns"] = "在位共得{n}分",
  ["Take the golden ring to score"] = "占据金色圆环即可得分",
  ["King"] = "国王",
  ["You are king!"] = "你成了国王！",
  ["Empty throne"] = "空王座",
  ["You reign: +{points} a second"] = "你在位：每秒+{points}",
  ["The throne is empty"] = "王座空着",
  ["On the throne: {names}"] = "在位：{names}",
  ["Deposed!"] = "你被推翻了！",
  ["King toppled: +{points}"] = "推翻国王：+{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] = "{name}在位最久：{seconds}秒。这是本房间的纪录。",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] = "{name}在位最久：{seconds}秒。房间纪录是{record}秒。",
})

game.translate("ar", {
  ["King of the Beacon"] = "ملك المنارة",
  [DESCRIPTION] = "الأرض حول كل منارة عرش. من يحتلّه يكسب نقاطًا كل ثانية، وتزيد كلما طال حكمه. أصِب ملكًا لتنال جائزة وتُخلي العرش.",
  ["{n, plural, one {# point} other {# points}} from your reigns"] =
    "{n, plural, one {نقطة واحدة} two {نقطتان} few {# نقاط} other {# نقطة}} من فترات حكمك",
  ["Take the golden ring to score"] = "احتلّ الحلقة الذهبية لتكسب النقاط",
  ["King"] = "الملك",
  ["You are king!"] = "العرش لك!",
  ["Empty throne"] = "عرش شاغر",
  ["You reign: +{points} a second"] = "أنت تحكم: +{points} في الثانية",
  ["The throne is empty"] = "العرش شاغر",
  ["On the throne: {names}"] = "على العرش: {names}",
  ["Deposed!"] = "فقدت العرش!",
  ["King toppled: +{points}"] = "أسقطت الملك: +{points}",
  ["{name} had the longest reign: {seconds} s. That is this room's record."] =
    "أطول حكم: {name}، {seconds} ث. وهذا رقم الغرفة القياسي.",
  ["{name} had the longest reign: {seconds} s. The room's record is {record} s."] =
    "أطول حكم: {name}، {seconds} ث. رقم الغرفة القياسي {record} ث.",
})
