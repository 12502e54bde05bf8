package game_test

import (
	"reflect"
	"slices"
	"testing"

	"glimwick/server/internal/game"
)

// Every list in the world is filled by reflection, so one that is added later cannot be forgotten.
func TestACloneSharesNothingThatChanges(t *testing.T) {
	var w game.World
	walkLists(reflect.ValueOf(&w).Elem(), "", func(_ string, v reflect.Value) {
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		} else {
			v.Set(reflect.New(v.Type().Elem()))
		}
	})
	clone := w.CloneInto(w.Clone())
	if !reflect.DeepEqual(&w, clone) {
		t.Fatal("the clone differs")
	}

	addresses := map[string]uintptr{}
	walkLists(reflect.ValueOf(&w).Elem(), "", func(path string, v reflect.Value) { addresses[path] = v.Pointer() })
	var shared []string
	walkLists(reflect.ValueOf(clone).Elem(), "", func(path string, v reflect.Value) {
		if addresses[path] == v.Pointer() {
			shared = append(shared, path)
		}
	})
	want := []string{
		".Rules.Map", ".Rules.Extras", ".Rules.Mode", ".Rules.Mode*.Columns", ".Rules.Mode*.Options",
		".Arena.Grid.Cells", ".Arena.Grid.Terrain", ".Arena.Glades", ".Arena.Starts", ".Arena.Nests", ".Field.Queue", ".Templates[].Loot",
	}
	if !slices.Equal(shared, want) {
		t.Errorf("shared: %q, want only %q", shared, want)
	}
}

// walkLists visits every slice and pointer below a value, and then what it leads to.
func walkLists(v reflect.Value, path string, visit func(string, reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				walkLists(value, path+"."+field.Name, visit)
			}
		}
	case reflect.Slice:
		visit(path, v)
		walkLists(v.Index(0), path+"[]", visit)
	case reflect.Pointer:
		visit(path, v)
		walkLists(v.Elem(), path+"*", visit)
	case reflect.Map, reflect.Interface:
		panic(path + " is no plain data")
	}
}
