package script

// This file has a script's own translations: game.translate, which declares them, and what pages and `script check` ask of them.

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/language"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/service/script/sandbox"
	"glimwick/server/internal/text"
)

const (
	maxLanguages = 64
	// maxEntries bounds one language's translations.
	maxEntries = 256
	// maxMarks bounds the { and # of one template, and so how often it can repeat an argument.
	maxMarks = 48
	// maxFaults bounds what `script check` reports of translations.
	maxFaults = 20
)

// translations are a script's, by language tag and then by English text.
type translations map[string]map[string]string

// parseTemplate is text.Parse within a script's limits.
func parseTemplate(source string) (text.Template, error) {
	switch {
	case len(source) > scriptapi.MaxTextBytes:
		return nil, fmt.Errorf("a template may take %d bytes at most", scriptapi.MaxTextBytes)
	case countMarks(source) > maxMarks:
		return nil, fmt.Errorf("a template may have %d of { and # at most", maxMarks)
	case strings.ToValidUTF8(source, "") != source:
		return nil, errors.New("a template must be valid UTF-8")
	}
	return text.Parse(source)
}

func countMarks(template string) int {
	return strings.Count(template, "{") + strings.Count(template, "#")
}

// translate is game.translate.
func (s displayAPI) translate() int {
	if s.batch != nil {
		s.RaiseError("game.translate() belongs at the top level of the script")
	}
	if s.declaredTranslations == nil {
		return 0
	}
	tag, err := language.Parse(s.CheckString(1))
	if err != nil {
		s.RaiseError("%s is no language tag; those are like de, pt-BR and zh-Hans", describe(s.Get(1)))
	}
	entries := s.declaredTranslations[tag.String()]
	if entries == nil {
		entries = map[string]string{}
		s.declaredTranslations[tag.String()] = entries
	}
	table := s.CheckTable(2)
	for english, translation := table.Next(lua.LNil); english != lua.LNil; english, translation = table.Next(english) {
		if english.Type() != lua.LTString || translation.Type() != lua.LTString {
			s.RaiseError(`a translation is written ["English"] = "translated", not [%s] = %s`, describe(english), describe(translation))
		}
		entries[english.String()] = s.translation(english.String(), translation.String())
		if len(entries) > maxEntries || len(s.declaredTranslations) > maxLanguages {
			s.RaiseError("a script may have %d languages, with %d translations each", maxLanguages, maxEntries)
		}
	}
	return 0
}

func (s displayAPI) translation(english, translated string) string {
	s.Charge((len(english) + len(translated)) / 2)
	if max(len(english), len(translated)) > scriptapi.MaxTextBytes {
		s.RaiseError("%s and its translation may take %d bytes each", describe(lua.LString(english)), scriptapi.MaxTextBytes)
	}
	line, _ := text.Clean(translated, math.MaxInt) // what is blank or invalid comes back empty, and is read in English
	if _, err := parseTemplate(line); err != nil {
		s.RaiseError("in the translation of %s, %v", describe(lua.LString(english)), err)
	}
	return line
}

// keepTranslations takes what the run that loaded the program has declared.
func (p *program) keepTranslations(loaded *instance) {
	if len(loaded.declaredTranslations) == 0 {
		return
	}
	// The key changes with the source, so that pages ask again.
	p.Script = fmt.Sprintf("%s@%.4x", p.ID, sha256.Sum256([]byte(p.source+p.beside.text)))
	p.translations, p.translated = loaded.declaredTranslations, map[string]bool{}
	for _, entries := range p.translations {
		for english := range entries {
			p.translated[english] = true
		}
	}
	p.declaredTexts = append(modeTexts(p.Mode), p.Name, p.Description)
	for _, v := range loaded.verbs {
		p.declaredTexts = append(p.declaredTexts, v.Help)
	}
}

// Translations returns those of the script with a key that are nearest to a language, without the faulty ones.
// They are the present version's, whichever version the key is of: an id is an English text, and means the same in all.
func (l *Library) Translations(key string, wanted language.Tag) map[string]string {
	sound := map[string]string{}
	p := l.program(key[:max(0, strings.LastIndexByte(key, '@'))])
	if p == nil {
		return sound
	}
	tags := slices.Sorted(maps.Keys(p.translations))
	offered := []language.Tag{language.English}
	for _, tag := range tags {
		offered = append(offered, language.Make(tag))
	}
	_, i, confidence := language.NewMatcher(offered).Match(wanted)
	if i == 0 || confidence < language.High {
		return sound
	}
	for english, translated := range p.translations[tags[i-1]] {
		if faultIn(english, translated) == nil {
			sound[english] = translated
		}
	}
	return sound
}

// faultIn says what is wrong with one entry.
func faultIn(english, translated string) error {
	if translated == "" {
		return errors.New("has no translation")
	}
	source, _ := parseTemplate(english)    // a name or description need not be a template, and then has no placeholders
	target, _ := parseTemplate(translated) // game.translate has checked it
	if want, got := source.Placeholders(), target.Placeholders(); !slices.Equal(want, got) {
		return fmt.Errorf("has the arguments %v, and its translation %v", want, got)
	}
	return nil
}

// checkTranslations reports a template that cannot be read, and for each language the texts that it lacks or gives other
// arguments. The texts are the declared ones, those written out in calls of game.text, and those of any other language.
func (p *program) checkTranslations() error {
	var faults []error
	lines := sandbox.FirstArguments(p.source, "game", "text")
	for _, english := range slices.Sorted(maps.Keys(lines)) {
		if _, err := parseTemplate(english); err != nil {
			faults = append(faults, p.failure(lines[english], fmt.Sprintf("in the text %.60q, %v", english, err)))
		}
	}
	texts := slices.Concat(slices.Collect(maps.Keys(lines)), slices.Collect(maps.Keys(p.translated)), p.declaredTexts)
	slices.Sort(texts)
	for _, english := range slices.Compact(texts) {
		for _, tag := range slices.Sorted(maps.Keys(p.translations)) {
			if err := faultIn(english, p.translations[tag][english]); err != nil && english != "" {
				faults = append(faults, p.failure(lines[english], fmt.Sprintf("in %s, %.60q %v", tag, english, err)))
			}
		}
	}
	return errors.Join(faults[:min(len(faults), maxFaults)]...)
}

// companionEnding is that of a file which has the translations of the script with the same name.
const companionEnding = ".translations.lua"

// A companion is such a file. The zero value is none.
type companion struct {
	file, text, problem string
}

func isCompanion(file string) bool { return strings.HasSuffix(strings.ToLower(file), companionEnding) }

// companionName returns the name of a script's companion, which is in the same folder.
func companionName(file string) string {
	return filepath.Join(filepath.Dir(file), stem(file)+companionEnding)
}

// loadCompanion adds the translations that stand beside a script. They run in a state of their own, and only here.
func (l *Library) loadCompanion(p *program, into translations) *scriptapi.Failure {
	if p.beside.file == "" {
		return nil
	}
	own := &program{Rule: p.Rule, file: p.beside.file}
	if p.beside.problem != "" {
		return own.failure(0, p.beside.problem)
	}
	code, err := sandbox.Compile(p.beside.text)
	if err != nil {
		return own.failure(err.Line, err.Err.Error())
	}
	own.code = code
	s := l.instanceFor(own, scriptapi.Saved{Running: &scriptapi.Running{}}, "")
	s.print, s.declaredTranslations = func(string) {}, into
	return s.run()
}
