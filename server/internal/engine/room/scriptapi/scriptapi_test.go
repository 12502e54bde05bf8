package scriptapi_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"glimwick/server/internal/engine/room/scriptapi"
)

func TestSavedScriptsKeepTheirStoredNames(t *testing.T) {
	const stored = `{"ID":"a","Store":{"n":[1,true]},"Running":{"File":"a.lua","Source":"--","Started":true,"Random":7,` +
		`"Timers":[{"Name":"t","Due":1,"Every":2}],` +
		`"Display":{"Status":"s","Own":{"3":"o"},"Signs":[{"Name":"n","Label":"l","Lantern":4,"At":{"X":5,"Y":6},"Radius":8}]}}}`
	saved := scriptapi.Saved{ID: "a", Store: map[string]any{"n": []any{1.0, true}}, Running: &scriptapi.Running{
		File: "a.lua", Source: "--", Started: true, Random: 7,
		Timers: []scriptapi.Timer{{Name: "t", Due: 1, Every: 2}},
		Display: scriptapi.Display{Status: "s", Own: map[int]string{3: "o"}, Signs: []scriptapi.Sign{
			{Name: "n", Label: "l", Lantern: 4, At: scriptapi.Point{X: 5, Y: 6}, Radius: 8},
		}},
	}}
	written, err := json.Marshal(saved)
	if err != nil || string(written) != stored {
		t.Errorf("written as %s (%v), want %s", written, err, stored)
	}
	var read scriptapi.Saved
	err = json.Unmarshal([]byte(stored), &read)
	if err != nil || !reflect.DeepEqual(read, saved) {
		t.Errorf("read as %+v (%v), want %+v", read, err, saved)
	}
}
