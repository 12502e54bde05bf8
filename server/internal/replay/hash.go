package replay

import (
	"reflect"

	"glimwick/server/internal/game"
)

// hash sums up every exported field of a world. It goes by reflection, so a field that is added
// cannot be left out. It is there to notice a difference, not to resist somebody who wants to hide one.
func hash(w *game.World) uint64 {
	h := hasher(1)
	h.walk(reflect.ValueOf(w))
	return uint64(h)
}

type hasher uint64

func (h *hasher) mix(n uint64) {
	*h = (*h ^ hasher(n)) * 0x9e3779b97f4a7c15
	*h ^= *h >> 29
}

func (h *hasher) mixBytes(data []byte) {
	h.mix(uint64(len(data)))
	for _, b := range data {
		h.mix(uint64(b))
	}
}

func (h *hasher) walk(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		h.mix(uint64(v.Int()))
	case v.CanUint():
		h.mix(v.Uint())
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields builds a StructField for each, which is most of the time
			if field := v.Field(i); field.CanInterface() {
				h.walk(field)
			}
		}
	case kind == reflect.Bool && v.Bool():
		h.mix(1)
	case kind == reflect.Bool:
		h.mix(0)
	case kind == reflect.String:
		h.mixBytes([]byte(v.String()))
	case kind == reflect.Pointer:
		h.walk(v.Elem())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		h.mixBytes(v.Bytes())
	case kind == reflect.Slice || kind == reflect.Array:
		h.mix(uint64(v.Len()))
		for i := range v.Len() {
			h.walk(v.Index(i))
		}
	default:
		panic("a world may not hold a " + kind.String())
	}
}
