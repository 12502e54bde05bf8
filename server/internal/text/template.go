package text

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	placeholderName = regexp.MustCompile(`^[a-z][a-zA-Z0-9]*$`)
	// In ICU's format an apostrophe is itself, unless one of these follows: then it begins a quotation.
	quotation = regexp.MustCompile(`'['{}#|]`)
)

// Placeholders returns the names of a template's arguments, sorted. It refuses a template that
// Message.String and the page's ICU library would not read alike.
func Placeholders(template string) ([]string, error) {
	if quotation.MatchString(template) {
		return nil, errors.New("an apostrophe before ', {, }, # or | begins a quotation in ICU's format: write ’ instead")
	}
	var names []string
	for template != "" {
		before, placeholder, after := cutBraces(template)
		if strings.ContainsAny(before, "{}") || placeholder == "" && before != template {
			return nil, errors.New("a brace is not part of a placeholder: pass it in an argument")
		}
		if placeholder == "" {
			break
		}
		inner, err := namesIn(placeholder)
		if err != nil {
			return nil, err
		}
		names, template = append(names, inner...), after
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// namesIn checks what stands between a pair of braces.
func namesIn(placeholder string) ([]string, error) {
	name, forms, plural := strings.Cut(placeholder, ", plural,")
	if !placeholderName.MatchString(name) {
		return nil, fmt.Errorf("{%s} is neither {name} nor {name, plural, one {…} other {…}}", placeholder)
	}
	if !plural {
		return []string{name}, nil
	}
	first, one, rest := cutBraces(forms)
	second, other, rest := cutBraces(rest)
	if first != " one " || second != " other " || rest != "" {
		return nil, fmt.Errorf("the plural of {%s} must have the forms one and other, in that order", name)
	}
	inner, err := Placeholders(one + " " + other)
	return append(inner, name), err
}
