package main

// A reader gives a field that a struct lacks its default: the value of its default tag, or else
// zero. A field whose range excludes zero and that declares no default is required.

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// defaultOf evaluates a field's default tag, which is a constant expression. It returns nil if there is none.
func (s *schema) defaultOf(form shape, tag reflect.StructTag, at token.Pos) constant.Value {
	expression, declared := tag.Lookup("default")
	if !declared {
		return nil
	}
	result, err := types.Eval(token.NewFileSet(), s.pkg, token.NoPos, expression)
	if err != nil || result.Value == nil || !form.holds(result.Value) {
		s.failf(at, "the default %q is no constant that fits the field: %s", expression, describe(form))
		return nil
	}
	return result.Value
}

func (s shape) holds(v constant.Value) bool {
	switch v.Kind() {
	case constant.Bool:
		return s.kind == "bool"
	case constant.String:
		return s.kind == "string" && len(constant.StringVal(v)) <= s.max
	case constant.Int:
		return s.kind == "int" && s.min <= toInt(v) && toInt(v) <= s.max
	default:
		return false
	}
}

// linkStructs points each field of a struct type at that struct, once all have been read.
func (s *schema) linkStructs() {
	known := s.structs
	if s.imported != nil {
		known = slices.Concat(s.imported.structs, known)
	}
	for _, st := range s.structs {
		for i := range st.fields {
			f := &st.fields[i]
			if at := slices.IndexFunc(known, func(other *structure) bool { return other.name == f.shape.name }); at >= 0 {
				f.body = known[at]
			}
		}
	}
}

// required returns how many fields a struct must have on the wire: all up to the last that has no default.
func (st *structure) required() int {
	for i, f := range slices.Backward(st.fields) {
		if f.kind == "int" && f.fallback == nil && (f.min > 0 || f.max < 0) || f.body != nil && f.body.required() > 0 {
			return i + 1
		}
	}
	return 0
}

// goDefault returns a Go literal of the struct with its declared defaults.
func (st *structure) goDefault() string {
	var values []string
	for _, f := range st.fields {
		switch {
		case f.fallback != nil:
			values = append(values, f.name+": "+f.fallback.ExactString())
		case f.body != nil && !strings.HasSuffix(f.body.goDefault(), "{}"):
			values = append(values, f.name+": "+f.body.goDefault())
		}
	}
	return fmt.Sprintf("%s{%s}", st.goName, strings.Join(values, ", "))
}
