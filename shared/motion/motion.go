// Package motion moves a lantern and its throws against hedges and over terrain.
//
// It is the only part of the rules that the browser runs too, so it knows nothing of rooms, sockets
// or drawing, and uses integers only. motion.ts is the same code in TypeScript, and a test checks
// that the two give the same result in every step.
package motion

// Buttons is the set of controls that are down in one step.
type Buttons int

// The controls.
const (
	ButtonMove Buttons = 1 << iota
	ButtonThrow
	ButtonDash
	ButtonFlare
	ButtonDim
)

// Input is one player's controls for one step. The zero value is the neutral input.
type Input struct {
	// Buttons are the controls that are down.
	Buttons Buttons `json:"Buttons"`
	// Heading is the direction of travel, while Move is down.
	Heading int `json:"Heading" range:"0..Directions-1"`
	// Aim is the direction of a throw.
	Aim int `json:"Aim" range:"0..Directions-1"`
	// Lag is how many steps before this input's step the others were on the player's screen.
	Lag int `json:"Lag" range:"0..127"`
}

// Has reports whether the button is down.
func (in Input) Has(b Buttons) bool { return in.Buttons&b != 0 }

// Pace is the speed and wind that the rules give a lantern.
type Pace struct {
	// Speed is a percentage of the usual speed.
	Speed int `json:"Speed" range:"0..200"`
	// WindX is the push to the east in each step.
	WindX int `json:"WindX" range:"-MaxWind..MaxWind"`
	// WindY is the push to the south in each step.
	WindY int `json:"WindY" range:"-MaxWind..MaxWind"`
	// Barred are the controls that a mode has taken away.
	Barred Buttons `json:"Barred,omitempty" page:"optional"`
}

// Body is all the state that movement depends on. It crosses the wire whole, so that prediction
// starts from the server's own integers.
type Body struct {
	X  int `json:"X" range:"0..MaxCoord"`
	Y  int `json:"Y" range:"0..MaxCoord"`
	VX int `json:"VX" range:"-MaxSpeed..MaxSpeed"`
	VY int `json:"VY" range:"-MaxSpeed..MaxSpeed"`
	// Facing is the last direction of travel, and so that of a dash from rest.
	Facing int `json:"Facing" range:"0..Directions-1"`
	// Dash is the steps left of a dash.
	Dash int `json:"Dash" range:"0..DashSteps"`
	// DashWait is the steps left until the next dash.
	DashWait int `json:"DashWait" range:"0..DashCooldown"`
	// ThrowWait is the steps left until the next throw.
	ThrowWait int `json:"ThrowWait" range:"0..ThrowCooldown"`
	// HeldUntil is the first step in which the body obeys input again, after a countdown or a snuffing.
	HeldUntil int `json:"HeldUntil" range:"0..MaxStep"`
	// Pace is the pace in force.
	Pace Pace `json:"Pace"`
	// Next is the pace that has been announced.
	Next Pace `json:"Next"`
	// NextAt is the step in which Next takes effect, or 0 when nothing is announced.
	NextAt int `json:"NextAt" range:"0..MaxStep"`
}

// Move applies the input numbered step, and reports whether the lantern threw.
func (b *Body) Move(g *Grid, step int, in Input) (threw bool) {
	if b.NextAt != 0 && step >= b.NextAt {
		b.Pace, b.NextAt = b.Next, 0
	}
	in.Buttons &^= b.Pace.Barred
	b.DashWait = max(b.DashWait-1, 0)
	b.ThrowWait = max(b.ThrowWait-1, 0)
	if step < b.HeldUntil {
		b.VX, b.VY, b.Dash = 0, 0, 0
		return false
	}
	if len(g.Terrain) > 0 {
		b.cross(g, in)
	} else {
		b.steer(in, Inertia)
		b.X, b.Y = g.slide(b.X, b.Y, b.VX+b.Pace.WindX, b.VY+b.Pace.WindY, leap{})
	}
	if !in.Has(ButtonThrow) || b.ThrowWait > 0 {
		return false
	}
	b.ThrowWait = ThrowCooldown
	return true
}

// steer sets the velocity, and reports whether it is that of a dash.
func (b *Body) steer(in Input, inertia int) (dashing bool) {
	if in.Has(ButtonMove) && b.Dash == 0 {
		b.Facing = in.Heading
	}
	if in.Has(ButtonDash) && b.DashWait == 0 {
		b.Dash, b.DashWait = DashSteps, DashCooldown
	}
	if b.Dash > 0 {
		b.dash()
		return true
	}
	var wantX, wantY int
	if in.Has(ButtonMove) {
		wantX, wantY = Along(in.Heading, WalkSpeed*b.Pace.Speed/100)
	}
	b.VX, b.VY = ease(b.VX, wantX, inertia), ease(b.VY, wantY, inertia)
	return false
}

func (b *Body) dash() {
	b.Dash--
	b.VX, b.VY = Along(b.Facing, min(DashSpeed*b.Pace.Speed/100, MaxSpeed))
}

// ease moves a velocity towards the wanted one. It rounds that way too, so that it gets there instead of stalling just short of it.
func ease(v, want, inertia int) int {
	return want - (want-v)*(inertia-1)/inertia
}

// Knock sets the body flying, and ends any dash. Only the server knocks, so motion.ts lacks it.
func (b *Body) Knock(direction, speed int) {
	b.VX, b.VY = Along(direction, min(speed, MaxSpeed))
	b.Dash = 0
}

// Flight is a throw in the air.
type Flight struct {
	X  int `json:"X"`
	Y  int `json:"Y"`
	VX int `json:"VX"`
	VY int `json:"VY"`
	// Left is the steps until it lands.
	Left int `json:"Left"`
}

// Launch starts a throw from the body's centre, in the wind that the body feels.
func (b *Body) Launch(aim int) Flight {
	vx, vy := Along(aim, ThrowSpeed)
	return Flight{X: b.X, Y: b.Y, VX: vx + b.Pace.WindX, VY: vy + b.Pace.WindY, Left: ThrowSteps}
}

// Fly moves the throw by one step, and reports whether it is still in the air. A throw that
// meets a hedge stays on the near side of it. One that meets a toadstool spends the step on turning.
func (f *Flight) Fly(g *Grid) bool {
	x, y := f.X+f.VX, f.Y+f.VY
	if f.Left == 0 || g.HedgeAt(x, y) {
		f.Left = 0
		return false
	}
	if g.TerrainAt(x, y) == TerrainToadstool {
		f.rebound(g)
	} else {
		f.X, f.Y = x, y
	}
	f.Left--
	return true
}
