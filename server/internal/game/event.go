package game

// EventKind says what an event's fields mean.
type EventKind int

// The kinds of event.
const (
	// ArenaMade: the arena and everything in it is new.
	ArenaMade EventKind = iota
	// RoundEnded: the scores are final.
	RoundEnded
	// SparkGrew: Spark came out of the ground.
	SparkGrew
	// SparkFell: Spark flew from At and landed, or a spill from At was merged into it.
	SparkFell
	// SparkTaken: Who gathered Spark.
	SparkTaken
	// Hit: Who (0 for lightning) hit Whom, who spilled Amount.
	Hit
	// Pushed: Who pushed Whom, or hit a shield.
	Pushed
	// Snuffed: Who (0 for no player) snuffed Whom, who spilled Amount.
	Snuffed
	// Returned: Who is back in play.
	Returned
	// Banked: Who has finished a visit to a beacon, and banked Amount in it.
	Banked
	// BeaconMoved: a beacon has arrived at At.
	BeaconMoved
	// Flared: Who flared, to a radius of Amount.
	Flared
	// Scorched: Who took Amount health from moth Whom.
	Scorched
	// Bitten: moth Who bit Whom, and ate Amount sparks.
	Bitten
	// Burned: burning took Amount flame from Whom.
	Burned
	// Mended: mending gave Whom Amount flame.
	Mended
	// MothSpawned: moth Whom, of template Amount, left its nest.
	MothSpawned
	// MothDied: Who (0 for a lantern that has left) killed moth Whom, of template Amount.
	MothDied
	// Earned: Who has Amount XP from an encounter.
	Earned
	// Charmed: Who picked up the charm Amount.
	Charmed
	// Struck: lightning struck At, to a radius of Amount.
	Struck
	// Pulsed: a pulse begins. The events of its stages follow, in their order.
	Pulsed
	// Fled: Who has left an encounter by disconnecting or leaving the room.
	Fled
	// Looted: dead moth Whom gave Amount new sparks, besides those that it had eaten.
	Looted
	// EncounterEnded: those who Fought moths of template Whom have killed Amount of them.
	EncounterEnded
	// Changed: Who has new Totals for the store. It comes on a pulse, on leaving, and before RoundEnded.
	Changed
	// WeatherAnnounced: the weather Amount is coming.
	WeatherAnnounced
	// WeatherChanged: the weather Amount has come.
	WeatherChanged
	// Joined: the lantern Who has been added.
	Joined
	// Left: the lantern Who has been removed.
	Left
	// MothIdled: moth Whom, of template Amount, has settled to rest.
	MothIdled
	// EncounterBegan: moth Whom, of template Amount, has started a fight with Who.
	EncounterBegan
	// Granted: an effect has made Amount sparks.
	Granted
	// Forfeited: an effect has destroyed Amount sparks.
	Forfeited
	// Glimmered: Who was hidden, and shows for a moment.
	Glimmered
	// Ambushed: the Hit just before, with the same fields, was thrown from hiding.
	Ambushed
	// BonusPaid: greed has banked Amount for Who, on top of the visit that has just ended.
	BonusPaid
	// Touched: the lanterns Who and Whom touch.
	Touched
	// ZoneEntered: Who has come into the zone Name.
	ZoneEntered
	// ZoneLeft: Who is no longer in the zone Name.
	ZoneLeft
	// ThingTaken: Who now carries the thing Name.
	ThingTaken
	// ThingDropped: Who has let the thing Name fall.
	ThingDropped
	// ThingTouched: Who has come to the thing Name, and may not take it.
	ThingTouched
	// Reteamed: a mode has put Who on the team Amount.
	Reteamed
	// SteppedInDark: Who, which stays hidden, has left a footprint that everybody sees.
	SteppedInDark
	// Located: Who has asked where it is.
	Located
)

// Event is something that happened in a step.
type Event struct {
	Kind      EventKind
	Who, Whom int
	Amount    int
	At        Point
	Spark     Spark
	Totals    Totals
	Fought    []int
	Name      string
}

// Subject returns the id of the lantern whose place the event tells, or 0.
func (e *Event) Subject() int {
	switch e.Kind {
	case Hit, Pushed, Snuffed, Bitten, Burned, Mended, Ambushed:
		return e.Whom
	case Returned, Banked, Flared, Scorched, Earned, Charmed, Fled, Joined, Glimmered, BonusPaid, Located:
		return e.Who
	}
	return 0
}

func (w *World) emit(e Event) { w.events = append(w.events, e) }
