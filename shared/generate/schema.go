package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// A schema is what one package declares, in the order of its source.
type schema struct {
	name      string
	constants []value
	enums     []*enum
	structs   []*structure

	files    *token.FileSet
	pkg      *types.Package
	imported *schema
	errs     []error
}

// A value is a named constant.
type value struct {
	name, doc string
	value     constant.Value
}

// An enum is an integer type with named values, which share a prefix that TypeScript drops.
type enum struct {
	name, doc string
	values    []value
	// unknown names the value that the page reads in place of one that it does not know, if there is one.
	unknown string
}

// A structure is an array on the wire. A message is one with a sender and a type number.
type structure struct {
	name, goName, doc string
	sender            string
	number            int
	fields            []field
}

type field struct {
	name, doc string
	shape
	// fallback is the value of the default tag, or nil. tag has the rest.
	fallback constant.Value
	tag      reflect.StructTag
}

// A shape is a field's form on the wire.
type shape struct {
	kind     string // bool, int, string, bytes, list or struct
	goName   string // its type, as package protocol spells it
	min, max int    // an int's range; max alone bounds a length
	enum     *enum
	of       *shape
	name     string // a struct's name
	body     *structure
}

func readPackage(name string, imported *schema) (*schema, error) {
	s := &schema{name: name, files: token.NewFileSet(), imported: imported}
	paths, err := filepath.Glob(filepath.Join(root, "shared", name, "*.go"))
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".gen.go") && filepath.Base(path) != "charms.gen.go" {
			continue
		}
		file, err := parser.ParseFile(s.files, path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// Only constants and structs matter here, so errors about what was left out are expected.
	config := types.Config{Importer: s, IgnoreFuncBodies: true, Error: func(error) {}}
	s.pkg, _ = config.Check(name, s.files, files, nil)

	// A struct's field may be of any enum, and an enum's range comes from its values: hence the order.
	for _, visit := range []func(ast.Spec, *ast.CommentGroup){s.readEnum, s.readConstant, s.readStruct} {
		for _, file := range files {
			for _, decl := range file.Decls {
				if group, ok := decl.(*ast.GenDecl); ok {
					for _, spec := range group.Specs {
						visit(spec, group.Doc)
					}
				}
			}
		}
		s.sortValues()
	}
	s.linkStructs()
	return s, errors.Join(s.errs...)
}

// Import gives the type checker the one package that a schema may refer to.
func (s *schema) Import(path string) (*types.Package, error) {
	if s.imported == nil || filepath.Base(path) != s.imported.name {
		return nil, fmt.Errorf("%s is not part of the schema", path)
	}
	return s.imported.pkg, nil
}

func (s *schema) readEnum(spec ast.Spec, doc *ast.CommentGroup) {
	if t, ok := spec.(*ast.TypeSpec); ok && types.ExprString(t.Type) == "int" {
		s.enums = append(s.enums, &enum{name: t.Name.Name, doc: prose(doc), unknown: directive(doc, "unknown")})
	}
}

func (s *schema) readConstant(spec ast.Spec, group *ast.CommentGroup) {
	v, ok := spec.(*ast.ValueSpec)
	if !ok {
		return
	}
	c, ok := s.pkg.Scope().Lookup(v.Names[0].Name).(*types.Const)
	if !ok || !c.Exported() {
		return
	}
	if named, ok := c.Type().(*types.Named); ok {
		e := s.enum(named.Obj().Name())
		e.values = append(e.values, value{c.Name(), prose(v.Doc), c.Val()})
		return
	}
	s.constants = append(s.constants, value{c.Name(), prose(cmp.Or(v.Doc, group)), c.Val()})
}

// readStruct takes the structs that say how to cross the wire: by a tag, or by being a message.
func (s *schema) readStruct(spec ast.Spec, doc *ast.CommentGroup) {
	t, ok := spec.(*ast.TypeSpec)
	if !ok {
		return
	}
	body, ok := t.Type.(*ast.StructType)
	if !ok || !slices.ContainsFunc(body.Fields.List, hasWireTag) {
		return
	}
	st := &structure{name: t.Name.Name, goName: s.qualify(s.pkg.Scope().Lookup(t.Name.Name).Type()), doc: prose(doc)}
	if doc != nil {
		// Any other last line leaves the sender empty.
		_, _ = fmt.Sscanf(doc.List[len(doc.List)-1].Text, "//wire:%s %d", &st.sender, &st.number)
	}
	checked := s.pkg.Scope().Lookup(st.name).Type().Underlying().(*types.Struct)
	for i, f := range body.Fields.List {
		if len(f.Names) != 1 {
			s.failf(f.Pos(), "declare one field on each line")
			return
		}
		tag := reflect.StructTag(checked.Tag(i))
		form := s.shapeOf(checked.Field(i).Type(), tag, f.Pos())
		st.fields = append(st.fields, field{f.Names[0].Name, prose(f.Doc), form, s.defaultOf(form, tag, f.Pos()), tag})
	}
	s.structs = append(s.structs, st)
}

// hasWireTag reports whether a field has a tag other than its stored name.
func hasWireTag(f *ast.Field) bool {
	return f.Tag != nil && (!strings.HasPrefix(f.Tag.Value, "`json:") || strings.Contains(f.Tag.Value, " "))
}

func (s *schema) shapeOf(t types.Type, tag reflect.StructTag, at token.Pos) shape {
	form := shape{goName: s.qualify(t)}
	switch t := t.(type) {
	case *types.Named:
		form.enum = s.enum(t.Obj().Name())
		if form.enum != nil {
			form.kind, form.max = "int", form.enum.highest()
		} else {
			form.kind, form.name = "struct", t.Obj().Name()
		}
	case *types.Slice:
		form.kind, form.max = "bytes", s.bound(tag.Get("max"), at)
		if form.goName == "[]string" {
			form.kind, form.of = "list", &shape{kind: "string", goName: "string", max: s.bound(tag.Get("each"), at)}
		} else if form.goName != "[]byte" {
			form.kind, form.of = "list", new(s.shapeOf(t.Elem(), tag, at))
		}
	default:
		switch form.kind = form.goName; form.kind {
		case "bool":
		case "string":
			form.max = s.bound(tag.Get("max"), at)
		case "int":
			low, high, _ := strings.Cut(tag.Get("range"), "..")
			form.min, form.max = s.bound(low, at), s.bound(high, at)
		default:
			s.failf(at, "type %s cannot cross the wire", form.goName)
		}
	}
	return form
}

// bound evaluates one limit of a tag, which may name constants.
func (s *schema) bound(expression string, at token.Pos) int {
	scope := s.pkg
	if s.imported != nil && strings.Contains(expression, s.imported.name+".") {
		scope, expression = s.imported.pkg, strings.ReplaceAll(expression, s.imported.name+".", "")
	}
	result, err := types.Eval(token.NewFileSet(), scope, token.NoPos, expression)
	if err != nil || result.Value == nil {
		s.failf(at, "limit %q is no constant: an int needs a range tag, a string or list a max tag, and a list of strings an each tag too", expression)
		return 0
	}
	return toInt(result.Value)
}

func (s *schema) failf(at token.Pos, format string, args ...any) {
	s.errs = append(s.errs, fmt.Errorf("%s: %s", s.files.Position(at), fmt.Sprintf(format, args...)))
}

func (s *schema) enum(name string) *enum {
	for _, e := range s.enums {
		if e.name == name {
			return e
		}
	}
	if s.imported != nil {
		return s.imported.enum(name)
	}
	return nil
}

func (s *schema) integer(name string) int { return s.bound(name, token.NoPos) }

func (s *schema) qualify(t types.Type) string {
	return strings.ReplaceAll(types.TypeString(t, (*types.Package).Name), "protocol.", "")
}

// messages returns one side's messages, by type number.
func (s *schema) messages(sender string) []*structure {
	list := slices.DeleteFunc(slices.Clone(s.structs), func(st *structure) bool { return st.sender != sender })
	slices.SortFunc(list, func(a, b *structure) int { return a.number - b.number })
	return list
}

// features returns the values of the constants that are named Feature and a word, quoted, with commas between.
func (s *schema) features() string {
	var values []string
	for _, c := range s.constants {
		if strings.HasPrefix(c.name, "Feature") {
			values = append(values, c.value.ExactString())
		}
	}
	return strings.Join(values, ", ")
}

// isSet reports whether the values are bits to combine. A plain enum starts at 0.
func (e *enum) isSet() bool { return toInt(e.values[0].value) != 0 }

func (e *enum) highest() int {
	last := toInt(e.values[len(e.values)-1].value)
	if e.isSet() {
		return 2*last - 1
	}
	return last
}

// short returns a value's name without its first word, the prefix that the enum's values share.
func (v value) short() string {
	return v.name[1+strings.IndexFunc(v.name[1:], func(r rune) bool { return r < 'a' }):]
}

func toInt(v constant.Value) int {
	n, _ := constant.Int64Val(v)
	return int(n)
}

// directive returns the rest of a comment's line that starts with //wire: and a word.
func directive(doc *ast.CommentGroup, word string) string {
	if doc == nil {
		return ""
	}
	rest, found := strings.CutPrefix(doc.List[len(doc.List)-1].Text, "//wire:"+word+" ")
	if !found {
		return ""
	}
	return rest
}

func prose(doc *ast.CommentGroup) string { return strings.Join(strings.Fields(doc.Text()), " ") }
