package room

import (
	"glimwick/server/internal/scoresheet"
	"glimwick/shared/protocol"
)

// sheetsOf returns the lasting record of a round that has just ended, or none if it was called off.
func (rs *rounds) sheetsOf(results *protocol.Results) []scoresheet.Sheet {
	if results.ID == "" {
		return nil
	}
	w, sheet := rs.match.World, scoresheet.OfRound(results)
	sheet.Room, sheet.Title, sheet.Seconds = rs.site.Code, rs.settings.TypedTitle(), w.Elapsed/second
	if w.Rules.Map != nil {
		sheet.Map = w.Rules.Map.Name()
	}
	for i, s := range results.Standings {
		sheet.Standings[i].Person = rs.roster.byID(s.ID).sheetPerson(rs.settings.Profiles)
	}
	return []scoresheet.Sheet{sheet}
}

func (p *player) sheetPerson(withProfile bool) scoresheet.Person {
	if !withProfile {
		return scoresheet.Person{Address: p.address}
	}
	return scoresheet.Person{Profile: p.profile.ID, Key: p.profile.Key, Address: p.address}
}
