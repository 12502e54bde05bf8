package replay

import (
	"reflect"
	"testing"

	"glimwick/server/internal/game"
)

// eachChange changes every exported value in turn, and puts it back. An empty list is given an entry.
func eachChange(v reflect.Value, path string, changed func(path string)) {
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
		eachChange(v.Elem(), path, changed)
		return
	case reflect.Slice, reflect.Array:
		if v.Len() > 0 {
			eachChange(v.Index(v.Len()-1), path+"[]", changed)
			return
		}
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.String:
		v.SetString(v.String() + "!")
	case reflect.Int:
		v.SetInt(v.Int() + 1)
	default:
		v.SetUint(v.Uint() ^ 1)
	}
	changed(path)
}

func TestTheHashNoticesAChangeInAnyField(t *testing.T) {
	w := game.New(1, 1, game.DefaultRules())
	w.Advance(nil, []game.Command{game.Join{ID: 1}, game.Join{ID: 2}})
	w.Moths, w.Encounters = []*game.Moth{{}}, []*game.Encounter{{}}
	w.Throws, w.Field.Sparks = make([]game.Throw, 2), make([]game.Spark, 2)
	before, changes := hash(w), 0
	eachChange(reflect.ValueOf(w).Elem(), "", func(path string) {
		if changes++; hash(w) == before {
			t.Errorf("a change in %s goes unnoticed", path)
		}
	})
	if changes < 100 || hash(w.Clone()) != before {
		t.Errorf("after %d changes, a copy's hash is %x and not %x", changes, hash(w.Clone()), before)
	}
}
