package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/game"
)

// A topic is a kind of event that a script can add a handler for.
type topic int

const (
	roundStart topic = iota
	roundEnd
	playerJoin
	playerLeave
	playerHit
	playerSnuffed
	playerBank
	playerLevel
	sparkPickup
	mothSpawn
	mothIdle
	mothDeath
	encounterStart
	encounterEnd
	pulse
	weatherChange
	roomUpdate
	timerFired
	tick
	playerTouch
	playerReturn
	zoneEnter
	zoneLeave
	thingTake
	thingDrop
	thingTouch
	beaconMove
	topics

	// These two are queued like events, and have no handlers of their own.
	chatCommand
	newRound
)

var topicNames = []string{
	"round.start", "round.end", "player.join", "player.leave", "player.hit", "player.snuffed", "player.bank", "player.level",
	"spark.pickup", "moth.spawn", "moth.idle", "moth.death", "encounter.start", "encounter.end", "pulse", "weather.change",
	"room.update", "timer", "tick",
	"player.touch", "player.return", "zone.enter", "zone.leave", "thing.take", "thing.drop", "thing.touch", "beacon.move",
}

// updateEvery is the cycle of room.update. It counts the room's own steps, so rooms do not all get it in the same tick.
const updateEvery = 10 * second

type topicSet uint32

func (s topicSet) has(t topic) bool { return s>>t&1 == 1 }

// topicOf holds, by the game's kind of event, its topic. Kinds that scripts do not get are 0.
var topicOf = [...]topic{
	game.RoundEnded: roundEnd, game.Joined: playerJoin, game.Left: playerLeave, game.Hit: playerHit,
	game.Snuffed: playerSnuffed, game.Banked: playerBank, game.SparkTaken: sparkPickup, game.MothSpawned: mothSpawn,
	game.MothIdled: mothIdle, game.MothDied: mothDeath, game.EncounterBegan: encounterStart,
	game.EncounterEnded: encounterEnd, game.Pulsed: pulse, game.WeatherChanged: weatherChange,
	game.Touched: playerTouch, game.Returned: playerReturn, game.ZoneEntered: zoneEnter, game.ZoneLeft: zoneLeave,
	game.ThingTaken: thingTake, game.ThingDropped: thingDrop, game.ThingTouched: thingTouch, game.BeaconMoved: beaconMove,
}

// An event is queued for a room's scripts. The fields of game.Event mean what they do in the game for that kind.
type event struct {
	topic topic
	game.Event
	// verb and text are a chat command's, and pending is a new round's scripts.
	verb, text string
	pending    []pendingScript
}

// A batch is what scripts can read, and what they have put out, while they handle one batch of events.
type batch struct {
	world *game.World
	// people has everybody who has been in the round, since an event may be about somebody who has gone.
	people map[int]scriptapi.Person
	output scriptapi.Output
}

func (s *instance) wants() (set topicSet) {
	for t := range topics {
		if len(s.handlers[t]) > 0 {
			set |= 1 << t
		}
	}
	return set
}

func (s *instance) handle(e *event) *scriptapi.Failure {
	if e.topic == chatCommand {
		return s.runCommand(e)
	}
	if len(s.handlers[e.topic]) == 0 {
		return nil
	}
	amount := lua.LNumber(e.Amount)
	switch t := e.topic; t {
	case playerTouch:
		if failure := s.callHandlers(t, s.player(e.Who), s.player(e.Whom)); failure != nil {
			return failure
		}
		return s.callHandlers(t, s.player(e.Whom), s.player(e.Who))
	case zoneEnter, zoneLeave, thingTake, thingDrop, thingTouch:
		return s.callHandlers(t, lua.LString(e.Name), s.player(e.Who))
	case beaconMove:
		return s.callHandlers(t, cells(e.At.X), cells(e.At.Y))
	case playerJoin, playerLeave, playerReturn:
		return s.callHandlers(t, s.player(e.Who))
	case playerHit, playerSnuffed:
		return s.callHandlers(t, s.player(e.Whom), s.player(e.Who), amount)
	case playerBank, playerLevel:
		return s.callHandlers(t, s.player(e.Who), amount)
	case sparkPickup:
		return s.callHandlers(t, s.player(e.Who), lua.LNumber(e.Spark.Value), cells(e.Spark.At.X), cells(e.Spark.At.Y), charmName(e.Spark.Charm))
	case mothSpawn, mothIdle, mothDeath, encounterStart:
		return s.callHandlers(t, s.mothIn(e), s.player(e.Who))
	case encounterEnd:
		fighters := listOf(s, e.Fought, s.player)
		return s.callHandlers(t, fighters, amount, s.kindName(e.Whom))
	case weatherChange:
		return s.callHandlers(t, lua.LString(weatherNames[e.Amount]))
	case tick:
		return s.callHandlers(t, amount)
	default:
		return s.callHandlers(t)
	}
}

// mothIn returns the moth that an event is about, which may have died since.
func (s *instance) mothIn(e *event) lua.LValue {
	moths := s.batch.world.Moths
	if i := slices.IndexFunc(moths, func(m *game.Moth) bool { return m.ID == e.Whom }); i >= 0 {
		return s.moth(moths[i])
	}
	return s.moth(&game.Moth{ID: e.Whom, Template: e.Amount, At: e.At})
}
