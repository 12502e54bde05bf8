//go:build !linux && !darwin && !windows

package lan

// describe knows no more here than the standard library, so addresses are ranked by name, flags and range.
func describe(*Machine, map[int]*Interface) {}
