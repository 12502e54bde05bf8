package main

// This file turns the fields of protocol.Settings into the tables of room options.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"glimwick/shared/generate/output"
)

// An option is a field of Settings, with its tags checked.
type option struct {
	field
	// key is its name in commands, JSON requests, TypeScript and Lua.
	key   string
	order int
	// when is a TypeScript expression for the condition on which the lobby shows it, or empty.
	when string
}

// appliesText has the values of the applies tag, with what the docs say of each.
var appliesText = map[string]string{"now": "at once", "round": "next round", "rules": "next round"}

// rulesFields are the options that game.Rules stores in fields of their own, as the first release did.
var rulesFields = []string{"Speed", "Damage", "Knockback", "Density"}

// typedText is what a host types for the options whose field is not what is typed.
var typedText = map[string]struct{ values, limit string }{
	"title":    {"up to %d characters", "MaxTitleLength"},
	"password": {"up to %d bytes", "MaxPasswordBytes"},
	"seed":     {"a whole number of up to %d digits, or `none`", "MaxSeedDigits"},
}

func addOptionFiles(files *output.Files, protocol *schema) error {
	settings := protocol.structs[slices.IndexFunc(protocol.structs, func(st *structure) bool { return st.name == "Settings" })]
	var options []option
	for _, f := range settings.fields {
		o, err := readOption(protocol, f)
		if err != nil {
			return fmt.Errorf("the option Settings.%s: %w", f.name, err)
		}
		options = append(options, o)
	}
	rules := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return o.tag.Get("applies") != "rules" })
	var annotations text
	for _, o := range rules {
		annotations.line("---@field %s integer", o.key)
	}
	files.Set("web/src/pages/room/options.gen.ts", typeScriptOptions(options))
	return errors.Join(
		setGo(files, "shared/protocol/options.gen.go", goOptions(settings, options)),
		setGo(files, "server/internal/game/options.gen.go", gameOptions(rules)),
		files.Replace("docs/hosting.md", "(^\\| Name \\| Values \\| Default \\| Applies .*\n.*\n)(?:.*\n)*?\\| `rules` ", optionRows(protocol, options)+"| `rules` "),
		files.Replace("server/internal/service/script/annotations.lua", `(^---@class RoundOptions\n)(?:---@field .*\n)*`, annotations.String()),
	)
}

func readOption(protocol *schema, f field) (option, error) {
	o := option{field: f, key: lowerCamel(f.name)}
	order, err := strconv.Atoi(cmp.Or(f.tag.Get("order"), "0"))
	o.order = order
	switch applies := f.tag.Get("applies"); {
	case err != nil:
		return o, fmt.Errorf("its order tag must be a number: %w", err)
	case f.kind != "int" && f.kind != "bool" && f.kind != "string":
		return o, errors.New("it must be a number, an enum, a bool or a string")
	case f.tag.Get("json") == "" || f.tag.Get("label") == "" || f.tag.Get("section") == "" || f.doc == "":
		return o, errors.New("it needs a comment, and json, label and section tags")
	case appliesText[applies] == "":
		return o, fmt.Errorf("its applies tag must be now, round or rules, not %q", applies)
	case applies == "rules" && f.kind != "int":
		return o, errors.New("only a number or an enum can be one of the game's rules")
	case f.kind == "int" && f.fallback == nil && (f.min > 0 || f.max < 0):
		return o, errors.New("it needs a default tag, since 0 is outside its range")
	case f.enum != nil && len(o.choiceLabels()) != len(f.enum.values):
		return o, fmt.Errorf("its choices tag must have %d labels", len(f.enum.values))
	}
	if other, value, found := strings.Cut(f.tag.Get("when"), "="); found {
		o.when = fmt.Sprintf("{ name: '%s', is: %d }", lowerCamel(other), protocol.integer(value))
	}
	return o, errors.Join(protocol.errs...)
}

func (o option) defaultNumber() int {
	if o.fallback == nil || o.kind != "int" {
		return 0
	}
	return toInt(o.fallback)
}

// choiceLabels returns what the lobby calls an enum's values: the choices tag, or else their names.
func (o option) choiceLabels() (labels []string) {
	if tag := o.tag.Get("choices"); tag != "" {
		return strings.Split(tag, "|")
	}
	for _, v := range o.enum.values {
		labels = append(labels, v.short())
	}
	return labels
}

func goOptions(settings *structure, options []option) string {
	var out text
	out.line("// %s\n\npackage protocol\n", banner)
	out.line("// DefaultSettings returns the settings of a new lobby.\nfunc DefaultSettings() Settings {\nreturn %s\n}\n", settings.goDefault())
	out.line("// Options has an entry for each field of Settings.\nvar Options = []Option{")
	for _, o := range options {
		limits, field := "", "&s."+o.name
		if o.enum != nil {
			limits, field = fmt.Sprintf("Choices: %sNames, ", o.enum.name), "(*int)("+field+")"
		} else if o.kind != "bool" {
			limits = fmt.Sprintf("Min: %d, Max: %d, ", o.min, o.max)
		}
		out.line("{Name: %q, %sField: func(s *Settings) any { return %s }},", o.key, limits, field)
	}
	out.line("}")
	return out.String()
}

func gameOptions(rules []option) string {
	var out, methods text
	out.line("// %s\n\npackage game\n", banner)
	out.line("// Options are the room options that are numbers in Rules. They are declared in protocol.Settings.\nvar Options = []Option{")
	for _, o := range rules {
		get, set := "r."+o.name, "r."+o.name+" = value"
		if !slices.Contains(rulesFields, o.name) {
			get, set = get+"()", fmt.Sprintf("r.setExtra(%q, value, %d)", o.tag.Get("json"), o.defaultNumber())
			methods.line("\n// %s\nfunc (r *Rules) %s() int { return r.extra(%q, %d) }", o.doc, o.name, o.tag.Get("json"), o.defaultNumber())
		}
		out.line("{\nName: %q, Range: Range{%d, %d}, Default: %d,", o.key, o.min, o.max, o.defaultNumber())
		out.line("Get: func(r *Rules) int { return %s },\nSet: func(r *Rules, value int) { %s },\n},", get, set)
	}
	out.line("}")
	return out.String() + methods.String()
}

func typeScriptOptions(options []option) string {
	var out text
	out.line("// %s\n\nimport { msg, msgIn } from '../../i18n/index.ts';\nimport type { Choice, Option } from './option.ts';\n", banner)
	// Each list of choices stands apart, so that a page which needs one does not download the whole table.
	for _, o := range options {
		if o.enum != nil {
			out.line("// translators: A choice for a room option, with little room. %s", o.doc)
			out.line("export const %s: readonly Choice[] = [%s];", o.choicesName(), strings.Join(o.typeScriptChoices(), ", "))
		}
	}
	out.line("\n/** The room options, in the order that the lobby shows them within each section. */")
	out.line("export const OPTIONS: readonly Option[] = [")
	for _, o := range slices.SortedStableFunc(slices.Values(options), func(a, b option) int { return a.order - b.order }) {
		row := fmt.Sprintf("name: '%s', section: '%s', label: msg(%q)", o.key, o.tag.Get("section"), o.tag.Get("label"))
		if o.when != "" {
			row += ", when: " + o.when
		}
		out.line("  // translators: The label of a room option, with little room. %s", o.doc)
		out.line("  { %s, %s },", row, o.control())
	}
	out.line("];")
	return out.String()
}

// choicesName returns the name of the TypeScript constant that has an enum option's choices.
func (o option) choicesName() string {
	return upperSnake(o.name) + "_CHOICES"
}

func (o option) typeScriptChoices() (choices []string) {
	for i, label := range o.choiceLabels() {
		message := fmt.Sprintf("msg(%q)", label)
		if o.tag.Get("choices") == "" {
			// A bare name, such as Normal, is translated to agree with what it describes.
			message = fmt.Sprintf("msgIn(%q, %q)", lowerCamel(o.enum.name), label)
		}
		choices = append(choices, fmt.Sprintf("{ name: '%s', label: %s }", lowerCamel(o.enum.values[i].short()), message))
	}
	return choices
}

// control returns the properties of a TypeScript Option that depend on its type.
func (o option) control() string {
	switch {
	case o.enum != nil:
		return "is: 'choice', choices: " + o.choicesName()
	case o.kind == "int":
		return fmt.Sprintf("is: 'number', min: %d, max: %d, unit: '%s'", o.min, o.max, cmp.Or(o.tag.Get("unit"), "count"))
	case o.kind == "bool":
		return "is: 'switch'"
	}
	return fmt.Sprintf("is: 'text', maxBytes: %d", o.max)
}

// optionRows returns the rows of the table in the guide for hosts.
func optionRows(protocol *schema, options []option) string {
	var out text
	for _, o := range options {
		values, initial := describe(o.shape), strconv.Itoa(o.defaultNumber())
		switch typed, special := typedText[o.key]; {
		case special:
			values, initial = fmt.Sprintf(typed.values, protocol.integer(typed.limit)), "none"
		case o.enum != nil:
			var names []string
			for _, v := range o.enum.values {
				names = append(names, "`"+lowerCamel(v.short())+"`")
			}
			values, initial = strings.Join(names, ", "), names[o.defaultNumber()]
		case o.kind == "bool":
			values, initial = "`true`, `false`", fmt.Sprintf("`%t`", o.fallback != nil && o.fallback.String() == "true")
		case o.kind == "string":
			initial = "none"
			if o.fallback != nil {
				initial = o.fallback.ExactString()
			}
		}
		meaning := strings.TrimPrefix(strings.TrimPrefix(o.doc, o.name+" "), "is ")
		out.line("| `%s` | %s | %s | %s | %s |", o.key, values, initial, appliesText[o.tag.Get("applies")], strings.ToUpper(meaning[:1])+meaning[1:])
	}
	return out.String()
}
