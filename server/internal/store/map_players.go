package store

// This file counts the people who have played a saved map, by which the gallery is ordered.

import (
	"context"
	"errors"
)

const (
	// playersByNetwork is how many of one network's people count as a map's players: a family, and no more
	// however often somebody clears their cookies. Counting stops at maxPlayers.
	playersByNetwork = 4
	maxPlayers       = 10_000
)

// PlayedMaps returns the ids of the maps that count a profile among their players.
func (s *Profiles) PlayedMaps(ctx context.Context, profileID string) ([]string, error) {
	return list(s.read(ctx), only[string], `SELECT map_id FROM map_players WHERE profile_id = $1 ORDER BY map_id`, profileID)
}

// countPlayer notes that a profile has finished a round on a map, which may have been deleted since.
func countPlayer(tx querier, e Entry, profileID string) error {
	// The update also locks the map, so that it is neither deleted nor counted by another node meanwhile.
	m, err := scanMap(tx.row(`UPDATE maps SET used_at = $2 WHERE id = $1 RETURNING `+mapColumns, e.Map, e.PlayedAt))
	if errors.Is(err, ErrNoMap) {
		return nil
	}
	if err != nil || m.Profile == profileID || m.Players >= maxPlayers {
		return err
	}
	const insert = `INSERT INTO map_players (map_id, profile_id, network) SELECT $1, $2, CAST($3 AS BIGINT)
		WHERE (SELECT count(*) FROM map_players WHERE map_id = $1 AND network = $3) < $4 ON CONFLICT DO NOTHING`
	added, err := tx.count(insert, m.ID, profileID, bucketOf(e.Address), playersByNetwork)
	if err != nil || added == 0 {
		return err
	}
	return tx.exec(`UPDATE maps SET players = players + 1 WHERE id = $1`, m.ID)
}
