package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"glimwick/server/internal/game"
)

const radiansPerDegree = math.Pi / 180

var mathLibrary = builtins{
	"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt),
	"exp": unary(math.Exp), "log": unary(math.Log), "log10": unary(log10),
	"sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
	"asin": unary(math.Asin), "acos": unary(math.Acos), "atan": unary(math.Atan),
	"sinh": unary(math.Sinh), "cosh": unary(math.Cosh), "tanh": unary(math.Tanh),
	"deg":   unary(func(x float64) float64 { return x / radiansPerDegree }),
	"rad":   unary(func(x float64) float64 { return x * radiansPerDegree }),
	"atan2": binary(math.Atan2), "pow": binary(math.Pow), "fmod": binary(math.Mod), "mod": binary(math.Mod),
	"max":   extreme(func(a, b float64) bool { return a > b }),
	"min":   extreme(func(a, b float64) bool { return a < b }),
	"frexp": mathFrexp, "ldexp": mathLdexp, "modf": mathModf, "random": mathRandom, "randomseed": mathRandomseed,
}

func openMath(s *State) {
	library := s.library("math")
	s.install(library, mathLibrary)
	library.RawSetString("pi", lua.LNumber(math.Pi))
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

func unary(f func(float64) float64) func(*State) int {
	return func(s *State) int { return s.Return(lua.LNumber(f(s.numberArg(1)))) }
}

func binary(f func(a, b float64) float64) func(*State) int {
	return func(s *State) int { return s.Return(lua.LNumber(f(s.numberArg(1), s.numberArg(2)))) }
}

func extreme(beats func(a, b float64) bool) func(*State) int {
	return func(s *State) int {
		best := s.numberArg(1)
		for n := 2; n <= s.GetTop(); n++ {
			if next := s.numberArg(n); beats(next, best) {
				best = next
			}
		}
		return s.Return(lua.LNumber(best))
	}
}

// log10 is exact for a power of ten, as C's is. Go's gives 2.9999999999999996 for 1000, whose floor is 2.
func log10(x float64) float64 {
	log := math.Log10(x)
	if whole := math.Round(log); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return log
}

func mathFrexp(s *State) int {
	fraction, exponent := math.Frexp(s.numberArg(1))
	return s.Return(lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathLdexp(s *State) int { return s.Return(lua.LNumber(math.Ldexp(s.numberArg(1), s.Int(2)))) }

func mathModf(s *State) int {
	whole, fraction := math.Modf(s.numberArg(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return s.Return(lua.LNumber(whole), lua.LNumber(fraction))
}

func mathRandom(s *State) int {
	low, high := 1, 0
	switch s.GetTop() {
	case 0:
		return s.Return(lua.LNumber(float64(s.Random.Next()>>11) / (1 << 53)))
	case 1:
		high = s.Int(1)
	default:
		low, high = s.Int(1), s.Int(2)
	}
	if low > high {
		s.RaiseError("there is no number from %d to %d to choose", low, high)
	}
	return s.Return(lua.LNumber(s.Random.Between(low, high)))
}

func mathRandomseed(s *State) int {
	s.Random = game.Random(math.Float64bits(s.numberArg(1)))
	return 0
}
