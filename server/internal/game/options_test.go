package game

import "testing"

func TestAnExtraOptionIsKeptOnlyWhileItIsNotTheDefault(t *testing.T) {
	rules := DefaultRules()
	rules.setExtra("Reach", 150, 100)
	changed := rules
	rules.setExtra("Reach", 100, 100)
	if got := changed.extra("Reach", 100); got != 150 {
		t.Errorf("a copy of the rules has %d, not 150", got)
	}
	if got := rules.extra("Reach", 100); got != 100 || len(rules.Extras) != 0 {
		t.Errorf("back at the default, it is %d and the rules keep %v", got, rules.Extras)
	}
}
