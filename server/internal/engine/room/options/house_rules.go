package options

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"glimwick/server/internal/engine/room/scriptapi"
	"glimwick/server/internal/text"
	"glimwick/shared/protocol"
)

// A Rulebook lists the house rules and the modes that a server offers.
type Rulebook interface {
	Rules() []scriptapi.Rule
}

// RuleIDs returns the ids of the house rules that are on.
func (s *Settings) RuleIDs() []string { return ruleIDs(s.Rules) }

// DropRule switches one house rule off.
func (s *Settings) DropRule(id string) {
	s.Rules = strings.Join(slices.DeleteFunc(s.RuleIDs(), func(on string) bool { return on == id }), ",")
}

func ruleIDs(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (s *Settings) setRules(value string) error {
	var ids []string
	for _, id := range ruleIDs(strings.ToLower(value)) {
		id = strings.TrimSuffix(id, ".lua")
		if id != "none" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		if len(ids) > protocol.MaxRules {
			return text.Refuse("The value of rules may name {limit} house rules at most.", "limit", protocol.MaxRules)
		}
	}
	s.Rules = strings.Join(ids, ",")
	return nil
}

// CheckRules refuses a house rule that the server does not offer. book may be nil.
func (s *Settings) CheckRules(book Rulebook) error {
	known := []string{"none"}
	for _, rule := range offered(book) {
		known = append(known, rule.ID)
	}
	for _, id := range ruleIDs(s.Rules) {
		if !slices.Contains(known, id) {
			return text.Refuse("There is no house rule {id}; the nearest is {nearest}.", "id", fmt.Sprintf("%.40q", id), "nearest", text.Nearest(id, known))
		}
	}
	return nil
}
