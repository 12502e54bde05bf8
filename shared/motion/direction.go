package motion

import "math"

// Along returns the vector of a given length in a direction. Like all division here, it rounds
// towards zero, so that opposite directions mirror each other.
func Along(direction, length int) (x, y int) {
	cos := cosines[direction&(Directions-1)]
	sin := cosines[(direction-Directions/4)&(Directions-1)]
	return cos * length / Unit, sin * length / Unit
}

// Toward returns the direction that is nearest to a vector, and east for no vector at all.
// Only the server needs it exact, so motion.ts lacks it.
func Toward(x, y int) int {
	const quarter = Directions / 4
	switch {
	case y < 0:
		return (Directions - Toward(x, -y)) % Directions
	case x < 0:
		return 2*quarter - Toward(-x, y)
	case y == 0:
		return 0
	}
	// overshoot is the cross product: positive once a direction has turned past the vector.
	overshoot := func(d int) int { return cosines[quarter-d]*x - cosines[d]*y }
	low, high := 0, quarter
	for high-low > 1 {
		if mid := (low + high) / 2; overshoot(mid) > 0 {
			high = mid
		} else {
			low = mid
		}
	}
	if overshoot(high) < -overshoot(low) {
		return high
	}
	return low
}

// Sqrt returns the square root, rounded down. Unlike sine, IEEE 754 fixes the square root to the
// last bit, so every machine and both languages agree on it.
func Sqrt(n int) int {
	return int(math.Sqrt(float64(n)))
}
