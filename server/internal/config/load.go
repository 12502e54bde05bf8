package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
)

const variablePrefix = "GLIMWICK_"

// choice is a value that the operator wrote somewhere other than on the command line.
type choice struct {
	where  string   // as an error names it
	values []string // more than one only from a list
	folder string   // what a relative path starts from; empty for the working folder
}

// A Fault is a setting that cannot be used. That of a settings file that cannot be read is "config".
type Fault struct {
	Setting string
	Err     error
}

// Load completes s, into which kong has parsed the command line, from the environment and the
// settings file, and checks the whole. Kong's own layering would let the file override the environment.
func (s *Settings) Load(command *kong.Context) error {
	var all []error
	for _, fault := range s.Check(command) {
		all = append(all, fault.Err)
	}
	return errors.Join(all...)
}

// Check is Load that tells the faults apart. The settings that have none can be used.
func (s *Settings) Check(command *kong.Context) (faults []Fault) {
	flags := command.Selected().Flags
	if s.Config == "" {
		s.Config = strings.TrimSpace(os.Getenv(variableOf("config")))
	}
	choices, err := readFile(s.Config, namesOf(flags))
	if err != nil {
		return []Fault{{"config", err}}
	}
	for _, flag := range flags {
		// An empty variable is how container files leave one unset.
		if value := strings.TrimSpace(os.Getenv(variableOf(flag.Name))); value != "" {
			choices[flag.Name] = choice{where: variableOf(flag.Name), values: []string{value}}
		}
	}
	_, addrChosen := choices["addr"]
	for _, step := range command.Path {
		if step.Flag != nil {
			addrChosen = addrChosen || step.Flag.Name == "addr"
			delete(choices, step.Flag.Name)
		}
	}

	places := map[string]string{}
	for _, flag := range flags {
		where, shown, ok := "--"+flag.Name, fmt.Sprint(flag.Target), true
		if chosen, found := choices[flag.Name]; found {
			where, shown, ok = chosen.where, strings.Join(chosen.values, ","), chosen.assign(flag)
		} else if list, isList := reflect.TypeAssert[[]string](flag.Target); isList {
			shown = strings.Join(list, ",")
		}
		if !ok || !s.tidy(flag) {
			err := fmt.Errorf("%s cannot be %q; use %s", where, shown, wantOf(flag.Value))
			if flag.Tag.Has("secret") {
				err = fmt.Errorf("%s cannot be used; use %s", where, wantOf(flag.Value))
			}
			faults = append(faults, Fault{flag.Name, err})
		}
		places[flag.Name] = where
	}

	// A rule between settings is passed over if one of them is wrong in itself. Its fault is that of the first.
	alone := faults
	together := func(rule func(places map[string]string) error, settings ...string) {
		if slices.ContainsFunc(alone, func(f Fault) bool { return slices.Contains(settings, f.Setting) }) {
			return
		}
		if err := rule(places); err != nil {
			faults = append(faults, Fault{settings[0], err})
		}
	}
	together(s.pairCertificate, "tls-cert", "tls-key")
	together(func(places map[string]string) error { return s.applyDomain(places, addrChosen) }, "domain", "addr", "http-port", "public-url", "node-public-url")
	together(s.alignPaths, "public-url", "base-path")
	together(s.checkCluster, "nats-url", "database-url", "node-url", "public-url", "node-public-url")
	return faults
}

// assign sets the flag to the choice, and reports whether that is of the flag's type.
func (c choice) assign(flag *kong.Flag) bool {
	if len(c.values) != 1 && !flag.IsSlice() {
		return false
	}
	text := strings.Join(c.values, ",")
	if flag.Tag.Has("local") && text != "" && !filepath.IsAbs(text) {
		text = filepath.Join(c.folder, text)
	}
	flag.Target.Set(reflect.Zero(flag.Target.Type()))
	return flag.Parse(kong.ScanFromTokens(kong.Token{Type: kong.FlagValueToken, Value: text}), flag.Target) == nil
}

var leadingZeros = regexp.MustCompile(`^([-+]?)0[0_]*(\d)`)

// Decimal is the kong.Option by which 060 is sixty. Kong would read it as octal, and silently make it 48.
var Decimal = kong.KindMapper(reflect.Int, kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("number", &text); err != nil {
		return err
	}
	n, err := strconv.ParseInt(leadingZeros.ReplaceAllString(text, "$1$2"), 0, 0)
	if err != nil {
		return fmt.Errorf("expected a whole number, but got %q", text)
	}
	target.SetInt(n)
	return nil
}))

// StrayVariables describes each GLIMWICK_* variable that looks like a misspelt setting. They are no
// error, because others use the prefix too: Kubernetes does for a service of that name.
func StrayVariables(command *kong.Context) []string {
	names := namesOf(command.Selected().Flags)
	var strays []string
	for _, entry := range os.Environ() {
		variable, _, _ := strings.Cut(entry, "=")
		if rest, ours := strings.CutPrefix(variable, variablePrefix); ours {
			if near := nearest(rest, names); near != "" && variableOf(near) != variable {
				strays = append(strays, fmt.Sprintf("%s is no setting; did you mean %s?", variable, variableOf(near)))
			}
		}
	}
	return strays
}

// Help is a kong.HelpValueFormatter that adds what a setting's tags say to its line in --help.
func Help(value *kong.Value) string {
	text := value.Help
	if want := wantOf(value); want != "" {
		text += " Use " + want + "."
	}
	if value.HasDefault && value.Flag != nil && value.Flag.PlaceHolder != "" {
		text += " Default: " + value.Default
	}
	return text
}

func wantOf(value *kong.Value) string {
	if low, high, ok := strings.Cut(value.Tag.Get("range"), ".."); ok {
		return "a whole number from " + low + " to " + high
	}
	return value.Tag.Get("want")
}

func variableOf(name string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

func namesOf(flags []*kong.Flag) map[string]*kong.Flag {
	names := map[string]*kong.Flag{}
	for _, flag := range flags {
		names[flag.Name] = flag
	}
	return names
}

// nearest returns the name within a small edit distance of typed, or "".
func nearest(typed string, names map[string]*kong.Flag) string {
	typed = strings.ToLower(strings.ReplaceAll(typed, "_", "-"))
	best, least := "", 2+len(typed)/6
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if distance := levenshtein.ComputeDistance(typed, name); distance < least {
			best, least = name, distance
		}
	}
	return best
}
