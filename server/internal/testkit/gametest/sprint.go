package gametest

import "fmt"

// SprintMode returns the Lua of a mode that ends after so many seconds, which keeps a tournament short.
func SprintMode(seconds int) string {
	return fmt.Sprintf(`game.mode { name = "Sprint", description = "Gather.", goal = "Gather.", win = "points", columns = { { id = "taken", label = "Taken" } } }
on("round.start", function() timer.after("end", %d) end)
on("spark.pickup", function(player) game.add(player, "taken", 1) end)
on("timer", function() game.finish { reason = "Time." } end)
`, seconds)
}
