-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Last Light"] = "Última luz",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "La noche avanza y consume a quien esté fuera de la luz. Las chispas curan tu llama. Nadie vuelve: los eliminados vagan como fuegos fatuos que pueden empujar.",
  ["Stay in the light, and be the last lantern lit."] = "Quédate en la luz y sé el último farol encendido.",
  ["Lasted"] = "Aguante",
  ["Foes snuffed"] = "Rivales apagados",
  ["Those who are out can push"] = "Los eliminados pueden empujar",
  ["Flame for each spark"] = "Llama por cada chispa",
  ["Dawn has come."] = "Ha llegado el alba.",
  ["Night closes in"] = "La noche avanza",
  ["The night is closing in!"] = "¡La noche avanza!",
  ["You are a wisp: push them into the night"] = "Eres un fuego fatuo: empújalos a la noche",
  ["Get back into the light!"] = "¡Vuelve a la luz!",
  ["Still lit"] = "Encendidos",
  ["The last light: {names}"] = "La última luz: {names}",
  ["The night took every light."] = "La noche se llevó todas las luces.",
  ["{name} is out"] = "{name} queda fuera",
})

game.translate("pt", {
  ["Last Light"] = "Última luz",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "A noite avança e consome quem estiver fora da luz. Faíscas curam a sua chama. Ninguém volta: os eliminados vagam como fogos-fátuos que podem empurrar.",
  ["Stay in the light, and be the last lantern lit."] = "Fique na luz e seja a última lanterna acesa.",
  ["Lasted"] = "Duração",
  ["Foes snuffed"] = "Rivais apagados",
  ["Those who are out can push"] = "Os eliminados podem empurrar",
  ["Flame for each spark"] = "Chama por faísca",
  ["Dawn has come."] = "Amanheceu.",
  ["Night closes in"] = "A noite avança",
  ["The night is closing in!"] = "A noite está avançando!",
  ["You are a wisp: push them into the night"] = "Você é um fogo-fátuo: empurre-os para a noite",
  ["Get back into the light!"] = "Volte para a luz!",
  ["Still lit"] = "Acesas",
  ["The last light: {names}"] = "A última luz: {names}",
  ["The night took every light."] = "A noite levou todas as luzes.",
  ["{name} is out"] = "{name} está fora",
})

game.translate("fr", {
  ["Last Light"] = "Dernière lueur",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "La nuit se resserre et épuise quiconque est hors de la lumière. Les étincelles ravivent ta flamme. Personne ne revient : les éliminés errent en feux follets qui peuvent pousser.",
  ["Stay in the light, and be the last lantern lit."] = "Reste dans la lumière et sois la dernière lanterne allumée.",
  ["Lasted"] = "Survie",
  ["Foes snuffed"] = "Rivaux éteints",
  ["Those who are out can push"] = "Les éliminés peuvent pousser",
  ["Flame for each spark"] = "Flamme par étincelle",
  ["Dawn has come."] = "L’aube est là.",
  ["Night closes in"] = "La nuit se resserre",
  ["The night is closing in!"] = "La nuit se resserre !",
  ["You are a wisp: push them into the night"] = "Tu es un feu follet : pousse-les dans la nuit",
  ["Get back into the light!"] = "Reviens dans la lumière !",
  ["Still lit"] = "Allumées",
  ["The last light: {names}"] = "La dernière lueur : {names}",
  ["The night took every light."] = "La nuit a pris toutes les lueurs.",
  ["{name} is out"] = "{name} est hors jeu",
})

game.translate("de", {
  ["Last Light"] = "Letztes Licht",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "Die Nacht rückt näher und zehrt an allen außerhalb des Lichts. Funken heilen deine Flamme. Niemand kehrt zurück: Wer raus ist, treibt als Irrlicht weiter und kann schubsen.",
  ["Stay in the light, and be the last lantern lit."] = "Bleib im Licht und sei die letzte brennende Laterne.",
  ["Lasted"] = "Überlebt",
  ["Foes snuffed"] = "Gegner gelöscht",
  ["Those who are out can push"] = "Wer raus ist, kann schubsen",
  ["Flame for each spark"] = "Flamme je Funke",
  ["Dawn has come."] = "Der Morgen ist da.",
  ["Night closes in"] = "Die Nacht rückt näher",
  ["The night is closing in!"] = "Die Nacht rückt näher!",
  ["You are a wisp: push them into the night"] = "Du bist ein Irrlicht: Schubs sie in die Nacht",
  ["Get back into the light!"] = "Zurück ins Licht!",
  ["Still lit"] = "Noch im Spiel",
  ["The last light: {names}"] = "Das letzte Licht: {names}",
  ["The night took every light."] = "Die Nacht hat jedes Licht geholt.",
  ["{name} is out"] = "{name} ist raus",
})

game.translate("ru", {
  ["Last Light"] = "Последний свет",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "Ночь наступает и истощает всех, кто вне света. Искры лечат твоё пламя. Никто не возвращается: выбывшие становятся огоньками и могут толкаться.",
  ["Stay in the light, and be the last lantern lit."] = "Держись на свету и останься последним горящим фонариком.",
  ["Lasted"] = "Время",
  ["Foes snuffed"] = "Погашено врагов",
  ["Those who are out can push"] = "Выбывшие могут толкаться",
  ["Flame for each spark"] = "Пламени за искру",
  ["Dawn has come."] = "Настал рассвет.",
  ["Night closes in"] = "Ночь наступит",
  ["The night is closing in!"] = "Ночь наступает!",
  ["You are a wisp: push them into the night"] = "Ты огонёк: толкай их в ночь",
  ["Get back into the light!"] = "Вернись на свет!",
  ["Still lit"] = "Ещё горят",
  ["The last light: {names}"] = "Последний свет: {names}",
  ["The night took every light."] = "Ночь забрала все огни.",
  ["{name} is out"] = "{name} выбывает",
})

game.translate("ja", {
  ["Last Light"] = "最後の灯",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "夜が迫り、光の外にいる者の炎を奪う。火の粉で炎は回復する。復活はなし。脱落者は鬼火となってさまよい、相手を押せる。",
  ["Stay in the light, and be the last lantern lit."] = "光の中にとどまり、最後まで灯り続けよう。",
  ["Lasted"] = "生存",
  ["Foes snuffed"] = "消灯させた数",
  ["Those who are out can push"] = "脱落者も相手を押せる",
  ["Flame for each spark"] = "火の粉1つの回復量",
  ["Dawn has come."] = "夜が明けた。",
  ["Night closes in"] = "夜が迫るまで",
  ["The night is closing in!"] = "夜が迫ってくる！",
  ["You are a wisp: push them into the night"] = "鬼火になった。相手を夜へ押し出そう",
  ["Get back into the light!"] = "光の中へ戻ろう！",
  ["Still lit"] = "残り",
  ["The last light: {names}"] = "最後の灯：{names}",
  ["The night took every light."] = "夜がすべての灯を奪った。",
  ["{name} is out"] = "{name}が脱落",
})

game.translate("zh-Hans", {
  ["Last Light"] = "最后的灯火",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "黑夜步步逼近，消耗光圈外的每个人。火花能恢复你的火焰。没有复活：出局者化作鬼火游荡，还能推人。",
  ["Stay in the light, and be the last lantern lit."] = "留在光圈里，成为最后亮着的灯笼。",
  ["Lasted"] = "存活",
  ["Foes snuffed"] = "熄灭对手数",
  ["Those who are out can push"] = "出局者可以推人",
  ["Flame for each spark"] = "每个火花恢复的火焰",
  ["Dawn has come."] = "天亮了。",
  ["Night closes in"] = "黑夜即将逼近",
  ["The night is closing in!"] = "黑夜正在逼近！",
  ["You are a wisp: push them into the night"] = "你是鬼火：把他们推进黑夜",
  ["Get back into the light!"] = "快回到光圈里！",
  ["Still lit"] = "仍亮着",
  ["The last light: {names}"] = "最后的灯火：{names}",
  ["The night took every light."] = "黑夜吞没了所有灯火。",
  ["{name} is out"] = "{name}出局了",
})

game.translate("ar", {
  ["Last Light"] = "الضوء الأخير",
  ["The night closes in, and drains whoever is outside the light. Sparks mend your flame. Nobody returns: those who are out drift on as wisps that can push."] =
    "يزحف الليل ويستنزف كل من هو خارج الضوء. الشرارات تداوي لهبك. لا أحد يعود: من يخرج يهيم طيفًا يستطيع الدفع.",
  ["Stay in the light, and be the last lantern lit."] = "ابقَ في الضوء وكن آخر فانوس مضاء.",
  ["Lasted"] = "الصمود",
  ["Foes snuffed"] = "خصوم أُطفئوا",
  ["Those who are out can push"] = "يستطيع الخارجون الدفع",
  ["Flame for each spark"] = "اللهب لكل شرارة",
  ["Dawn has come."] = "طلع الفجر.",
  ["Night closes in"] = "زحف الليل",
  ["The night is closing in!"] = "الليل يزحف!",
  ["You are a wisp: push them into the night"] = "أنت طيف: ادفعهم إلى الليل",
  ["Get back into the light!"] = "عُد إلى الضوء!",
  ["Still lit"] = "ما زال مضاءً",
  ["The last light: {names}"] = "الضوء الأخير: {names}",
  ["The night took every light."] = "أخذ الليل كل الأضواء.",
  ["{name} is out"] = "انطفأ فانوس {name}",
})
