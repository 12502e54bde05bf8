package room

// levelStep is the XP from level 1 to level 2. Each level costs that much more than the one before.
const levelStep = 50

// LookLevels is the level that unlocks each look. A look is only ever drawn: the game never sees it.
var LookLevels = []int{1, 2, 3, 5, 7, 10, 14, 20}

// Level is where some XP puts a profile.
type Level struct {
	Level int `json:"level"`
	// XP is what has been earned towards the next level, out of its Cost.
	XP   int `json:"levelXp"`
	Cost int `json:"levelCost"`
}

// LevelOf returns the level of a profile with so much XP.
func LevelOf(xp int) Level {
	l := Level{Level: 1, XP: xp, Cost: levelStep}
	for l.XP >= l.Cost {
		l = Level{Level: l.Level + 1, XP: l.XP - l.Cost, Cost: l.Cost + levelStep}
	}
	return l
}

// looksUnlocked returns the looks that come with a rise from one level to another.
func looksUnlocked(from, to int) (looks []int) {
	for look, level := range LookLevels {
		if from < level && level <= to {
			looks = append(looks, look)
		}
	}
	return looks
}
