rule {
  name = "Clock",
  description = "Counts rounds and seconds, and sets a moth of its own on the garden.",
}

on("round.start", function()
  store.set("rounds", (store.get("rounds") or 0) + 1)
  store.set("seconds", 0)
  timer.every("second", 1)
  game.define_moth { name = "Cuckoo", like = "Frostwing", health = 777, bite = 1, appetite = 0 }
  local x, y = game.random_spot()
  game.add_nest { x = x, y = y, kind = "Cuckoo", max = 1, respawn = 600 }
end)

on("timer", function()
  store.set("seconds", store.get("seconds") + 1)
  game.show("second " .. store.get("seconds"))
end)

on("round.end", function()
  game.say("Round " .. store.get("rounds") .. " of this room.")
end)
