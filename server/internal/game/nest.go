package game

// Nest is where moths of one kind come from.
type Nest struct {
	At Point `json:"At"`
	// Template is an index into the world's.
	Template int `json:"Template"`
	// Max is how many of its moths may live at once, and Respawn the least steps between two.
	Max     int `json:"Max"`
	Respawn int `json:"Respawn"`
	// Ready is the Elapsed from which it may release the next.
	Ready int `json:"Ready"`
	// Early is true for one that an effect added, which does not sleep through the round's first third.
	Early bool `json:"Early"`
}

// Unseen reports whether the nest is only the home of moths that effects release.
func (n *Nest) Unseen() bool { return n.Max == 0 }

// placeNests puts nests where the map has them, or else evenly near the outer hedge, taking the kinds of moth in turn.
func (w *World) placeNests() {
	w.Nests, w.Moths, w.Encounters, w.LastMoth = nil, nil, nil, 0
	if w.Redefined {
		w.Templates, w.Redefined = DefaultTemplates(), false
	}
	if w.Rules.Moths == AmountOff {
		return
	}
	for i, at := range w.nestPlaces() {
		n := Nest{At: at, Template: i % len(w.Templates)}
		w.setBrood(&n)
		w.Nests = append(w.Nests, n)
	}
}

// setBrood gives one of the arena's own nests the numbers of its kind of moth.
func (w *World) setBrood(n *Nest) {
	n.Max, n.Respawn = w.Templates[n.Template].Brood, w.Templates[n.Template].Respawn
	if w.Rules.Moths == AmountWild {
		n.Max, n.Respawn = n.Max*wildMoths, n.Respawn/wildMoths
	}
}

// NestsAwake reports whether the first third of the round is over.
func (w *World) NestsAwake() bool { return w.Elapsed >= w.Rules.RoundSteps/3 }

// runNests releases a moth from each nest that is awake, ready and below its maximum.
func (w *World) runNests() {
	for i := range w.Nests {
		if !w.NestsAwake() && !w.Nests[i].Early || w.atMothCap() {
			continue
		}
		living := 0
		for _, m := range w.Moths {
			if m.Nest == i {
				living++
			}
		}
		if n := &w.Nests[i]; living < n.Max && w.Elapsed >= n.Ready {
			n.Ready = w.Elapsed + n.Respawn
			w.release(i)
		}
	}
}

func (w *World) atMothCap() bool {
	moths := len(w.Moths)
	for _, e := range w.Encounters {
		moths += len(e.Slain)
	}
	return moths >= MaxMoths
}

func (w *World) release(nest int) {
	n := &w.Nests[nest]
	w.LastMoth++
	m := &Moth{ID: w.LastMoth, Template: n.Template, Nest: nest, At: n.At, Goal: n.At, State: Patrol}
	m.Health = w.Template(m).Health
	w.Moths = append(w.Moths, m)
	w.emit(Event{Kind: MothSpawned, Whom: m.ID, Amount: m.Template, At: m.At})
}
