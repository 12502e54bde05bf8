package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"glimwick/server/internal/scoresheet"
)

const (
	// checkInLife is how long a tournament that has not started outlasts its last change. Any other lasts as a sheet does.
	checkInLife = 14 * day
	// maxTournaments bounds the table. Past it, those that are furthest over a fair share go.
	maxTournaments = 10_000
	// MaxOpenTournaments is how many that are not over one network may have.
	MaxOpenTournaments = 20
)

// Why a tournament cannot be found or made. Making one may also fail with ErrCodeTaken.
var (
	ErrNoTournament       = errors.New("there is no such tournament")
	ErrTooManyTournaments = errors.New("network is at its limit of tournaments")
)

// TournamentPhase is how far a tournament has got.
type TournamentPhase string

// The phases.
const (
	CheckingIn TournamentPhase = "checkIn"
	Running    TournamentPhase = "running"
	Finished   TournamentPhase = "finished"
	CalledOff  TournamentPhase = "calledOff"
)

// TournamentPhases lists them all.
var TournamentPhases = []TournamentPhase{CheckingIn, Running, Finished, CalledOff}

// Tournaments stores tournaments and their entrants.
type Tournaments struct{ *database }

// TournamentHead is what the store itself knows of a tournament.
type TournamentHead struct {
	Code     string
	Revision int64
	Phase    TournamentPhase
	// Network tells organisers' networks apart, and does not say which they are.
	Network int64
	// ChangedAt is in Unix milliseconds.
	ChangedAt int64
}

const tournamentHead = `code, revision, phase, network, changed_at`

func (h *TournamentHead) fields() []any {
	return []any{&h.Code, &h.Revision, &h.Phase, &h.Network, &h.ChangedAt}
}

// Tournament is one with all its parts.
type Tournament struct {
	TournamentHead
	// Data is the service's own, and must name nobody.
	Data string
	// Entrants are in order of number.
	Entrants []Entrant
}

// Entrant is a person's part in a tournament. All but the number is empty once their profile has been deleted.
type Entrant struct {
	Number              int
	Name, Profile, Pass string
}

// Create stores a tournament that is checking in. With no address, MaxOpenTournaments does not apply.
func (s *Tournaments) Create(ctx context.Context, code, address, data string) error {
	const count = `SELECT count(*) FROM tournaments WHERE network = $1 AND phase IN ($2, $3)`
	const insert = `INSERT INTO tournaments (` + tournamentHead + `, data) VALUES ($1, 1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`
	network := bucketOf(address)
	return s.write(ctx, func(tx querier) error {
		if err := s.engine.lockName(tx, "tournaments"); err != nil { // or two requests could both take the last place
			return err
		}
		var open int
		if err := tx.row(count, network, CheckingIn, Running).scan(&open); err != nil {
			return err
		}
		if address != "" && open >= MaxOpenTournaments {
			return ErrTooManyTournaments
		}
		made, err := tx.count(insert, code, CheckingIn, network, s.now(), data)
		if err == nil && made == 0 {
			return ErrCodeTaken
		}
		return err
	})
}

// Head is the cheap way to see whether a tournament has changed.
func (s *Tournaments) Head(ctx context.Context, code string) (head TournamentHead, err error) {
	err = s.read(ctx).row(`SELECT `+tournamentHead+` FROM tournaments WHERE code = $1`, code).scanOr(ErrNoTournament, head.fields()...)
	return head, err
}

// Live returns the tournaments that are running, and those that have finished in the last while.
func (s *Tournaments) Live(ctx context.Context, while time.Duration) ([]TournamentHead, error) {
	const query = `SELECT ` + tournamentHead + ` FROM tournaments WHERE phase = $1 OR phase = $2 AND changed_at > $3`
	return list(s.read(ctx), (*TournamentHead).fields, query, Running, Finished, s.now()-while.Milliseconds())
}

// Get returns a tournament. Its entrants are never older than its revision.
func (s *Tournaments) Get(ctx context.Context, code string) (Tournament, error) {
	return readTournament(s.read(ctx), code, "")
}

func readTournament(q querier, code, lock string) (t Tournament, err error) {
	err = q.row(`SELECT `+tournamentHead+`, data FROM tournaments WHERE code = $1`+lock, code).scanOr(ErrNoTournament, append(t.fields(), &t.Data)...)
	if err != nil {
		return t, err
	}
	const query = `SELECT number, name, profile_id, pass FROM tournament_entrants WHERE code = $1 ORDER BY number`
	t.Entrants, err = list(q, func(e *Entrant) []any { return []any{&e.Number, &e.Name, &e.Profile, &e.Pass} }, query, code)
	return t, err
}

// Change locks a tournament against every node, lets change edit its phase, data and entrants, and stores whatever differs.
// A sheet that change returns goes in the same transaction. change may be called again.
func (s *Tournaments) Change(ctx context.Context, code string, change func(*Tournament) (*scoresheet.Sheet, error)) error {
	return s.write(ctx, func(tx querier) error {
		before, err := readTournament(tx, code, s.forUpdate)
		if err != nil {
			return err
		}
		t := before
		t.Entrants = slices.Clone(before.Entrants)
		sheet, err := change(&t)
		if err != nil || t.Phase == before.Phase && t.Data == before.Data && slices.Equal(t.Entrants, before.Entrants) {
			return err
		}
		const update = `UPDATE tournaments SET revision = revision + 1, phase = $2, changed_at = $3, data = $4 WHERE code = $1`
		err = tx.exec(update, code, t.Phase, s.now(), t.Data)
		if err == nil {
			err = putEntrants(tx, code, before.Entrants, t.Entrants)
		}
		if err == nil && sheet != nil {
			err = s.putSheet(tx, *sheet)
		}
		return err
	})
}

func putEntrants(tx querier, code string, before, after []Entrant) error {
	const insert = `INSERT INTO tournament_entrants (code, number, name, profile_id, pass) VALUES ($1, $2, $3, $4, $5)`
	for _, e := range before {
		if slices.Contains(after, e) {
			continue
		}
		if err := tx.exec(`DELETE FROM tournament_entrants WHERE code = $1 AND number = $2`, code, e.Number); err != nil {
			return err
		}
	}
	for _, e := range after {
		if slices.Contains(before, e) {
			continue
		}
		if err := tx.exec(insert, code, e.Number, e.Name, e.Profile, e.Pass); err != nil {
			return err
		}
	}
	return nil
}

// CheckIn is a profile's check-in to a tournament.
type CheckIn struct {
	Code   string `json:"code"`
	Number int    `json:"number"`
	Name   string `json:"name"`
}

// CheckIns returns a profile's check-ins.
func (s *Profiles) CheckIns(ctx context.Context, profileID string) ([]CheckIn, error) {
	const query = `SELECT code, number, name FROM tournament_entrants WHERE profile_id = $1 ORDER BY code`
	return list(s.read(ctx), func(e *CheckIn) []any { return []any{&e.Code, &e.Number, &e.Name} }, query, profileID)
}

// forgetInTournaments leaves only a deleted profile's numbers, so that the brackets still add up. It locks each
// tournament first, as Change does, and so must come before forgetInSheets: no sheet is then written from the old name.
func forgetInTournaments(tx querier, profileID string) error {
	const touch = `UPDATE tournaments SET revision = revision + 1 WHERE code IN (SELECT code FROM tournament_entrants WHERE profile_id = $1)`
	if err := tx.exec(touch, profileID); err != nil {
		return err
	}
	return tx.exec(`UPDATE tournament_entrants SET name = '', profile_id = '', pass = '' WHERE profile_id = $1`, profileID)
}

// trimTournaments deletes tournaments until no more than so many are left. It spares those that are running.
func (s *database) trimTournaments(ctx context.Context, most int) error {
	const all = `SELECT phase AS label, code AS id, network, network AS party, changed_at AS made_at FROM tournaments WHERE phase <> $1`
	_, err := s.trimFairly(ctx, most, all, []any{Running}, func(tx querier, phase, code string) (int64, error) {
		return tx.count(`DELETE FROM tournaments WHERE code = $1 AND phase = $2`, code, phase)
	})
	return err
}
