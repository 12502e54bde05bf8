package main

import (
	"fmt"
	"slices"
)

func goCodec(motion, protocol *schema) string {
	var out text
	out.line("// %s\n\npackage protocol\n\nimport \"glimwick/shared/motion\"", banner)

	for _, side := range []struct{ sender, title string }{{"client", "Client"}, {"server", "Server"}} {
		out.line("\nfunc new%sMessage(number int) Message {\nswitch number {", side.title)
		for _, m := range protocol.messages(side.sender) {
			out.line("case %d:\nreturn new(%s)", m.number, m.name)
		}
		out.line("}\nreturn nil\n}")
	}
	for _, m := range protocol.messages("client") {
		if m.name == "Inputs" {
			out.line("\nconst inputsNumber = %d", m.number)
		}
	}
	out.line("\n// Features returns all the features of this version, for a client that understands them to name in its hello.")
	out.line("func Features() []string { return []string{%s} }", protocol.features())
	for _, e := range protocol.enums {
		if !e.isSet() {
			goNames(&out, e)
		}
	}
	for _, st := range slices.Concat(motion.structs, protocol.structs) {
		goWrite(&out, st)
		goRead(&out, st)
	}
	return out.String()
}

func goNames(out *text, e *enum) {
	out.line("\n// %sNames has the name of each %[1]s, by its value.\nvar %[1]sNames = []string{", e.name)
	for _, v := range e.values {
		out.line("%q,", lowerCamel(v.short()))
	}
	out.line("}\n\nfunc (v %s) String() string { return enumName(%[1]sNames, int(v)) }", e.name)
}

func goWrite(out *text, st *structure) {
	if st.sender == "" {
		out.line("\nfunc write%s(w *Writer, v *%s) {\nw.array(%d)", st.name, st.goName, len(st.fields))
	} else {
		out.line("\nfunc (v *%s) write(w *Writer) {\nw.array(%d)\nw.int(%d)", st.name, len(st.fields)+1, st.number)
	}
	for _, f := range st.fields {
		out.line("%s", writeValue("v."+f.name, f.shape))
	}
	out.line("}")
}

func writeValue(place string, s shape) string {
	switch {
	case s.kind == "struct":
		return fmt.Sprintf("write%s(w, &%s)", s.name, place)
	case s.kind == "list":
		return fmt.Sprintf("w.array(len(%s))\nfor i := range %[1]s {\n%s\n}", place, writeValue(place+"[i]", *s.of))
	case s.enum != nil:
		return fmt.Sprintf("w.int(int(%s))", place)
	}
	return fmt.Sprintf("w.%s(%s)", s.kind, place)
}

func goRead(out *text, st *structure) {
	first := 0 // the position of the first field, which in a message follows the type number
	if st.sender == "" {
		out.line("\nfunc read%s(r *Reader, v *%s) {\nn := r.open(%[1]q, %[3]d)", st.name, st.goName, st.required())
	} else {
		first = 1
		out.line("\nfunc (v *%s) read(r *Reader) {\nn := r.open(%[1]q, %d)", st.name, first+st.required())
		out.line("r.int(\"message type\", %d, %[1]d)", st.number)
	}
	if st.required() < len(st.fields) {
		out.line("if n < %d {\n*v = %s\n}", first+len(st.fields), st.goDefault())
	}
	for i, f := range st.fields {
		code := readValue("v."+f.name, st.name+"."+lowerCamel(f.name), f.shape)
		if i >= st.required() {
			code = fmt.Sprintf("if n > %d {\n%s\n}", first+i, code)
		}
		out.line("%s", code)
	}
	out.line("r.close(n - %d)\n}", first+len(st.fields))
}

func readValue(place, label string, s shape) string {
	switch s.kind {
	case "struct":
		return fmt.Sprintf("read%s(r, &%s)", s.name, place)
	case "list":
		return fmt.Sprintf("%s = resized(%[1]s, r.array(%q, %d))\nfor i := range %[1]s {\n%[4]s\n}",
			place, label, s.max, readValue(place+"[i]", label, *s.of))
	case "bool":
		return fmt.Sprintf("%s = r.bool(%q)", place, label)
	case "int":
		if s.enum != nil {
			return fmt.Sprintf("%s = %s(r.enum(%q, %d))", place, s.goName, label, s.max)
		}
		return fmt.Sprintf("%s = r.int(%q, %d, %d)", place, label, s.min, s.max)
	}
	return fmt.Sprintf("%s = r.%s(%q, %d)", place, s.kind, label, s.max)
}
