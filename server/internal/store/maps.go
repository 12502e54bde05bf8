package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"
)

// Limits on saved maps. A map past one is refused, so that nobody's is ever deleted to make space.
const (
	MaxMapsEach      = 100
	MaxMapsByNetwork = 1000
	maxMaps          = 20_000
	// The last fifth of maxMaps is kept for networks that have fewer than fewMaps.
	mapsCrowdedAt = maxMaps * 4 / 5
	fewMaps       = 10
	// mapLife is how long a map outlasts its last use.
	mapLife = 90 * day
	// mapIDLength gives 60 random bits, since an unpublished map is open to whoever has its id.
	mapIDLength = 12
)

// Why a map is not found or not saved.
var (
	ErrNoMap           = errors.New("there is no such map")
	ErrAuthorsMapsFull = errors.New("the author has too many maps")
	ErrNetworkMapsFull = errors.New("the network has too many maps")
	ErrMapsFull        = errors.New("the server has too many maps")
)

// Maps stores the maps that people have drawn.
type Maps struct{ *database }

// A Drawing is a map's text, and what follows from that.
type Drawing struct {
	Text   string `json:"text"`
	Name   string `json:"name"`
	Author string `json:"-"`
	Theme  string `json:"-"`
	// Fewest and Most are how many players it suits.
	Fewest int `json:"-"`
	Most   int `json:"-"`
}

// Map is a saved map. Its times are Unix milliseconds.
type Map struct {
	ID string `json:"id"`
	// Profile is the id of the author's.
	Profile string `json:"-"`
	Drawing
	Published bool `json:"published"`
	// Held is true while it waits for the operator's approval.
	Held bool `json:"held"`
	// Players is how many people other than its author have finished a round on it.
	Players   int   `json:"players"`
	CreatedAt int64 `json:"createdAt"`
	UsedAt    int64 `json:"usedAt"`
}

const mapColumns = `id, profile_id, text, name, author, theme, fewest, most, published, held, players, created_at, used_at`

func (m *Map) fields() []any {
	return []any{&m.ID, &m.Profile, &m.Text, &m.Name, &m.Author, &m.Theme, &m.Fewest, &m.Most, &m.Published, &m.Held, &m.Players, &m.CreatedAt, &m.UsedAt}
}

func scanMap(from row) (m Map, err error) {
	err = from.scanOr(ErrNoMap, m.fields()...)
	return m, err
}

// An Upload is a map to save.
type Upload struct {
	Drawing
	// Key and Address are its author's.
	Key             Key
	Address         string
	Published, Held bool
}

// Save stores a map under a new id. If its author has saved the same text before, it returns that map instead.
func (s *Maps) Save(ctx context.Context, u Upload) (saved Map, err error) {
	const again = `UPDATE maps SET published = published OR $3, used_at = $4 WHERE profile_id = $1 AND text = $2 RETURNING ` + mapColumns
	const insert = `INSERT INTO maps (id, profile_id, network, text, name, author, theme, fewest, most, published, held, created_at, used_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $12) RETURNING ` + mapColumns
	err = s.write(ctx, func(tx querier) error {
		if err := s.engine.lockName(tx, "maps"); err != nil { // or two nodes could both take the last place
			return err
		}
		author, err := s.lockProfile(tx, u.Key)
		if err != nil {
			return err
		}
		saved, err = scanMap(tx.row(again, author, u.Text, u.Published, s.now()))
		if !errors.Is(err, ErrNoMap) {
			return err
		}
		network := bucketOf(u.Address)
		if err := checkSpaceForMap(tx, author, network); err != nil {
			return err
		}
		saved, err = scanMap(tx.row(insert, rand.Text()[:mapIDLength], author, network,
			u.Text, u.Name, u.Author, u.Theme, u.Fewest, u.Most, u.Published, u.Held, s.now()))
		return err
	})
	return saved, err
}

func checkSpaceForMap(tx querier, author string, network int64) error {
	const query = `SELECT (SELECT count(*) FROM maps WHERE profile_id = $1), (SELECT count(*) FROM maps WHERE network = $2), (SELECT count(*) FROM maps)`
	var own, ofNetwork, all int
	switch err := tx.row(query, author, network).scan(&own, &ofNetwork, &all); {
	case err != nil:
		return err
	case own >= MaxMapsEach:
		return ErrAuthorsMapsFull
	case ofNetwork >= MaxMapsByNetwork:
		return ErrNetworkMapsFull
	case all >= maxMaps, all >= mapsCrowdedAt && ofNetwork >= fewMaps:
		return ErrMapsFull
	}
	return nil
}

// Get returns a map, held or not, or ErrNoMap.
func (s *Maps) Get(ctx context.Context, id string) (Map, error) {
	return scanMap(s.read(ctx).row(`SELECT `+mapColumns+` FROM maps WHERE id = $1`, id))
}

// Touch puts off the expiry of a map that is in use. It writes at most once a day.
func (s *Maps) Touch(ctx context.Context, m Map) error {
	if s.config.Now().Sub(time.UnixMilli(m.UsedAt)) < day {
		return nil
	}
	return s.write(ctx, func(tx querier) error { return tx.exec(`UPDATE maps SET used_at = $2 WHERE id = $1`, m.ID, s.now()) })
}

// Publish puts a profile's own map in the gallery or takes it out, and returns it.
func (s *Maps) Publish(ctx context.Context, id, profileID string, published bool) (Map, error) {
	return s.change(ctx, `UPDATE maps SET published = $3 WHERE id = $1 AND profile_id = $2`, id, profileID, published)
}

// DeleteOwn deletes a profile's own map, and returns it.
func (s *Maps) DeleteOwn(ctx context.Context, id, profileID string) (Map, error) {
	return s.change(ctx, `DELETE FROM maps WHERE id = $1 AND profile_id = $2`, id, profileID)
}

// Approve lets everybody see a held map, and returns it.
func (s *Maps) Approve(ctx context.Context, id string) (Map, error) {
	return s.change(ctx, `UPDATE maps SET held = false, used_at = $2 WHERE id = $1`, id, s.now())
}

// Remove deletes anybody's map, and returns it. The reports about it are thereby resolved.
func (s *Maps) Remove(ctx context.Context, id string) (removed Map, err error) {
	err = s.write(ctx, func(tx querier) error {
		removed, err = scanMap(tx.row(`DELETE FROM maps WHERE id = $1 RETURNING `+mapColumns, id))
		if err != nil {
			return err
		}
		return tx.exec(`UPDATE reports SET resolved = true WHERE map_id = $1`, id)
	})
	return removed, err
}

func (s *Maps) change(ctx context.Context, statement string, args ...any) (changed Map, err error) {
	err = s.write(ctx, func(tx querier) error {
		changed, err = scanMap(tx.row(statement+` RETURNING `+mapColumns, args...))
		return err
	})
	return changed, err
}

// A MapList is one of the ways to list saved maps.
type MapList int

// The lists. The first two are the gallery, and the others are the operator's.
const (
	NewestMaps MapList = iota
	MostPlayedMaps
	AllMaps
	HeldMaps
)

var mapLists = [...]string{
	NewestMaps:     `WHERE published AND NOT held ORDER BY created_at DESC, id`,
	MostPlayedMaps: `WHERE published AND NOT held ORDER BY players DESC, created_at DESC, id`,
	AllMaps:        `ORDER BY created_at DESC, id`,
	HeldMaps:       `WHERE held ORDER BY created_at, id`,
}

// List returns a part of a list.
func (s *Maps) List(ctx context.Context, which MapList, offset int64, limit int) ([]Map, error) {
	return list(s.read(ctx), (*Map).fields, `SELECT `+mapColumns+` FROM maps `+mapLists[which]+` LIMIT $1 OFFSET $2`, limit, offset)
}

// Maps returns all of a profile's maps, newest first.
func (s *Profiles) Maps(ctx context.Context, profileID string) ([]Map, error) {
	return list(s.read(ctx), (*Map).fields, `SELECT `+mapColumns+` FROM maps WHERE profile_id = $1 ORDER BY created_at DESC, id`, profileID)
}
