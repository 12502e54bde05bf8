package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	// maxReports bounds the reports. Past it, the oldest is deleted.
	maxReports = 10_000
	// reportLife is how long a report, which holds an address and chat, is kept. Old ones are deleted when a new one is added.
	reportLife = 90 * 24 * time.Hour
)

// ErrNoSuchReport is the error for an id that no report has.
var ErrNoSuchReport = errors.New("there is no such report")

// Report is one player's complaint about another. Profile, Address and Said are those of the one reported.
type Report struct {
	ID        int64  `json:"id"`
	CreatedAt int64  `json:"createdAt"`
	Room      string `json:"room"`
	From      string `json:"from"`
	About     string `json:"about"`
	Profile   string `json:"profile"`
	Address   string `json:"address"`
	Reason    string `json:"reason"`
	// Said is their last chat, a line each.
	Said     string `json:"said"`
	Resolved bool   `json:"resolved"`
}

const reportColumns = `id, created_at, room, from_name, about_name, profile_id, address, reason, said, resolved`

func (r *Report) fields() []any {
	return []any{&r.ID, &r.CreatedAt, &r.Room, &r.From, &r.About, &r.Profile, &r.Address, &r.Reason, &r.Said, &r.Resolved}
}

// AddReport stores a report, under the next id and the present time.
func (s *Moderation) AddReport(ctx context.Context, r Report) error {
	r.CreatedAt = s.now()
	return s.write(ctx, func(tx querier) error {
		if err := s.nextID(tx, "reports", &r.ID); err != nil {
			return err
		}
		const forget = `DELETE FROM reports WHERE id <= $1 OR created_at < $2`
		if err := tx.exec(forget, r.ID-maxReports, r.CreatedAt-reportLife.Milliseconds()); err != nil {
			return err
		}
		return tx.exec(`INSERT INTO reports (`+reportColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`, r.fields()...)
	})
}

// Reports returns the open or the resolved reports with ids below before, newest first.
func (s *Moderation) Reports(ctx context.Context, resolved bool, before int64, limit int) ([]Report, error) {
	const query = `SELECT ` + reportColumns + ` FROM reports WHERE resolved = $1 AND id < $2 ORDER BY id DESC LIMIT $3`
	return list(s.read(ctx), (*Report).fields, query, resolved, before, limit)
}

// OpenReports counts those that are not resolved.
func (s *Moderation) OpenReports(ctx context.Context) (n int, err error) {
	err = s.read(ctx).row(`SELECT count(*) FROM reports WHERE resolved = $1`, false).scan(&n)
	return n, err
}

// ResolveReport marks a report as dealt with, or as open again, and returns it.
func (s *Moderation) ResolveReport(ctx context.Context, id int64, resolved bool) (r Report, err error) {
	err = s.write(ctx, func(tx querier) error {
		return tx.row(`UPDATE reports SET resolved = $1 WHERE id = $2 RETURNING `+reportColumns, resolved, id).scan(r.fields()...)
	})
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNoSuchReport
	}
	return r, err
}
