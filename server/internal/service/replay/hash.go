package replay

import (
	"reflect"
	"unsafe"

	"glimwick/server/internal/game"
)

// hash sums up every exported field of a world, the same on any machine. It is there to notice a
// difference, not to resist somebody who wants to hide one.
func hash(w *game.World) uint64 { return worldLayout.hash(1, unsafe.Pointer(w)) }

// worldLayout is found by reflection, so a field that is added cannot be left out. It is found
// once, since reflecting on each world would take ten times as long as hashing it.
var worldLayout = layoutOf(reflect.TypeFor[game.World]())

// A layout lists the values in a type, with its structs and arrays flattened.
type layout struct {
	size   uintptr
	leaves []leaf
}

type leaf struct {
	kind   reflect.Kind
	offset uintptr
	// target is what a pointer or a slice leads to.
	target *layout
}

func layoutOf(t reflect.Type) *layout {
	l := &layout{size: t.Size()}
	l.add(t, 0)
	return l
}

func (l *layout) add(t reflect.Type, offset uintptr) {
	switch kind := t.Kind(); kind {
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				l.add(field.Type, offset+field.Offset)
			}
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			l.add(t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.Pointer, reflect.Slice:
		l.leaves = append(l.leaves, leaf{kind, offset, layoutOf(t.Elem())})
	case reflect.Int, reflect.Uint64, reflect.Uint8, reflect.Bool, reflect.String:
		l.leaves = append(l.leaves, leaf{kind, offset, nil})
	default:
		panic("a world's hash has no rule for a " + kind.String())
	}
}

// hash mixes in the value at an address.
func (l *layout) hash(h uint64, value unsafe.Pointer) uint64 {
	for _, leaf := range l.leaves {
		switch at := unsafe.Add(value, leaf.offset); leaf.kind {
		case reflect.Int:
			h = mix(h, uint64(*(*int)(at)))
		case reflect.Uint64:
			h = mix(h, *(*uint64)(at))
		case reflect.Uint8, reflect.Bool:
			h = mix(h, uint64(*(*byte)(at)))
		case reflect.String:
			text := *(*string)(at)
			h = mix(h, uint64(len(text)))
			for i := range len(text) {
				h = mix(h, uint64(text[i]))
			}
		case reflect.Pointer:
			if target := *(*unsafe.Pointer)(at); target != nil {
				h = leaf.target.hash(h, target)
			}
		case reflect.Slice:
			list := *(*[]struct{})(at) // every slice has the same header
			h = mix(h, uint64(len(list)))
			for i := range uintptr(len(list)) {
				h = leaf.target.hash(h, unsafe.Add(unsafe.Pointer(unsafe.SliceData(list)), i*leaf.target.size))
			}
		}
	}
	return h
}

func mix(h, n uint64) uint64 {
	h = (h ^ n) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}
