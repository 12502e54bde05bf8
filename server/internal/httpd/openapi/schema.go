package openapi

// This file turns Go types into JSON Schema by the rules of encoding/json.

import (
	"path"
	"reflect"
	"strings"
	"time"

	"glimwick/server/internal/httpd/jsontype"
)

// Schema is a JSON Schema, for a body that no Go type describes.
type Schema map[string]any

// A direction is whether the server sends a value or receives it. It sends every field that is not optional, and insists on none.
type direction bool

const (
	sent     direction = true
	received direction = false
)

// schemas gathers those that have a name: the exported structs that are sent.
type schemas struct{ named map[string]Schema }

func newSchemas() *schemas { return &schemas{named: map[string]Schema{}} }

func (s *schemas) content(value any, way direction) object {
	switch value := value.(type) {
	case Media:
		return object{string(value): object{}}
	case Schema:
		return object{"application/json": object{"schema": value}}
	}
	return object{"application/json": object{"schema": s.of(reflect.TypeOf(value), way)}}
}

func (s *schemas) of(t reflect.Type, way direction) Schema {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		return Schema{"type": "string", "format": "date-time"}
	case kind == reflect.Interface || jsontype.WritesItself(t):
		return Schema{}
	case kind == reflect.Bool:
		return Schema{"type": "boolean"}
	case kind == reflect.String:
		return Schema{"type": "string"}
	case kind == reflect.Float32 || kind == reflect.Float64:
		return Schema{"type": "number"}
	case kind == reflect.Int64:
		return Schema{"type": "integer", "format": "int64"}
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return Schema{"type": "integer"}
	case kind == reflect.Pointer:
		return Schema{"anyOf": []Schema{s.of(t.Elem(), way), {"type": "null"}}}
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return Schema{"type": "string", "contentEncoding": "base64"}
	case kind == reflect.Slice || kind == reflect.Array:
		return Schema{"type": "array", "items": s.of(t.Elem(), way)}
	case kind == reflect.Map:
		return Schema{"type": "object", "additionalProperties": s.of(t.Elem(), way)}
	}
	name := nameOf(t)
	if name == "" || way == received {
		return s.object(t, way)
	}
	if _, known := s.named[name]; !known {
		s.named[name] = nil // for a type that holds itself
		s.named[name] = s.object(t, way)
	}
	return Schema{"$ref": "#/components/schemas/" + name}
}

// nameOf returns StoreBan for store.Ban, and nothing for a type that is unexported, generic or anonymous.
func nameOf(t reflect.Type) string {
	if t.Name() == "" || t.Name() != capitalised(t.Name()) || strings.Contains(t.Name(), "[") {
		return ""
	}
	return capitalised(path.Base(t.PkgPath())) + t.Name()
}

func (s *schemas) object(t reflect.Type, way direction) Schema {
	properties, required := object{}, []string{}
	for _, f := range jsontype.Fields(t) {
		name, of := f.Name, f.Type
		if way == received { // a request's fields need no tags, since they are matched in any case
			name = strings.ToLower(name[:1]) + name[1:]
		}
		if of.Kind() == reflect.Pointer && (f.Optional || way == received) {
			of = of.Elem()
		}
		properties[name] = s.of(of, way)
		if way == sent && !f.Optional {
			required = append(required, name)
		}
	}
	schema := Schema{"type": "object", "properties": properties}
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}
