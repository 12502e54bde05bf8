package game

import "slices"

// Beacon is a place to bank.
type Beacon struct {
	At Point `json:"At"`
	// Next is where it goes. It equals At until that is announced.
	Next Point `json:"Next"`
	// Since and Until are the Elapsed at which it came and at which it goes.
	Since int `json:"Since"`
	Until int `json:"Until"`
}

// Visit is a lantern's stay in a beacon's ring.
type Visit struct {
	// Rate is the sparks that it banks in bankSteps, or 0 when it is not banking.
	Rate int `json:"Rate"`
	// Credit is its progress towards the next spark, in parts of bankSteps.
	Credit int `json:"Credit"`
	// Banked is what this visit has brought.
	Banked int `json:"Banked"`
	// Wait is the steps until a lantern that was hit can bank again.
	Wait int `json:"Wait"`
	// Greed is the step that its load has reached, and Bonus what that has earned, in hundredths of a spark.
	Greed int `json:"Greed,omitempty"`
	Bonus int `json:"Bonus,omitempty"`
}

// Banking reports whether sparks are streaming from the lantern into a beacon.
func (l *Lantern) Banking() bool { return l.Visit.Rate > 0 }

// placeBeacons starts a lone beacon at the centre, and several at mirrored glades, so that no side is nearer.
// On a map they start at any of its places.
func (w *World) placeBeacons() {
	w.Beacons = nil
	if w.wantedBeacons() == 0 {
		return
	}
	if w.Arena.Drawn() {
		w.placeBeaconsOnMap()
		return
	}
	glades := [maxBeacons][]int{{0}, {1, 4}, {0, 1, 4}, {1, 2, 3, 4}}[w.wantedBeacons()-1]
	for _, i := range glades {
		at := w.Arena.Glades[i]
		w.Beacons = append(w.Beacons, Beacon{At: at, Next: at, Until: beaconStay})
	}
}

func (w *World) placeBeaconsOnMap() {
	until := beaconStay
	if w.wantedBeacons() == len(w.Arena.Glades) {
		until = w.Rules.RoundSteps // they have nowhere to go
	}
	for range w.wantedBeacons() {
		at, _ := w.freeGlade()
		w.Beacons = append(w.Beacons, Beacon{At: at, Next: at, Until: until})
	}
}

func (w *World) wantedBeacons() int {
	if mode := w.Rules.Mode; mode != nil && mode.NoBeacons {
		return 0
	}
	return max(1, min((len(w.Lanterns)+playersPerBeacon-1)/playersPerBeacon, maxBeacons, len(w.Arena.Glades)))
}

// addBeacon adds a beacon if late joiners have made one due. The new beacon moves in time with the others.
func (w *World) addBeacon() {
	if len(w.Beacons) >= w.wantedBeacons() {
		return
	}
	if at, found := w.freeGlade(); found {
		w.Beacons = append(w.Beacons, Beacon{At: at, Next: at, Since: w.Elapsed, Until: w.Beacons[0].Until})
		w.emit(Event{Kind: BeaconMoved, At: at})
	}
}

func (w *World) moveBeacons() {
	for i := range w.Beacons {
		switch b := &w.Beacons[i]; {
		case b.Until >= w.Rules.RoundSteps:
		case w.Elapsed == b.Until:
			b.At, b.Since, b.Until = b.Next, w.Elapsed, w.Elapsed+beaconStay
			w.emit(Event{Kind: BeaconMoved, At: b.At})
		case w.Elapsed >= b.Until-beaconNotice && b.Next == b.At:
			if next, found := w.freeGlade(); found {
				b.Next = next
			} else {
				b.Until += beaconStay
			}
		}
	}
}

// freeGlade picks a glade that no beacon is at or going to. A map may have none left.
func (w *World) freeGlade() (at Point, found bool) {
	free := slices.DeleteFunc(slices.Clone(w.Arena.Glades), func(glade Point) bool {
		return slices.ContainsFunc(w.Beacons, func(b Beacon) bool { return b.At == glade || b.Next == glade })
	})
	if len(free) == 0 {
		return Point{}, false
	}
	return free[w.Random.Below(len(free))], true
}

// nearBeacon reports whether a point is within reach of any beacon.
func (w *World) nearBeacon(p Point, reach int) bool {
	for i := range w.Beacons {
		if p.Within(w.Beacons[i].At, reach) {
			return true
		}
	}
	return false
}

// bank streams sparks at a rate that empties a full load, or any larger one, in bankSteps.
func (w *World) bank() {
	for _, l := range w.Lanterns {
		v := &l.Visit
		v.Wait = max(v.Wait-1, 0)
		if v.Wait > 0 || l.Carried == 0 || l.Dimmed() || !w.Can(l, Banking) || !w.nearBeacon(l.At, BeaconRadius) {
			w.endVisit(l)
			continue
		}
		v.Rate = max(v.Rate, l.Carried, FullLoad)
		v.Credit += v.Rate
		amount := min(v.Credit/bankSteps, l.Carried)
		v.Credit %= bankSteps
		v.Banked += amount
		w.earnBonus(l, amount)
		l.Carried -= amount
		l.Banked += amount
		l.Flame = min(l.Flame+amount*flamePerSpark, FullFlame)
		w.TeamBanks[l.Team] += amount
	}
}

func (w *World) endVisit(l *Lantern) {
	if l.Visit.Banked > 0 {
		w.emit(Event{Kind: Banked, Who: l.ID, Amount: l.Visit.Banked, At: l.At})
		w.payBonus(l)
	}
	l.Visit = Visit{Wait: l.Visit.Wait}
}

func (w *World) interruptVisit(l *Lantern) {
	w.endVisit(l)
	l.Visit.Wait = interruptSteps
}
