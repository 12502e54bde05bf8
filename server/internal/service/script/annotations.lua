---@meta
-- What a Glimwick mode or house rule can use, for the Lua language server. Keep this file beside your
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
---@field out boolean True while a mode has put it out.
---@field wisp boolean
---@field frozen boolean
---@field thing string? The name of the thing that it carries.
---@field [string] integer Each of a mode's columns, by its id.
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
---@overload fun(event: "player.touch", handler: fun(player: Player, other: Player))
---@overload fun(event: "player.return", handler: fun(player: Player))
---@overload fun(event: "zone.enter", handler: fun(name: string, player: Player))
---@overload fun(event: "zone.leave", handler: fun(name: string, player: Player))
---@overload fun(event: "thing.take", handler: fun(name: string, player: Player))
---@overload fun(event: "thing.drop", handler: fun(name: string, player: Player))
---@overload fun(event: "thing.touch", handler: fun(name: string, player: Player))
---@overload fun(event: "beacon.move", handler: fun(x: number, y: number))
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

---The players whom a bot plays just now, stand-ins among them. Only those follow a goal.
---@return Player[]
function game.bots() end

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

---@alias Emblem "flame"|"crown"|"star"|"key"|"shield"|"snuffer"
---@alias Powers {throw: boolean?, dash: boolean?, flare: boolean?, dim: boolean?, gather: boolean?, bank: boolean?}
---@alias Target Who|string|"foes"|"moths"|{x: number, y: number}|{team: integer} A string is a thing's or a zone's name.

---@class Mode
---@field name string?
---@field description string? For the lobby.
---@field goal string? One sentence, for the countdown.
---@field win ("points"|"survival"|"together")?
---@field columns {id: string, label: string?, unit: ("count"|"seconds")?, breaks_ties: boolean?}[]?
---@field needs table<string, string|integer|boolean>? Room options that choosing it sets.
---@field options {id: string, label: string?, min: integer?, max: integer?, choices: {id: string, label: string?}[]?, default: integer|boolean|string}[]?
---@field seconds integer? The length that it suggests.
---@field ranks boolean?
---@field time_up string? The reason, if the clock ends the round.
---@field beacons boolean?
---@field powers Powers? What everybody starts with.

---@class Verdict
---@field reason (string|Text)?
---@field winners (Who|Who[])?
---@field team integer?
---@field places (Who|Who[])[]?
---@field won boolean? Everybody has.
---@field lost boolean? Everybody has.
---@field draw boolean?

---@class Goal
---@field go_to Target?
---@field chase Target?
---@field flee Target?
---@field guard Target?
---@field carry string? A thing's name.
---@field to Target? Where to carry it.
---@field radius number? How far a guard goes.
---@field within string? A zone to keep inside.
---@field dim (boolean|"near")?

---Declares the script a mode, in place of rule{}. It belongs at the top level.
---@param about Mode
function game.mode(about) end

---The value of one of the mode's own options: a number, a boolean or a choice's id.
---@param id string
---@return any
function game.option(id) end

---Adds to one of a player's columns, and to the team's.
---@param player Who
---@param column string
---@param amount integer
function game.add(player, column, amount) end

---@param player Who
---@param column string
---@param value integer
function game.set(player, column, value) end

---@param team integer
---@param column string
---@return integer
function game.team_total(team, column) end

---Ends the round. With no verdict in it, players are placed as the mode is usually won.
---@param verdict Verdict?
function game.finish(verdict) end

---Snuffs a player until game.revive. A wisp moves and pushes.
---@param player Who
---@param how {wisp: boolean?}?
function game.put_out(player, how) end

---@param player Who
---@param how {x: number?, y: number?, after: number?}?
function game.revive(player, how) end

---@param player Who
---@param x number
---@param y number
function game.move(player, x, y) end

---@param player Who
---@param seconds number 0 thaws.
function game.freeze(player, seconds) end

---@param player Who
---@param percent integer
function game.set_speed(player, percent) end

---@param player Who
---@param powers Powers
function game.set_powers(player, powers) end

---@param player Who
---@param team integer
function game.set_team(player, team) end

---@param player Who
---@param colour string? Such as "#ff8800".
---@param emblem Emblem?
function game.tint(player, colour, emblem) end

---@param team integer
---@return number x, number y
function game.base(team) end

---Places something to carry. With only its name, removes it.
---@param name string
---@param thing {x: number, y: number, emblem: Emblem?, team: integer?, takers: ("anybody"|"foes"|"team"|"nobody")?, label: (string|Text)?, keep_on_hit: boolean?}?
function game.thing(name, thing) end

---@param name string
---@param player Who
function game.give(name, player) end

---@param name string
function game.drop(name) end

---@return table<string, {x: number, y: number, team: integer, carrier: Player?}>
function game.things() end

---Marks a circle, or makes one glide there in some seconds. With only its name, removes it.
---@param name string
---@param zone {x: number?, y: number?, player: Who?, radius: number, look: ("ring"|"base"|"night"|"danger"|"none")?, team: integer?, label: (string|Text)?, seconds: number?}?
function game.zone(name, zone) end

---@return table<string, {x: number, y: number, radius: number, team: integer}>
function game.zones() end

---The lit players in a zone, nearest to its centre first.
---@param name string
---@return Player[]
function game.inside(name) end

---@param name string
---@param player Who
---@return boolean
function game.is_inside(name, player) end

---Puts a number on the HUD. With only its name, takes it away.
---@param name string
---@param meter {label: (string|Text)?, value: number, max: integer?, style: ("number"|"bar"|"pips"|"clock")?, team: integer?}?
function game.meter(name, meter) end

---Tells a bot, or a person's stand-in, what to do. With nil it plays Sparks.
---@param player Who
---@param goal Goal?
function game.goal(player, goal) end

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
