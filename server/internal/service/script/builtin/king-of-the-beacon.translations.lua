-- These are model-translated: no native speaker has reviewed them.

game.translate("es", {
  ["King of the Beacon"] = "Rey del faro",
  ["You are king!"] = "¡El trono es tuyo!",
  ["Empty throne"] = "Trono vacío",
  ["The throne is empty"] = "El trono está vacío",
  ["On the throne: {names}"] = "En el trono: {names}",
  ["Deposed!"] = "¡Perdiste el trono!",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "El terreno alrededor de cada faro es un trono. Tómalo, y cuenta cada segundo que lo ocupes. Golpea a un rey para vaciar el trono.",
  ["Hold the ring round the beacon for longest."] = "Ocupa el anillo del faro más tiempo que nadie.",
  ["Held"] = "Reinado",
  ["Kings toppled"] = "Reyes derrocados",
  ["Seconds to win"] = "Segundos para ganar",
  ["The throne was held for {seconds} s."] = "El trono se ocupó durante {seconds} s.",
})

game.translate("pt", {
  ["King of the Beacon"] = "Rei do farol",
  ["You are king!"] = "O trono é seu!",
  ["Empty throne"] = "Trono vazio",
  ["The throne is empty"] = "O trono está vazio",
  ["On the throne: {names}"] = "No trono: {names}",
  ["Deposed!"] = "Você perdeu o trono!",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "O chão em volta de cada farol é um trono. Tome-o, e cada segundo nele conta. Acerte um rei para esvaziar o trono.",
  ["Hold the ring round the beacon for longest."] = "Ocupe o anel do farol por mais tempo.",
  ["Held"] = "Reinado",
  ["Kings toppled"] = "Reis derrubados",
  ["Seconds to win"] = "Segundos para vencer",
  ["The throne was held for {seconds} s."] = "O trono foi ocupado por {seconds} s.",
})

game.translate("fr", {
  ["King of the Beacon"] = "Roi du phare",
  ["You are king!"] = "Le trône est à toi !",
  ["Empty throne"] = "Trône vide",
  ["The throne is empty"] = "Le trône est vide",
  ["On the throne: {names}"] = "Sur le trône : {names}",
  ["Deposed!"] = "Tu perds le trône !",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "Le sol autour de chaque phare est un trône. Prends-le : chaque seconde où tu le tiens compte. Frappe un roi pour libérer le trône.",
  ["Hold the ring round the beacon for longest."] = "Tiens l’anneau du phare le plus longtemps.",
  ["Held"] = "Règne",
  ["Kings toppled"] = "Rois renversés",
  ["Seconds to win"] = "Secondes pour gagner",
  ["The throne was held for {seconds} s."] = "Le trône a été tenu {seconds} s.",
})

game.translate("de", {
  ["King of the Beacon"] = "König des Leuchtfeuers",
  ["You are king!"] = "Der Thron gehört dir!",
  ["Empty throne"] = "Leerer Thron",
  ["The throne is empty"] = "Der Thron ist leer",
  ["On the throne: {names}"] = "Auf dem Thron: {names}",
  ["Deposed!"] = "Entthront!",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "Der Boden um jedes Leuchtfeuer ist ein Thron. Nimm ihn ein: Jede Sekunde, die du ihn hältst, zählt. Triff einen König, um den Thron zu leeren.",
  ["Hold the ring round the beacon for longest."] = "Halte den Ring um das Leuchtfeuer am längsten.",
  ["Held"] = "Gehalten",
  ["Kings toppled"] = "Gestürzte Könige",
  ["Seconds to win"] = "Sekunden zum Sieg",
  ["The throne was held for {seconds} s."] = "Der Thron wurde {seconds} s gehalten.",
})

game.translate("ru", {
  ["King of the Beacon"] = "Король маяка",
  ["You are king!"] = "Трон твой!",
  ["Empty throne"] = "Пустой трон",
  ["The throne is empty"] = "Трон пуст",
  ["On the throne: {names}"] = "На троне: {names}",
  ["Deposed!"] = "Тебя свергли!",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "Земля вокруг каждого маяка — трон. Займи его: каждая секунда на троне идёт в счёт. Попади в короля, чтобы освободить трон.",
  ["Hold the ring round the beacon for longest."] = "Удерживай кольцо у маяка дольше всех.",
  ["Held"] = "На троне",
  ["Kings toppled"] = "Свергнуто королей",
  ["Seconds to win"] = "Секунд до победы",
  ["The throne was held for {seconds} s."] = "Трон удерживали {seconds} с.",
})

game.translate("ja", {
  ["King of the Beacon"] = "灯台の王",
  ["You are king!"] = "きみが王だ！",
  ["Empty throne"] = "空の玉座",
  ["The throne is empty"] = "玉座は空いている",
  ["On the throne: {names}"] = "玉座：{names}",
  ["Deposed!"] = "王位を追われた！",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "灯台のまわりは玉座。座っている1秒ごとに得点になる。王に当てると玉座が空く。",
  ["Hold the ring round the beacon for longest."] = "灯台の輪をいちばん長く守ろう。",
  ["Held"] = "在位",
  ["Kings toppled"] = "倒した王",
  ["Seconds to win"] = "勝利までの秒数",
  ["The throne was held for {seconds} s."] = "玉座が{seconds}秒守られた。",
})

game.translate("zh-Hans", {
  ["King of the Beacon"] = "灯塔之王",
  ["You are king!"] = "你成了国王！",
  ["Empty throne"] = "空王座",
  ["The throne is empty"] = "王座空着",
  ["On the throne: {names}"] = "在位：{names}",
  ["Deposed!"] = "你被推翻了！",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "每座灯塔周围的地面都是王座。占领它，守住的每一秒都算分。击中国王即可清空王座。",
  ["Hold the ring round the beacon for longest."] = "守住灯塔周围的圆环，时间最长者获胜。",
  ["Held"] = "在位",
  ["Kings toppled"] = "推翻国王",
  ["Seconds to win"] = "获胜所需秒数",
  ["The throne was held for {seconds} s."] = "王座被守住了 {seconds} 秒。",
})

game.translate("ar", {
  ["King of the Beacon"] = "ملك المنارة",
  ["You are king!"] = "العرش لك!",
  ["Empty throne"] = "عرش شاغر",
  ["The throne is empty"] = "العرش شاغر",
  ["On the throne: {names}"] = "على العرش: {names}",
  ["Deposed!"] = "فقدت العرش!",
  ["The ground round each beacon is a throne. Take it, and every second that you hold it counts. Hit a king to empty the throne."] =
    "الأرض حول كل منارة عرش. استولِ عليه، فكل ثانية تحتفظ به فيها تُحسب. أصب ملكًا ليخلو العرش.",
  ["Hold the ring round the beacon for longest."] = "احتفظ بالحلقة حول المنارة أطول مدة.",
  ["Held"] = "مدة الحكم",
  ["Kings toppled"] = "الملوك المخلوعون",
  ["Seconds to win"] = "الثواني اللازمة للفوز",
  ["The throne was held for {seconds} s."] = "دام الاحتفاظ بالعرش {seconds} ث.",
})
