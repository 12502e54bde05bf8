package main

import (
	"os"
	"reflect"
	"slices"
	"testing"
)

func TestTheAPIsTypeScriptTypesAreCurrent(t *testing.T) {
	got, err := os.ReadFile(root + output)
	if err != nil || string(got) != declare(named, partImport) {
		t.Errorf("%s is out of date (%v): run `make generate`", output, err)
	}
}

func TestFieldsFollowTheRulesOfJSON(t *testing.T) {
	type Inner struct {
		Count int    `json:"count"`
		Inner string `json:"inner"`
	}
	type outer struct {
		Inner
		Count    []*Inner `json:"count"`
		Secret   string   `json:"-"`
		Place    [2]uint8 `json:"place,omitempty"`
		Untagged map[string]bool
	}
	want := []string{"inner: string", "count: Array<Inner | null>", "place?: [number, number]", "Untagged: Record<string, boolean>"}
	if got := (writer{name[Inner]("Inner")}).properties(reflect.TypeFor[outer]()); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
