package store

import (
	"context"
	"errors"
	"time"
)

const (
	// MaxReservationsEach is how many rooms one network may have reserved at a time.
	MaxReservationsEach = 40
	// maxReservations bounds them all. Past reservationsCrowdedAt, only a network with fewer than fewReservations gets another.
	maxReservations       = 5000
	reservationsCrowdedAt = 4000
	fewReservations       = 2
	// unmadeLife is how long a reservation counts while it has no saved room: one is being made, or the operator has closed it.
	unmadeLife = time.Minute
)

// Why there is no reservation.
var (
	ErrNoReservation       = errors.New("no reservation has that code")
	ErrTooManyReservations = errors.New("the network has too many reservations")
	ErrReservationsFull    = errors.New("the server has too many reservations")
)

// Reservations bounds the rooms that are reserved, and has what an invitation says of each.
type Reservations struct{ *database }

// A Reservation is a room that is kept for its host. Times are in Unix milliseconds.
type Reservation struct {
	Code  string `json:"code"`
	Title string `json:"title"`
	// StartsAt is 0 if no time was named.
	StartsAt int64 `json:"startsAt"`
	EndsAt   int64 `json:"endsAt"`
}

// Add takes a place for a reservation whose room is yet to be made. The operator has no address, and so no limit of their own.
func (s *Reservations) Add(ctx context.Context, id, address string, r Reservation) error {
	const free = `DELETE FROM reservations WHERE ends_at <= $1 OR made_at < $2 AND code = ''`
	const count = `SELECT count(*), count(CASE WHEN network = $1 THEN 1 END) FROM reservations r
		WHERE made_at >= $2 OR EXISTS (SELECT 1 FROM saved_rooms WHERE code = r.code)`
	const insert = `INSERT INTO reservations (id, code, network, title, starts_at, ends_at, made_at) VALUES ($1, '', $2, $3, $4, $5, $6)`
	return s.write(ctx, func(tx querier) error {
		if err := s.engine.lockName(tx, "reservations"); err != nil { // or two nodes could both take the last place
			return err
		}
		network, lately := bucketOf(address), s.now()-unmadeLife.Milliseconds()
		if err := tx.exec(free, s.now(), lately); err != nil {
			return err
		}
		var all, own int
		if err := tx.row(count, network, lately).scan(&all, &own); err != nil {
			return err
		}
		switch limited := address != ""; {
		case limited && own >= MaxReservationsEach:
			return ErrTooManyReservations
		case all >= maxReservations || limited && all >= reservationsCrowdedAt && own >= fewReservations:
			return ErrReservationsFull
		}
		return tx.exec(insert, id, network, r.Title, r.StartsAt, r.EndsAt, s.now())
	})
}

// Confirm gives a reservation its room, in place of any that had the code before.
func (s *Reservations) Confirm(ctx context.Context, id, code string) error {
	return s.write(ctx, func(tx querier) error {
		if err := tx.exec(`DELETE FROM reservations WHERE code = $1 AND id <> $2`, code, id); err != nil {
			return err
		}
		return tx.exec(`UPDATE reservations SET code = $1 WHERE id = $2`, code, id)
	})
}

// Remove gives a place back.
func (s *Reservations) Remove(ctx context.Context, id string) error {
	return s.write(ctx, func(tx querier) error { return tx.exec(`DELETE FROM reservations WHERE id = $1`, id) })
}

// Get returns the reservation of a room, unless it is over.
func (s *Reservations) Get(ctx context.Context, code string) (r Reservation, err error) {
	const query = `SELECT code, title, starts_at, ends_at FROM reservations r
		WHERE code = $1 AND ends_at > $2 AND EXISTS (SELECT 1 FROM saved_rooms WHERE code = r.code)`
	err = s.read(ctx).row(query, code, s.now()).scanOr(ErrNoReservation, &r.Code, &r.Title, &r.StartsAt, &r.EndsAt)
	return r, err
}
