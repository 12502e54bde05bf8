package config

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// fileVersion is the format of the settings file. A file that names none is of version 1.
const fileVersion = "1"

const (
	quotingHint   = `write each setting as name = value, with text in straight quotes: "like this"`
	backslashHint = `put a value with backslashes in single quotes: 'C:\like\this'`
)

// margins is where a line has no value: up to its =, and at its end. Text copied from a web page
// has no-break spaces there, which TOML forbids and nobody can see.
var margins = regexp.MustCompile(`(?m)^[\t\p{Zs}\w-]*(=[\t\p{Zs}]*)?|\p{Zs}+$`)

// entry is one `key = value` of the file, or with no values a [section].
type entry struct {
	line    int
	key     string
	values  []string
	section bool
}

// readFile returns the choices in a settings file by the name of their setting. An empty path gives none.
func readFile(path string, names map[string]*kong.Flag) (map[string]choice, error) {
	choices := map[string]choice{}
	if path == "" {
		return choices, nil
	}
	text, err := ReadText(path)
	if err != nil {
		return nil, fmt.Errorf("settings file %w", err)
	}
	text = margins.ReplaceAllFunc(text, func(margin []byte) []byte { return bytes.Join(bytes.Fields(margin), []byte(" ")) })
	entries, err := parseTOML(text)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	// A later format is reported as such, before the keys of it that this build does not know.
	for _, e := range entries {
		if version := strings.Join(e.values, ","); e.key == "version" && version != fileVersion {
			return nil, fmt.Errorf("%s:%d: this build reads settings of version %s, not %q; upgrade Glimwick or set version = %[3]s",
				path, e.line, fileVersion, version)
		}
	}
	for _, e := range entries {
		if e.key == "version" {
			continue
		}
		name := strings.ReplaceAll(e.key, "_", "-")
		if problem := e.problem(name, names, choices); problem != "" {
			return nil, fmt.Errorf("%s:%d: %s", path, e.line, problem)
		}
		where := fmt.Sprintf("%s:%d: %s", path, e.line, e.key)
		choices[name] = choice{where: where, values: e.values, folder: filepath.Dir(path)}
	}
	return choices, nil
}

func (e entry) problem(name string, names map[string]*kong.Flag, earlier map[string]choice) string {
	_, repeated := earlier[name]
	switch {
	case e.section:
		return fmt.Sprintf("the file has no sections; remove the line [%s]", e.key)
	case name == "config":
		return "one settings file cannot name another; remove this line"
	case names[name] == nil:
		if near := nearest(name, names); near != "" {
			return fmt.Sprintf("unknown setting %q; did you mean %s?", e.key, near)
		}
		return fmt.Sprintf("unknown setting %q; `glimwick serve --help` lists them all", e.key)
	case repeated:
		return e.key + " is set twice; remove one"
	case len(e.values) != 1 && !names[name].IsSlice():
		return e.key + " takes one value, not a list or a table"
	case strings.ContainsFunc(strings.Join(e.values, ""), unicode.IsControl):
		// "C:\temp\new" is valid TOML, and holds a tab and a line break.
		return e.key + " holds a control character; " + backslashHint
	}
	return ""
}

// parseTOML keeps each value as the text that was written, so that it is parsed as a
// flag's is. Only the library's low-level parser gives that, and the lines. Its error begins with a line number.
func parseTOML(text []byte) ([]entry, error) {
	var parser unstable.Parser
	var entries []entry
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		e := entry{section: node.Kind != unstable.KeyValue}
		for parts := node.Key(); parts.Next(); {
			e.line = parser.Shape(parts.Node().Raw).Start.Line
			e.key = strings.TrimPrefix(e.key+"."+string(parts.Node().Data), ".")
		}
		if !e.section {
			e.values = textsOf(node.Value())
		}
		entries = append(entries, e)
	}
	if parser.Error() == nil {
		return entries, nil
	}

	line, hint := 1, quotingHint
	if located, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(text, new(map[string]any))); ok {
		line, _ = located.Position()
	}
	if strings.Contains(strings.Split(string(text), "\n")[line-1], `\`) {
		hint = backslashHint
	}
	return nil, fmt.Errorf("%d: %w; %s", line, parser.Error(), hint)
}

func textsOf(value *unstable.Node) []string {
	if value.Child() == nil && value.Kind != unstable.Array {
		return []string{string(value.Data)}
	}
	var texts []string
	for items := value.Children(); items.Next(); {
		texts = append(texts, textsOf(items.Node())...)
	}
	return texts
}
