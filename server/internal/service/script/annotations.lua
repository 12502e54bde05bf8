---@meta
-- What a Glimwick house rule can use, for the Lua language server. Keep this file beside your
-- scripts; the server passes over it. Places and distances are in cells, and times in seconds.

---@alias Weather "clear"|"wind"|"fog"|"rain"|"storm"
---@alias Charm "mend"|"shield"|"magnet"|"ember"|"frost"
---@alias Status "burning"|"mending"|"chilled"|"shielded"|"magnet"|"ember"|"frost"
---@alias Who Player|integer A player, or a player's id.
---@alias Audience Who|{team: integer?, except: Who?}
---@alias Plain boolean|number|string|table

---A lantern. The same player is the same value all round, and its fields are always up to date.
---@class Player
---@field id integer
---@field name string
---@field bot boolean
---@field level integer
---@field team integer 0 in free for all.
---@field playing boolean False for somebody who has left or is watching.
---@field lit boolean False while snuffed.
---@field away boolean True while the link is down.
---@field protected boolean
---@field x number
---@field y number
---@field flame integer
---@field carried integer
---@field dimmed boolean Its shutters are closed.
---@field hidden boolean Its foes have lost it. `x` and `y` are still true, so show them to nobody.
---@field banked integer
---@field score integer
---@field place integer
---@field burning boolean
---@field mending boolean
---@field chilled boolean
---@field shielded boolean
---@field magnet boolean
---@field ember boolean
---@field frost boolean

---@class Moth
---@field id integer
---@field kind string
---@field x number
---@field y number
---@field health integer
---@field state "idle"|"patrol"|"chase"|"flee"
---@field eaten integer
---@field target Player?

---@class RoundOptions
---@field speed integer
---@field damage integer
---@field knockback integer
---@field density integer

---@class Round: RoundOptions
---@field number integer
---@field phase "countdown"|"play"|"paused"|"results"
---@field seconds number
---@field teams integer
---@field weather Weather
---@field width integer
---@field height integer

---@class MothKind
---@field name string
---@field like string? The kind whose numbers it starts from.
---@field look ("flutter"|"frostwing"|"emperor")?
---@field health integer?
---@field speed number? Cells a second.
---@field yield integer? Percentage of a knock that moves it.
---@field ring number? Radius of its bite.
---@field bite integer? Flame that a bite takes.
---@field appetite integer? Percentage of carried sparks that a bite eats.
---@field chills boolean?
---@field full integer? Sparks eaten at which it goes home.
---@field xp integer?
---@field rolls integer? Draws from its loot.
---@field loot {weight: integer?, sparks: integer?, charm: Charm?}[]?

---Says what hosts see in the lobby.
---@param about {name: string?, description: string?}
function rule(about) end

---Adds a handler.
---@param event string
---@param handler function
---@overload fun(event: "round.start", handler: fun())
---@overload fun(event: "round.end", handler: fun())
---@overload fun(event: "player.join", handler: fun(player: Player))
---@overload fun(event: "player.leave", handler: fun(player: Player))
---@overload fun(event: "player.hit", handler: fun(victim: Player, attacker: Player?, spilled: integer))
---@overload fun(event: "player.snuffed", handler: fun(victim: Player, attacker: Player?, spilled: integer))
---@overload fun(event: "player.bank", handler: fun(player: Player, amount: integer))
---@overload fun(event: "player.level", handler: fun(player: Player, level: integer))
---@overload fun(event: "spark.pickup", handler: fun(player: Player, value: integer, x: number, y: number, charm: Charm?))
---@overload fun(event: "moth.spawn", handler: fun(moth: Moth))
---@overload fun(event: "moth.idle", handler: fun(moth: Moth))
---@overload fun(event: "moth.death", handler: fun(moth: Moth, killer: Player?))
---@overload fun(event: "encounter.start", handler: fun(moth: Moth, player: Player))
---@overload fun(event: "encounter.end", handler: fun(fighters: Player[], slain: integer, kind: string))
---@overload fun(event: "pulse", handler: fun())
---@overload fun(event: "weather.change", handler: fun(weather: Weather))
---@overload fun(event: "room.update", handler: fun())
---@overload fun(event: "timer", handler: fun(name: string))
---@overload fun(event: "tick", handler: fun(steps: integer))
function on(event, handler) end

---Removes all of the script's handlers for an event.
---@param event string
function off(event) end

---Adds a chat command. Call it at the top level.
---@param name string
---@param help string
---@param handler fun(player: Player, text: string)
function command(name, help, handler) end

game = {}

---@return Player[]
function game.players() end

---@param id integer?
---@return Player?
function game.player(id) end

---@return Player?
function game.leader() end

---The lit players within reach of a place, nearest first.
---@param x number
---@param y number
---@param reach number
---@return Player[]
function game.near(x, y, reach) end

---@return Moth[]
function game.moths() end

---@return {x: number, y: number, value: integer, charm: Charm?}[]
function game.sparks() end

---@return {x: number, y: number, radius: number, moves_in: number}[]
function game.beacons() end

---@return {x: number, y: number, kind: string}[]
function game.nests() end

---@return Round
function game.round() end

---@return number
function game.elapsed() end

---@return number
function game.left() end

---@param team integer
---@return integer
function game.team_score(team) end

---The centre of an open cell.
---@return number x, number y
function game.random_spot() end

---@param x number
---@param y number
---@return boolean
function game.is_hedge(x, y) end

---What covers a place. Outside the arena that is hedge.
---@param x number
---@param y number
---@return "hedge"|"ground"|"water"|"grass"|"ice"|"toadstool"|"lamp"|"gate_x"|"gate_y"|"gate_z"
function game.terrain(x, y) end

---@param x number
---@param y number
---@param value integer?
function game.spawn_spark(x, y, value) end

---@param x number
---@param y number
---@param charm Charm
function game.spawn_charm(x, y, charm) end

---@param x number
---@param y number
---@param kind string
---@param target Who?
function game.spawn_moth(x, y, kind, target) end

---@param moth Moth|integer
---@param target Who
function game.send_moth(moth, target) end

---Adds a kind of moth for this round, or changes the one of that name.
---@param kind MothKind
function game.define_moth(kind) end

---@param nest {x: number, y: number, kind: string, max: integer?, respawn: number?}
function game.add_nest(nest) end

---@param player Who
---@param status Status
---@param pulses integer 0 ends it.
function game.set_status(player, status, pulses) end

---@param player Who
---@param amount integer
function game.add_score(player, amount) end

---@param player Who
---@param amount integer
function game.add_sparks(player, amount) end

---@param player Who
---@param amount integer
function game.add_flame(player, amount) end

---@param player Who
---@param amount integer
function game.spill(player, amount) end

---@param weather Weather
function game.set_weather(weather) end

---@param modifier "speed"|"damage"|"knockback"|"density"
---@param percent integer
function game.set_modifier(modifier, percent) end

function game.end_round() end

---A text that each player reads in their own language, if the script has a translation of it.
---@class Text
---@field template string
---@field arguments table<string, Argument>?

---@alias Argument string|number|Text|(string|number|Text)[]

---Makes a text to say, shout, show or put on a sign: game.text("{name} has {n, plural, one {# life} other {# lives}}", { name = p.name, n = 3 })
---@param template string In English.
---@param arguments table<string, Argument>?
---@return Text
function game.text(template, arguments) end

---Adds translations of templates, and of the rule's name, description and commands' help. It belongs at the top level.
---@param language string A tag, such as "de", "pt-BR" or "zh-Hans".
---@param translations table<string, string> By their English.
function game.translate(language, translations) end

---A line in chat.
---@param text string|Text
---@param audience Audience?
function game.say(text, audience) end

---A few big words, for a moment.
---@param text string|Text
---@param audience Audience?
function game.shout(text, audience) end

---Sets the rule's status under the minimap, or one player's own line below it.
---@param text (string|Text)?
---@param player Who?
function game.show(text, player) end

---Marks a place or a player. With only its name, takes the sign down.
---@param name string
---@param sign {player: Who?, x: number?, y: number?, radius: number?, label: (string|Text)?}?
function game.sign(name, sign) end

timer = {}

---@param name string
---@param seconds number
function timer.after(name, seconds) end

---@param name string
---@param seconds number
function timer.every(name, seconds) end

---@param name string
function timer.cancel(name) end

---@param name string
---@return number?
function timer.left(name) end

store = {}

---Returns a copy.
---@param name string
---@return any
function store.get(name) end

---Keeps a copy, for this script in this room. nil forgets it.
---@param name string
---@param value Plain?
function store.set(name, value) end
