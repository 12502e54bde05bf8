package main

import (
	"fmt"
	"slices"
)

// sortValues puts each enum's values in order of number, since several files may declare them, and
// reports two that have the same number.
func (s *schema) sortValues() {
	for _, e := range s.enums {
		slices.SortStableFunc(e.values, func(a, b value) int { return toInt(a.value) - toInt(b.value) })
		for i := 1; i < len(e.values); i++ {
			if a, b := e.values[i-1], e.values[i]; toInt(a.value) == toInt(b.value) {
				s.errs = append(s.errs, fmt.Errorf("%s and %s are both %s", a.name, b.name, a.value))
			}
		}
	}
}
