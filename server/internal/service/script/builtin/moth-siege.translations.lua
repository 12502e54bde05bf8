-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["Moth Siege"] = "Asedio de polillas",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "Todos contra las oleadas. Mantén a las polillas en tu luz, y lanza y destella para matarlas. Cada oleada vencida da puntos a todos. Cada farol que apaga el jardín cuesta una vida, y sin vidas se acaba la ronda.",
  ["Gnat"] = "Mosquito",
  ["Rimewing"] = "Alaescarcha",
  ["Siege Queen"] = "Reina del asedio",
  ["Next wave"] = "Próxima oleada",
  ["Wave {wave}"] = "Oleada {wave}",
  ["Wave {wave}: the Queen!"] = "Oleada {wave}: ¡la Reina!",
  ["Wave beaten! +{points} each"] = "¡Oleada vencida! +{points} para todos",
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
  ["Beat the waves together, and keep a life until dawn."] = "Vence las oleadas en equipo y conserva una vida hasta el alba.",
  ["Moths killed"] = "Polillas abatidas",
  ["Score"] = "Puntos",
  ["Size of the waves, in percent"] = "Tamaño de las oleadas, en porcentaje",
  ["Dawn has come, and the garden stands."] = "Ha llegado el alba, y el jardín resiste.",
  ["Lives"] = "Vidas",
  ["Moths left"] = "Polillas restantes",
  ["Too slow! Lives: {lives}"] = "¡Demasiado lento! Vidas: {lives}",
  ["The moths have overrun the garden."] = "Las polillas han invadido el jardín.",
})

game.translate("pt", {
  ["Moth Siege"] = "Cerco das mariposas",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "Todos contra as ondas. Mantenha as mariposas na sua luz, e lance e solte clarões para matá-las. Cada onda vencida dá pontos a todos. Cada lanterna que o jardim apaga custa uma vida, e sem vidas a rodada acaba.",
  ["Gnat"] = "Mosquito",
  ["Rimewing"] = "Asa-de-geada",
  ["Siege Queen"] = "Rainha do cerco",
  ["Next wave"] = "Próxima onda",
  ["Wave {wave}"] = "Onda {wave}",
  ["Wave {wave}: the Queen!"] = "Onda {wave}: a Rainha!",
  ["Wave beaten! +{points} each"] = "Onda vencida! +{points} para cada um",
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
  ["Beat the waves together, and keep a life until dawn."] = "Vença as ondas em equipe e guarde uma vida até o amanhecer.",
  ["Moths killed"] = "Mariposas abatidas",
  ["Score"] = "Pontos",
  ["Size of the waves, in percent"] = "Tamanho das ondas, em porcentagem",
  ["Dawn has come, and the garden stands."] = "Amanheceu, e o jardim resiste.",
  ["Lives"] = "Vidas",
  ["Moths left"] = "Mariposas restantes",
  ["Too slow! Lives: {lives}"] = "Lento demais! Vidas: {lives}",
  ["The moths have overrun the garden."] = "As mariposas tomaram o jardim.",
})

game.translate("fr", {
  ["Moth Siege"] = "Siège des phalènes",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "Tout le monde contre les vagues. Garde les phalènes dans ta lumière, lance et flamboie pour les tuer. Chaque vague vaincue rapporte à tous. Chaque lanterne que le jardin éteint coûte une vie, et sans vie la manche s’arrête.",
  ["Gnat"] = "Moucheron",
  ["Rimewing"] = "Aile-de-givre",
  ["Siege Queen"] = "Reine du siège",
  ["Next wave"] = "Prochaine vague",
  ["Wave {wave}"] = "Vague {wave}",
  ["Wave {wave}: the Queen!"] = "Vague {wave} : la Reine !",
  ["Wave beaten! +{points} each"] = "Vague vaincue ! +{points} chacun",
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
  ["Beat the waves together, and keep a life until dawn."] = "Repousse les vagues en équipe et garde une vie jusqu’à l’aube.",
  ["Moths killed"] = "Phalènes abattues",
  ["Score"] = "Score",
  ["Size of the waves, in percent"] = "Taille des vagues, en pour cent",
  ["Dawn has come, and the garden stands."] = "L’aube est là, et le jardin tient bon.",
  ["Lives"] = "Vies",
  ["Moths left"] = "Phalènes restantes",
  ["Too slow! Lives: {lives}"] = "Trop lent ! Vies : {lives}",
  ["The moths have overrun the garden."] = "Les phalènes ont envahi le jardin.",
})

game.translate("de", {
  ["Moth Siege"] = "Mottenbelagerung",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "Alle gegen die Wellen. Halte Motten in deinem Licht, wirf und lodere auf, um sie zu erlegen. Jede besiegte Welle bringt allen Punkte. Jede Laterne, die der Garten löscht, kostet ein Leben, und ohne Leben endet die Runde.",
  ["Gnat"] = "Mücke",
  ["Rimewing"] = "Raureifflügel",
  ["Siege Queen"] = "Belagerungskönigin",
  ["Next wave"] = "Nächste Welle",
  ["Wave {wave}"] = "Welle {wave}",
  ["Wave {wave}: the Queen!"] = "Welle {wave}: die Königin!",
  ["Wave beaten! +{points} each"] = "Welle besiegt! +{points} für alle",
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
  ["Beat the waves together, and keep a life until dawn."] =
    "Besiegt gemeinsam die Wellen und behaltet ein Leben bis zum Morgen.",
  ["Moths killed"] = "Motten erlegt",
  ["Score"] = "Punkte",
  ["Size of the waves, in percent"] = "Größe der Wellen, in Prozent",
  ["Dawn has come, and the garden stands."] = "Der Morgen ist da, und der Garten hält stand.",
  ["Lives"] = "Leben",
  ["Moths left"] = "Motten übrig",
  ["Too slow! Lives: {lives}"] = "Zu langsam! Leben: {lives}",
  ["The moths have overrun the garden."] = "Die Motten haben den Garten überrannt.",
})

game.translate("ru", {
  ["Moth Siege"] = "Осада мотыльков",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "Все против волн. Держи мотыльков в своём свете, бросай и вспыхивай, чтобы их убить. Каждая отбитая волна приносит очки всем. Каждый фонарик, погашенный садом, стоит жизни, а без жизней раунд кончается.",
  ["Gnat"] = "Мошка",
  ["Rimewing"] = "Инеекрыл",
  ["Siege Queen"] = "Королева осады",
  ["Next wave"] = "Следующая волна",
  ["Wave {wave}"] = "Волна {wave}",
  ["Wave {wave}: the Queen!"] = "Волна {wave}: Королева!",
  ["Wave beaten! +{points} each"] = "Волна отбита! +{points} каждому",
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
  ["Beat the waves together, and keep a life until dawn."] = "Отбивайте волны вместе и сохраните жизнь до рассвета.",
  ["Moths killed"] = "Убито мотыльков",
  ["Score"] = "Очки",
  ["Size of the waves, in percent"] = "Размер волн, в процентах",
  ["Dawn has come, and the garden stands."] = "Настал рассвет, и сад устоял.",
  ["Lives"] = "Жизни",
  ["Moths left"] = "Осталось мотыльков",
  ["Too slow! Lives: {lives}"] = "Слишком медленно! Жизней: {lives}",
  ["The moths have overrun the garden."] = "Мотыльки заполонили сад.",
})

game.translate("ja", {
  ["Moth Siege"] = "蛾の包囲戦",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "全員でウェーブに立ち向かう。蛾を光の中にとらえ、投げとフレアで倒そう。ウェーブを退けるたびに全員が得点。庭にランタンを消されるたびにライフが減り、なくなるとラウンド終了。",
  ["Gnat"] = "ブヨ",
  ["Rimewing"] = "ムヒョウバネ",
  ["Siege Queen"] = "包囲の女王",
  ["Next wave"] = "次のウェーブ",
  ["Wave {wave}"] = "ウェーブ{wave}",
  ["Wave {wave}: the Queen!"] = "ウェーブ{wave}：女王だ！",
  ["Wave beaten! +{points} each"] = "ウェーブ撃退！全員に+{points}",
  ["The Queen is on {name}. Go and help!"] = "女王が{name}を狙っている。助けに行こう！",
  ["{n} lanterns beat the Queen together, and win a life back."] = "{n}個のランタンが力を合わせて女王を倒し、ライフを1つ取り戻した。",
  ["{name} fell, and that was the last life. The moths have won."] = "{name}が倒れ、最後のライフが尽きた。蛾の勝ちだ。",
  ["{name} fell. Lives: {lives}"] = "{name}が倒れた。ライフ：{lives}",
  ["Rain grounds the moths. Strike now!"] = "雨で蛾が飛べない。今だ！",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] = "庭を守り抜いた！撃退したウェーブ：{waves}。ルームの記録は{record}。",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] = "庭は陥落した。撃退したウェーブ：{waves}。ルームの記録は{record}。",
  ["the most waves that this room has beaten"] = "このルームの最多撃退ウェーブ数",
  ["The most waves that this room has beaten: {waves}."] = "このルームの最多撃退ウェーブ数：{waves}。",
  ["Beat the waves together, and keep a life until dawn."] = "力を合わせてウェーブを退け、夜明けまでライフを守ろう。",
  ["Moths killed"] = "倒した蛾",
  ["Score"] = "スコア",
  ["Size of the waves, in percent"] = "ウェーブの規模（％）",
  ["Dawn has come, and the garden stands."] = "夜が明け、庭は守られた。",
  ["Lives"] = "ライフ",
  ["Moths left"] = "残りの蛾",
  ["Too slow! Lives: {lives}"] = "間に合わなかった！ライフ：{lives}",
  ["The moths have overrun the garden."] = "庭は蛾に埋め尽くされた。",
})

game.translate("zh-Hans", {
  ["Moth Siege"] = "飞蛾围城",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "所有人一起抵御一波波飞蛾。用灯光照住飞蛾，靠投掷和闪耀消灭它们。每击退一波，大家都得分。花园每熄灭一盏灯笼就少一条命，命用完则回合结束。",
  ["Gnat"] = "小蚋",
  ["Rimewing"] = "雾凇翼",
  ["Siege Queen"] = "围城女王",
  ["Next wave"] = "下一波",
  ["Wave {wave}"] = "第{wave}波",
  ["Wave {wave}: the Queen!"] = "第{wave}波：女王来了！",
  ["Wave beaten! +{points} each"] = "击退一波！每人+{points}",
  ["The Queen is on {name}. Go and help!"] = "女王盯上了{name}。快去帮忙！",
  ["{n} lanterns beat the Queen together, and win a life back."] = "{n}盏灯笼合力击败女王，赢回一条命。",
  ["{name} fell, and that was the last life. The moths have won."] = "{name}倒下了，这是最后一条命。飞蛾赢了。",
  ["{name} fell. Lives: {lives}"] = "{name}倒下了。剩余生命：{lives}",
  ["Rain grounds the moths. Strike now!"] = "雨水让飞蛾落地了。快进攻！",
  ["The garden stands! Waves beaten: {waves}. The room's record is {record}."] = "花园守住了！击退波数：{waves}。房间纪录是{record}。",
  ["The garden has fallen. Waves beaten: {waves}. The room's record is {record}."] = "花园失守了。击退波数：{waves}。房间纪录是{record}。",
  ["the most waves that this room has beaten"] = "本房间击退的最多波数",
  ["The most waves that this room has beaten: {waves}."] = "本房间击退的最多波数：{waves}。",
  ["Beat the waves together, and keep a life until dawn."] = "齐心击退一波波飞蛾，把命留到天亮。",
  ["Moths killed"] = "消灭飞蛾数",
  ["Score"] = "得分",
  ["Size of the waves, in percent"] = "每波规模（百分比）",
  ["Dawn has come, and the garden stands."] = "天亮了，花园守住了。",
  ["Lives"] = "生命",
  ["Moths left"] = "剩余飞蛾",
  ["Too slow! Lives: {lives}"] = "太慢了！剩余生命：{lives}",
  ["The moths have overrun the garden."] = "飞蛾占领了花园。",
})

game.translate("ar", {
  ["Moth Siege"] = "حصار العث",
  ["Everybody against the waves. Keep moths in your light, throw and flare to kill them. Each wave beaten pays you all. Each lantern that the garden snuffs costs a life, and with none left the round ends."] =
    "الجميع ضد الموجات. أبقِ العث في ضوئك، وارمِ وتوهّج لتقتله. كل موجة تُصدّ تكافئ الجميع. كل فانوس تطفئه الحديقة يكلّف حياة، وبنفادها تنتهي الجولة.",
  ["Gnat"] = "بعوضة",
  ["Rimewing"] = "جناح الجليد",
  ["Siege Queen"] = "ملكة الحصار",
  ["Next wave"] = "الموجة التالية",
  ["Wave {wave}"] = "الموجة {wave}",
  ["Wave {wave}: the Queen!"] = "الموجة {wave}: الملكة!",
  ["Wave beaten! +{points} each"] = "صُدّت الموجة! +{points} لكل لاعب",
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
  ["Beat the waves together, and keep a life until dawn."] = "صدّوا الموجات معًا وحافظوا على حياة حتى الفجر.",
  ["Moths killed"] = "العث المقتول",
  ["Score"] = "النقاط",
  ["Size of the waves, in percent"] = "حجم الموجات بالنسبة المئوية",
  ["Dawn has come, and the garden stands."] = "طلع الفجر والحديقة صامدة.",
  ["Lives"] = "الحيوات",
  ["Moths left"] = "العث الباقي",
  ["Too slow! Lives: {lives}"] = "فات الوقت! الحيوات: {lives}",
  ["The moths have overrun the garden."] = "اجتاح العث الحديقة.",
})
