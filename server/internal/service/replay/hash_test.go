package replay

import (
	"fmt"
	"reflect"
	"testing"

	"glimwick/server/internal/game"
)

// eachChange changes every exported value in turn, and puts it back. Each list is given one entry.
// It calls changed before a change, and what that returns after it.
func eachChange(v reflect.Value, path string, changed func(path string) (after func())) {
	old := reflect.New(v.Type()).Elem()
	old.Set(v)
	defer v.Set(old)
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				eachChange(value, path+"."+field.Name, changed)
			}
		}
		return
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		eachChange(v.Elem(), path, changed)
		return
	case reflect.Array:
		for i := range v.Len() {
			eachChange(v.Index(i), fmt.Sprintf("%s[%d]", path, i), changed)
		}
		return
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		eachChange(v.Index(0), path+"[]", changed)
		defer changed(path)()
		v.SetLen(0)
		return
	}
	defer changed(path)()
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.String:
		v.SetString(v.String() + "!")
	case reflect.Int:
		v.SetInt(v.Int() + 1)
	default:
		v.SetUint(v.Uint() ^ 1)
	}
}

func TestTheHashNoticesAChangeInAnyField(t *testing.T) {
	w, changes := new(game.World), 0
	eachChange(reflect.ValueOf(w).Elem(), "World", func(path string) func() {
		before := hash(w)
		return func() {
			changes++
			if hash(w) == before {
				t.Errorf("a change in %s goes unnoticed: add the field in hash.go", path)
			}
		}
	})
	if changes < 150 {
		t.Errorf("only %d changes were tried", changes)
	}
}

func TestACloneHasTheSameHash(t *testing.T) {
	w := game.New(1, 1, game.DefaultRules())
	w.Advance(nil, []game.Command{game.Join{ID: 1}, game.Join{ID: 2}})
	if hash(w.Clone()) != hash(w) {
		t.Errorf("a copy's hash is %x and not %x", hash(w.Clone()), hash(w))
	}
}

func TestAnOptionalFieldCountsOnlyWhileItIsNotZero(t *testing.T) {
	d := digest(1)
	if d.optional(0, 0) != d || d.optional(0, 3) == d || d.optional(0, 3) == d.optional(3, 0) || d.optional(3) != d.optional(3, 0) {
		t.Error("optional must ignore zeros, and tell the other numbers apart by their position")
	}
}
