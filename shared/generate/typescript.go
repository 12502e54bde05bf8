package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func motionTypeScript(motion *schema, cosines string) string {
	var out text
	out.line("// %s\n", banner)
	declarations(&out, motion)
	out.line("\nexport const COSINES: readonly number[] = [\n%s];", cosines)
	return out.String()
}

func protocolTypeScript(motion, protocol *schema) string {
	var out text
	out.line("// %s\n", banner)
	out.line("import type { Body, Grid, Input, Shutters } from '../motion/motion.gen.ts';")
	out.line("import type { Struct } from './codec.ts';\n")
	declarations(&out, protocol)
	out.line("\n/** All the features of this version, which the page names in its hello. */")
	out.line("export const FEATURES: readonly string[] = [%s];", protocol.features())

	for _, side := range []string{"Client", "Server"} {
		var names, numbers []string
		for _, m := range protocol.messages(strings.ToLower(side)) {
			names = append(names, m.name)
			numbers = append(numbers, fmt.Sprintf("%s: %d", m.name, m.number))
		}
		out.line("\nexport type %sMessage = %s;", side, strings.Join(names, " | "))
		out.line("export const %s_MESSAGES = { %s } as const;", upperSnake(side), strings.Join(numbers, ", "))
	}

	out.line("\nexport const STRUCTS: Record<string, Struct> = {")
	for _, st := range slices.Concat(motion.structs, protocol.structs) {
		out.line("  %s: { required: %d, fields: [", st.name, st.required())
		for _, f := range st.fields {
			fallback := ""
			if f.fallback != nil {
				fallback = ", " + f.fallback.ExactString()
			} else if f.isOptional() {
				fallback = ", undefined, 'optional'"
			}
			out.line("    ['%s', %s%s],", lowerCamel(f.name), tsShape(f.shape), fallback)
		}
		out.line("  ] },")
	}
	out.line("};")
	return out.String()
}

func declarations(out *text, s *schema) {
	for _, c := range s.constants {
		out.line("%sexport const %s = %s;", jsDoc("", c.doc), upperSnake(c.name), c.value.ExactString())
	}
	for _, e := range s.enums {
		out.line("\n%sexport const %s = {", jsDoc("", e.doc), e.name)
		for _, v := range e.values {
			out.line("%s  %s: %s,", jsDoc("  ", v.doc), v.short(), v.value)
		}
		out.line("} as const;")
		if e.isSet() {
			out.line("export type %s = number;", e.name)
		} else {
			out.line("export type %s = (typeof %[1]s)[keyof typeof %[1]s];", e.name)
		}
	}
	for _, st := range s.structs {
		out.line("\n%sexport interface %s {", jsDoc("", st.doc), st.name)
		if st.sender != "" {
			out.line("  type: '%s';", st.name)
		}
		for _, f := range st.fields {
			name := lowerCamel(f.name)
			if f.isOptional() {
				name += "?"
			}
			out.line("%s  %s: %s;", jsDoc("  ", f.doc), name, tsType(f.shape))
		}
		out.line("}")
	}
}

func (f field) isOptional() bool { return f.tag.Get("page") == "optional" }

func tsType(s shape) string {
	switch {
	case s.enum != nil:
		return s.enum.name
	case s.kind == "list":
		return tsType(*s.of) + "[]"
	case s.kind == "struct":
		return s.name
	}
	return map[string]string{"bool": "boolean", "int": "number", "string": "string", "bytes": "Uint8Array"}[s.kind]
}

func tsShape(s shape) string {
	switch s.kind {
	case "struct":
		return "'" + s.name + "'"
	case "bool":
		return "{ is: 'bool' }"
	case "int":
		if s.enum != nil && s.enum.unknown != "" {
			return fmt.Sprintf("{ is: 'int', min: 0, max: %d, unknown: %s.%s }", s.max, s.enum.name, value{name: s.enum.unknown}.short())
		}
		return fmt.Sprintf("{ is: 'int', min: %d, max: %d }", s.min, s.max)
	case "list":
		return fmt.Sprintf("{ is: 'list', of: %s, max: %d }", tsShape(*s.of), s.max)
	}
	return fmt.Sprintf("{ is: '%s', max: %d }", s.kind, s.max)
}

func jsDoc(indent, doc string) string {
	if doc == "" {
		return ""
	}
	return indent + "/** " + doc + " */\n"
}

var (
	wordBreak    = regexp.MustCompile(`([a-z])([A-Z])`)
	leadingUpper = regexp.MustCompile(`^[A-Z]+$|^[A-Z]`)
)

func upperSnake(name string) string {
	return strings.ToUpper(wordBreak.ReplaceAllString(name, "${1}_$2"))
}

func lowerCamel(name string) string { return leadingUpper.ReplaceAllStringFunc(name, strings.ToLower) }
