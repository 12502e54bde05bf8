package bot

import (
	"reflect"
	"testing"
)

func TestTheLevelsPassThroughTheSkillsAndOnlyGetQuicker(t *testing.T) {
	for _, skill := range []Skill{Easy, Normal, Hard} {
		if got := NewAtLevel(skill.Level(), 1); !reflect.DeepEqual(got, New(skill, 1)) {
			t.Errorf("the level of skill %d has %+v", skill, got.traits)
		}
	}
	for level := Level(1); level <= MaxLevel; level++ {
		weaker, b := NewAtLevel(level-1, 1), NewAtLevel(level, 1)
		if b.reaction > weaker.reaction || b.throwPause > weaker.throwPause || reflect.DeepEqual(b.traits, weaker.traits) || LevelFor(level.Strength()) != level {
			t.Errorf("level %d has %+v after %+v", level, b.traits, weaker.traits)
		}
	}
	if LevelFor(-1e30) != 0 || LevelFor(1e30) != MaxLevel {
		t.Error("a rating beyond the scale is not held to it")
	}
}
