package motion

// The numbers of light and greed. They are all here, and not in the game's tuning.go, since the page
// predicts or draws each of them. Durations are steps.
const (
	// BaseLight is how far an empty lantern's light reaches.
	BaseLight = 3 * Cell
	// FullLoadLight is how much further a fully loaded lantern's does.
	FullLoadLight = Cell
	// DimLight is how far a dimmed lantern's light reaches, whatever its load.
	DimLight = Cell * 3 / 2
	// HideSteps is how long a lantern must be dark before its foes lose it.
	HideSteps = StepsPerSecond / 4
	// GivenAwaySteps is how long a throw, a dash, a flare or a hit holds the shutters open.
	GivenAwaySteps = StepsPerSecond * 3 / 4
	// GlimmerLoad is the load from which a hidden lantern glimmers on each pulse.
	GlimmerLoad = 15
	// GlimmerSteps is how long a glimmer shows it.
	GlimmerSteps = StepsPerSecond / 5
	// RustleSteps is how long a pickup shows a lantern that hides with its shutters open.
	RustleSteps = StepsPerSecond / 2
	// FootprintSteps is the beat on which a hidden lantern at a shared screen leaves a footprint, if it is moving.
	FootprintSteps = StepsPerSecond
	// LocateSteps is how long "Where am I?" shows a hidden lantern.
	LocateSteps = StepsPerSecond / 2
	// AmbushSpill is the percentage of its target's load that a throw from hiding spills.
	AmbushSpill = 50
	// BigLoad is the first step of greed.
	BigLoad = 20
	// BigLoadBonus is the percentage that a big load banks on top.
	BigLoadBonus = 25
	// HugeLoad is the second step of greed.
	HugeLoad = 40
	// HugeLoadBonus is the percentage that a huge load banks on top.
	HugeLoadBonus = 50
)

// Shutters is a lantern's progress towards hiding. Like a Body it advances by one step for each
// input and crosses the wire whole, so that the page can predict it. Its ranges are wider than
// the numbers above, so that a saved room still opens after they are tuned.
type Shutters struct {
	// Closed is true while the lantern is dimmed.
	Closed bool `json:"Closed"`
	// Dark is the steps for which it has been dimmed or in cover, up to HideSteps.
	Dark int `json:"Dark" range:"0..255"`
	// Open is the steps left in which it can neither dim nor hide, after it was given away.
	Open int `json:"Open" range:"0..255"`
}

// Step applies one input. covered is true on ground that hides a lantern whose shutters are open.
func (s *Shutters) Step(dim, covered bool) {
	s.Open = max(s.Open-1, 0)
	s.Closed = dim && s.Open == 0
	if s.Open == 0 && (dim || covered) {
		s.Dark = min(s.Dark+1, HideSteps)
	} else {
		s.Dark = 0
	}
}

// GiveAway opens the shutters, and holds them open for a while.
func (s *Shutters) GiveAway() { *s = Shutters{Open: GivenAwaySteps} }
