package store

import (
	"context"
	"errors"
	"strconv"
	"time"
)

const (
	// MaxReports bounds the reports. Past it, the oldest resolved one is deleted. An open one never is: whoever adds
	// reports must keep those within it.
	MaxReports = 10_000
	// reportLife is how long a report, which holds an address and chat, is kept.
	reportLife = 90 * 24 * time.Hour
	// reportSecrecy is how long an open report is kept from whoever it is about, who could otherwise watch it arrive.
	reportSecrecy = 7 * 24 * time.Hour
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
	Said     string   `json:"said"`
	Resolved bool     `json:"resolved"`
	Reporter Reporter `json:"-"`
	// Map is the id of the saved map that it is about, if any. About is then the map's name, and Profile its author's.
	Map string `json:"map,omitempty"`
}

// Reporter is who made a report. ID is their profile's, or for a client with none the hash of its device.
type Reporter struct{ ID, Address string }

const reportColumns = `id, created_at, room, from_name, about_name, profile_id, address, reason, said, resolved, reporter, reporter_address, map_id`

func (r *Report) fields() []any {
	return []any{&r.ID, &r.CreatedAt, &r.Room, &r.From, &r.About, &r.Profile, &r.Address, &r.Reason, &r.Said, &r.Resolved, &r.Reporter.ID, &r.Reporter.Address, &r.Map}
}

// AddReports stores reports, under the next ids, and queues their webhooks.
func (s *Moderation) AddReports(ctx context.Context, reports []Report) error {
	const insert = `INSERT INTO reports (` + reportColumns + `) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`
	return s.write(ctx, func(tx querier) error {
		next, err := s.nextID(tx, "reports")
		if err != nil {
			return err
		}
		for _, r := range reports {
			r.ID, next = next, next+1
			if err := tx.exec(insert, r.fields()...); err != nil {
				return err
			}
			if err := s.enqueue(tx, ReportTopic, strconv.FormatInt(r.ID, 10), share{bucketOf(r.Reporter.Address), bucketOf(r.Reporter.ID)}); err != nil {
				return err
			}
		}
		var stored int
		if err := tx.row(`SELECT count(*) FROM reports`).scan(&stored); err != nil || stored <= MaxReports {
			return err
		}
		return tx.exec(`DELETE FROM reports WHERE id IN (SELECT id FROM reports WHERE resolved ORDER BY id LIMIT $1)`, stored-MaxReports)
	})
}

// HasReportedMap reports whether somebody has an open report about a map.
func (s *Moderation) HasReportedMap(ctx context.Context, by Reporter, mapID string) (has bool, err error) {
	err = s.read(ctx).row(`SELECT EXISTS (SELECT 1 FROM reports WHERE reporter = $1 AND map_id = $2 AND NOT resolved)`, by.ID, mapID).scan(&has)
	return has, err
}

// OpenReporters returns the reporter of each report that is not resolved.
func (s *Moderation) OpenReporters(ctx context.Context) ([]Reporter, error) {
	fields := func(r *Reporter) []any { return []any{&r.ID, &r.Address} }
	return list(s.read(ctx), fields, `SELECT reporter, reporter_address FROM reports WHERE resolved = $1`, false)
}

// OwnReport is a report as its reporter may see it.
type OwnReport struct {
	CreatedAt int64  `json:"createdAt"`
	Room      string `json:"room"`
	About     string `json:"about"`
	Reason    string `json:"reason"`
}

// ReportsBy returns the reports that a profile has made, newest first.
func (s *Profiles) ReportsBy(ctx context.Context, profileID string) ([]OwnReport, error) {
	fields := func(r *OwnReport) []any { return []any{&r.CreatedAt, &r.Room, &r.About, &r.Reason} }
	return list(s.read(ctx), fields, `SELECT created_at, room, about_name, reason FROM reports WHERE reporter = $1 ORDER BY id DESC`, profileID)
}

// ReportAbout is a report as the one reported may see it. It lacks what points at the reporter: their name, their
// words, the room and the time of day.
type ReportAbout struct {
	// Day is in UTC, as 2006-01-02.
	Day      string `json:"day"`
	Name     string `json:"name"`
	Address  string `json:"address"`
	Said     string `json:"said"`
	Resolved bool   `json:"resolved"`
	Map      string `json:"map,omitempty"`
}

// ReportsAbout returns the reports about a profile or its maps that are resolved or past reportSecrecy, newest first.
func (s *Profiles) ReportsAbout(ctx context.Context, profileID string, now time.Time) (shown []ReportAbout, err error) {
	const query = `SELECT ` + reportColumns + ` FROM reports WHERE profile_id = $1 AND (resolved OR created_at < $2) ORDER BY id DESC`
	// A whole day's reports appear together, or the moment at which one does would give its time away.
	reports, err := list(s.read(ctx), (*Report).fields, query, profileID, now.Add(-reportSecrecy).Truncate(day).UnixMilli())
	for _, r := range reports {
		shown = append(shown, ReportAbout{
			Day:  time.UnixMilli(r.CreatedAt).UTC().Format(time.DateOnly),
			Name: r.About, Address: r.Address, Said: r.Said, Resolved: r.Resolved, Map: r.Map,
		})
	}
	return shown, err
}

// forgetInReports takes a deleted profile out of the reports. An open one about it stays whole, as the grounds for a
// ban. An open one by it keeps the address, or deleting profiles would get round the limit on reports.
func forgetInReports(tx querier, profileID string) error {
	const about = `UPDATE reports SET about_name = '', profile_id = '', address = '', said = '' WHERE profile_id = $1 AND resolved`
	if err := tx.exec(about, profileID); err != nil {
		return err
	}
	const by = `UPDATE reports SET from_name = '', reporter = '',
		reporter_address = CASE WHEN resolved THEN '' ELSE reporter_address END WHERE reporter = $1`
	return tx.exec(by, profileID)
}

// Reports returns the open or the resolved reports with ids below before, newest first.
func (s *Moderation) Reports(ctx context.Context, resolved bool, before int64, limit int) ([]Report, error) {
	const query = `SELECT ` + reportColumns + ` FROM reports WHERE resolved = $1 AND id < $2 ORDER BY id DESC LIMIT $3`
	return list(s.read(ctx), (*Report).fields, query, resolved, before, limit)
}

// Report returns one report, or ErrNoSuchReport.
func (s *Moderation) Report(ctx context.Context, id int64) (r Report, err error) {
	err = s.read(ctx).row(`SELECT `+reportColumns+` FROM reports WHERE id = $1`, id).scanOr(ErrNoSuchReport, r.fields()...)
	return r, err
}

// OpenReports counts those that are not resolved.
func (s *Moderation) OpenReports(ctx context.Context) (n int, err error) {
	err = s.read(ctx).row(`SELECT count(*) FROM reports WHERE resolved = $1`, false).scan(&n)
	return n, err
}

// ResolveReport marks a report as dealt with, or as open again, and returns it.
func (s *Moderation) ResolveReport(ctx context.Context, id int64, resolved bool) (r Report, err error) {
	err = s.write(ctx, func(tx querier) error {
		return tx.row(`UPDATE reports SET resolved = $1 WHERE id = $2 RETURNING `+reportColumns, resolved, id).scanOr(ErrNoSuchReport, r.fields()...)
	})
	return r, err
}
