package protocol

import "glimwick/shared/motion"

const (
	// InputRing is how many inputs each side keeps.
	InputRing = 256
	// InputsPerMessage is how many inputs a client's messages should have on average, at the least.
	InputsPerMessage = 3
	// MaxInputs bounds the inputs in one message.
	MaxInputs = 64
	// MaxThings bounds each list of things in the arena.
	MaxThings = 4096
	// MaxFlame is a lantern's full health.
	MaxFlame = 100
)

// Inputs carries a player's controls, and says how far the client has read. A spectator sends it
// with no inputs, a few times a second.
//
//wire:client 2
type Inputs struct {
	// Seen is the step of the last frame that the client has received.
	Seen int `range:"0..motion.MaxStep"`
	// First is the room step that the first input is for. The others follow it one by one.
	First int `range:"0..motion.MaxStep"`
	// Inputs are the controls.
	Inputs []motion.Input `max:"MaxInputs"`
}

// Arena is the ground of a round. It comes on joining and whenever the arena is made anew, and
// tells the client to forget every earlier frame.
//
//wire:server 3
type Arena struct {
	// Round counts the room's rounds. In the lobby it is that of the round before.
	Round int `range:"0..MaxCount"`
	// Grid is the hedges and the terrain.
	Grid motion.Grid
	// BeaconRadius is the size of a beacon's ring.
	BeaconRadius int `range:"0..motion.MaxCoord"`
	// FullLoad is the number of sparks at which a lantern is as large and slow as it gets.
	FullLoad int `range:"1..MaxCount"`
	// GoldenSteps is how long before the round's end new sparks turn golden.
	GoldenSteps int `range:"0..motion.MaxStep"`
	// Light is true in a round that has dimming, ambush and the bonus for greed.
	Light bool
	// Theme picks the art.
	Theme Theme `page:"optional"`
	// Name is what its author called the map. It is empty for a generated layout, and may be for a map.
	Name string `max:"MaxTextBytes" page:"optional"`
	// Author is who the map says drew it.
	Author string `max:"MaxTextBytes" page:"optional"`
	// FewestPlayers is the fewest that the map suits, or 0 for a generated layout, which is made to fit.
	FewestPlayers int `range:"0..MaxSeats" page:"optional"`
	// MostPlayers is the most that it suits. More can play.
	MostPlayers int `range:"0..MaxSeats" page:"optional"`
	// Game is what the round is played for.
	Game GameInfo `page:"optional"`
}

// Theme is the look of an arena. It changes no rule.
//
//wire:unknown ThemeGarden
type Theme int

// The themes.
const (
	// ThemeGarden is a summer night.
	ThemeGarden Theme = iota
	// ThemeWinter is under snow.
	ThemeWinter
	// ThemeAutumn is among fallen leaves.
	ThemeAutumn
	// ThemeRooftops is above a town.
	ThemeRooftops
)

// Spark is something that lies on the ground to be gathered.
type Spark struct {
	// ID is never used twice in a round.
	ID int `range:"0..MaxCount"`
	X  int `range:"0..motion.MaxCoord"`
	Y  int `range:"0..motion.MaxCoord"`
	// Value is 1 for a plain spark, more for a golden or merged one, and 0 for a charm.
	Value int `range:"0..MaxCount"`
	// Charm is what it does, if it is a charm.
	Charm Charm
}

// Snapshot replaces the client's set of sparks. It already includes the changes of the frame that
// follows it, and applying those again does no harm.
//
//wire:server 4
type Snapshot struct {
	// Sparks are all the loose sparks.
	Sparks []Spark `max:"MaxThings"`
}

// Phase is the part of a round that a room is in.
//
//wire:unknown PhasePlay
type Phase int

// The phases.
const (
	// PhaseLobby waits for the host.
	PhaseLobby Phase = iota
	// PhaseCountdown leads into play, at the start and after a pause.
	PhaseCountdown
	// PhasePlay is the round itself.
	PhasePlay
	// PhasePaused is play that the host has stopped for now. Steps are still numbered.
	PhasePaused
	// PhaseResults shows who won.
	PhaseResults
)

// Flags is a lantern's visible state.
type Flags int

// The flags that are not statuses. The others are in charms.gen.go.
const (
	// FlagDashing is set during a dash.
	FlagDashing Flags = 1
	// FlagSnuffed is set while the lantern is out of play.
	FlagSnuffed Flags = 2
	// FlagImmune is set for a moment after a hit.
	FlagImmune Flags = 4
	// FlagBanking is set while sparks stream into a beacon.
	FlagBanking Flags = 16
	// FlagLeader marks who carries the bounty.
	FlagLeader Flags = 32
	// FlagStandIn is set while a bot plays for a person.
	FlagStandIn Flags = 64
	// FlagHidden is set while foes have lost the lantern. A frame then has it as it was last seen; a Sight or a replay, as it is.
	FlagHidden Flags = 8192
	// FlagDimmed is set while its shutters are closed.
	FlagDimmed Flags = 16384
	// FlagBigLoad is set at the first step of greed, and until that load is banked.
	FlagBigLoad Flags = 32768
	// FlagHugeLoad takes its place at the second.
	FlagHugeLoad Flags = 65536
)

// Lantern is a player as everybody sees it.
type Lantern struct {
	// ID is the member's id.
	ID int `range:"1..MaxID"`
	X  int `range:"0..motion.MaxCoord"`
	Y  int `range:"0..motion.MaxCoord"`
	// Flame is its health.
	Flame int `range:"0..MaxFlame"`
	// Carried is the sparks that it holds and could lose.
	Carried int `range:"0..MaxCount"`
	// Flags is its visible state.
	Flags Flags
}

// ThrowKind is what a throw does when it hits.
//
//wire:unknown ThrowSpark
type ThrowKind int

// The kinds of throw.
const (
	// ThrowSpark hurts and spills.
	ThrowSpark ThrowKind = iota
	// ThrowPuff is an empty lantern's, and only pushes.
	ThrowPuff
	// ThrowEmber burns too.
	ThrowEmber
	// ThrowFrost chills too.
	ThrowFrost
)

// Throw is a throw in the air.
type Throw struct {
	// ID tells it from the others in the air, and wraps around.
	ID int `range:"0..255"`
	// Owner is who threw it.
	Owner int `range:"1..MaxID"`
	X     int `range:"0..motion.MaxCoord"`
	Y     int `range:"0..motion.MaxCoord"`
	// Kind is what it does.
	Kind ThrowKind
}

// Appeared is a spark that is new, or one whose value has grown because a spill merged into it.
type Appeared struct {
	// Spark is the spark as it now lies.
	Spark Spark
	// FromX is where it flew from, relative to where it lies. It and FromY are 0 for one that did not fly.
	FromX int `range:"-motion.MaxCoord..motion.MaxCoord"`
	// FromY goes with FromX.
	FromY int `range:"-motion.MaxCoord..motion.MaxCoord"`
}

// Taken is a spark that is gone.
type Taken struct {
	// Spark is its id.
	Spark int `range:"0..MaxCount"`
	// By is the lantern that gathered it, or 0.
	By int `range:"0..MaxID"`
}

// EventKind says what an event's fields mean.
type EventKind int

// The kinds of event.
const (
	// EventHit: Who (0 for lightning) hit Whom, who spilled Amount.
	EventHit EventKind = iota
	// EventPushed: Who pushed Whom, or hit a shield, and nothing was spilled.
	EventPushed
	// EventSnuffed: Whom was snuffed by Who (0 for the garden), and spilled Amount.
	EventSnuffed
	// EventReturned: Who is back in play.
	EventReturned
	// EventBanked: Who has finished a visit to a beacon, and banked Amount in it.
	EventBanked
	// EventBeaconMoved: a beacon has arrived at the event's place.
	EventBeaconMoved
	// EventFlare: Who flared, to a radius of Amount.
	EventFlare
	// EventScorch: Who scorched moth Whom for Amount.
	EventScorch
	// EventBite: moth Who bit Whom, and ate Amount sparks.
	EventBite
	// EventBurn: burning took Amount flame from Whom.
	EventBurn
	// EventMend: mending gave Whom Amount flame.
	EventMend
	// EventMothSpawned: moth Whom, of kind Amount, left its nest.
	EventMothSpawned
	// EventMothDied: Who killed moth Whom, of kind Amount.
	EventMothDied
	// EventEncounterEnded: Who earned Amount XP from an encounter.
	EventEncounterEnded
	// EventCharm: Who picked up a charm of kind Amount.
	EventCharm
	// EventStrike: lightning struck the event's place, to a radius of Amount.
	EventStrike
	// EventGlimmer: Who, which was hidden, shows for a moment at the event's place.
	EventGlimmer
	// EventAmbush: the hit just before, in which Who made Whom spill Amount, was thrown from hiding.
	EventAmbush
	// EventBonus: greed has banked Amount for Who, on top of the visit that has just ended.
	EventBonus
	// EventFootprint: Who, which is hidden and plays at a shared screen, has moved through the event's place.
	EventFootprint
	// EventLocated: Who has asked where it is, and is at the event's place.
	EventLocated
)

// Event is something to show and sound. No state depends on it, so a client may miss one.
type Event struct {
	// Kind says what the other fields mean.
	Kind   EventKind
	Who    int `range:"0..MaxCount"`
	Whom   int `range:"0..MaxCount"`
	Amount int `range:"0..MaxCount"`
	X      int `range:"0..motion.MaxCoord"`
	Y      int `range:"0..motion.MaxCoord"`
}

// Frame is everything that moves, after one step. Everyone in a room gets the same bytes.
//
//wire:server 5
type Frame struct {
	// Step is the room's step. It counts on through every phase.
	Step int `range:"0..motion.MaxStep"`
	// Phase is the part of the round.
	Phase Phase
	// Wait is the steps left of a countdown, or of results that end by themselves; otherwise 0.
	Wait int `range:"0..motion.MaxStep"`
	// Elapsed is the steps that have been played in this round. Every time inside a round is on this clock.
	Elapsed int `range:"0..motion.MaxStep"`
	// Left is the steps of play that remain.
	Left int `range:"0..motion.MaxStep"`
	// Lanterns are the players.
	Lanterns []Lantern `max:"MaxSeats"`
	// Throws are the throws in the air.
	Throws []Throw `max:"MaxThings"`
	// Moths are the moths.
	Moths []Moth `max:"MaxThings"`
	// Appeared are the sparks added since the last frame. Apply them before Taken.
	Appeared []Appeared `max:"MaxThings"`
	// Taken are the sparks removed since the last frame.
	Taken []Taken `max:"MaxThings"`
	// Events are what happened since the last frame.
	Events []Event `max:"MaxThings"`
}

// Own is the private part that follows a frame, for a client with a lantern.
//
//wire:server 6
type Own struct {
	// Applied is the number of the last input that was applied.
	Applied int `range:"0..motion.MaxStep"`
	// Body is the confirmed state after that input.
	Body motion.Body
	// Measured is false when Early means nothing: no input came since the last frame, or the server was late itself.
	Measured bool
	// Early is the number of the newest input that has come, less the frame's step.
	Early int `range:"-motion.MaxStep..motion.MaxStep"`
	// FlareWait is the pulses until the next flare.
	FlareWait int `range:"0..127"`
	// Shutters is their confirmed state after the input Applied.
	Shutters motion.Shutters
	// MayDim is false while the dim button does nothing.
	MayDim bool
}

// Score is one player's less urgent numbers.
type Score struct {
	// ID is the member's id.
	ID int `range:"1..MaxID"`
	// Score is what is banked plus half of what is carried, or another game's first column.
	Score int `range:"0..MaxCount"`
	// Ping is the round trip in milliseconds, or 0 for a bot or before it is known.
	Ping int `range:"0..MaxCount"`
	// XP is what has been earned in this round.
	XP int `range:"0..MaxCount"`
	// Place is from 1, as the round would end now. It is 0 in Sparks.
	Place int `range:"0..MaxSeats" page:"optional"`
	// Columns has a number for each of the game's.
	Columns []int `max:"MaxColumns" range:"0..MaxCount" page:"optional"`
}

// Sync comes once a second.
//
//wire:server 7
type Sync struct {
	// Scores has an entry for each lantern.
	Scores []Score `max:"MaxSeats"`
	// Teams has each team's score, from team 1 on. It is empty in free for all.
	Teams []int `max:"MaxTeams" range:"0..MaxCount"`
}

// Standing is one player's result.
type Standing struct {
	// ID is the member's id. The member may have left since.
	ID int `json:"ID" range:"1..MaxID"`
	// Name is the member's name.
	Name string `json:"Name" max:"MaxTextBytes"`
	// Bot is true for one of the room's bots, and for a client that has declared itself one.
	Bot bool `json:"Bot"`
	// Slot picks colour and shape.
	Slot int `json:"Slot" range:"0..MaxSeats-1"`
	// Team is from 1, or 0 in free for all.
	Team int `json:"Team" range:"0..MaxTeams"`
	// Place is from 1, and shared by equal scores. In Teams it is the team's.
	Place int `json:"Place" range:"1..MaxSeats"`
	// Score is what was banked plus half of what was carried, or another game's first column.
	Score int `json:"Score" range:"0..MaxCount"`
	// Banked is the sparks brought to a beacon.
	Banked int `json:"Banked" range:"0..MaxCount"`
	// Stolen is the sparks knocked out of others.
	Stolen int `json:"Stolen" range:"0..MaxCount"`
	// Moths is the moths killed.
	Moths int `json:"Moths" range:"0..MaxCount"`
	// XP is what the round earned.
	XP int `json:"XP" range:"0..MaxCount"`
	// Won is true for a winner. Results of the first release lack it.
	Won bool `json:"Won" page:"optional"`
	// Columns has a number for each of the game's.
	Columns []int `json:"Columns,omitempty" max:"MaxColumns" range:"0..MaxCount" page:"optional"`
}

// Results comes when a round ends, and to whoever joins before the next.
//
//wire:server 8
type Results struct {
	// Round is the round's number.
	Round int `json:"Round" range:"0..MaxCount"`
	// Standings are in order of place, then of score.
	Standings []Standing `json:"Standings" max:"MaxSeats"`
	// Teams has each team's score, from team 1 on. It is empty in free for all.
	Teams []int `json:"Teams" max:"MaxTeams" range:"0..MaxCount"`
	// Replay is the id of the round's replay, or empty if it has none.
	Replay string `json:"Replay" max:"MaxSecretBytes"`
	// CalledOff is true for a round that was ended before any play. It counts for nothing, and no Saved follows.
	CalledOff bool `json:"CalledOff"`
	// Uncontested is true for a round of teams in which only one team ever played. Nobody has won it.
	Uncontested bool `json:"Uncontested"`
	// Game is what the round was played for.
	Game GameInfo `json:"Game,omitzero" page:"optional"`
	// Outcome is how it came out.
	Outcome Outcome `json:"Outcome,omitempty" page:"optional"`
	// Reason says why, in any game but Sparks.
	Reason string `json:"Reason,omitempty" max:"MaxTextBytes" page:"optional"`
	// ReasonParts are the reason as a message to translate.
	ReasonParts []Part `json:"ReasonParts,omitempty" max:"MaxParts" page:"optional"`
	// ID names the round's lasting results: see GET /api/rounds/ID. It is also Replay, if there is one, and is empty if the round was called off.
	ID string `json:"ID,omitempty" max:"MaxSecretBytes" page:"optional"`
}
