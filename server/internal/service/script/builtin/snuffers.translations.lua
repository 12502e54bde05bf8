-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Snuffers"] = "Apagavelas",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "El escondite. Uno empieza de apagavelas, y quien es tocado se le une. Los escondidos puntúan por cada segundo con los postigos abiertos, y los apagavelas por cada captura.",
  ["Shine for points, and dim before a snuffer finds you."] =
    "Brilla para puntuar, y atenúate antes de que te encuentre un apagavelas.",
  ["Points"] = "Puntos",
  ["Catches"] = "Capturas",
  ["Hunts"] = "Cacerías",
  ["Snuffers’ speed, in percent"] = "Velocidad de los apagavelas, en porcentaje",
  ["Time is up. The most points win."] = "Se acabó el tiempo. Gana quien tenga más puntos.",
  ["The last hunt is over. The most points win."] = "Terminó la última cacería. Gana quien tenga más puntos.",
  ["Shine to score, and dim to hide"] = "Brilla para puntuar, atenúate para esconderte",
  ["You are a snuffer: touch a hider"] = "Eres apagavelas: toca a un escondido",
  ["{name} is the snuffer. Hide!"] = "{name} es apagavelas. ¡Escóndete!",
  ["You are a snuffer!"] = "¡Eres apagavelas!",
  ["Hunt {number} of {hunts}"] = "Cacería {number} de {hunts}",
  ["Hiders left"] = "Escondidos",
  ["You outlasted the hunt: +{points}"] = "Sobreviviste a la cacería: +{points}",
  ["{snuffer} caught {hider}."] = "{snuffer} atrapó a {hider}.",
})

game.translate("pt", {
  ["Snuffers"] = "Apagadores",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "Esconde-esconde. Um começa como apagador, e quem é tocado se junta a ele. Os escondidos pontuam a cada segundo com as portinholas abertas, e os apagadores a cada captura.",
  ["Shine for points, and dim before a snuffer finds you."] = "Brilhe para pontuar, e escureça antes que um apagador ache você.",
  ["Points"] = "Pontos",
  ["Catches"] = "Capturas",
  ["Hunts"] = "Caçadas",
  ["Snuffers’ speed, in percent"] = "Velocidade dos apagadores, em porcentagem",
  ["Time is up. The most points win."] = "O tempo acabou. Vence quem tem mais pontos.",
  ["The last hunt is over. The most points win."] = "A última caçada acabou. Vence quem tem mais pontos.",
  ["Shine to score, and dim to hide"] = "Brilhe para pontuar, escureça para se esconder",
  ["You are a snuffer: touch a hider"] = "Você é apagador: toque em um escondido",
  ["{name} is the snuffer. Hide!"] = "{name} é o apagador. Esconda-se!",
  ["You are a snuffer!"] = "Você é apagador!",
  ["Hunt {number} of {hunts}"] = "Caçada {number} de {hunts}",
  ["Hiders left"] = "Escondidos",
  ["You outlasted the hunt: +{points}"] = "Você escapou da caçada: +{points}",
  ["{snuffer} caught {hider}."] = "{snuffer} pegou {hider}.",
})

game.translate("fr", {
  ["Snuffers"] = "Éteignoirs",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "Cache-cache. L’un commence éteignoir, et quiconque est touché le rejoint. Les fuyards marquent à chaque seconde volets ouverts, et les éteignoirs à chaque prise.",
  ["Shine for points, and dim before a snuffer finds you."] =
    "Brille pour marquer, et voile-toi avant qu’un éteignoir ne te trouve.",
  ["Points"] = "Points",
  ["Catches"] = "Prises",
  ["Hunts"] = "Chasses",
  ["Snuffers’ speed, in percent"] = "Vitesse des éteignoirs, en pour cent",
  ["Time is up. The most points win."] = "Le temps est écoulé. Le plus de points l’emporte.",
  ["The last hunt is over. The most points win."] = "La dernière chasse est finie. Le plus de points l’emporte.",
  ["Shine to score, and dim to hide"] = "Brille pour marquer, voile-toi pour te cacher",
  ["You are a snuffer: touch a hider"] = "Tu es un éteignoir : touche un fuyard",
  ["{name} is the snuffer. Hide!"] = "{name} est l’éteignoir. Cache-toi !",
  ["You are a snuffer!"] = "Tu es un éteignoir !",
  ["Hunt {number} of {hunts}"] = "Chasse {number} sur {hunts}",
  ["Hiders left"] = "Fuyards restants",
  ["You outlasted the hunt: +{points}"] = "Tu as échappé à la chasse : +{points}",
  ["{snuffer} caught {hider}."] = "{snuffer} a attrapé {hider}.",
})

game.translate("de", {
  ["Snuffers"] = "Lichtlöscher",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "Verstecken. Einer beginnt als Löscher, und wer berührt wird, schließt sich an. Versteckte punkten für jede Sekunde mit offenen Blenden, Löscher für jeden Fang.",
  ["Shine for points, and dim before a snuffer finds you."] =
    "Leuchte für Punkte, und blende ab, bevor dich ein Löscher findet.",
  ["Points"] = "Punkte",
  ["Catches"] = "Fänge",
  ["Hunts"] = "Jagden",
  ["Snuffers’ speed, in percent"] = "Tempo der Löscher, in Prozent",
  ["Time is up. The most points win."] = "Die Zeit ist um. Die meisten Punkte gewinnen.",
  ["The last hunt is over. The most points win."] = "Die letzte Jagd ist vorbei. Die meisten Punkte gewinnen.",
  ["Shine to score, and dim to hide"] = "Leuchte für Punkte, blende ab zum Verstecken",
  ["You are a snuffer: touch a hider"] = "Du bist Löscher: Berühre einen Versteckten",
  ["{name} is the snuffer. Hide!"] = "{name} ist der Löscher. Versteck dich!",
  ["You are a snuffer!"] = "Du bist Löscher!",
  ["Hunt {number} of {hunts}"] = "Jagd {number} von {hunts}",
  ["Hiders left"] = "Noch versteckt",
  ["You outlasted the hunt: +{points}"] = "Du hast die Jagd überstanden: +{points}",
  ["{snuffer} caught {hider}."] = "{snuffer} hat {hider} gefangen.",
})

game.translate("ru", {
  ["Snuffers"] = "Гасильщики",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "Прятки. Один начинает гасильщиком, и каждый, кого коснулись, присоединяется к нему. Прячущиеся получают очки за каждую секунду с открытыми шторками, а гасильщики за каждую поимку.",
  ["Shine for points, and dim before a snuffer finds you."] = "Свети ради очков и притуши свет, пока тебя не нашёл гасильщик.",
  ["Points"] = "Очки",
  ["Catches"] = "Поимки",
  ["Hunts"] = "Число охот",
  ["Snuffers’ speed, in percent"] = "Скорость гасильщиков, в процентах",
  ["Time is up. The most points win."] = "Время вышло. Побеждает тот, у кого больше очков.",
  ["The last hunt is over. The most points win."] = "Последняя охота окончена. Побеждает тот, у кого больше очков.",
  ["Shine to score, and dim to hide"] = "Свети ради очков, притуши свет, чтобы спрятаться",
  ["You are a snuffer: touch a hider"] = "Ты гасильщик: коснись прячущегося",
  ["{name} is the snuffer. Hide!"] = "{name} — гасильщик. Прячься!",
  ["You are a snuffer!"] = "Ты гасильщик!",
  ["Hunt {number} of {hunts}"] = "Охота {number} из {hunts}",
  ["Hiders left"] = "Ещё прячутся",
  ["You outlasted the hunt: +{points}"] = "Охота пережита: +{points}",
  ["{snuffer} caught {hider}."] = "{snuffer} ловит игрока {hider}.",
})

game.translate("ja", {
  ["Snuffers"] = "火消し鬼",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "かくれんぼ。1人が火消し鬼になり、触れられた人も鬼になる。隠れる側はシャッターを開けている1秒ごとに、鬼は捕まえるたびに得点する。",
  ["Shine for points, and dim before a snuffer finds you."] = "光って得点し、火消し鬼に見つかる前に減光しよう。",
  ["Points"] = "ポイント",
  ["Catches"] = "捕獲",
  ["Hunts"] = "鬼ごっこの回数",
  ["Snuffers’ speed, in percent"] = "火消し鬼の速さ（％）",
  ["Time is up. The most points win."] = "時間切れ。最多ポイントの勝ち。",
  ["The last hunt is over. The most points win."] = "最後の鬼ごっこが終了。最多ポイントの勝ち。",
  ["Shine to score, and dim to hide"] = "光れば得点、減光すれば隠れられる",
  ["You are a snuffer: touch a hider"] = "火消し鬼だ。隠れる側にタッチしよう",
  ["{name} is the snuffer. Hide!"] = "火消し鬼は{name}。隠れろ！",
  ["You are a snuffer!"] = "あなたは火消し鬼！",
  ["Hunt {number} of {hunts}"] = "鬼ごっこ {number}/{hunts}",
  ["Hiders left"] = "隠れる側の残り",
  ["You outlasted the hunt: +{points}"] = "逃げ切った：+{points}",
  ["{snuffer} caught {hider}."] = "{snuffer}が{hider}を捕まえた。",
})

game.translate("zh-Hans", {
  ["Snuffers"] = "熄灯人",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "捉迷藏。一人先当熄灯人，被碰到的人都会加入。躲藏者每敞开灯罩一秒就得分，熄灯人每抓到一人就得分。",
  ["Shine for points, and dim before a snuffer finds you."] = "发光得分，在熄灯人找到你之前遮光。",
  ["Points"] = "分数",
  ["Catches"] = "抓捕",
  ["Hunts"] = "追捕次数",
  ["Snuffers’ speed, in percent"] = "熄灯人的速度（百分比）",
  ["Time is up. The most points win."] = "时间到。分数最高者获胜。",
  ["The last hunt is over. The most points win."] = "最后一次追捕结束。分数最高者获胜。",
  ["Shine to score, and dim to hide"] = "发光得分，遮光躲藏",
  ["You are a snuffer: touch a hider"] = "你是熄灯人：去碰躲藏者",
  ["{name} is the snuffer. Hide!"] = "{name}是熄灯人。快躲起来！",
  ["You are a snuffer!"] = "你是熄灯人！",
  ["Hunt {number} of {hunts}"] = "追捕 {number}/{hunts}",
  ["Hiders left"] = "剩余躲藏者",
  ["You outlasted the hunt: +{points}"] = "你躲过了追捕：+{points}",
  ["{snuffer} caught {hider}."] = "{snuffer}抓到了{hider}。",
})

game.translate("ar", {
  ["Snuffers"] = "المُطفئون",
  ["Hide and seek. One starts as a snuffer, and whoever is touched joins them. Hiders score for each second with their shutters open, and snuffers for each catch."] =
    "لعبة الغميضة. يبدأ واحد مُطفئًا، وينضم إليه كل من يُلمس. يكسب المختبئون عن كل ثانية ومصاريعهم مفتوحة، والمُطفئون عن كل إمساك.",
  ["Shine for points, and dim before a snuffer finds you."] = "أضئ لتكسب النقاط، وعتّم قبل أن يجدك مُطفئ.",
  ["Points"] = "النقاط",
  ["Catches"] = "الإمساكات",
  ["Hunts"] = "المطاردات",
  ["Snuffers’ speed, in percent"] = "سرعة المُطفئين بالنسبة المئوية",
  ["Time is up. The most points win."] = "انتهى الوقت. الفوز لأكثر النقاط.",
  ["The last hunt is over. The most points win."] = "انتهت المطاردة الأخيرة. الفوز لأكثر النقاط.",
  ["Shine to score, and dim to hide"] = "أضئ لتكسب، وعتّم لتختبئ",
  ["You are a snuffer: touch a hider"] = "أنت مُطفئ: المس مختبئًا",
  ["{name} is the snuffer. Hide!"] = "المُطفئ: {name}. اختبئ!",
  ["You are a snuffer!"] = "أنت مُطفئ!",
  ["Hunt {number} of {hunts}"] = "المطاردة {number} من {hunts}",
  ["Hiders left"] = "المختبئون الباقون",
  ["You outlasted the hunt: +{points}"] = "نجوت من المطاردة: +{points}",
  ["{snuffer} caught {hider}."] = "وقع فانوس {hider} في يد {snuffer}.",
})
