-- A mode that shows the most that one can, for the tests of layout and of the pseudo-locale.
game.mode {
  name = "Everything at Once",
  description = "Four meters, four columns, a thing and a zone of each look. Commands do the rest.",
  goal = "Carry the golden key to your base before the night has closed in.",
  columns = {
    { id = "keys", label = "Keys brought home" },
    { id = "lasted", label = "Lasted", unit = "seconds" },
    { id = "saves", label = "Saves" },
    { id = "slips", label = "Slips" },
  },
  needs = { mode = "solo", moths = "off", weather = "off" },
  options = {
    { id = "target", label = "Keys to win", min = 1, max = 9, default = 3 },
    { id = "mist", label = "Mist on the ground", default = false },
    { id = "pace", label = "Pace", choices = { { id = "slow", label = "Slow" }, { id = "fast", label = "Fast" } }, default = "slow" },
  },
  beacons = false,
  powers = { flare = false },
}

local text = game.text

-- The pseudo-locale disguises the texts of a script that has any translations.
game.translate("de", { ["Everything at Once"] = "Alles auf einmal", ["Lives left"] = "Übrige Leben" })

on("round.start", function()
  for _, player in ipairs(game.players()) do
    game.set(player, "keys", 12)
    game.set(player, "lasted", 75)
    game.set(player, "saves", player.id)
    game.tint(player, "#8f7bff", "shield")
    game.show(text("Bring the key to your base"), player)
    if not player.bot then
      game.thing("key", { x = player.x, y = player.y, emblem = "key", label = text("Golden key"), keep_on_hit = true })
      game.give("key", player)
      game.zone("base", { x = player.x, y = player.y, radius = 2, look = "base", label = text("Your base") })
    else
      game.freeze(player, 60)
    end
  end
  game.show(text("The key is on its way"))
  game.meter("lives", { label = text("Lives left"), value = 3, max = 5, style = "pips" })
  game.meter("lead", { label = text("Seconds to win"), value = 120, max = 600, style = "bar" })
  game.meter("wave", { label = text("Wave"), value = 3, max = 12 })
  game.meter("night", { label = text("Night closes in"), value = 300, style = "clock" })
end)

command("night", "leaves you out in the night", function(player)
  local x = player.x + (player.x > game.round().width / 2 and -5 or 5)
  game.zone("light", { x = x, y = player.y, radius = 3, look = "night" })
  game.zone("pit", { x = x, y = player.y, radius = 1.5, look = "danger" })
end)

command("wisp", "makes you a wisp", function(player) game.put_out(player, { wisp = true }) end)

command("out", "puts you out", function(player) game.put_out(player) end)

command("lose", "loses the round for all", function()
  game.finish { lost = true, reason = text("The night took the key, and every light with it.") }
end)
