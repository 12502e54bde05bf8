local DESCRIPTION = "Ordinary sparks are scarce. Every ten seconds a vein is marked, and then bursts with gold round "
  .. "a nugget worth 25. Bank 30 or more in one go for half as much again."

rule { name = "Gold Rush", description = DESCRIPTION }

local text = game.text -- its translations are at the end

local WARNING = 4 -- seconds from the mark to the gold
local VEIN = 2.5 -- cells
local NUGGET, HAUL = 25, 30

local mine = store.get("mine")

local function tell(player)
  local won = mine.bonuses[player.id]
  local line = won and text("Your haul bonuses: {points}", { points = won })
  game.show(line or text("Bank {sparks} at once for a bonus", { sparks = HAUL }), player)
end

-- Sparks are picked up all the time, so the rule listens only while a nugget lies about.
local function watch(player, value)
  if value < NUGGET then return end
  mine.lying, mine.bearer = mine.lying - 1, player.id
  if mine.lying <= 0 then off("spark.pickup") end
  store.set("mine", mine)
  game.set_status(player, "chilled", 2)
  game.sign("nugget", { player = player, label = text("Nugget") })
  game.shout(text("The nugget! It is heavy: run!"), player)
  if mine.wait == 0 then
    game.sign("vein")
    game.show(text("{name} picked up the nugget", { name = player.name }))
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
  game.sign("vein", { x = mine.x, y = mine.y, radius = VEIN, label = text("Gold!") })
  game.show(text("Gold! The vein has burst"))
  mine.lying = math.max(mine.lying, 0) + 1
  if mine.lying == 1 then on("spark.pickup", watch) end
end

on("round.start", function()
  mine = { bonuses = {}, lying = 0 }
  store.set("mine", mine)
  game.set_modifier("density", 50)
  game.show(text("Prospecting…"))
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
    local wait = { seconds = mine.wait }
    game.sign("vein", { x = mine.x, y = mine.y, radius = VEIN, label = text("Gold in {seconds}", wait) })
    game.show(text("A vein bursts in {seconds} s", wait))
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
  game.shout(text("Rich haul: +{points}", { points = bonus }), player)
  mine.bonuses[player.id] = (mine.bonuses[player.id] or 0) + bonus
  store.set("mine", mine)
  tell(player)
end)

-- A level is gained when a round has been saved, so its gift waits for the next.
on("player.level", function(player, level)
  local lucky = store.get("lucky") or {}
  lucky[player.name] = true
  store.set("lucky", lucky)
  game.say(text("{name} has reached level {level}, and will have a magnet if they are here when the next rush starts.",
    { name = player.name, level = level }))
end)

-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Gold Rush"] = "Fiebre del oro",
  [DESCRIPTION] = "Las chispas normales escasean. Cada diez segundos se marca una veta, que luego estalla en oro alrededor de una pepita que vale 25. Guarda 30 o más de una vez y ganarás un 50 % más.",
  ["Your haul bonuses: {points}"] = "Tus bonus por botín: {points}",
  ["Bank {sparks} at once for a bonus"] = "Guarda {sparks} de una vez y gana un bonus",
  ["Nugget"] = "Pepita",
  ["The nugget! It is heavy: run!"] = "¡La pepita! Pesa mucho: ¡corre!",
  ["{name} picked up the nugget"] = "{name} recogió la pepita",
  ["Gold!"] = "¡Oro!",
  ["Gold! The vein has burst"] = "¡Oro! La veta ha estallado",
  ["Prospecting…"] = "Buscando oro…",
  ["Gold in {seconds}"] = "Oro en {seconds}",
  ["A vein bursts in {seconds} s"] = "Una veta estalla en {seconds} s",
  ["Rich haul: +{points}"] = "Gran botín: +{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name} ha llegado al nivel {level} y tendrá un imán si sigue aquí cuando empiece la próxima fiebre.",
})

game.translate("pt", {
  ["Gold Rush"] = "Corrida do ouro",
  [DESCRIPTION] = "As faíscas comuns são raras. A cada dez segundos um veio é marcado e depois explode em ouro em volta de uma pepita que vale 25. Guarde 30 ou mais de uma vez para ganhar 50% a mais.",
  ["Your haul bonuses: {points}"] = "Seus bônus de carga: {points}",
  ["Bank {sparks} at once for a bonus"] = "Guarde {sparks} de uma vez e ganhe um bônus",
  ["Nugget"] = "Pepita",
  ["The nugget! It is heavy: run!"] = "A pepita! É pesada: corra!",
  ["{name} picked up the nugget"] = "{name} pegou a pepita",
  ["Gold!"] = "Ouro!",
  ["Gold! The vein has burst"] = "Ouro! O veio explodiu",
  ["Prospecting…"] = "Garimpando…",
  ["Gold in {seconds}"] = "Ouro em {seconds}",
  ["A vein bursts in {seconds} s"] = "Um veio explode em {seconds} s",
  ["Rich haul: +{points}"] = "Bela carga: +{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name} chegou ao nível {level} e terá um ímã se estiver aqui quando a próxima corrida começar.",
})

game.translate("fr", {
  ["Gold Rush"] = "Ruée vers l’or",
  [DESCRIPTION] = "Les étincelles ordinaires sont rares. Toutes les dix secondes, un filon est marqué, puis son or jaillit autour d’une pépite qui vaut 25. Déposes-en 30 ou plus d’un coup pour gagner moitié plus.",
  ["Your haul bonuses: {points}"] = "Tes bonus de butin : {points}",
  ["Bank {sparks} at once for a bonus"] = "Déposes-en {sparks} d’un coup pour un bonus",
  ["Nugget"] = "Pépite",
  ["The nugget! It is heavy: run!"] = "La pépite ! Elle est lourde : cours !",
  ["{name} picked up the nugget"] = "{name} a ramassé la pépite",
  ["Gold!"] = "De l’or !",
  ["Gold! The vein has burst"] = "De l’or ! Le filon a jailli",
  ["Prospecting…"] = "Prospection…",
  ["Gold in {seconds}"] = "Or dans {seconds}",
  ["A vein bursts in {seconds} s"] = "Un filon jaillit dans {seconds} s",
  ["Rich haul: +{points}"] = "Beau butin : +{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name} a atteint le niveau {level} et aura un aimant en restant jusqu’à la prochaine ruée.",
})

game.translate("de", {
  ["Gold Rush"] = "Goldrausch",
  [DESCRIPTION] = "Gewöhnliche Funken sind knapp. Alle zehn Sekunden wird eine Ader markiert, aus der dann Gold rund um ein Nugget im Wert von 25 bricht. Sichere 30 oder mehr auf einmal, und du bekommst die Hälfte obendrauf.",
  ["Your haul bonuses: {points}"] = "Deine Beuteboni: {points}",
  ["Bank {sparks} at once for a bonus"] = "Sichere {sparks} auf einmal für einen Bonus",
  ["Nugget"] = "Nugget",
  ["The nugget! It is heavy: run!"] = "Das Nugget! Es ist schwer: Lauf!",
  ["{name} picked up the nugget"] = "{name} hat das Nugget aufgehoben",
  ["Gold!"] = "Gold!",
  ["Gold! The vein has burst"] = "Gold! Die Ader ist aufgebrochen",
  ["Prospecting…"] = "Goldsuche…",
  ["Gold in {seconds}"] = "Gold in {seconds}",
  ["A vein bursts in {seconds} s"] = "Eine Ader bricht in {seconds} s auf",
  ["Rich haul: +{points}"] = "Fette Beute: +{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name} hat Stufe {level} erreicht und bekommt einen Magneten, falls beim nächsten Goldrausch noch dabei.",
})

game.translate("ru", {
  ["Gold Rush"] = "Золотая лихорадка",
  [DESCRIPTION] = "Обычных искр мало. Каждые десять секунд отмечается жила, а потом из неё бьёт золото и самородок ценой 25. Сдай 30 или больше за раз и получи ещё половину сверху.",
  ["Your haul bonuses: {points}"] = "Твои бонусы за добычу: {points}",
  ["Bank {sparks} at once for a bonus"] = "Сдай {sparks} за раз и получи бонус",
  ["Nugget"] = "Самородок",
  ["The nugget! It is heavy: run!"] = "Самородок! Он тяжёлый: беги!",
  ["{name} picked up the nugget"] = "{name} подбирает самородок",
  ["Gold!"] = "Золото!",
  ["Gold! The vein has burst"] = "Золото! Жила вскрылась",
  ["Prospecting…"] = "Ищем жилу…",
  ["Gold in {seconds}"] = "Золото через {seconds}",
  ["A vein bursts in {seconds} s"] = "Жила вскроется через {seconds} с",
  ["Rich haul: +{points}"] = "Богатая добыча: +{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name} достигает уровня {level} и получит магнит, если останется до следующей лихорадки.",
})

game.translate("ja", {
  ["Gold Rush"] = "ゴールドラッシュ",
  [DESCRIPTION] = "ふつうの火の粉はわずか。10秒ごとに鉱脈に印がつき、25点の金塊のまわりに金が噴き出す。一度に30以上納めると1.5倍。",
  ["Your haul bonuses: {points}"] = "大量ボーナス：{points}",
  ["Bank {sparks} at once for a bonus"] = "一度に{sparks}納めるとボーナス",
  ["Nugget"] = "金塊",
  ["The nugget! It is heavy: run!"] = "金塊だ！重いぞ、走れ！",
  ["{name} picked up the nugget"] = "{name}が金塊を拾った",
  ["Gold!"] = "金だ！",
  ["Gold! The vein has burst"] = "金だ！鉱脈が噴き出した",
  ["Prospecting…"] = "鉱脈を探索中…",
  ["Gold in {seconds}"] = "金まで{seconds}",
  ["A vein bursts in {seconds} s"] = "あと{seconds}秒で鉱脈が噴き出す",
  ["Rich haul: +{points}"] = "大量ボーナス：+{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name}がレベル{level}になった。次のラッシュの開始時にいれば、マグネットがもらえる。",
})

game.translate("zh-Hans", {
  ["Gold Rush"] = "淘金热",
  [DESCRIPTION] = "普通火花很稀少。每十秒会标出一处矿脉，随后喷出黄金，中间是一块价值25的金块。一次存入30或更多，可多得一半。",
  ["Your haul bonuses: {points}"] = "你的丰收奖励：{points}",
  ["Bank {sparks} at once for a bonus"] = "一次存入{sparks}可得奖励",
  ["Nugget"] = "金块",
  ["The nugget! It is heavy: run!"] = "金块到手！很沉，快跑！",
  ["{name} picked up the nugget"] = "{name}捡到了金块",
  ["Gold!"] = "黄金！",
  ["Gold! The vein has burst"] = "黄金！矿脉喷发了",
  ["Prospecting…"] = "正在探矿…",
  ["Gold in {seconds}"] = "{seconds}秒后出金",
  ["A vein bursts in {seconds} s"] = "矿脉将在{seconds}秒后喷发",
  ["Rich haul: +{points}"] = "大丰收：+{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "{name}升到了{level}级，下次淘金开始时若还在，就能得到磁铁。",
})

game.translate("ar", {
  ["Gold Rush"] = "حمّى الذهب",
  [DESCRIPTION] = "الشرارات العادية نادرة. كل عشر ثوانٍ يُحدَّد عِرق ثم يتفجّر ذهبًا حول كتلة قيمتها 25. أودِع 30 أو أكثر دفعة واحدة لتنال نصفها زيادة.",
  ["Your haul bonuses: {points}"] = "مكافآت غنائمك: {points}",
  ["Bank {sparks} at once for a bonus"] = "أودِع {sparks} دفعة واحدة لتنال مكافأة",
  ["Nugget"] = "كتلة ذهب",
  ["The nugget! It is heavy: run!"] = "كتلة الذهب! إنها ثقيلة: اركض!",
  ["{name} picked up the nugget"] = "كتلة الذهب مع {name}",
  ["Gold!"] = "ذهب!",
  ["Gold! The vein has burst"] = "ذهب! تفجّر العِرق",
  ["Prospecting…"] = "جارٍ التنقيب…",
  ["Gold in {seconds}"] = "الذهب بعد {seconds}",
  ["A vein bursts in {seconds} s"] = "يتفجّر عِرق بعد {seconds} ث",
  ["Rich haul: +{points}"] = "غنيمة وفيرة: +{points}",
  ["{name} has reached level {level}, and will have a magnet if they are here when the next rush starts."] =
    "صار مستوى {name} {level}، والجائزة مغناطيس عند البقاء حتى الحمّى التالية.",
})
