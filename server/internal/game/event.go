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
	// SparkFell: Spark flew from At and landed, or has grown by what did.
	SparkFell
	// SparkTaken: Who gathered Spark.
	SparkTaken
	// Hit: Who hit Whom, who spilled Amount.
	Hit
	// Pushed: Who pushed Whom, or hit a shield.
	Pushed
	// Snuffed: Who (0 for the garden) snuffed Whom, who spilled Amount.
	Snuffed
	// Returned: Who is back in play.
	Returned
	// Banked: Who has finished a visit to a beacon, and banked Amount in it.
	Banked
	// BeaconMoved: a beacon has arrived at At.
	BeaconMoved
)

// Event is something that happened in a step.
type Event struct {
	Kind      EventKind
	Who, Whom int
	Amount    int
	At        Point
	Spark     Spark
}

func (w *World) tell(e Event) { w.events = append(w.events, e) }
