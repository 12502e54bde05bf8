// Package jsontype says which properties encoding/json gives a Go struct. The API's TypeScript types and its OpenAPI schemas both follow from it.
package jsontype

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// A Field is a property in JSON.
type Field struct {
	Name string
	Type reflect.Type
	// Optional is true if it is left out when it is empty.
	Optional bool
	// depth counts the embedded structs above it. Of two with one name, the shallower wins.
	depth int
}

// Fields returns a struct's properties, in order.
func Fields(t reflect.Type) []Field {
	all := fieldsOf(t, 0)
	return slices.DeleteFunc(slices.Clone(all), func(f Field) bool {
		return slices.ContainsFunc(all, func(other Field) bool { return other.Name == f.Name && other.depth < f.depth })
	})
}

func fieldsOf(t reflect.Type, depth int) (fields []Field) {
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "-":
		case f.Anonymous && name == "":
			fields = append(fields, fieldsOf(f.Type, depth+1)...)
		case f.IsExported():
			fields = append(fields, Field{cmp.Or(name, f.Name), f.Type, strings.Contains(options, "omit"), depth})
		}
	}
	return fields
}

// WritesItself reports whether a type has its own MarshalJSON, so that its fields say nothing of its JSON.
func WritesItself(t reflect.Type) bool {
	return t.Kind() != reflect.Pointer && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]())
}
