package schematest

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
)

// A describer walks types as encoding/json does.
type describer struct {
	schema schema
	// enclosing has the path of each struct that the walk is inside, which ends a recursive type.
	enclosing map[reflect.Type]string
	packages  map[string]*types.Package
	errs      []error
}

func describe(roots map[string]any) (schema, error) {
	d := describer{schema: schema{}, enclosing: map[reflect.Type]string{}, packages: map[string]*types.Package{}}
	for name, value := range roots {
		d.value(name, reflect.TypeOf(value))
	}
	return d.schema, errors.Join(d.errs...)
}

func (d *describer) value(path string, t reflect.Type) {
	switch kind, pointer := t.Kind(), reflect.PointerTo(t); {
	case kind == reflect.Pointer:
		d.value(path, t.Elem())
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		d.schema[path] = "custom"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		d.schema[path] = "bytes"
	case kind == reflect.Slice || kind == reflect.Array:
		// An array's length is not pinned: one that has grown reads a shorter list, and fills up with zeros.
		d.value(path+"[]", t.Elem())
	case kind == reflect.Map:
		d.value(path+"{key}", t.Key())
		d.value(path+"{}", t.Elem())
	case d.enclosing[t] != "":
		d.schema[path] = "like:" + d.enclosing[t]
	case kind == reflect.Struct:
		d.schema[path], d.enclosing[t] = "object", path
		d.fields(path, t)
		delete(d.enclosing, t)
	default:
		d.schema[path] = kind.String()
		d.constants(path, t)
	}
}

func (d *describer) fields(path string, t reflect.Type) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			d.fields(path, field.Type)
		case name == "-" || !field.IsExported():
		case name == "":
			d.errs = append(d.errs, fmt.Errorf("%s.%s has no stored name: give it the tag `json:%q`", t, field.Name, field.Name))
		case d.schema[path+"."+name] != "":
			d.errs = append(d.errs, fmt.Errorf("two fields are stored as %s.%s", path, name))
		default:
			d.value(path+"."+name, field.Type)
			if strings.Contains(options, "string") {
				d.schema[path+"."+name] += ",quoted"
			}
		}
	}
}

// constants adds the exported constants of a named type of this module. Reflection cannot list them, so it reads the source.
func (d *describer) constants(path string, t reflect.Type) {
	if !strings.HasPrefix(t.PkgPath(), "glimwick/") {
		return
	}
	if d.packages[t.PkgPath()] == nil {
		pkg, err := load(t.PkgPath())
		if err != nil {
			d.errs = append(d.errs, err)
			return
		}
		d.packages[t.PkgPath()] = pkg
	}
	scope := d.packages[t.PkgPath()].Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Exported() && c.Type().String() == t.PkgPath()+"."+t.Name() {
			key := path + " = " + c.Val().ExactString()
			if other := d.schema[key]; other != "" {
				d.errs = append(d.errs, fmt.Errorf("%s and %s are both stored as %s", other, name, key))
			}
			d.schema[key] = name
		}
	}
}

func load(importPath string) (*types.Package, error) {
	dir, err := folderOf(importPath)
	if err != nil {
		return nil, err
	}
	found, err := build.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// Only constants matter, so the package's imports are left unresolved, and the errors about them are expected.
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	pkg, _ := config.Check(importPath, positions, files, nil)
	return pkg, nil
}

// folderOf finds a package of this module, from the folder of any test in it.
func folderOf(importPath string) (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Join(filepath.Dir(string(module)), strings.TrimPrefix(importPath, "glimwick/")), err
}
