package main

import (
	"fmt"
	"slices"
	"strings"
)

func reference(motion, protocol *schema) string {
	var out text
	out.line("<!-- %s -->\n\n# Messages\n", banner)
	out.line("Every message and its fields, in wire order. [protocol.md](protocol.md) says how they are encoded and when they are sent.")

	for _, side := range []string{"client", "server"} {
		out.line("\n## From the %s", side)
		for _, m := range protocol.messages(side) {
			fieldTable(&out, m)
		}
	}
	out.line("\n## Parts of messages")
	for _, st := range slices.Concat(motion.structs, protocol.structs) {
		if st.sender == "" {
			fieldTable(&out, st)
		}
	}
	out.line("\n## Enumerations")
	for _, e := range slices.Concat(motion.enums, protocol.enums) {
		out.line("\n### %s\n\n%s\n\n| Value | Name | Meaning |\n|---|---|---|", e.name, e.doc)
		for _, v := range e.values {
			out.line("| %s | %s | %s |", v.value, lowerCamel(v.short()), strings.Replace(v.doc, v.name, v.short(), 1))
		}
	}
	out.line("\n## Limits\n\n| Name | Value | Meaning |\n|---|---|---|")
	return out.String() + constantRows(protocol)
}

func constantRows(s *schema) string {
	var out text
	for _, c := range s.constants {
		out.line("| %s | %s | %s |", c.name, c.value.ExactString(), c.doc)
	}
	return out.String()
}

func fieldTable(out *text, st *structure) {
	out.line("\n### %s\n", st.name)
	if st.sender != "" {
		fmt.Fprintf(out, "Type %d. ", st.number)
	}
	out.line("%s\n\n| Field | Form | Meaning |\n|---|---|---|", st.doc)
	for _, f := range st.fields {
		form := describe(f.shape)
		if f.fallback != nil {
			form += ", default " + f.fallback.ExactString()
		}
		out.line("| %s | %s | %s |", lowerCamel(f.name), form, f.doc)
	}
}

func describe(s shape) string {
	link := func(name string) string { return fmt.Sprintf("[%s](#%s)", name, strings.ToLower(name)) }
	switch {
	case s.enum != nil:
		return link(s.enum.name)
	case s.kind == "struct":
		return link(s.name)
	case s.kind == "list":
		return fmt.Sprintf("up to %d of %s", s.max, describe(*s.of))
	case s.kind == "int":
		return fmt.Sprintf("%d to %d", s.min, s.max)
	case s.kind == "bool":
		return "boolean"
	case s.kind == "bytes":
		return fmt.Sprintf("binary, up to %d bytes", s.max)
	}
	return fmt.Sprintf("string, up to %d bytes", s.max)
}
