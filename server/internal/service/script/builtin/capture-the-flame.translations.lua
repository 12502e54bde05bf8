-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Capture the Flame"] = "Captura la llama",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "Dos equipos, dos llamas. Lleva la suya a tu base mientras la tuya esté en casa. Un golpe hace soltar una llama, y tocar la tuya la devuelve a casa.",
  ["Carry their flame to your base while yours is at home."] = "Lleva su llama a tu base mientras la tuya esté en casa.",
  ["Captures"] = "Capturas",
  ["Saves"] = "Rescates",
  ["Captures to win"] = "Capturas para ganar",
  ["Time is up. Captures decide, and then saves."] = "Se acabó el tiempo. Deciden las capturas, y luego los rescates.",
  ["{name} captured a flame!"] = "¡{name} capturó una llama!",
  ["{name} made the winning capture."] = "{name} hizo la captura decisiva.",
  ["Take their flame"] = "Toma su llama",
  ["Get your flame back"] = "Recupera tu llama",
  ["Bring it to your base"] = "Llévala a tu base",
  ["Help their flame to your base"] = "Ayuda a llevar su llama a tu base",
  ["Both flames go home"] = "Las dos llamas vuelven",
  ["{name} has your flame!"] = "¡{name} tiene tu llama!",
  ["{name} saved your flame!"] = "¡{name} rescató tu llama!",
})

game.translate("pt", {
  ["Capture the Flame"] = "Capture a chama",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "Duas equipes, duas chamas. Leve a deles à sua base enquanto a sua estiver em casa. Um golpe derruba uma chama, e tocar na sua a devolve para casa.",
  ["Carry their flame to your base while yours is at home."] = "Leve a chama deles à sua base enquanto a sua estiver em casa.",
  ["Captures"] = "Capturas",
  ["Saves"] = "Resgates",
  ["Captures to win"] = "Capturas para vencer",
  ["Time is up. Captures decide, and then saves."] = "O tempo acabou. Decidem as capturas, e depois os resgates.",
  ["{name} captured a flame!"] = "{name} capturou uma chama!",
  ["{name} made the winning capture."] = "{name} fez a captura decisiva.",
  ["Take their flame"] = "Pegue a chama deles",
  ["Get your flame back"] = "Recupere a sua chama",
  ["Bring it to your base"] = "Leve-a à sua base",
  ["Help their flame to your base"] = "Ajude a levar a chama deles à sua base",
  ["Both flames go home"] = "As duas chamas voltam",
  ["{name} has your flame!"] = "{name} está com a sua chama!",
  ["{name} saved your flame!"] = "{name} resgatou a sua chama!",
})

game.translate("fr", {
  ["Capture the Flame"] = "Capture de la flamme",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "Deux équipes, deux flammes. Rapporte la leur à ta base quand la tienne y est. Un coup fait lâcher une flamme, et toucher la tienne la renvoie à ta base.",
  ["Carry their flame to your base while yours is at home."] = "Rapporte leur flamme à ta base quand la tienne y est.",
  ["Captures"] = "Captures",
  ["Saves"] = "Sauvetages",
  ["Captures to win"] = "Captures pour gagner",
  ["Time is up. Captures decide, and then saves."] = "Le temps est écoulé. Les captures décident, puis les sauvetages.",
  ["{name} captured a flame!"] = "{name} a capturé une flamme !",
  ["{name} made the winning capture."] = "{name} a réussi la capture décisive.",
  ["Take their flame"] = "Prends leur flamme",
  ["Get your flame back"] = "Récupère ta flamme",
  ["Bring it to your base"] = "Rapporte-la à ta base",
  ["Help their flame to your base"] = "Aide à rapporter leur flamme à ta base",
  ["Both flames go home"] = "Retour des deux flammes",
  ["{name} has your flame!"] = "{name} a ta flamme !",
  ["{name} saved your flame!"] = "{name} a sauvé ta flamme !",
})

game.translate("de", {
  ["Capture the Flame"] = "Erobere die Flamme",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "Zwei Teams, zwei Flammen. Trag ihre zu deiner Basis, während deine zu Hause ist. Ein Treffer lässt eine Flamme fallen, und eine Berührung schickt deine heim.",
  ["Carry their flame to your base while yours is at home."] = "Trag ihre Flamme zu deiner Basis, während deine zu Hause ist.",
  ["Captures"] = "Eroberungen",
  ["Saves"] = "Rettungen",
  ["Captures to win"] = "Eroberungen zum Sieg",
  ["Time is up. Captures decide, and then saves."] = "Die Zeit ist um. Es entscheiden die Eroberungen, dann die Rettungen.",
  ["{name} captured a flame!"] = "{name} hat eine Flamme erobert!",
  ["{name} made the winning capture."] = "{name} gelang die entscheidende Eroberung.",
  ["Take their flame"] = "Hol ihre Flamme",
  ["Get your flame back"] = "Hol deine Flamme zurück",
  ["Bring it to your base"] = "Bring sie zu deiner Basis",
  ["Help their flame to your base"] = "Hilf, ihre Flamme zu deiner Basis zu bringen",
  ["Both flames go home"] = "Beide Flammen kehren heim",
  ["{name} has your flame!"] = "{name} hat deine Flamme!",
  ["{name} saved your flame!"] = "{name} hat deine Flamme gerettet!",
})

game.translate("ru", {
  ["Capture the Flame"] = "Захват пламени",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "Две команды, два пламени. Принеси чужое на свою базу, пока твоё дома. Попадание выбивает пламя, а касание возвращает твоё домой.",
  ["Carry their flame to your base while yours is at home."] = "Принеси чужое пламя на свою базу, пока твоё дома.",
  ["Captures"] = "Захваты",
  ["Saves"] = "Спасения",
  ["Captures to win"] = "Захватов для победы",
  ["Time is up. Captures decide, and then saves."] = "Время вышло. Решают захваты, а затем спасения.",
  ["{name} captured a flame!"] = "{name} захватывает пламя!",
  ["{name} made the winning capture."] = "{name} совершает победный захват.",
  ["Take their flame"] = "Забери их пламя",
  ["Get your flame back"] = "Верни своё пламя",
  ["Bring it to your base"] = "Неси его на свою базу",
  ["Help their flame to your base"] = "Помоги донести их пламя до базы",
  ["Both flames go home"] = "Оба пламени вернутся",
  ["{name} has your flame!"] = "{name} уносит твоё пламя!",
  ["{name} saved your flame!"] = "{name} спасает твоё пламя!",
})

game.translate("ja", {
  ["Capture the Flame"] = "炎の争奪戦",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "2つのチームに2つの炎。味方の炎が陣地にある間に、敵の炎を持ち帰ろう。攻撃が当たると炎は落ち、味方の炎は触れると陣地に戻る。",
  ["Carry their flame to your base while yours is at home."] = "味方の炎が陣地にある間に、敵の炎を持ち帰ろう。",
  ["Captures"] = "奪取",
  ["Saves"] = "奪還",
  ["Captures to win"] = "勝利に必要な奪取数",
  ["Time is up. Captures decide, and then saves."] = "時間切れ。奪取数、次に奪還数で決まる。",
  ["{name} captured a flame!"] = "{name}が炎を奪取！",
  ["{name} made the winning capture."] = "{name}が勝負を決める奪取に成功した。",
  ["Take their flame"] = "敵の炎を奪おう",
  ["Get your flame back"] = "味方の炎を取り返そう",
  ["Bring it to your base"] = "陣地へ持ち帰ろう",
  ["Help their flame to your base"] = "敵の炎の持ち帰りを助けよう",
  ["Both flames go home"] = "両方の炎が戻るまで",
  ["{name} has your flame!"] = "{name}に炎を取られた！",
  ["{name} saved your flame!"] = "{name}が炎を奪還！",
})

game.translate("zh-Hans", {
  ["Capture the Flame"] = "夺焰战",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "两支队伍，两团火焰。趁己方火焰在家，把对方的带回基地。被击中会掉落火焰，碰到己方火焰就能送它回家。",
  ["Carry their flame to your base while yours is at home."] = "趁己方火焰在家，把对方的火焰带回基地。",
  ["Captures"] = "夺取",
  ["Saves"] = "夺回",
  ["Captures to win"] = "获胜所需夺取数",
  ["Time is up. Captures decide, and then saves."] = "时间到。先比夺取数，再比夺回数。",
  ["{name} captured a flame!"] = "{name}夺取了火焰！",
  ["{name} made the winning capture."] = "{name}完成了制胜的夺取。",
  ["Take their flame"] = "去夺对方的火焰",
  ["Get your flame back"] = "夺回己方的火焰",
  ["Bring it to your base"] = "把它带回基地",
  ["Help their flame to your base"] = "协助把对方的火焰带回基地",
  ["Both flames go home"] = "双方火焰即将归位",
  ["{name} has your flame!"] = "{name}拿走了你们的火焰！",
  ["{name} saved your flame!"] = "{name}夺回了你们的火焰！",
})

game.translate("ar", {
  ["Capture the Flame"] = "اخطف اللهب",
  ["Two teams, two flames. Carry theirs to your base while yours is at home. A hit drops a flame, and a touch sends your own home."] =
    "فريقان ولهبان. احمل لهبهم إلى قاعدتك ولهبك في مكانه. الإصابة تُسقط اللهب، ولمس لهبك يعيده إلى قاعدتك.",
  ["Carry their flame to your base while yours is at home."] = "احمل لهبهم إلى قاعدتك ولهبك في مكانه.",
  ["Captures"] = "الخطفات",
  ["Saves"] = "الإنقاذات",
  ["Captures to win"] = "الخطفات اللازمة للفوز",
  ["Time is up. Captures decide, and then saves."] = "انتهى الوقت. تحسم الخطفات ثم الإنقاذات.",
  ["{name} captured a flame!"] = "خطفة ناجحة من {name}!",
  ["{name} made the winning capture."] = "خطفة الفوز من {name}.",
  ["Take their flame"] = "خذ لهبهم",
  ["Get your flame back"] = "استعد لهبك",
  ["Bring it to your base"] = "أوصله إلى قاعدتك",
  ["Help their flame to your base"] = "ساعد في إيصال لهبهم إلى قاعدتك",
  ["Both flames go home"] = "عودة اللهبين",
  ["{name} has your flame!"] = "لهبك مع {name}!",
  ["{name} saved your flame!"] = "عاد لهبك بفضل {name}!",
})
