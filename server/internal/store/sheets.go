package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"glimwick/server/internal/scoresheet"
)

const (
	// sheetLife is how long a sheet is kept.
	sheetLife = 90 * day
	// maxSheets bounds the sheets. Past it, those that are furthest over a fair share go.
	maxSheets = 100_000
)

// ErrNoSheet is the error for an id that no sheet of that kind has.
var ErrNoSheet = errors.New("there are no such results")

// Sheets reads how rounds, cups and tournaments came out. A sheet is written with what it is the record of: see
// Rooms.SaveRooms and Tournaments.Change.
type Sheets struct{ *database }

// putSheet stores a sheet, in place of any with its kind and id. If that finishes it, its webhooks are queued.
func (s *database) putSheet(tx querier, sheet scoresheet.Sheet) error {
	var wasFinished bool
	err := tx.row(`DELETE FROM sheets WHERE kind = $1 AND id = $2 RETURNING finished`, sheet.Kind, sheet.ID).scanOr(nil, &wasFinished)
	if err != nil {
		return err
	}
	sheet.Version, sheet.EndedAt = scoresheet.Version, s.now()
	data, reason := encodeSheet(sheet)
	owner := shareOf(sheet.Standings)
	const insert = `INSERT INTO sheets (kind, id, room, finished, ended_at, network, party, reason, data) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`
	err = tx.exec(insert, sheet.Kind, sheet.ID, sheet.Room, sheet.Finished, sheet.EndedAt, owner.network, owner.party, reason, data)
	if err == nil {
		err = putNames(tx, sheet)
	}
	if err == nil && sheet.Finished && !wasFinished {
		err = s.enqueue(tx, Topic(sheet.Kind), sheet.ID, owner)
	}
	return err
}

// encodeSheet leaves out of the data what deleting a profile must clear.
func encodeSheet(sheet scoresheet.Sheet) (data, reason string) {
	sheet.Columns, sheet.Standings = append([]scoresheet.Column{}, sheet.Columns...), append([]scoresheet.Standing{}, sheet.Standings...)
	for i, standing := range sheet.Standings {
		if standing.Person.Profile != "" {
			sheet.Standings[i].Name = ""
		}
	}
	why, _ := json.Marshal(sheet.Reason) // plain data cannot fail
	sheet.Reason = nil
	rest, _ := json.Marshal(sheet)
	return string(rest), string(why)
}

// putNames leaves out the name of a profile that was deleted while it played, which has left a revoked key and no row.
func putNames(tx querier, sheet scoresheet.Sheet) error {
	const insert = `INSERT INTO sheet_names (kind, sheet_id, line, profile_id, name)
		SELECT $1, $2, CAST($3 AS BIGINT), $4, $5
		WHERE EXISTS (SELECT 1 FROM profiles WHERE id = $4) OR NOT EXISTS (SELECT 1 FROM devices WHERE key_hash = $6 AND profile_id IS NULL)`
	for line, standing := range sheet.Standings {
		who := standing.Person
		if who.Profile == "" {
			continue
		}
		stored, err := tx.count(insert, sheet.Kind, sheet.ID, line, who.Profile, standing.Name, who.Key)
		if err == nil && stored == 0 {
			err = tx.exec(`UPDATE sheets SET reason = 'null' WHERE kind = $1 AND id = $2`, sheet.Kind, sheet.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Get returns a sheet, or ErrNoSheet. Of each standing's person it has only the profile.
func (s *Sheets) Get(ctx context.Context, kind scoresheet.Kind, id string) (sheet scoresheet.Sheet, err error) {
	// One statement, so that the names are those of this very sheet, whoever replaces it. The sheet's own row comes
	// first, and then one for each name. A join would repeat the data in every row.
	const query = `SELECT -1, '', '', room, reason, data FROM sheets WHERE kind = $1 AND id = $2
		UNION ALL SELECT line, profile_id, name, '', '', '' FROM sheet_names WHERE kind = $1 AND sheet_id = $2 ORDER BY 1`
	type sheetRow struct {
		line               int
		profile, name      string
		room, reason, data string
	}
	fields := func(r *sheetRow) []any { return []any{&r.line, &r.profile, &r.name, &r.room, &r.reason, &r.data} }
	rows, err := list(s.read(ctx), fields, query, string(kind), id)
	if err != nil {
		return sheet, err
	}
	if len(rows) == 0 {
		return sheet, ErrNoSheet
	}
	own := rows[0]
	if err := errors.Join(json.Unmarshal([]byte(own.data), &sheet), json.Unmarshal([]byte(own.reason), &sheet.Reason)); err != nil {
		return sheet, fmt.Errorf("reading the sheet of a %s: %w", kind, err)
	}
	sheet.Room = own.room
	for _, named := range rows[1:] {
		standing := &sheet.Standings[named.line]
		standing.Name, standing.Person.Profile = named.name, named.profile
	}
	return sheet, nil
}

// maxOfRoom bounds what OfRoom returns.
const maxOfRoom = 20

// OfRoom returns the sheets of the latest rounds that were played under a room's code, oldest first.
func (s *Sheets) OfRoom(ctx context.Context, code string) (sheets []scoresheet.Sheet, err error) {
	const query = `SELECT id FROM sheets WHERE room = $1 AND kind = $2 ORDER BY ended_at DESC LIMIT $3`
	ids, err := list(s.read(ctx), only[string], query, code, scoresheet.Round, maxOfRoom)
	for _, id := range slices.Backward(ids) {
		sheet, err := s.Get(ctx, scoresheet.Round, id)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, err
}

// Appearance is a profile's name on a sheet.
type Appearance struct {
	Kind scoresheet.Kind `json:"kind"`
	ID   string          `json:"id"`
	Name string          `json:"name"`
}

// Appearances returns the sheets that name a profile, newest first.
func (s *Profiles) Appearances(ctx context.Context, profileID string) ([]Appearance, error) {
	const query = `SELECT s.kind, s.id, n.name FROM sheet_names n JOIN sheets s ON s.kind = n.kind AND s.id = n.sheet_id
		WHERE n.profile_id = $1 ORDER BY s.ended_at DESC, n.line`
	return list(s.read(ctx), func(a *Appearance) []any { return []any{&a.Kind, &a.ID, &a.Name} }, query, profileID)
}

// forgetInSheets takes a deleted profile's names out of the sheets. Its lines stay, so that the others' places still add up.
func forgetInSheets(tx querier, profileID string) error {
	const reasons = `UPDATE sheets SET reason = 'null' WHERE reason <> 'null' AND (kind, id) IN (SELECT kind, sheet_id FROM sheet_names WHERE profile_id = $1)`
	if err := tx.exec(reasons, profileID); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM sheet_names WHERE profile_id = $1`, profileID)
}

// trimSheets deletes sheets until no more than so many are left.
func (s *database) trimSheets(ctx context.Context, most int) error {
	const all = `SELECT kind AS label, id, network, party, ended_at AS made_at FROM sheets`
	_, err := s.trimFairly(ctx, most, all, nil, func(tx querier, kind, id string) (int64, error) {
		return tx.count(`DELETE FROM sheets WHERE kind = $1 AND id = $2`, kind, id)
	})
	return err
}
