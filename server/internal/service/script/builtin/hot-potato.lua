local DESCRIPTION = "One lantern holds the potato, which draws sparks in. Touch or hit somebody to pass it on. "
  .. "When it bursts, its holder spills everything and loses up to 20 points, and each rival gains 5."

rule { name = "Hot Potato", description = DESCRIPTION }

local text = game.text -- its translations are at the end

local TOUCH = 1.2 -- cells
local FINE, PRIZE = 20, 5
local NO_RETURNS = 1.5 -- seconds for which it cannot go back
local REST = 4 -- seconds between two potatoes

-- holder and giver are ids, since a store keeps plain values.
local potato = store.get("potato") or {}

local function tell()
  local holder, left = game.player(potato.holder), math.ceil(timer.left("burst") or 0)
  if not holder then return end
  game.show(text("{name} has it: {seconds} s", { name = holder.name, seconds = left }))
  game.sign("potato", { player = holder, radius = TOUCH, label = text("Potato {seconds}", { seconds = left }) })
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
  game.show(text("You have it! Touch or hit somebody"), player)
  game.shout(text("You have the potato!"), player)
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
  if potato.holder then game.shout(text("Get rid of it!"), potato.holder) end
  on("tick", watch)
end

-- Half of all potatoes go to the leader, which keeps a round close.
function timers.serve()
  local players = game.players()
  if #players == 0 then return rest(text("Waiting for players")) end
  local fuse = math.random(12, 18)
  timer.after("burst", fuse)
  timer.after("panic", fuse - 3)
  timer.every("watch", 0.15)
  timer.every("count", 1)
  give(math.random(2) == 1 and game.leader() or players[math.random(#players)])
end

function timers.burst()
  local loser = game.player(potato.holder)
  if not loser then return rest(text("Another is in the oven")) end
  local burst = text("It burst on {name}", { name = loser.name })
  game.spill(loser, loser.carried)
  game.add_flame(loser, -40)
  for _, player in ipairs(game.players()) do
    if player.team == 0 and player ~= loser or player.team ~= loser.team then
      game.add_score(player, PRIZE)
      game.shout(text("It burst on {name}: +{points}", { name = loser.name, points = PRIZE }), player)
    elseif player ~= loser then
      game.shout(burst, player)
    end
  end
  local fine = math.min(FINE, loser.banked) -- a score stops at 0
  game.add_score(loser, -fine)
  game.shout(fine > 0 and text("Burst! -{points}", { points = fine }) or text("Burst!"), loser)
  rest(burst)
end

on("timer", function(name) timers[name]() end)

on("round.start", function() rest(text("The first is in the oven")) end)

on("player.hit", function(victim, attacker)
  if attacker and attacker.id == potato.holder and may_take(victim) then give(victim) end
end)

on("player.leave", function(player)
  if player.id == potato.holder then rest(text("{name} ran off with it", { name = player.name })) end
end)

-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Hot Potato"] = "Patata caliente",
  [DESCRIPTION] = "Un farol lleva la patata, que atrae las chispas. Toca o golpea a alguien para pasársela. Cuando estalla, quien la lleva lo suelta todo y pierde hasta 20 puntos, y cada rival gana 5.",
  ["{name} has it: {seconds} s"] = "La tiene {name}: {seconds} s",
  ["Potato {seconds}"] = "Patata {seconds}",
  ["You have it! Touch or hit somebody"] = "¡La tienes tú! Toca o golpea a alguien",
  ["You have the potato!"] = "¡Tienes la patata!",
  ["Get rid of it!"] = "¡Deshazte de ella!",
  ["Waiting for players"] = "Esperando jugadores",
  ["Another is in the oven"] = "Hay otra en el horno",
  ["The first is in the oven"] = "La primera está en el horno",
  ["It burst on {name}"] = "Le estalló a {name}",
  ["It burst on {name}: +{points}"] = "Le estalló a {name}: +{points}",
  ["Burst!"] = "¡Estalló!",
  ["Burst! -{points}"] = "¡Estalló! -{points}",
  ["{name} ran off with it"] = "{name} se fue con ella",
})

game.translate("pt", {
  ["Hot Potato"] = "Batata quente",
  [DESCRIPTION] = "Uma lanterna segura a batata, que atrai as faíscas. Toque ou acerte alguém para passá-la. Quando ela explode, quem a segura derruba tudo e perde até 20 pontos, e cada rival ganha 5.",
  ["{name} has it: {seconds} s"] = "Está com {name}: {seconds} s",
  ["Potato {seconds}"] = "Batata {seconds}",
  ["You have it! Touch or hit somebody"] = "Está com você! Toque ou acerte alguém",
  ["You have the potato!"] = "A batata está com você!",
  ["Get rid of it!"] = "Livre-se dela!",
  ["Waiting for players"] = "Esperando jogadores",
  ["Another is in the oven"] = "Tem outra no forno",
  ["The first is in the oven"] = "A primeira está no forno",
  ["It burst on {name}"] = "Explodiu com {name}",
  ["It burst on {name}: +{points}"] = "Explodiu com {name}: +{points}",
  ["Burst!"] = "Explodiu!",
  ["Burst! -{points}"] = "Explodiu! -{points}",
  ["{name} ran off with it"] = "{name} fugiu com ela",
})

game.translate("fr", {
  ["Hot Potato"] = "Patate chaude",
  [DESCRIPTION] = "Une lanterne tient la patate, qui attire les étincelles. Touche ou frappe quelqu’un pour la lui passer. Quand elle éclate, qui la tient lâche tout et perd jusqu’à 20 points, et chaque adversaire en gagne 5.",
  ["{name} has it: {seconds} s"] = "{name} la tient : {seconds} s",
  ["Potato {seconds}"] = "Patate {seconds}",
  ["You have it! Touch or hit somebody"] = "Tu l’as ! Touche ou frappe quelqu’un",
  ["You have the potato!"] = "Tu as la patate !",
  ["Get rid of it!"] = "Débarrasse-t’en !",
  ["Waiting for players"] = "En attente de joueurs",
  ["Another is in the oven"] = "Une autre est au four",
  ["The first is in the oven"] = "La première est au four",
  ["It burst on {name}"] = "Elle a éclaté sur {name}",
  ["It burst on {name}: +{points}"] = "Elle a éclaté sur {name} : +{points}",
  ["Burst!"] = "Éclatée !",
  ["Burst! -{points}"] = "Éclatée ! -{points}",
  ["{name} ran off with it"] = "{name} a filé avec",
})

game.translate("de", {
  ["Hot Potato"] = "Heiße Kartoffel",
  [DESCRIPTION] = "Eine Laterne hält die Kartoffel, die Funken anzieht. Berühre oder triff jemanden, um sie weiterzugeben. Wer sie hält, wenn sie platzt, verstreut alles und verliert bis zu 20 Punkte, und alle Gegner bekommen 5.",
  ["{name} has it: {seconds} s"] = "{name} hat sie: {seconds} s",
  ["Potato {seconds}"] = "Kartoffel {seconds}",
  ["You have it! Touch or hit somebody"] = "Du hast sie! Berühre oder triff jemanden",
  ["You have the potato!"] = "Du hast die Kartoffel!",
  ["Get rid of it!"] = "Werd sie los!",
  ["Waiting for players"] = "Warten auf Mitspieler",
  ["Another is in the oven"] = "Die nächste ist im Ofen",
  ["The first is in the oven"] = "Die erste ist im Ofen",
  ["It burst on {name}"] = "Bei {name} geplatzt",
  ["It burst on {name}: +{points}"] = "Bei {name} geplatzt: +{points}",
  ["Burst!"] = "Geplatzt!",
  ["Burst! -{points}"] = "Geplatzt! -{points}",
  ["{name} ran off with it"] = "{name} ist damit abgehauen",
})

game.translate("ru", {
  ["Hot Potato"] = "Горячая картошка",
  [DESCRIPTION] = "Один фонарик держит картошку, которая притягивает искры. Коснись кого-нибудь или попади в него, чтобы передать её. У кого она лопнет, тот роняет всё и теряет до 20 очков, а каждый соперник получает 5.",
  ["{name} has it: {seconds} s"] = "Её держит {name}: {seconds} с",
  ["Potato {seconds}"] = "Картошка {seconds}",
  ["You have it! Touch or hit somebody"] = "Она у тебя! Коснись кого-нибудь или попади",
  ["You have the potato!"] = "Картошка у тебя!",
  ["Get rid of it!"] = "Избавься от неё!",
  ["Waiting for players"] = "Ждём игроков",
  ["Another is in the oven"] = "Следующая уже в печи",
  ["The first is in the oven"] = "Первая уже в печи",
  ["It burst on {name}"] = "Лопнула у игрока {name}",
  ["It burst on {name}: +{points}"] = "Лопнула у игрока {name}: +{points}",
  ["Burst!"] = "Лопнула!",
  ["Burst! -{points}"] = "Лопнула! -{points}",
  ["{name} ran off with it"] = "{name} убегает с ней",
})

game.translate("ja", {
  ["Hot Potato"] = "ホットポテト",
  [DESCRIPTION] = "ランタンのひとつが、火の粉を引き寄せるポテトを持つ。誰かに触れるか当てると渡せる。破裂すると持ち主はすべてを落として最大20点を失い、ライバルは5点ずつもらえる。",
  ["{name} has it: {seconds} s"] = "{name}が持っている：{seconds}秒",
  ["Potato {seconds}"] = "ポテト {seconds}",
  ["You have it! Touch or hit somebody"] = "きみが持っている！誰かに触れるか当てよう",
  ["You have the potato!"] = "ポテトが来た！",
  ["Get rid of it!"] = "早く渡せ！",
  ["Waiting for players"] = "プレイヤーを待っています",
  ["Another is in the oven"] = "次のポテトを焼いています",
  ["The first is in the oven"] = "最初のポテトを焼いています",
  ["It burst on {name}"] = "{name}のところで破裂",
  ["It burst on {name}: +{points}"] = "{name}のところで破裂：+{points}",
  ["Burst!"] = "破裂！",
  ["Burst! -{points}"] = "破裂！-{points}",
  ["{name} ran off with it"] = "{name}が持ち逃げした",
})

game.translate("zh-Hans", {
  ["Hot Potato"] = "烫手山芋",
  [DESCRIPTION] = "一盏灯笼拿着会吸引火花的山芋。碰到或击中别人就能传出去。山芋爆开时，持有者掉落全部火花并失去最多20分，每位对手得5分。",
  ["{name} has it: {seconds} s"] = "在{name}手上：{seconds}秒",
  ["Potato {seconds}"] = "山芋 {seconds}",
  ["You have it! Touch or hit somebody"] = "在你手上！快碰到或击中别人",
  ["You have the potato!"] = "山芋在你手上！",
  ["Get rid of it!"] = "快传出去！",
  ["Waiting for players"] = "等待玩家",
  ["Another is in the oven"] = "下一个正在烤",
  ["The first is in the oven"] = "第一个正在烤",
  ["It burst on {name}"] = "在{name}手上爆开了",
  ["It burst on {name}: +{points}"] = "在{name}手上爆开了：+{points}",
  ["Burst!"] = "爆了！",
  ["Burst! -{points}"] = "爆了！-{points}",
  ["{name} ran off with it"] = "{name}带着它跑了",
})

game.translate("ar", {
  ["Hot Potato"] = "البطاطا الساخنة",
  [DESCRIPTION] = "يحمل فانوس واحد البطاطا، وهي تجذب الشرارات. المس أحدًا أو أصِبه لتمرّرها إليه. حين تنفجر يُسقط حاملها كل ما معه ويخسر حتى 20 نقطة، ويكسب كل منافس 5.",
  ["{name} has it: {seconds} s"] = "مع {name}: {seconds} ث",
  ["Potato {seconds}"] = "بطاطا {seconds}",
  ["You have it! Touch or hit somebody"] = "إنها معك! المس أحدًا أو أصِبه",
  ["You have the potato!"] = "البطاطا معك!",
  ["Get rid of it!"] = "تخلّص منها!",
  ["Waiting for players"] = "في انتظار اللاعبين",
  ["Another is in the oven"] = "واحدة أخرى في الفرن",
  ["The first is in the oven"] = "الأولى في الفرن",
  ["It burst on {name}"] = "انفجرت عند {name}",
  ["It burst on {name}: +{points}"] = "انفجرت عند {name}: +{points}",
  ["Burst!"] = "انفجرت!",
  ["Burst! -{points}"] = "انفجرت! -{points}",
  ["{name} ran off with it"] = "اختفت مع {name}",
})
