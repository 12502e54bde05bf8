package text

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"glimwick/shared/protocol"
)

// A Template is a parsed text in ICU's message format, of which two forms are known: {name}, and
// {count, plural, one {# spark} other {# sparks}}.
type Template []Token

// A Token is literal text or, with a name, a placeholder. A plural's # is a placeholder for its count.
type Token struct {
	Text string
	Name string
	// Forms are a plural's, by CLDR category or by exact value, as in "=0". There is always "other".
	Forms map[string]Template
	// language is that whose rules choose among the forms.
	language language.Tag
}

// maxPlurals bounds plurals inside plurals.
const maxPlurals = 2

var (
	placeholderStart = regexp.MustCompile(`^\{([a-zA-Z]\w*)(?:\}|,\s*plural(,))`)
	// In ICU's format an apostrophe is itself, unless one of these follows: then it begins a quotation.
	quotation = regexp.MustCompile(`'['{}#]`)
	formStart = regexp.MustCompile(`^\s*(zero|one|two|few|many|other|=\d+)\s*\{`)
)

// Parse reads a template. It refuses ICU's quotations, so that it, the page and a translator's tools all read one alike.
func Parse(source string) (Template, error) { return ParseIn(language.English, source) }

// ParseIn is Parse for a translation, whose plurals follow the rules of its language.
func ParseIn(written language.Tag, source string) (Template, error) {
	if strings.Contains(source, "'") && quotation.MatchString(source) {
		return nil, errors.New("an apostrophe before ', {, } or # begins a quotation in ICU's format: write ’ instead")
	}
	p := templateParser{source, written}
	template, err := p.tokens(nil)
	if err == nil && p.rest != "" {
		err = errors.New("a brace closes nothing: pass the character in an argument")
	}
	return template, err
}

type templateParser struct {
	rest     string
	language language.Tag
}

// tokens reads up to a closing brace or the end. counts are those of the plurals that it is inside.
func (p *templateParser) tokens(counts []string) (template Template, err error) {
	special := "{}"
	if len(counts) > 0 {
		special = "{}#"
	}
	for err == nil && p.rest != "" && p.rest[0] != '}' {
		var token Token
		switch {
		case p.rest[0] == '{':
			token, err = p.placeholder(counts)
		case p.rest[0] == '#' && len(counts) > 0:
			token.Name, p.rest = counts[len(counts)-1], p.rest[1:]
		default:
			end := strings.IndexAny(p.rest+"}", special)
			token.Text, p.rest = p.rest[:end], p.rest[end:]
		}
		template = append(template, token)
	}
	return template, err
}

func (p *templateParser) placeholder(counts []string) (Token, error) {
	start := placeholderStart.FindStringSubmatch(p.rest)
	switch {
	case start == nil:
		return Token{}, fmt.Errorf("the brace of %.24q begins neither {name} nor {name, plural, one {…} other {…}}", p.rest)
	case len(start[1]) > protocol.MaxArgumentBytes:
		return Token{}, fmt.Errorf("a placeholder's name may have %d letters at most", protocol.MaxArgumentBytes)
	}
	token := Token{Name: start[1]}
	p.rest = p.rest[len(start[0]):]
	if start[2] == "" {
		return token, nil
	}
	if len(counts) == maxPlurals {
		return token, fmt.Errorf("plurals may be %d deep at most", maxPlurals)
	}
	token.Forms, token.language = map[string]Template{}, p.language
	for form := formStart.FindStringSubmatch(p.rest); form != nil; form = formStart.FindStringSubmatch(p.rest) {
		p.rest = p.rest[len(form[0]):]
		tokens, err := p.tokens(append(slices.Clip(counts), token.Name))
		if err != nil {
			return token, err
		}
		token.Forms[form[1]], p.rest = append(Template{}, tokens...), strings.TrimPrefix(p.rest, "}")
	}
	var closed bool
	p.rest, closed = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\n"), "}")
	if !closed || token.Forms["other"] == nil {
		return token, fmt.Errorf("the plural of {%s} needs the form other, may have zero, one, two, few, many and =N, and ends with a brace", token.Name)
	}
	return token, nil
}

// Placeholders returns the names of the arguments, sorted.
func (t Template) Placeholders() (names []string) {
	for _, token := range t {
		if token.Name != "" {
			names = append(names, token.Name)
		}
		for _, form := range token.Forms {
			names = append(names, form.Placeholders()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Fill puts a value in each placeholder.
func (t Template) Fill(valueOf func(name string) string) string {
	var out strings.Builder
	for _, token := range t {
		switch {
		case token.Name == "":
			out.WriteString(token.Text)
		case token.Forms == nil:
			out.WriteString(valueOf(token.Name))
		default:
			out.WriteString(token.form(valueOf(token.Name)).Fill(valueOf))
		}
	}
	return out.String()
}

var formNames = map[plural.Form]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}

func (t Token) form(count string) Template {
	if exact := t.Forms["="+count]; exact != nil {
		return exact
	}
	if whole, err := strconv.Atoi(strings.TrimPrefix(count, "-")); err == nil && whole >= 0 {
		if form := t.Forms[formNames[plural.Cardinal.MatchPlural(t.language, whole, 0, 0, 0, 0)]]; form != nil {
			return form
		}
	}
	return t.Forms["other"]
}
