package game

import "slices"

// An Option is a room option that is a number in Rules.
type Option struct {
	// Name is what hosts and scripts call it.
	Name    string
	Range   Range
	Default int
	Get     func(*Rules) int
	Set     func(*Rules, int)
}

// An Extra is the value of an option that has no field in Rules. Only a value other than the default
// is kept, so a world that was stored before the option existed plays and hashes as it did.
type Extra struct {
	Name  string `json:"Name"`
	Value int    `json:"Value"`
}

func (r *Rules) extra(name string, byDefault int) int {
	for _, e := range r.Extras {
		if e.Name == name {
			return e.Value
		}
	}
	return byDefault
}

// setExtra makes a new list, since copies of the rules share the old one.
func (r *Rules) setExtra(name string, value, byDefault int) {
	r.Extras = slices.DeleteFunc(slices.Clone(r.Extras), func(e Extra) bool { return e.Name == name })
	if value != byDefault {
		r.Extras = append(r.Extras, Extra{name, value})
	}
}
